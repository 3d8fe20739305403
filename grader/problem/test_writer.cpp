#include "grader/problem/test_writer.h"

#include <stdexcept>
#include <system_error>
#include <utility>
#include <vector>

#include "grader/os/interrupt.h"

namespace grader {
namespace {

void require_no_loss(const fs::path& file, std::string_view bytes) {
    if (!holds_other_than(file, bytes)) return;
    throw std::runtime_error(file.native() +
                             ": exists with other contents; remove it, or choose another folder");
}

using CaseContents = std::vector<std::pair<fs::path, std::string>>;

CaseContents files_of(const NewCase& test, const fs::path& folder) {
    CaseContents files;
    if (!test.description.empty()) {
        files.emplace_back(folder / (test.name + ".desc"), test.description + '\n');
    }
    if (!test.yaml.empty()) files.emplace_back(folder / (test.name + ".yaml"), test.yaml);
    // The input comes last, so that a run that is killed leaves none without its answer.
    files.emplace_back(folder / (test.name + ".ans"), test.answer);
    files.emplace_back(folder / (test.name + ".in"), test.input);
    return files;
}

// Files that were there before stay.
void write_all_or_none(const CaseContents& files) {
    std::vector<fs::path> made;
    std::error_code ignored;
    try {
        for (const auto& [file, bytes] : files) {
            const bool is_new = !fs::exists(file, ignored);
            write_file(file, bytes);
            if (is_new) made.push_back(file);
        }
    } catch (...) {
        for (const fs::path& file : made) fs::remove(file, ignored);
        throw;
    }
}

}  // namespace

bool holds_other_than(const fs::path& file, std::string_view bytes) {
    std::error_code error;
    if (!fs::exists(fs::symlink_status(file, error))) return false;
    return !fs::is_regular_file(file, error) || fs::file_size(file) != bytes.size() ||
           read_file(file, bytes.size()) != bytes;
}

void write_tests(const fs::path& folder, std::size_t count,
                 const std::function<NewCase(std::size_t index)>& make) {
    std::error_code error;
    const bool is_new = fs::create_directories(folder, error);
    if (error) throw std::system_error(error, folder.native() + ": cannot make the folder");
    for (std::size_t index = 0; !is_new && index < count; ++index) {
        throw_if_interrupted();
        for (const auto& [file, bytes] : files_of(make(index), folder)) {
            require_no_loss(file, bytes);
        }
    }
    try {
        for (std::size_t index = 0; index < count; ++index) {
            throw_if_interrupted();
            write_all_or_none(files_of(make(index), folder));
        }
    } catch (...) {
        // This fails, as it should, unless the folder is empty.
        if (is_new) fs::remove(folder, error);
        throw;
    }
}

}  // namespace grader
