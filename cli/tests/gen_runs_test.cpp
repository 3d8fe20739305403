// What `check` takes from the runs of `gen`, and what it must run again.
#include <chrono>

#include "cli/tests/check_package_fixture.h"

namespace cli {
namespace gen_runs_test {

using namespace check_package_test;
using testing::Contains;
using testing::IsEmpty;

// A program cannot leave a mark of having run. So each of these works only while a file that it
// names exists outside its sources, which is as when a module is removed.
class GenRuns : public Fixture {
protected:
    GenRuns() {
        make_new("limits: {time_limit: 1}\n");
        folder.write("flag/up", "");
        for (const char* name : {"sample/1", "secret/2", "secret/3"}) {
            fs::remove(folder.path() / "p/data" / (std::string(name) + ".ans"));
        }
    }

    Reply in_own_cache(const Words& words) const {
        return invoke({.arguments = words,
                       .environment = {"XDG_CACHE_HOME=" + (folder.path() / "cache").native()},
                       .directory = folder.path()});
    }

    void gen(const Words& words = {"gen", "p"}) const {
        const Reply reply = in_own_cache(words);
        ASSERT_EQ(reply.exit_code, 0) << reply.out << reply.err;
        fs::remove(folder.path() / "flag/up");
    }

    // Returns the answer file of the case on which the solution needs the flag.
    std::string gen_suite() const {
        fs::remove_all(folder.path() / "p/data/secret");
        put("submissions/accepted/right.c", flagged_solution);
        gen(suite);
        for (const fs::path& file : fs::directory_iterator(folder.path() / "p/data/secret")) {
            if (file.extension() == ".ans" && grader::read_file(file, 100) == "18\n") {
                return "data/secret" / file.filename();
            }
        }
        throw std::runtime_error("the suite lacks the greatest input");
    }

    // The code and file name of each error.
    Words errors() const {
        const Json report = Json::parse(in_own_cache({"check", "p", "--json", "-"}).out);
        Words found;
        for (const Json& each : report["findings"]) {
            if (each["severity"] != "error") continue;
            found.push_back(each.value("code", "") + ' ' +
                            fs::path(each.value("file", "")).filename().native());
        }
        return found;
    }

    // Makes each change by itself, and undoes it.
    void expect_after_each(const std::vector<std::pair<std::string, std::string>>& changes,
                           const std::string& error) const {
        for (const auto& [file, text] : changes) {
            const fs::path path = folder.path() / "p" / file;
            const std::string before = fs::exists(path) ? grader::read_file(path, 10'000) : "{}\n";
            put(file, text);
            EXPECT_THAT(errors(), Contains(error)) << file << ": " << text;
            put(file, before);
        }
        EXPECT_THAT(errors(), IsEmpty());
    }

    void age_the_runs() const {
        const fs::path runs = folder.path() / "cache/snakejudge/gen-runs";
        for (const fs::path& log : fs::recursive_directory_iterator(runs)) {
            fs::last_write_time(log, fs::last_write_time(log) - std::chrono::hours(1));
        }
    }

    const Words suite{"gen", "p", "--suite", "--count", "5"};
    const std::string needs_flag = "int access(const char*, int);\nif (access(\"" +
                                   (folder.path() / "flag/up").native() + "\", 0)) return 1;\n";
    const std::string flagged_solution = solution("if (n == 9) {" + needs_flag + '}');
    const std::string flagged_validator =
        grader::replaced(strict_validator, "int digit", needs_flag + "int digit");
    const std::string right_fails = "unexpected-verdict right.c";
};

TEST_F(GenRuns, ValidationsStandForAnHourWhileNothingChanges) {
    put("input_validators/v.c", flagged_validator);
    gen();
    expect_after_each({{"data/secret/3.in", "4\n"},
                       {"data/secret/3.in", "3\r\n"},
                       {"data/secret/test_group.yaml", "input_validator_args: ['9']\n"},
                       {"input_validators/v.c", flagged_validator + '\n'}},
                      "invalid-input 3.in");
    age_the_runs();
    EXPECT_THAT(errors(), Contains("invalid-input 3.in"));
}

TEST_F(GenRuns, OfASuiteStandForAnHourWhileNothingChanges) {
    const std::string answer = gen_suite();
    expect_after_each({{"submissions/accepted/right.c", flagged_solution + '\n'},
                       {answer, "18 \n"},
                       {"data/secret/test_group.yaml", "args: ['9']\n"},
                       {"problem.yaml", "problem_format_version: 2025-09\n" + common_keys +
                                            "limits: {time_limit: 1, memory: 100}\n"}},
                      right_fails);
    age_the_runs();
    EXPECT_THAT(errors(), Contains(right_fails));
}

TEST_F(GenRuns, DoNotStandForACopyOfTheSolution) {
    gen_suite();
    put("submissions/accepted/same.c", flagged_solution);
    EXPECT_EQ(errors(), Words{"unexpected-verdict same.c"});
}

// Another accepted solution proves nothing: it may be wrong, or the checker may take both answers.
TEST_F(GenRuns, ThatWroteAnAnswerDoNotVouchForIt) {
    put("submissions/accepted/right.c", solution(needs_flag));
    put("submissions/accepted/second.c", solution(""));
    gen();
    EXPECT_EQ(errors(), Words{right_fails});
}

// Kattis defines no such macro, so a solution that needs it must fail, not set the answers.
TEST_F(GenRuns, NoAnswerComesFromASolutionsLocalBranch) {
    put("submissions/accepted/right.c", solution("\n#ifndef ONLINE_JUDGE\nn = 0;\n#endif\n"));
    gen();
    EXPECT_EQ(folder.read("p/data/secret/3.ans"), "6\n");
    EXPECT_EQ(in_own_cache(suite).exit_code, 2);
    EXPECT_THAT(errors(), Contains(right_fails));
}

TEST_F(GenRuns, AreNotNeeded) {
    folder.write("cache/snakejudge/gen-runs", "not a folder");
    gen();
    EXPECT_THAT(errors(), IsEmpty());
}

}  // namespace gen_runs_test
}  // namespace cli
