#include "grader/problem/polygon_names.h"

#include <algorithm>

#include "grader/os/listing.h"
#include "grader/os/text.h"

namespace grader {

bool is_polygon_input(const fs::path& file) {
    const std::string name = file.filename();
    return !name.empty() && name.find_first_not_of("0123456789") == std::string::npos;
}

bool is_polygon_answer(const fs::path& file) {
    return in_lower_case(file.extension()) == ".a" && is_polygon_input(file.stem());
}

bool has_polygon_tests(const std::vector<fs::path>& files) {
    const auto is_in = [](const fs::path& file) {
        return in_lower_case(file.extension()) == ".in";
    };
    return std::ranges::any_of(files, is_polygon_answer) || std::ranges::none_of(files, is_in);
}

std::vector<fs::path> test_files_below(const fs::path& folder) {
    std::error_code error;
    if (!fs::exists(folder / "problem.xml", error) || !fs::is_directory(folder / "tests", error)) {
        return files_below(folder);
    }
    std::vector<fs::path> files = files_below(folder / "tests");
    for (fs::path& file : files) file = "tests" / file;
    return files;
}

}  // namespace grader
