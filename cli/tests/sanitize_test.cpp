// grade --sanitize, with each compiler that is installed.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <regex>

#include "cli/tests/invoke.h"
#include "grader/os/text.h"
#include "grader/tests/scratch.h"
#include "grader/tests/tools.h"

namespace cli {
namespace sanitize_test {

namespace fs = grader::fs;
using nlohmann::json;
using testing::HasSubstr;
using testing::StartsWith;

const fs::path programs = SOURCE_DIR "/cli/tests/programs/sanitize";

struct Sanitize : testing::Test {
    grader::Scratch scratch;
    std::vector<std::string> environment;

    void add_case(const std::string& name) const {
        scratch.write("tests/" + name + ".in", name + '\n');
        scratch.write("tests/" + name + ".ans", "9\n");
    }

    Reply grade(const fs::path& file, std::vector<std::string> flags = {"--sanitize"}) const {
        flags.insert(flags.begin(), {"grade", file, "--tests", "tests", "--all", "--json", "-"});
        return invoke(
            {.arguments = flags, .environment = environment, .directory = scratch.path()});
    }

    static json submission_in(const Reply& reply) {
        return json::parse(reply.out)["submissions"][0];
    }
};

struct SanitizeWith : Sanitize, testing::WithParamInterface<const char*> {
    void SetUp() override {
        REQUIRE_TOOL(GetParam());
        const auto tool = grader::find_on_path(GetParam());
        fs::create_directory(scratch.path() / "bin");
        fs::create_symlink(*tool, scratch.path() / "bin" / GetParam());
        environment = {"PATH=" + (scratch.path() / "bin").native()};
    }
};

TEST_P(SanitizeWith, NamesEachFaultAndQuotesTheAuthorsLine) {
    std::map<std::string, testing::Matcher<std::string>> expected{{"leak", ""}};
    for (const char* file : {"faults.cpp", "helper.h"}) {
        const std::string source = grader::read_file(programs / file, grader::mib);
        int number = 0;
        for (const std::string_view view : grader::lines_of(source)) {
            ++number;
            const std::string line(view);
            std::smatch parts;
            if (!regex_match(line, parts, std::regex(" *(.*)  // (\\w+): (.*)"))) continue;
            // The report's own words must come before the quotation, which has them too.
            const auto first_line = [](const std::string& text) {
                return text.substr(0, text.find('\n'));
            };
            expected[parts[2]] =
                testing::AllOf(StartsWith(fmt::format("{}:{}: ", file, number)),
                               testing::ResultOf(first_line, HasSubstr(parts[3])),
                               HasSubstr(fmt::format("{} | {}", number, parts.str(1))));
        }
    }
    ASSERT_EQ(expected.size(), 14U);
    for (const auto& [name, message] : expected) add_case(name);

    const Reply reply = grade(programs / "faults.cpp");
    REQUIRE_INSTALLED(!grader::contains(reply.err, "cannot build with sanitizers"), "ASan");
    const json submission = submission_in(reply);
    ASSERT_EQ(submission["cases"].size(), expected.size()) << submission;
    for (const json& result : submission["cases"]) {
        EXPECT_EQ(result["verdict"], result["name"] == "leak" ? "AC" : "RTE") << result;
        EXPECT_THAT(result["message"].get<std::string>(), expected.at(result["name"]));
    }
}

INSTANTIATE_TEST_SUITE_P(Compilers, SanitizeWith, testing::Values("g++", "clang++"));

TEST_F(Sanitize, FindsWhatAPlainBuildOfTheSameSourceSurvives) {
    add_case("1");
    // With CRLF, a tab, and a Korean comment in CP949.
    scratch.write("my 1.c",
                  "#include <stdio.h>\r\nvolatile int big = 2147483647;\r\nint main() {\r\n"
                  "\tbig = big + 1; // \xb9\xec\r\n\tputs(\"9\");\r\n}\r\n");
    EXPECT_EQ(grade("my 1.c", {}).exit_code, 0);
    EXPECT_EQ(submission_in(grade("my 1.c"))["cases"][0]["message"],
              "my 1.c:4: signed integer overflow: 2147483647 + 1 cannot be represented in type "
              "'int'\n    4 | big = big + 1; // 뱀");
    EXPECT_EQ(grade("my 1.c", {}).exit_code, 0);
}

TEST_F(Sanitize, PassesRightSolutionsThatAreCloseToTheLimits) {
    for (const char* name : {"blocks", "churn", "recursion"}) add_case(name);
    EXPECT_EQ(grade(programs / "hungry.c", {"--memory-limit", "32"}).exit_code, 0);
    const Reply reply = grade(programs / "hungry.c", {"--memory-limit", "32", "--sanitize"});
    EXPECT_EQ(reply.exit_code, 0) << reply.out;
}

TEST_F(Sanitize, KeepsTheOtherVerdicts) {
    add_case("1");
    for (const auto& [verdict, source] : std::map<std::string, std::string>{
             {"CE", "int main() { return nothing; }"},
             {"MLE", "char* volatile kept; int main() { kept = new char[1LL << 45]; }"},
             {"RTE", "int main() { return 3; }"},
             {"WA", "int main() {}"}}) {
        EXPECT_EQ(submission_in(grade(scratch.write("a.cpp", source)))["verdict"], verdict);
    }
}

TEST_F(Sanitize, LeavesOtherLanguagesAlone) {
    add_case("1");
    scratch.write("a.py", "import sys\nsys.exit('solution.py:1: runtime error: no')\n");
    EXPECT_THAT(submission_in(grade("a.py"))["cases"][0]["message"], StartsWith("exit code 1\n"));
}

TEST_F(Sanitize, AMissingRuntimeIsTheJudgesFault) {
    add_case("1");
    scratch.write_executable("bin/gcc", "#!/bin/sh\necho 'ld: cannot find -lasan' >&2\nexit 1\n");
    environment = {"PATH=" + (scratch.path() / "bin").native()};
    const Reply reply = grade(programs / "hungry.c");
    EXPECT_EQ(reply.exit_code, 2);
    EXPECT_EQ(submission_in(reply)["verdict"], "JE");
    EXPECT_THAT(reply.err, HasSubstr("install the package libgcc-N-dev"));
}

TEST_F(Sanitize, ARuntimeThatCannotStartIsTheJudgesFault) {
#ifdef SNAKEJUDGE_SANITIZE
    GTEST_SKIP() << "snakejudge has ASan too, so it could not start under this limit";
#endif
    add_case("1");
    // Far less address space than ASan's shadow takes.
    const Reply reply =
        invoke({.arguments = {"grade", programs / "hungry.c", "--tests", "tests", "--sanitize"},
                .directory = scratch.path(),
                .program = {"/usr/bin/prlimit", "--as=8000000000", SNAKEJUDGE}});
    EXPECT_EQ(reply.exit_code, 2);
    EXPECT_THAT(reply.err, HasSubstr("no limit on address space"));
}

}  // namespace sanitize_test
}  // namespace cli
