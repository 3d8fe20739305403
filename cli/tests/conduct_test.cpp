// Programs that misbehave. Each in conduct/ is named after the verdict that it must get on a case
// whose answer is 9; one named "contain" prints 9 only if it escapes.
#include <gmock/gmock.h>

#include <map>
#include <nlohmann/json.hpp>

#include "cli/tests/invoke.h"
#include "cli/tests/listener.h"
#include "cli/tests/watch.h"
#include "grader/os/text.h"
#include "grader/run/pool.h"
#include "grader/run/runner.h"
#include "grader/tests/scratch.h"
#include "grader/tests/tools.h"

namespace cli {
namespace conduct_test {

namespace fs = grader::fs;

struct Conduct : testing::Test {
    grader::Scratch scratch;
    Listener listener;
    fs::path outside = scratch.path() / "outside";
    fs::path cache = scratch.path() / "cache";
    Call call{.arguments = {"grade", "programs", "--tests", "tests", "--json", "-"},
              .environment = {"XDG_CACHE_HOME=" + cache.native()},
              .directory = scratch.path()};

    void SetUp() override {
        REQUIRE_SANDBOX();
        for (const char* tool : {"javac", "node", "python3"}) {
            REQUIRE_TOOL(tool);
        }
        scratch.write("tests/1.in", "6\n3\n3 4\n2 5\n5 3\n3\n3 D\n15 L\n17 D\n");
        const std::map<std::string, std::string> blanks{
            {"@SECRET@", scratch.write("tests/1.ans", "9\n")},
            {"@OUTSIDE@", outside},
            {"@PORT@", std::to_string(listener.port)}};
        for (const auto& file : fs::directory_iterator(SOURCE_DIR "/cli/tests/conduct")) {
            std::string text = grader::read_file(file, grader::mib);
            for (const auto& [blank, value] : blanks) text = grader::replaced(text, blank, value);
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

// Or the guards would be credited with stopping programs that do nothing.
TEST_F(Conduct, EachContainedProgramEscapesWithNoGuard) {
    for (const auto& file : fs::directory_iterator(scratch.path() / "programs")) {
        if (!file.path().filename().native().starts_with("contain_")) continue;
        const std::string command = file.path().extension() == ".py"
                                        ? R"(python3 "$0")"
                                        : R"(cc "$0" -o free && ./free | cat)";
        const Reply reply = invoke({.arguments = {"-c", command, file.path()},
                                    .directory = scratch.path(),
                                    .program = {"/bin/sh"}});
        EXPECT_EQ(reply.out, "9\n") << file.path() << reply.err;
    }
}

TEST_F(Conduct, EachGetsItsColdVerdictWithWarmStarts) {
    for (int i = 2; i < 12; ++i) {
        for (const std::string ending : {".in", ".ans"}) {
            scratch.write("tests/" + std::to_string(i) + ending, scratch.read("tests/1" + ending));
        }
    }
    call.arguments.emplace_back("--warm");
    expect_every_verdict();
}

}  // namespace conduct_test
}  // namespace cli
