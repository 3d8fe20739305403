// A small sound package, for the tests of check to spoil.
#pragma once

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "cli/tests/invoke.h"
#include "grader/os/text.h"
#include "grader/tests/scratch.h"

namespace cli::check_package_test {

namespace fs = std::filesystem;
using Json = nlohmann::json;
using Words = std::vector<std::string>;

// The problem is to double a digit. Its programs are in C, which starts soonest.
inline std::string program(const std::string& body) {
    return "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n#include <time.h>\n"
           "void spin(double s) { while (clock() < s * CLOCKS_PER_SEC); }\n"
           "int main(int argc, char** argv) {\n" +
           body + "\n}\n";
}

inline std::string solution(const std::string& quirk) {
    return program("int n; scanf(\"%d\", &n);\n" + quirk + "\nprintf(\"%d\\n\", 2 * n);");
}

inline const std::string strict_validator = program(R"(
    int digit = getchar(), most = argc > 1 ? argv[1][0] : '9';
    if (digit < '1' || digit > most) return fputs("not a digit in range\n", stderr), 43;
    return getchar() == '\n' && getchar() == EOF ? 42 : 43;)");

inline const std::string common_keys =
    "name: Double\nlicense: public domain\nuuid: 0b0e5a52-7c0e-4c56-9a57-3d1f4a6c8e21\n";

// Builds the package "p" in a scratch folder, and checks it.
class Fixture : public testing::Test {
protected:
    void put(const std::string& name, const std::string& bytes) const {
        folder.write("p/" + name, bytes);
    }

    void add_case(const std::string& name, const std::string& input,
                  const std::string& answer) const {
        put("data/" + name + ".in", input);
        put("data/" + name + ".ans", answer);
    }

    void make_legacy(const std::string& yaml = "") const {
        put("problem.yaml", common_keys + yaml);
        put("problem_statement/problem.en.tex", "\\problemname{Double}\n");
        add_common_parts();
    }

    void make_new(const std::string& yaml = "") const {
        put("problem.yaml", "problem_format_version: 2025-09\n" + common_keys + yaml);
        put("statement/problem.en.md", "Double the digit.\n");
        add_common_parts();
    }

    Reply run(const Words& words) const {
        return invoke({.arguments = words, .directory = folder.path()});
    }

    // The first submission in the JSON report of grade or stress.
    Json judged(Words words) const {
        words.insert(words.end(), {"--json", "-"});
        const Reply reply = run(words);
        EXPECT_THAT(reply.out, testing::StartsWith("{")) << reply.err;
        return Json::parse(reply.out).at("submissions").at(0);
    }

    Json graded(const std::string& source, const Words& flags = {}) const {
        Words words{"grade", folder.write("mine.c", source), "--tests", "p"};
        words.insert(words.end(), flags.begin(), flags.end());
        return judged(words);
    }

    Reply check(Words words, const Words& environment = {}) const {
        words.insert(words.begin(), "check");
        return invoke({.arguments = words, .environment = environment, .directory = folder.path()});
    }

    // Each finding as "severity code file", and the whole report in `json`.
    Words findings(int exit_code, Words words = {"p"}) {
        words.insert(words.end(), {"--json", "-"});
        const Reply reply = check(words);
        EXPECT_EQ(reply.exit_code, exit_code) << reply.out << reply.err;
        json = Json::parse(reply.out);
        Words found;
        for (const Json& each : json["findings"]) {
            found.push_back(each.value("severity", "") + ' ' + each.value("code", "") + ' ' +
                            fs::path(each.value("file", "")).filename().native());
        }
        return found;
    }

    std::string message_of(const std::string& code) const {
        for (const Json& each : json["findings"]) {
            if (each["code"] == code) return each["message"];
        }
        return "";
    }

    Words verdicts() const {
        Words found;
        for (const Json& each : json["packages"][0]["submissions"]) {
            found.push_back(each["verdict"].is_null() ? "-" : each.value("verdict", ""));
        }
        return found;
    }

    grader::Scratch folder;
    Json json;

private:
    void add_common_parts() const {
        add_case("sample/1", "1\n", "2\n");
        add_case("secret/2", "2\n", "4\n");
        add_case("secret/3", "3\n", "6\n");
        put("input_validators/v.c", strict_validator);
        put("submissions/accepted/right.c", solution(""));
    }
};

}  // namespace cli::check_package_test
