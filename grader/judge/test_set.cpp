#include "grader/judge/test_set.h"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "grader/judge/listing.h"
#include "grader/judge/survey.h"
#include "grader/os/text.h"

namespace grader {
namespace {

using Files = std::map<fs::path, TestData>;

// For each path with its extension in lower case, the path as it is written. Where several differ
// only in that case, the one in lower case stands, since it sorts last.
std::map<fs::path, fs::path> spellings_of(const Files& files) {
    std::map<fs::path, fs::path> spellings;
    for (const auto& [path, data] : files) {
        spellings[fs::path(path).replace_extension(in_lower_case(path.extension()))] = path;
    }
    return spellings;
}

// As 3.in.txt and input3.txt do.
bool looks_like_test_file(const fs::path& path) {
    const std::string name = in_lower_case(path.filename());
    const std::vector<std::string> parts = pieces_of(name, ".");
    return std::any_of(parts.begin(), parts.end(), [](const std::string& part) {
        return is_among(part.substr(0, part.find_first_of("0123456789_-")),
                        {"in", "ans", "out", "input", "output"});
    });
}

// Pairs inputs with answers. `files` are by their paths below `folder`, which is for messages.
TestSet pair_up(const Files& files, const fs::path& folder) {
    const std::map<fs::path, fs::path> spellings = spellings_of(files);
    TestSet tests;
    std::vector<fs::path> orphans;
    std::vector<fs::path> misnamed;
    for (const auto& [path, data] : files) {
        const auto beside = [&, file = path](const std::string& extension) {
            const auto found = spellings.find(fs::path(file).replace_extension(extension));
            return found != spellings.end() ? found->second : fs::path();
        };
        const std::string extension = in_lower_case(path.extension());
        if (!is_among(extension, {".in", ".ans", ".out"}) || beside(extension) != path) {
            if (looks_like_test_file(path)) misnamed.push_back(path);
        } else if (extension != ".in") {
            if (beside(".in").empty()) orphans.push_back(path);
        } else {
            const fs::path answer = beside(beside(".ans").empty() ? ".out" : ".ans");
            if (answer.empty()) {
                throw std::runtime_error(
                    fmt::format("{0}: no answer file: expected {1}.ans or {1}.out beside it",
                                (folder / path).native(), path.stem().native()));
            }
            tests.cases.push_back({fs::path(path).replace_extension(), data, files.at(answer)});
        }
    }
    if (tests.cases.empty()) {
        throw std::runtime_error(
            fmt::format("{}: no test cases: expected NAME.in files with NAME.ans or NAME.out",
                        folder.native()));
    }
    const auto warn = [&](const std::vector<fs::path>& paths, const char* noun, const char* why) {
        if (paths.empty()) return;
        tests.warnings.push_back(fmt::format("passed over {} {}, starting with {}",
                                             counted(paths.size(), noun), why,
                                             (folder / paths.front()).native()));
    };
    warn(orphans, "answer", "with no .in file");
    warn(misnamed, "file", "not named NAME.in, NAME.ans or NAME.out");
    std::sort(tests.cases.begin(), tests.cases.end(),
              [](const TestCase& a, const TestCase& b) { return natural_less(a.name, b.name); });
    return tests;
}

// In place, since an input may be very large.
void drop_windows_form(std::string& bytes) {
    const std::size_t start = bytes.starts_with(byte_order_mark) ? byte_order_mark.size() : 0;
    if (start == 0 && bytes.find("\r\n") == std::string::npos) return;
    std::size_t kept = 0;
    for (std::size_t at = start; at < bytes.size(); ++at) {
        // A file that was converted twice has CR CR LF.
        while (bytes[at] == '\n' && kept > 0 && bytes[kept - 1] == '\r') --kept;
        bytes[kept++] = bytes[at];
    }
    bytes.resize(kept);
}

}  // namespace

TestSet tests_in_folder(const fs::path& folder, EmptyAnswer empty) {
    Files files;
    for (const fs::path& path : files_below(folder)) files[path].file = folder / path;
    TestSet tests = pair_up(files, folder);
    for (const std::string& warning : survey(tests.cases, empty)) tests.warnings.push_back(warning);
    return tests;
}

TestSet tests_in_memory(const std::map<std::string_view, std::string_view>& files) {
    Files data;
    for (const auto& [path, bytes] : files) data[path].bytes = bytes;
    return pair_up(data, "(built in)");
}

std::string load(const TestData& data) {
    std::string bytes = data.file.empty() ? data.bytes : read_file(data.file, max_test_file_bytes);
    drop_windows_form(bytes);
    return bytes;
}

}  // namespace grader
