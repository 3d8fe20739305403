// What a store may answer for a package, and what must be run again.
#include "cli/tests/check_package_fixture.h"
#include "grader/os/listing.h"

namespace cli {
namespace stored_runs_test {

using namespace check_package_test;
using testing::Contains;
using testing::HasSubstr;
using testing::Not;

using StoredRuns = Fixture;

TEST_F(StoredRuns, AHeaderOutsideTheSolutionIsPartOfItsKey) {
    make_new();
    fs::create_directory(folder.path() / "lib");
    folder.write("languages.yaml", "c:\n  flags: -I" + (folder.path() / "lib").native() + '\n');
    const auto verdict = [&] {
        return graded("#include <mine.h>\n" + solution("n += SLIP;"),
                      {"--languages", "languages.yaml", "--store", "kept"})["verdict"];
    };
    EXPECT_EQ(verdict(), "CE");
    folder.write("lib/mine.h", "#define SLIP 0\n");
    EXPECT_EQ(verdict(), "AC");
    folder.write("lib/mine.h", "#define SLIP 1\n");
    EXPECT_EQ(verdict(), "WA");
}

TEST_F(StoredRuns, AStoredCheckSeesEveryChange) {
    make_new("limits: {time_limit: 1}\n");
    const Words words{"p", "--store", "kept"};
    const auto stored_bytes = [&] {
        std::uintmax_t bytes = 0;
        for (const auto& file : grader::files_below(folder.path() / "kept")) {
            bytes += fs::file_size(folder.path() / "kept" / file);
        }
        return bytes;
    };
    findings(0, words);
    const std::uintmax_t first = stored_bytes();
    findings(0, words);
    EXPECT_EQ(stored_bytes(), first);
    add_case("secret/3", "3\n", "7\n");
    EXPECT_THAT(findings(1, words), Contains("error unexpected-verdict right.c"));
    add_case("secret/3", "3\n", "6\n");
    put("data/secret/test_group.yaml", "input_validator_args: ['2']\n");
    EXPECT_THAT(findings(1, words), Contains("error invalid-input 3.in"));
}

TEST_F(StoredRuns, ACacheThatVanishesInMidRunLeavesNoVerdictInTheStore) {
    for (int i = 0; i < 40; ++i) add_case(std::to_string(i), "1\n", "1\n");
    folder.write("a.py", "import time\ntime.sleep(0.03)\nprint(1)\n");
    const Call call{.arguments = {"grade", "a.py", "--tests", "p", "--store", "kept", "-j", "1"},
                    .environment = {"XDG_CACHE_HOME=" + (folder.path() / "cache").native()},
                    .directory = folder.path()};
    const fs::path logs = folder.path() / "kept/snakejudge-store-v2";
    Process first(call);
    for (int i = 0; i < 6000 && (!fs::exists(logs) || fs::is_empty(logs)); ++i) usleep(5000);
    fs::rename(folder.path() / "cache", folder.path() / "gone");
    EXPECT_THAT(first.wait().out, Not(HasSubstr("RTE")));
    EXPECT_EQ(invoke(call).exit_code, 0);
}

TEST_F(StoredRuns, AStoredVerdictDoesNotOutliveItsDialect) {
    make_new("limits: {time_limit: 1}\n");
    const std::string source =
        folder.write("new.cpp", "consteval int two() { return 2; }\n" + solution(""));
    Words words{"grade", source, "--tests", "p", "--store", "store"};
    EXPECT_EQ(judged(words)["verdict"], "AC");
    words.insert(words.end(),
                 {"--languages", folder.write("strict.yaml", "version: 1\ncpp: {dialects: []}\n")});
    EXPECT_EQ(judged(words)["verdict"], "CE");
}

TEST_F(StoredRuns, GradeTakesTheLimitsVerdictsAndRunsOfCheck) {
    make_legacy();
    put("submissions/accepted/slow.c", solution("if (n == 3) spin(0.25);"));
    put("submissions/wrong_answer/odd.c", solution("if (n == 2) n = 0;"));
    findings(0, {"p", "--store", "store"});
    const Reply reply = run({"grade", "p/submissions", "--store", "store", "--json", "-"});
    const Json report = Json::parse(reply.out);
    EXPECT_EQ(report["store"]["cases_run"], 0);
    Words graded;
    for (const Json& each : report["submissions"]) graded.push_back(each["verdict"]);
    EXPECT_EQ(graded, verdicts());
    EXPECT_EQ(json["packages"][0]["time_limit"], 2);
    EXPECT_THAT(run({"grade", "p/submissions", "--store", "store"}).out,
                HasSubstr("2 s, 2048 MiB"));
}

}  // namespace stored_runs_test
}  // namespace cli
