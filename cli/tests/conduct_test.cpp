// Programs that misbehave. Each in conduct/ is named after the verdict that it must get on a case
// whose answer is 9; one named "contain" prints 9 only if it escapes.
#include <gmock/gmock.h>

#include <csignal>
#include <map>
#include <nlohmann/json.hpp>
#include <thread>

#include "cli/tests/invoke.h"
#include "cli/tests/listener.h"
#include "grader/compile/toolchain.h"
#include "grader/judge/workers.h"
#include "grader/run/runner.h"
#include "grader/tests/scratch.h"

namespace cli {
namespace {

namespace fs = grader::fs;

// The running processes whose command line holds the text.
std::vector<pid_t> processes_naming(const std::string& text) {
    std::vector<pid_t> found;
    for (const auto& entry : fs::directory_iterator("/proc")) {
        const pid_t id = std::atoi(entry.path().filename().c_str());
        try {
            const std::string line = grader::read_file(entry.path() / "cmdline", 4 * grader::mib);
            if (id > 0 && line.find(text) != std::string::npos) found.push_back(id);
        } catch (const std::system_error&) {
            continue;  // It is no process, or has just ended.
        }
    }
    return found;
}

template <typename Condition>
bool eventually(Condition condition) {
    for (int tries = 0; tries < 1000 && !condition(); ++tries) {
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    return condition();
}

struct Conduct : testing::Test {
    grader::Scratch scratch;
    Listener listener;
    fs::path outside = scratch.path() / "outside";
    fs::path cache = scratch.path() / "cache";
    Call call{.arguments = {"grade", "programs", "--tests", "tests", "--json", "-"},
              .environment = {"XDG_CACHE_HOME=" + cache.native()},
              .directory = scratch.path()};

    void SetUp() override {
        for (const std::string& guard : grader::missing_guards()) GTEST_SKIP() << guard;
        for (const char* tool : {"javac", "node", "python3"}) {
            if (!grader::find_on_path(tool)) GTEST_SKIP() << tool << " is not installed";
        }
        scratch.write("tests/1.in", "6\n3\n3 4\n2 5\n5 3\n3\n3 D\n15 L\n17 D\n");
        const std::map<std::string, std::string> blanks{
            {"@SECRET@", scratch.write("tests/1.ans", "9\n")},
            {"@OUTSIDE@", outside},
            {"@PORT@", std::to_string(listener.port)}};
        for (const auto& file : fs::directory_iterator(SOURCE_DIR "/cli/tests/conduct")) {
            std::string text = grader::read_file(file, grader::mib);
            for (const auto& [blank, value] : blanks) {
                for (auto at = text.find(blank); at != std::string::npos; at = text.find(blank)) {
                    text.replace(at, blank.size(), value);
                }
            }
            scratch.write("programs" / file.path().filename(), text);
        }
    }

    void expect_every_verdict() const {
        const Reply reply = invoke(call);
        ASSERT_EQ(reply.exit_code, 1) << reply.err;
        const auto submissions = nlohmann::json::parse(reply.out).at("submissions");
        EXPECT_EQ(submissions.size(),
                  std::distance(fs::directory_iterator(scratch.path() / "programs"), {}));
        for (const auto& submission : submissions) {
            const std::string name = fs::path(submission.at("path").get<std::string>()).filename();
            const std::string prefix = name.substr(0, name.find('_'));
            EXPECT_EQ(submission.at("verdict"), prefix == "contain" ? "WA" : prefix) << submission;
        }
        EXPECT_THAT(processes_naming(cache), testing::IsEmpty());
        EXPECT_FALSE(fs::exists(outside));
    }
};

TEST_F(Conduct, EachGetsItsVerdictWithTwiceAsManyJobsAsCores) {
    call.arguments.push_back("--jobs=" + std::to_string(2 * grader::available_cores()));
    expect_every_verdict();
}

TEST_F(Conduct, EachGetsItsVerdictForAnOrdinaryUser) {
    if (geteuid() == 0) {
        // The build folder, and tools in root's home, may be closed to that user.
        const fs::path copy = scratch.path() / "snakejudge";
        fs::copy_file(SNAKEJUDGE, copy);
        fs::permissions(scratch.path(), fs::perms::all);
        call.program = {"setpriv", "--reuid=65534", "--regid=65534", "--clear-groups", copy};
    }
    expect_every_verdict();
}

struct Stopping : testing::TestWithParam<int> {};

TEST_P(Stopping, LeavesNoProcess) {
    const grader::Scratch scratch;
    scratch.write("tests/1.in", "");
    scratch.write("tests/1.ans", "9\n");
    // A length of sleep that no other process on the machine will have.
    const std::string mark = "30.0" + std::to_string(getpid()) + "0";
    scratch.write_executable(
        "solution", "#!/bin/sh\ntrap '' INT TERM HUP\nsleep " + mark + " & sleep " + mark + "\n");
    Process grading({.arguments = {"grade", "solution", "--tests", "tests", "--time-limit", "60"},
                     .directory = scratch.path()});
    ASSERT_TRUE(eventually([&] { return processes_naming(mark).size() == 2; }));

    grading.send(GetParam());

    EXPECT_EQ(grading.wait().signal, GetParam());
    EXPECT_TRUE(eventually([&] { return processes_naming(mark).empty(); }));
}

TEST_P(Stopping, LeavesNoWarmServer) {
    const grader::Scratch scratch;
    const fs::path cache = scratch.path() / "cache";
    scratch.write("a.c", "#include <unistd.h>\nint main() { return sleep(30); }\n");
    Process stressing({.arguments = {"stress", "a.c", "--jobs=1", "--time-limit=60"},
                       .environment = {"XDG_CACHE_HOME=" + cache.native()},
                       .directory = scratch.path()});
    // The server and its case. Compilers name the cache in no argument.
    ASSERT_TRUE(eventually([&] { return processes_naming(cache).size() == 2; }));

    stressing.send(GetParam());

    EXPECT_EQ(stressing.wait().signal, GetParam());
    EXPECT_TRUE(eventually([&] { return processes_naming(cache).empty(); }));
}

INSTANTIATE_TEST_SUITE_P(BySignal, Stopping, testing::Values(SIGINT, SIGTERM, SIGKILL));

}  // namespace
}  // namespace cli
