#include "grader/judge/solutions.h"

#include <stdexcept>
#include <system_error>

#include "grader/judge/listing.h"

namespace grader {

std::vector<fs::path> find_solutions(const std::vector<fs::path>& paths, const Compiler& compiler) {
    std::vector<fs::path> solutions;
    for (const fs::path& path : paths) {
        std::error_code error;
        const bool is_folder = fs::is_directory(path, error);
        if (error) throw std::system_error(error, path.native() + ": cannot read");
        if (!is_folder) {
            solutions.push_back(path);
            continue;
        }

        const std::size_t before = solutions.size();
        for (const fs::path& file : files_below(path)) {
            if (compiler.recognises(path / file)) solutions.push_back(path / file);
        }
        if (solutions.size() == before) {
            throw std::runtime_error(path.native() +
                                     ": holds no executable, and no source in a known language");
        }
    }
    return solutions;
}

}  // namespace grader
