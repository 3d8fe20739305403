#include "grader/package/task.h"

#include "grader/package/grading.h"
#include "grader/package/read.h"

namespace grader {
namespace {

Task task_of_package(const fs::path& folder) {
    std::vector<std::string> warnings;
    const Package package = read_package_for_grading(folder, &warnings);
    Task task{tests_of(package), grade_options_of(package)};
    task.tests.warnings.insert(task.tests.warnings.begin(), warnings.begin(), warnings.end());
    return task;
}

Task task_of_folder(const fs::path& folder, bool has_checker) {
    if (has_checker) return {tests_in_folder(folder, EmptyAnswer::allow)};
    Task task{tests_in_folder(folder)};
    if (const auto warning = warning_of_enclosing_package(folder)) {
        task.tests.warnings.push_back(*warning);
    }
    return task;
}

}  // namespace

Task task_at(const fs::path& path, bool has_checker) {
    return is_package(path) ? task_of_package(path) : task_of_folder(path, has_checker);
}

}  // namespace grader
