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
        put("submissions/accepted/other.py", "print(2 * int(input()))\n");
        put("submissions/accepted/right.c", solution(needs_flag));
        for (const char* name : {"sample/1", "secret/2", "secret/3"}) {
            fs::remove(folder.path() / "p/data" / (std::string(name) + ".ans"));
        }
    }

    Reply in_own_cache(const Words& words) const {
        return invoke({.arguments = words,
                       .environment = {"XDG_CACHE_HOME=" + (folder.path() / "cache").native()},
                       .directory = folder.path()});
    }

    void gen(const Words& flags = {}) const {
        Words words{"gen", "p"};
        words.insert(words.end(), flags.begin(), flags.end());
        const Reply reply = in_own_cache(words);
        ASSERT_EQ(reply.exit_code, 0) << reply.out << reply.err;
        fs::remove(folder.path() / "flag/up");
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

    void age_the_runs() const {
        const fs::path runs = folder.path() / "cache/snakejudge/gen-runs";
        for (const fs::path& log : fs::recursive_directory_iterator(runs)) {
            fs::last_write_time(log, fs::last_write_time(log) - std::chrono::hours(1));
        }
    }

    const std::string needs_flag = "int access(const char*, int);\nif (access(\"" +
                                   (folder.path() / "flag/up").native() + "\", 0)) return 1;\n";
    const std::string flagged_validator =
        grader::replaced(strict_validator, "int digit", needs_flag + "int digit");
};

TEST_F(GenRuns, StandForAnHour) {
    put("input_validators/v.c", flagged_validator);
    gen();
    EXPECT_THAT(errors(), IsEmpty());
    age_the_runs();
    EXPECT_THAT(errors(),
                testing::IsSupersetOf({"invalid-input 2.in", "unexpected-verdict right.c"}));
}

TEST_F(GenRuns, OfASuiteStandToo) {
    fs::remove(folder.path() / "p/submissions/accepted/other.py");
    fs::remove_all(folder.path() / "p/data/secret");
    put("problem.yaml", "problem_format_version: 2025-09\n" + common_keys);
    put("input_validators/v.c", flagged_validator);
    gen({"--suite", "--count", "3"});
    EXPECT_THAT(errors(), IsEmpty());
}

TEST_F(GenRuns, DoNotVouchForAnAnswerThatNoOtherRunHasConfirmed) {
    fs::remove(folder.path() / "p/submissions/accepted/other.py");
    gen();
    EXPECT_THAT(errors(), Contains("unexpected-verdict right.c"));
}

TEST_F(GenRuns, DoNotStandForACopyOfTheSolution) {
    put("submissions/accepted/same.c", solution(needs_flag));
    gen();
    EXPECT_EQ(errors(), Words{"unexpected-verdict same.c"});
}

TEST_F(GenRuns, DoNotOutliveAnyChange) {
    put("input_validators/v.c", flagged_validator);
    gen();
    const std::string keys = "problem_format_version: 2025-09\n" + common_keys;
    const std::string failed = "unexpected-verdict right.c";
    for (const auto& [file, text, error] : std::vector<std::array<std::string, 3>>{
             {"submissions/accepted/right.c", solution(needs_flag + ';'), failed},
             {"data/secret/3.ans", "06\n", failed},
             {"data/secret/3.in", "4\n", "invalid-input 3.in"},
             {"data/secret/3.in", "3\r\n", "invalid-input 3.in"},
             {"data/secret/test_group.yaml", "args: ['9']\n", failed},
             {"data/secret/test_group.yaml", "input_validator_args: ['9']\n", "invalid-input 3.in"},
             {"input_validators/v.c", flagged_validator + '\n', "invalid-input 3.in"},
             {"problem.yaml", keys + "limits: {time_limit: 1, memory: 100}\n", failed}}) {
        const fs::path path = folder.path() / "p" / file;
        const std::string before = fs::exists(path) ? grader::read_file(path, 10'000) : "{}\n";
        put(file, text);
        EXPECT_THAT(errors(), Contains(error)) << file << ": " << text;
        put(file, before);
    }
    EXPECT_THAT(errors(), IsEmpty());
}

// The reference of gen gets more of each than a judge gives.
TEST_F(GenRuns, HoldToTheJudgesLimits) {
    put("problem.yaml", "problem_format_version: 2025-09\n" + common_keys +
                            "limits: {time_limit: 0.1, time_resolution: 0.1, memory: 32}\n");
    put("submissions/accepted/other.c", solution(""));
    fs::remove(folder.path() / "p/submissions/accepted/other.py");
    put("generators/generators.yaml",
        "solution: /submissions/accepted/right.c\ndata:\n  secret:\n    data:\n      big: {in: "
        "\"4\"}\n");
    for (const char* quirk :
         {"spin(0.2);", "int sleep(int); sleep(2);",
          "static volatile char a[64 << 20]; for (int i = 0; i < 64 << 20; i += 4096) a[i] = 1;",
          "if (!fopen(\"note\", \"w\")) return 1;"}) {
        put("submissions/accepted/right.c", solution(std::string("if (n == 4) {") + quirk + '}'));
        gen();
        EXPECT_THAT(errors(), Contains("unexpected-verdict right.c")) << quirk;
    }
}

TEST_F(GenRuns, AreNotNeeded) {
    put("submissions/accepted/right.c", solution(""));
    folder.write("cache/snakejudge/gen-runs", "not a folder");
    gen();
    EXPECT_THAT(errors(), IsEmpty());
}

}  // namespace gen_runs_test
}  // namespace cli
