#include "grader/stress/save.h"

#include <fmt/format.h>

#include <system_error>

#include "grader/os/hash.h"
#include "grader/os/listing.h"
#include "grader/os/text.h"
#include "grader/problem/test_set.h"
#include "grader/problem/test_writer.h"

namespace grader {
namespace {

// As grading would read it, and whether or not the last line is ended.
std::string essence_of(const TestData& data) {
    std::string bytes = load(data);
    bytes.erase(bytes.find_last_not_of('\n') + 1);
    return bytes;
}

}  // namespace

std::optional<fs::path> file_holding(const fs::path& folder, const StressCase& test) {
    std::error_code error;
    if (!fs::is_directory(folder, error)) return std::nullopt;
    const std::string sought = essence_of({.bytes = test.input});
    for (const fs::path& name : files_below(folder, UnreadableFolder::list)) {
        const fs::path file = folder / name;
        if (in_lower_case(name.extension()) != ".in" || ::access(file.c_str(), R_OK) != 0) continue;
        // CRLF at most doubles the size. What is no regular file has the largest size.
        const std::uintmax_t size = fs::file_size(file, error);
        if (size < sought.size() || size > 2 * sought.size() + kib) continue;
        if (essence_of({.file = file}) == sought) return file;
    }
    return std::nullopt;
}

void require_test_folder(const fs::path& folder) {
    std::error_code error;
    fs::path nearest = fs::absolute(folder);
    while (!fs::exists(fs::symlink_status(nearest, error)) && nearest.has_relative_path()) {
        nearest = nearest.parent_path();
    }
    checked(::access((nearest / ".").c_str(), W_OK), folder.native() + ": cannot save tests there");
}

std::string name_for(const StressCase& test) {
    return "stress-" + hash_of({test.input, test.answer}).substr(0, 12);
}

void write_case(const fs::path& folder, const std::string& name, const StressCase& test,
                const std::string& yaml) {
    if (test.like != nullptr && !test.like->files.empty()) {
        fs::create_directories(folder);
        fs::copy(test.like->files, folder / (name + ".files"),
                 fs::copy_options::recursive | fs::copy_options::skip_existing);
    }
    write_tests(folder, 1, [&](std::size_t) {
        return NewCase{.name = name, .input = test.input, .answer = test.answer, .yaml = yaml};
    });
}

fs::path save_case(const fs::path& folder, const StressCase& test, const std::string& yaml) {
    const std::string stem = name_for(test);
    std::string name = stem;
    for (int copy = 2; holds_other_than(folder / (name + ".in"), test.input) ||
                       holds_other_than(folder / (name + ".ans"), test.answer);
         ++copy) {
        name = fmt::format("{}-{}", stem, copy);
    }
    write_case(folder, name, test, yaml);
    return folder / (name + ".in");
}

fs::path save_input(const fs::path& folder, std::string_view input) {
    fs::path file = folder / ("unanswered-" + hash_of({input}).substr(0, 12) + ".txt");
    if (holds_other_than(file, input)) {
        throw std::runtime_error(file.native() + ": exists with other contents");
    }
    fs::create_directories(folder);
    write_file(file, input);
    return file;
}

}  // namespace grader
