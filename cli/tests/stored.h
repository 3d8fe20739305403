// Runs grade with a store.
#pragma once

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "cli/tests/invoke.h"
#include "grader/tests/scratch.h"

namespace cli {

namespace fs = std::filesystem;
using Json = nlohmann::json;
using Words = std::vector<std::string>;

inline constexpr const char* echo = "#!/bin/sh\nread n; echo $n\n";

// Four cases whose answer is the input, a right solution, and one that crashes on the third case.
struct Stored : testing::Test {
    Stored() {
        for (int i = 1; i <= 4; ++i) add_case(i);
        scratch.write_executable("class/right", echo);
        scratch.write_executable("class/crash",
                                 "#!/bin/sh\nread n; echo $n; [ $n != 3 ] || no_such_command\n");
    }

    void add_case(int number) const {
        scratch.write(fmt::format("tests/{}.in", number), fmt::format("{}\n", number));
        scratch.write(fmt::format("tests/{}.ans", number), fmt::format("{}\n", number));
    }

    Call call(Words words, const std::string& store = "verdicts") const {
        words.insert(words.begin(), {"grade", "class", "--tests", "tests", "--store", store});
        return {.arguments = words, .directory = scratch.path()};
    }

    Json report(Words words = {}, const std::string& store = "verdicts") const {
        words.insert(words.end(), {"--json", "-"});
        const Reply reply = invoke(call(words, store));
        EXPECT_NE(reply.out, "") << reply.err;
        return Json::parse(reply.out);
    }

    int cases_run(const Words& words = {}) const { return report(words)["store"]["cases_run"]; }

    fs::path at(const fs::path& name) const { return scratch.path() / name; }

    std::vector<fs::path> logs() const {
        std::error_code missing;
        return {fs::directory_iterator(at("verdicts/snakejudge-store-v2"), missing), {}};
    }

    grader::Scratch scratch;
};

}  // namespace cli
