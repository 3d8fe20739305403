// The solve command. replay_test.cpp has its --trace and --html.
#include <gmock/gmock.h>

#include "cli/tests/invoke.h"
#include "grader/tests/scratch.h"

namespace cli {
namespace solve_test {

namespace fs = std::filesystem;
using grader::Scratch;
using testing::HasSubstr;
using testing::StartsWith;

constexpr const char* sample = "6\n3\n3 4\n2 5\n5 3\n3\n3 D\n15 L\n17 D\n";

TEST(Solve, ReadsFilesAndStandardInput) {
    const Scratch scratch;
    const fs::path file = scratch.write("1.in", sample);
    EXPECT_EQ(invoke({{"solve"}, sample}).out, "9\n");
    const Reply reply = invoke({{"solve", file, "-", file}, "\ufeff2 0\r\n1\t5 d "});
    EXPECT_EQ(reply.exit_code, 0);
    EXPECT_EQ(reply.out, "9\n2\n9\n");
    EXPECT_EQ(reply.err, "");
}

TEST(Solve, NamesEveryBadFileAndKeepsAnswersInLineWithFiles) {
    const Scratch scratch;
    scratch.write("good.in", sample);
    scratch.write("bad.in", "6\n0\n1\n3 R\n");
    const Reply reply = invoke({.arguments = {"solve", "good.in", "bad.in", "good.in", "absent.in"},
                                .directory = scratch.path()});
    EXPECT_EQ(reply.exit_code, 2);
    EXPECT_EQ(reply.out, "9\n");
    EXPECT_THAT(reply.err, StartsWith("bad.in:4:3: expected"));
    EXPECT_THAT(reply.err, HasSubstr("absent.in: cannot read"));
}

TEST(Solve, RefusesEndlessInput) {
    const Reply reply = invoke({.arguments = {"solve"}, .stdin_file = "/dev/zero"});
    EXPECT_EQ(reply.exit_code, 2);
    EXPECT_THAT(reply.err, StartsWith("<stdin>:1:1: "));
}

}  // namespace solve_test
}  // namespace cli
