#include "grader/judge/test_writer.h"

#include <stdexcept>
#include <system_error>

#include "grader/os/interrupt.h"

namespace grader {
namespace {

void require_no_loss(const fs::path& file, std::string_view bytes) {
    if (!holds_other_than(file, bytes)) return;
    throw std::runtime_error(file.native() +
                             ": exists with other contents; remove it, or choose another folder");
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
    const auto for_each_file = [&](void (*action)(const fs::path&, std::string_view)) {
        for (std::size_t index = 0; index < count; ++index) {
            throw_if_interrupted();
            const NewCase test = make(index);
            if (!test.description.empty()) {
                action(folder / (test.name + ".desc"), test.description + '\n');
            }
            // The input comes last, so that a run cut short leaves none without its answer.
            action(folder / (test.name + ".ans"), test.answer);
            action(folder / (test.name + ".in"), test.input);
        }
    };
    std::error_code error;
    const bool is_new = fs::create_directories(folder, error);
    if (error) throw std::system_error(error, folder.native() + ": cannot make the folder");
    if (!is_new) for_each_file(require_no_loss);
    for_each_file(write_file);
}

}  // namespace grader
