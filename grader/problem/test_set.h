// The cases that solutions are graded on: their bytes, their settings, and how they are loaded.
#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "grader/os/files.h"
#include "grader/run/runner.h"

namespace grader {

// One input or answer, read as a clean file however it was saved.

inline constexpr std::size_t max_test_file_bytes = 1024 * mib;

// The contents of `file`, or `bytes` where no file is named or it has been read already.
struct TestData {
    fs::path file;
    std::string bytes;
    // Then it is not cleaned, since a judge passes on the bytes as they are.
    bool as_is = false;

    bool is_in_memory() const { return file.empty() || !bytes.empty(); }
};

// The bytes, with LF for CRLF and without the byte order mark that some editors put first.
std::string load(const TestData& data);

// The same bytes, a block at a time.
void load_in_blocks(const TestData& data, const std::function<void(std::string_view)>& take);

// By the input validator's name; "" holds those for any other.
using ValidatorArguments = std::map<std::string, std::vector<std::string>>;

std::vector<std::string> arguments_for(const fs::path& validator, const ValidatorArguments& all);

// What a checker may say that an accepted output is worth.
struct ScoreRule {
    enum class Need { ignored, forbidden, optional, required } need = Need::ignored;
    // Where there is a greatest score, a checker may give a share of it, and it is the default.
    std::optional<double> most;
    // Polygon: the number that the checker gives is a percentage.
    bool in_percent = false;
    bool may_be_negative = false;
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
    // A validator gets `arguments` after these.
    ValidatorArguments validator_arguments;
    ValidatorArguments answer_validator_arguments;
    ScoreRule score;
    // A folder of files that the solution and the validators find where they start, or nothing.
    fs::path files;
    // If set, an accepted output with a worse score counts as a wrong answer.
    std::optional<double> score_to_reach;
};

struct TestSet {
    // At least one, in natural order of their names.
    std::vector<TestCase> cases;
    std::vector<std::string> warnings;
};

// A hash of all that bears on a verdict, but for the input, the answer and the score to reach.
std::string settings_of(const TestCase& test);

// For each case, the index of the first that has the same settings and, through links, the same
// files. With `counts_copies`, the same bytes are enough.
std::vector<std::size_t> first_alike(const std::vector<TestCase>& cases, bool counts_copies);

// The folders that hold the cases' files, with links followed.
std::set<fs::path> folders_holding(const std::vector<TestCase>& cases);

// An empty answer is most often a mistake, but a package may mean it, and a checker may need none.
enum class EmptyAnswer { refuse, warn, allow };

// Each NAME.in below the folder, with NAME.ans or else NAME.out, in either case, and each of
// Polygon's 01 with 01.a. Throws if there is none, or if any of these files is missing or unfit, so
// that no solution is blamed for it.
TestSet tests_in_folder(const fs::path& folder, EmptyAnswer empty = EmptyAnswer::refuse);

// The same, from a map of paths to contents.
TestSet tests_in_memory(const std::map<std::string_view, std::string_view>& files);

// Makes test cases ready to run, and shares them between jobs.

// Enough for the whole of most inputs that a person would read.
inline constexpr std::size_t excerpt_bytes = 2 * kib;

struct LoadedCase {
    Input input;
    std::string input_excerpt;
    std::string answer;
    std::size_t input_size = 0;
};

LoadedCase load_case(const TestCase& test);

// Small cases are loaded once, as far as a budget of memory and descriptors goes. The others are
// held only while some job uses them.
class CaseLoader {
public:
    explicit CaseLoader(const std::vector<TestCase>& cases);

    // Any number of jobs may call this at once.
    std::shared_ptr<const LoadedCase> get(std::size_t index);

private:
    struct Slot {
        std::mutex mutex;
        std::weak_ptr<const LoadedCase> in_use;
        std::shared_ptr<const LoadedCase> kept;
    };

    const std::vector<TestCase>& cases_;
    std::vector<Slot> slots_;
    // How many more cases may be kept. It goes below zero once they are used up.
    std::atomic<long long> room_;
};

// Looks through test files for what would make verdicts wrong, before anything runs.

// Warnings about the cases' files, at most one of each kind. Throws if a file is unfit. The
// contents of small files are left in the cases, so that they need not be read again.
std::vector<std::string> data_warnings(std::vector<TestCase>& cases,
                                       EmptyAnswer empty = EmptyAnswer::refuse);

}  // namespace grader
