#include "grader/problem/case_files.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <stdexcept>

#include "grader/os/listing.h"
#include "grader/os/text.h"

namespace grader {
namespace {

std::string beside(const fs::path& file, const std::string& extension) {
    return fs::path(file).replace_extension(extension);
}

// Grading takes an extension in either case.
std::string extension_of(const fs::path& file) {
    return in_lower_case(file.extension());
}

std::vector<std::string> answer_extensions_for(const fs::path& input) {
    if (is_polygon_input(input)) return {".a"};
    return {".ans", ".out"};
}

std::vector<CaseFiles> cases_in(const fs::path& folder) {
    const std::vector<fs::path> files = test_files_below(folder);
    const bool numbered = has_polygon_tests(files);
    std::multimap<std::string, fs::path> spellings;
    for (const fs::path& file : files) spellings.emplace(beside(file, extension_of(file)), file);
    std::vector<CaseFiles> cases;
    bool any_input = false;
    for (const fs::path& file : files) {
        if (is_input_file(file) || (numbered && is_polygon_input(file))) {
            any_input = true;
            CaseFiles& added = cases.emplace_back(CaseFiles{folder / file, {}, true});
            for (const std::string& extension : answer_extensions_for(file)) {
                auto [answer, end] = spellings.equal_range(beside(file, extension));
                for (; answer != end; ++answer) added.answers.push_back(folder / answer->second);
            }
        } else if (is_answer_file(file) && !spellings.contains(input_of_answer(file))) {
            // On its own, a.out is a compiler's output.
            if (file.filename() != "a.out") cases.push_back({{}, {folder / file}, true});
        }
    }
    if (any_input) return cases;
    throw std::runtime_error(fmt::format(
        "{}: no test cases: expected NAME.in files with NAME.ans or NAME.out", folder.native()));
}

// The same for each spelling of a path. A link to a file is a case of its own.
fs::path identity_of(const std::string& file) {
    if (file == standard_stream) return file;
    const fs::path path = fs::absolute(file);
    std::error_code error;
    const fs::path folder = fs::canonical(path.parent_path(), error);
    return error ? path : folder / path.filename();
}

}  // namespace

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

std::string input_of_answer(const fs::path& answer) {
    return beside(answer, is_polygon_answer(answer) ? "" : ".in");
}

bool is_input_file(const std::string& path) {
    return extension_of(path) == ".in";
}

bool is_answer_file(const std::string& path) {
    return is_among(extension_of(path), {".ans", ".out"}) || is_polygon_answer(path);
}

std::vector<CaseFiles> list_cases(const std::vector<std::string>& paths) {
    std::vector<CaseFiles> cases;
    std::set<fs::path> seen;
    const auto add = [&](const CaseFiles& files) {
        if (!seen.insert(identity_of(files.input ? *files.input : files.answers[0])).second) return;
        for (const std::string& answer : files.answers) seen.insert(identity_of(answer));
        cases.push_back(files);
    };

    // Folders come first, so that a file which is also named still counts as a test case.
    std::vector<std::string> named;
    for (const std::string& path : paths) {
        if (std::error_code error; path != standard_stream && fs::is_directory(path, error)) {
            for (const CaseFiles& files : cases_in(path)) add(files);
        } else {
            named.push_back(path);
        }
    }
    for (const std::string& file : named) {
        add(is_answer_file(file) ? CaseFiles{.answers = {file}} : CaseFiles{.input = file});
    }
    return cases;
}

}  // namespace grader
