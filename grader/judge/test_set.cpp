#include "grader/judge/test_set.h"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>
#include <system_error>

#include "grader/judge/listing.h"
#include "grader/os/interrupt.h"
#include "grader/os/text.h"

namespace grader {
namespace {

// Pairs inputs with answers. `files` are by their paths below `folder`, which is for messages.
TestSet pair_up(const std::map<fs::path, TestData>& files, const fs::path& folder) {
    TestSet tests;
    std::vector<fs::path> orphans;
    for (const auto& [path, data] : files) {
        const auto beside = [file = path](const char* extension) {
            return fs::path(file).replace_extension(extension);
        };
        if (path.extension() == ".ans" && !files.contains(beside(".in"))) orphans.push_back(path);
        if (path.extension() != ".in") continue;

        auto answer = files.find(beside(".ans"));
        if (answer == files.end()) answer = files.find(beside(".out"));
        if (answer == files.end()) {
            throw std::runtime_error(
                fmt::format("{0}: no answer file: expected {1}.ans or {1}.out beside it",
                            (folder / path).native(), path.stem().native()));
        }
        tests.cases.push_back({beside("").native(), data, answer->second});
    }
    if (tests.cases.empty()) {
        throw std::runtime_error(
            fmt::format("{}: no test cases: expected NAME.in files with NAME.ans or NAME.out",
                        folder.native()));
    }
    if (!orphans.empty()) {
        tests.warnings.push_back(fmt::format("passed over {} with no .in file, starting with {}",
                                             counted(orphans.size(), "answer"),
                                             (folder / orphans.front()).native()));
    }
    std::sort(tests.cases.begin(), tests.cases.end(),
              [](const TestCase& a, const TestCase& b) { return natural_less(a.name, b.name); });
    return tests;
}

void require_fit(const fs::path& file) {
    const auto refuse = [&](std::string_view cause) {
        throw std::runtime_error(fmt::format("{}: {}", file.native(), cause));
    };
    std::error_code error;
    if (fs::is_other(file, error)) refuse("not a regular file");
    const std::string start = read_up_to(open_to_read(file).get(), 2, file.native());
    if (start == "\xff\xfe" || start == "\xfe\xff") refuse("saved as UTF-16; save it as UTF-8");
    if (fs::file_size(file) > max_test_file_bytes) {
        refuse(fmt::format("larger than the limit of {} MiB", max_test_file_bytes / mib));
    }
}

}  // namespace

TestSet tests_in_folder(const fs::path& folder) {
    std::map<fs::path, TestData> files;
    for (const fs::path& path : files_below(folder)) files[path].file = folder / path;
    TestSet tests = pair_up(files, folder);
    for (const TestCase& test : tests.cases) {
        throw_if_interrupted();
        require_fit(test.input.file);
        require_fit(test.answer.file);
    }
    return tests;
}

TestSet tests_in_memory(const std::map<std::string_view, std::string_view>& files) {
    std::map<fs::path, TestData> data;
    for (const auto& [path, bytes] : files) data[path].bytes = bytes;
    return pair_up(data, "(built in)");
}

std::string load(const TestData& data) {
    constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
    std::string bytes = data.file.empty() ? data.bytes : read_file(data.file, max_test_file_bytes);
    if (bytes.starts_with(byte_order_mark)) bytes.erase(0, byte_order_mark.size());
    return bytes;
}

}  // namespace grader
