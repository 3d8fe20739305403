// Runs the README and the guides as a reader would follow them.
#include <gmock/gmock.h>

#include <regex>

#include "cli/tests/invoke.h"
#include "grader/os/text.h"
#include "grader/tests/scratch.h"

namespace cli {
namespace readme_test {

namespace fs = grader::fs;

// Lines break at the terminal's width, and times and rates vary.
std::string steady(std::string_view text) {
    static const std::regex figure(R"([0-9]+\.[0-9]+|[0-9,]+/s)");
    std::string words;
    for (const std::string& word : grader::pieces_of(text, " \n")) words += word + ' ';
    return std::regex_replace(words, figure, "#");
}

struct Manual : testing::TestWithParam<const char*> {
    grader::Scratch folder;
    // What the last command printed after the lines that have been compared.
    std::string unread;
    int commands = 0;

    void type(std::string_view line) {
        const std::string path = fs::path(SNAKEJUDGE).parent_path().native() + ':' + getenv("PATH");
        const Reply reply = invoke({.arguments = {"-c", std::string(line)},
                                    .environment = {"PATH=" + path},
                                    .directory = folder.path(),
                                    .program = {"/bin/bash"}});
        // A check that is to pass is followed by its last line, or is that of Snake.
        EXPECT_LE(reply.exit_code, grader::contains(line, "check data/snake") ? 0 : 1)
            << line << '\n'
            << reply.out << reply.err;
        unread = steady(reply.out + reply.err);
        ++commands;
    }

    void follow(std::string_view line) {
        if (line.starts_with("$ ")) return type(line.substr(2));
        if (line == "...") return;
        const std::size_t at = unread.find(steady(line));
        ASSERT_NE(at, std::string::npos) << line << "\nis not in\n" << unread;
        unread.erase(0, at + steady(line).size());
    }
};

// A console block holds commands and lines that they print. A block after "`NAME`:" is that file.
TEST_P(Manual, ShowsWhatTheCommandsReallyPrint) {
    if (is_sanitized) GTEST_SKIP() << "the searches' own time limits are for a release build";
    fs::copy(SOURCE_DIR "/data", folder.path() / "data", fs::copy_options::recursive);
    const std::string page = grader::read_file(fs::path(SOURCE_DIR) / GetParam(), grader::mib);
    std::string_view fence;
    std::string file;
    std::string contents;
    for (const std::string_view line : grader::lines_of(page)) {
        if (line == "```") {
            if (!file.empty()) folder.write(file, contents);
            fence = {};
            file = contents = "";
        } else if (line.starts_with("```")) {
            fence = line;
        } else if (fence == "```console") {
            follow(line);
        } else if (!fence.empty()) {
            contents += std::string(line) + '\n';
        } else if (line.ends_with("`:")) {
            file = grader::pieces_of(line.substr(0, line.size() - 1), "`").back();
        }
    }
    EXPECT_GT(commands, 3);
}

INSTANTIATE_TEST_SUITE_P(Page, Manual,
                         testing::Values("README.md", "docs/find-a-bug.md",
                                         "docs/prepare-a-problem.md", "docs/check-in-ci.md"));

}  // namespace readme_test
}  // namespace cli
