#include "grader/grade/solutions.h"

#include <fmt/format.h>

#include <stdexcept>
#include <system_error>

#include "grader/compile/executable.h"
#include "grader/compile/libraries.h"
#include "grader/os/listing.h"
#include "grader/os/text.h"

namespace grader {
namespace {

bool can_read(const fs::path& file) {
    return ::access(file.c_str(), R_OK) == 0;
}

// What cannot be examined may be someone's work, so it gets a row that says why it was not judged.
bool is_submission(const fs::path& file, const Compiler& compiler) {
    std::error_code error;
    return compiler.recognises(file) || fs::is_directory(file, error) ||
           (!can_read(file) && !file.has_extension());
}

// Why a file that looks like a solution is not one. Empty for any other file.
std::string why_not_graded(const fs::path& file, const Compiler& compiler) {
    if (!can_read(file)) return "it cannot be read";
    const std::string extension = in_lower_case(file.extension());
    if (is_among(extension, {".o", ".csv", ".html", ".json", ".xml"}) ||
        is_named_as_library(file)) {
        return "";
    }
    if (std::error_code error; fs::is_regular_file(file, error)) {
        std::string obstacle = obstacle_to_starting(first_bytes(file, 8));
        if (!obstacle.empty()) return obstacle;
    }
    // As in main.cpp.txt.
    const bool renamed = compiler.language_name(file.stem()) != executable_language;
    if (renamed || is_in_unsupported_language(file) ||
        is_among(extension, {".bash", ".ipynb", ".jar", ".sh"})) {
        return extension + " is not the extension of a known language";
    }
    return "";
}

// Whether it is PACKAGE/submissions/VERDICT/NAME, which the format makes one program.
bool is_program_of_package(const fs::path& folder) {
    std::error_code error;
    const fs::path submissions = fs::canonical(folder / "../..", error);
    return !error && submissions.filename() == "submissions" &&
           fs::exists(submissions.parent_path() / "problem.yaml", error);
}

// The folder at or below `folder` that is one program and holds the file. Empty if there is none.
fs::path program_holding(fs::path folder, const fs::path& name) {
    for (const fs::path& part : name) {
        if (is_program_of_package(folder)) return folder;
        folder /= part;
    }
    return {};
}

void add_folder(const fs::path& folder, const Compiler& compiler, Solutions& found) {
    const std::size_t before = found.files.size();
    for (const fs::path& name : files_below(folder, UnreadableFolder::list)) {
        const fs::path file = folder / name;
        if (const fs::path program = program_holding(folder, name); !program.empty()) {
            if (found.files.size() == before || found.files.back() != program) {
                found.files.push_back(program);
            }
            continue;
        }
        if (is_submission(file, compiler)) {
            found.files.push_back(file);
            continue;
        }
        found.passed_over.push_back(file);
        if (const std::string why = why_not_graded(file, compiler); !why.empty()) {
            found.warnings.push_back(fmt::format("passed over {}: {}", file.native(), why));
        }
    }
    if (found.files.size() == before) {
        throw std::runtime_error(folder.native() +
                                 ": holds no executable, and no source in a known language");
    }
}

}  // namespace

Solutions find_solutions(const std::vector<fs::path>& paths, const Compiler& compiler) {
    Solutions found;
    for (const fs::path& path : paths) {
        std::error_code error;
        // A dangling link is a bad submission, where a name that is not there is a slip.
        if (!fs::exists(fs::symlink_status(path, error))) {
            throw std::system_error(error, path.native() + ": cannot read");
        }
        if (fs::is_directory(path, error) && can_read(path)) {
            add_folder(path, compiler, found);
        } else {
            found.files.push_back(path);
        }
    }
    return found;
}

}  // namespace grader
