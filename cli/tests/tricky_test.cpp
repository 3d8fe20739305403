// Programs that are easy to misjudge, or whose failure is hard to explain.
#include "cli/tests/check_package_fixture.h"
#include "grader/tests/tools.h"

namespace cli {
namespace tricky_test {

using namespace check_package_test;
using testing::Contains;
using testing::HasSubstr;
using testing::Not;

struct Tricky : Fixture {
    static std::string file(const std::string& name) {
        return SOURCE_DIR "/cli/tests/programs/tricky/" + name;
    }

    Json verdict_of(const std::string& path, const char* seconds = "1") const {
        folder.write("tests/1.in", "1\n");
        folder.write("tests/1.ans", "1\n");
        return judged({"grade", path, "--tests", "tests", "--time-limit", seconds})["verdict"];
    }
};

TEST_F(Tricky, RightProgramsPass) {
    REQUIRE_TOOL("javac");
    EXPECT_EQ(verdict_of(file("Garbage.java"), "10"), "AC");
    EXPECT_EQ(verdict_of(file("raises_stack.py")), "AC");
}

TEST_F(Tricky, HiddenMemoryAndTimeCount) {
    REQUIRE_SANDBOX();
    EXPECT_NE(verdict_of(file("shared_mapping.c")), "AC");
    EXPECT_NE(verdict_of(file("unreaped_children.c")), "AC");
}

TEST_F(Tricky, AFileThatCanBeReadKeepsItsAttributes) {
    REQUIRE_SANDBOX();
    const std::string source =
        "#include <errno.h>\n#include <linux/fs.h>\n#include <sys/ioctl.h>\n" +
        program(R"(printf("%d\n", ioctl(-1, FS_IOC_SETFLAGS, 0) < 0 && errno != EBADF);)");
    EXPECT_EQ(verdict_of(folder.write("attributes.c", source)), "AC");
}

TEST_F(Tricky, AThreadRecursesAsDeeplyWarmAsCold) {
    EXPECT_EQ(judged({"stress", file("thread_recursion.py"), "--count", "200"})["verdict"], "WA");
}

TEST_F(Tricky, AnUnnamedFailureIsPutToTheSanitizers) {
    EXPECT_THAT(run({"stress", file("overrun.cpp")}).out,
                testing::ContainsRegex("overrun.cpp:[0-9]+"));
}

TEST_F(Tricky, AMechanismIsOnlyAGuess) {
    const Reply reply = run({"stress", file("spin.cpp")});
    EXPECT_EQ(reply.exit_code, 1);
    EXPECT_THAT(reply.out, Not(HasSubstr("gives the index")));
}

TEST_F(Tricky, AHintOutlastsShrinking) {
    EXPECT_THAT(judged({"stress", file("debug_output.py")}).value("hint", ""), HasSubstr("debug"));
}

TEST_F(Tricky, KotlinAndJavaScriptStartWarm) {
    REQUIRE_TOOL("node");
    EXPECT_EQ(judged({"stress", SOURCE_DIR "/data/solutions/legs.js", "--count", "150"})["warm"],
              true);
    REQUIRE_TOOL("kotlinc");
    const Json result = judged({"stress", file("unmarked.kt")});
    EXPECT_EQ(result["warm"], true);
    EXPECT_THAT(result["counterexample"]["likely_faults"], Contains("start-cell-unmarked"));
}

}  // namespace tricky_test
}  // namespace cli
