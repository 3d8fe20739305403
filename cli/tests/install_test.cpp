// What `cmake --install` puts beside the binary.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "cli/command.h"
#include "cli/tests/invoke.h"
#include "grader/os/text.h"

namespace cli {
namespace install_test {

using testing::HasSubstr;

class Installed : public testing::Test {
protected:
    void SetUp() override {
        const Reply reply = invoke(
            {.arguments = {"--install", BUILD_DIR, "--prefix", prefix.path()}, .program = {CMAKE}});
        ASSERT_EQ(reply.exit_code, 0) << reply.err;
    }

    // What bash offers for the last of the words.
    std::string completions(const std::vector<std::string>& words) const {
        const char* script = R"(source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
            _snakejudge "$1" "${@: -1}" "${@: -2:1}"; echo -n "${COMPREPLY[*]}")";
        return invoke({.arguments = words,
                       .program = {"/bin/bash", "-c", script,
                                   prefix.path() / "share/bash-completion/completions/snakejudge",
                                   prefix.path() / "bin/snakejudge"}})
            .out;
    }

    grader::TemporaryFolder prefix;
};

TEST_F(Installed, ManualPageHasEveryFlag) {
    const std::string page = grader::replaced(
        grader::read_file(prefix.path() / "share/man/man1/snakejudge.1", grader::mib), "\\-", "-");
    for (const Command& command : all_commands()) {
        EXPECT_THAT(page, HasSubstr(".SS " + command.name));
        for (const Flag& flag : command.flags) EXPECT_THAT(page, HasSubstr("--" + flag.name));
    }
}

TEST_F(Installed, BashCompletesCommandsFlagsAndValues) {
    EXPECT_EQ(completions({"g"}), "gen grade");
    EXPECT_EQ(completions({"grade", "--j"}), "--jobs --json --junit");
    EXPECT_EQ(completions({"gen", "--strategy", "spi"}), "spiral");
    EXPECT_EQ(completions({"gen", "--strategy", "=", "spi"}), "spiral");
    EXPECT_EQ(completions({"export", "--format", "ka"}), "kattis kattis-2025-09");
    EXPECT_EQ(completions({"grade", "my"}), "");
}

}  // namespace install_test
}  // namespace cli
