// The cases that solutions are graded on.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "grader/os/files.h"

namespace grader {

inline constexpr std::size_t max_test_file_bytes = 1024 * mib;

// The contents of `file`, or `bytes` where no file is named or it has been read already.
struct TestData {
    fs::path file;
    std::string bytes;

    bool is_in_memory() const { return file.empty() || !bytes.empty(); }
};

struct TestCase {
    // The input's path within the set, without ".in".
    std::string name;
    TestData input;
    TestData answer;
    // For the problem's checker, or else the flags of the default comparison.
    std::vector<std::string> checker_arguments;
    // The solution's command-line arguments.
    std::vector<std::string> arguments;
};

struct TestSet {
    // At least one, in natural order of their names.
    std::vector<TestCase> cases;
    std::vector<std::string> warnings;
};

// An empty answer is most often a mistake, but a package may mean it, and a checker may need none.
enum class EmptyAnswer { refuse, warn, allow };

// Each NAME.in below the folder, with NAME.ans or else NAME.out, in either case, and each of
// Polygon's 01 with 01.a. Throws if there is none, or if any of these files is missing or unfit, so
// that no solution is blamed for it.
TestSet tests_in_folder(const fs::path& folder, EmptyAnswer empty = EmptyAnswer::refuse);

// The same, from a map of paths to contents.
TestSet tests_in_memory(const std::map<std::string_view, std::string_view>& files);

// The bytes, with LF for CRLF and without the byte order mark that some editors put first.
std::string load(const TestData& data);

// The same bytes, a block at a time.
void load_in_blocks(const TestData& data, const std::function<void(std::string_view)>& take);

}  // namespace grader
