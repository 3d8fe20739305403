// Grades a folder of small solutions, each with the verdict and the hint that it must get.
#pragma once

#include <gmock/gmock.h>

#include <map>
#include <nlohmann/json.hpp>

#include "cli/tests/invoke.h"
#include "grader/tests/scratch.h"
#include "grader/tests/tools.h"

namespace cli {

using nlohmann::json;

struct Sample {
    std::string name;
    std::string text;
    std::string verdict = "AC";
    // Part of the hint, or nothing if there must be none.
    std::string hint;
};

// One case, with the input 6 and the answer 9.
struct Classroom : testing::Test {
    Classroom() {
        scratch.write("tests/1.in", "6\n");
        scratch.write("tests/1.ans", "9\n");
    }

    Reply run(const std::vector<std::string>& words) const {
        return invoke({.arguments = words,
                       .environment = {"XDG_CONFIG_HOME=" + scratch.path().native() + "/config"},
                       .directory = scratch.path()});
    }

    json graded(std::vector<std::string> words) const {
        words.insert(words.begin(), {"grade", "--tests", "tests", "--json", "-"});
        const Reply reply = run(words);
        EXPECT_LE(reply.exit_code, 1) << reply.err << reply.out;
        return json::parse(reply.out).at("submissions");
    }

    // Grades the samples as one folder, and gives their results by name.
    std::map<std::string, json> expect(const std::vector<Sample>& samples,
                                       std::vector<std::string> flags = {}) const {
        std::filesystem::remove_all(scratch.path() / "class");
        for (const Sample& sample : samples) scratch.write("class/" + sample.name, sample.text);
        flags.emplace_back("class");
        std::map<std::string, json> results;
        for (const json& each : graded(flags)) {
            results[each.at("path").get<std::string>().substr(6)] = each;
        }
        for (const Sample& sample : samples) {
            const json& result = results.at(sample.name);
            EXPECT_EQ(result.at("verdict"), sample.verdict) << result;
            const std::string hint = result.at("hint").is_string() ? result.at("hint") : "";
            EXPECT_EQ(hint.empty(), sample.hint.empty()) << result;
            EXPECT_THAT(hint, testing::HasSubstr(sample.hint)) << result;
            EXPECT_EQ(scratch.read("class/" + sample.name), sample.text);
        }
        return results;
    }

    grader::Scratch scratch;
};

inline std::string in_main(const std::string& body, const std::string& globals = "") {
    return "#include <stdio.h>\n" + globals + "\nint main() {\n" + body + "\n}\n";
}

inline const std::string adds_three = R"(int n = 0; scanf("%d", &n); printf("%d\n", n + 3);)";

}  // namespace cli
