// Runs the README's examples as a reader would type them.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "cli/tests/invoke.h"
#include "grader/os/text.h"

namespace cli {
namespace readme_test {

namespace fs = grader::fs;

// A folder that looks like a built checkout, with the README's my.cpp.
class Readme : public testing::Test {
protected:
    void SetUp() override {
        fs::create_directory(folder.path() / "build");
        fs::create_symlink(SNAKEJUDGE, folder.path() / "build/snakejudge");
        fs::copy(SOURCE_DIR "/data", folder.path() / "data", fs::copy_options::recursive);
        fs::copy(SOURCE_DIR "/data/snake/submissions/wrong_answer/tail_moves_first.cpp",
                 folder.path() / "my.cpp");
    }

    Reply type(std::string_view line) const {
        return invoke({.arguments = {"-o", "pipefail", "-c", std::string(line)},
                       .directory = folder.path(),
                       .program = {"/bin/bash"}});
    }

    const std::string text = grader::read_file(SOURCE_DIR "/README.md", grader::mib);
    grader::TemporaryFolder folder;
};

// One of them is CI's check of the Snake package.
TEST_F(Readme, EveryExampleWorks) {
    std::string typed;
    for (const std::string_view line : grader::lines_of(text)) {
        if (!line.starts_with("build/snakejudge ")) continue;
        const Reply reply = type(line);
        const bool finds_the_bug = line.find("my.cpp") != std::string_view::npos;
        EXPECT_EQ(reply.exit_code, finds_the_bug ? 1 : 0) << line << '\n' << reply.out << reply.err;
        typed += line;
    }
    EXPECT_THAT(typed, testing::HasSubstr("check data/snake"));
}

TEST_F(Readme, ShowsWhatStressReallyPrints) {
    // Lines break at the terminal's width, and the times vary.
    const auto words_of = [](std::string_view output) {
        return grader::pieces_of(output.substr(0, output.find("\nTried ")), " \n");
    };
    const std::string_view prompt = "$ build/snakejudge stress my.cpp\n";
    const std::size_t at = text.find(prompt);
    ASSERT_NE(at, std::string::npos);
    EXPECT_EQ(words_of(type(prompt.substr(2)).out), words_of(text.substr(at + prompt.size())));
}

}  // namespace readme_test
}  // namespace cli
