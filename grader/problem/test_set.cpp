#include "grader/problem/test_set.h"

#include <fmt/format.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include <algorithm>
#include <stdexcept>

#include "grader/os/hash.h"
#include "grader/os/listing.h"
#include "grader/os/text.h"
#include "grader/problem/case_files.h"

namespace grader {
namespace {

// Turns CRLF into LF in a text that comes in blocks. A file converted twice has CR CR LF.
class LineEndings {
public:
    explicit LineEndings(const std::function<void(std::string_view)>& take) : take_(take) {}

    void add(std::string_view block) {
        if (returns_ == 0 && block.find('\r') == std::string_view::npos) return take_(block);
        std::string clean;
        for (const char byte : block) {
            if (byte == '\r') {
                ++returns_;
                continue;
            }
            if (byte != '\n' && returns_ > 0) clean.append(returns_, '\r');
            returns_ = 0;
            clean += byte;
        }
        take_(clean);
    }

    void finish() {
        if (returns_ > 0) take_(std::string(returns_, '\r'));
    }

private:
    const std::function<void(std::string_view)>& take_;
    // Held back until it is known whether LF follows.
    std::size_t returns_ = 0;
};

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
    std::vector<fs::path> paths;
    for (const auto& [path, data] : files) paths.push_back(path);
    const bool numbered = has_polygon_tests(paths);
    TestSet tests;
    std::vector<fs::path> orphans;
    std::vector<fs::path> misnamed;
    for (const auto& [path, data] : files) {
        const auto beside = [&, file = path](const std::string& extension) {
            const auto found = spellings.find(fs::path(file).replace_extension(extension));
            return found != spellings.end() ? found->second : fs::path();
        };
        const std::string extension = in_lower_case(path.extension());
        if (numbered && is_polygon_input(path)) {
            if (beside(".a").empty()) {
                throw std::runtime_error(fmt::format("{}: no answer file: expected {}.a beside it",
                                                     (folder / path).native(),
                                                     path.filename().native()));
            }
            tests.cases.push_back({path, data, files.at(beside(".a"))});
        } else if (is_polygon_answer(path)) {
            if (beside("").empty()) orphans.push_back(path);
        } else if (!is_among(extension, {".in", ".ans", ".out"}) || beside(extension) != path) {
            if (looks_like_test_file(path) || is_polygon_input(path)) misnamed.push_back(path);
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
    const auto warn = [&](const std::vector<fs::path>& found, const char* noun, const char* why) {
        if (found.empty()) return;
        tests.warnings.push_back(fmt::format("passed over {} {}, starting with {}",
                                             counted(found.size(), noun), why,
                                             (folder / found.front()).native()));
    };
    warn(orphans, "answer", "with no .in file");
    warn(misnamed, "file", "not named NAME.in, NAME.ans or NAME.out");
    std::sort(tests.cases.begin(), tests.cases.end(),
              [](const TestCase& a, const TestCase& b) { return natural_less(a.name, b.name); });
    const auto twin = std::ranges::adjacent_find(tests.cases, {}, &TestCase::name);
    if (twin != tests.cases.end()) {
        throw std::runtime_error(
            fmt::format("{0}: two cases have this name, since {0}.in is there too",
                        (folder / twin->name).native()));
    }
    return tests;
}

// Together these bound what is kept to 64 MiB.
constexpr std::size_t small_case_bytes = 64 * kib;
constexpr rlim_t most_kept_cases = 1024;

// Each kept case holds a descriptor, and the jobs need some too.
long long room_for_cases() {
    rlimit descriptors{};
    checked(getrlimit(RLIMIT_NOFILE, &descriptors), "getrlimit");
    return static_cast<long long>(std::min(descriptors.rlim_cur / 4, most_kept_cases));
}

}  // namespace

std::string load(const TestData& data) {
    std::string bytes;
    if (!data.is_in_memory()) {
        // At once, since growing would hold a large file twice.
        std::error_code no_size;
        const std::uintmax_t size = fs::file_size(data.file, no_size);
        if (!no_size && size <= max_test_file_bytes) bytes.reserve(size);
    }
    load_in_blocks(data, [&](std::string_view block) { bytes += block; });
    return bytes;
}

void load_in_blocks(const TestData& data, const std::function<void(std::string_view)>& take) {
    constexpr std::size_t block_bytes = 64 * kib;
    LineEndings endings(take);
    std::size_t size = 0;
    const auto add = [&](std::string_view block) {
        const bool has_mark = size == 0 && block.starts_with(byte_order_mark);
        size += block.size();
        if (data.as_is) {
            take(block);
        } else {
            endings.add(block.substr(has_mark ? byte_order_mark.size() : 0));
        }
        // Only the last block is short.
        return block.size() == block_bytes;
    };
    if (data.is_in_memory()) {
        add(data.bytes);
    } else {
        const Fd fd = open_to_read(data.file);
        for (bool more = true; more;) {
            more = add(read_up_to(fd.get(), block_bytes, data.file.native()));
            if (size <= max_test_file_bytes) continue;
            throw std::runtime_error(fmt::format("{}: larger than the limit of {} MiB",
                                                 data.file.native(), max_test_file_bytes / mib));
        }
    }
    endings.finish();
}

std::vector<std::string> arguments_for(const fs::path& validator, const ValidatorArguments& all) {
    for (const fs::path& name : {validator.filename(), validator.stem(), fs::path()}) {
        if (const auto found = all.find(name); found != all.end()) return found->second;
    }
    return {};
}

std::string settings_of(const TestCase& test) {
    std::vector<std::string> parts{
        hash_of_words(test.arguments), hash_of_words(test.checker_arguments),
        fmt::format("{} {} {}", static_cast<int>(test.score.need), test.score.most.value_or(-1),
                    test.score.in_percent)};
    for (const fs::path& name :
         test.files.empty() ? std::vector<fs::path>() : files_below(test.files)) {
        parts.insert(parts.end(), {name, hash_of_file(test.files / name, mib)});
    }
    return hash_of_words(parts);
}

std::vector<std::size_t> first_alike(const std::vector<TestCase>& cases, bool counts_copies) {
    const auto size_of = [](const TestData& data) {
        std::error_code missing;
        return fs::file_size(data.file, missing);
    };
    // Only cases whose sizes are the same are worth reading, and a file that has links only once.
    std::map<std::pair<std::uintmax_t, std::uintmax_t>, int> with_sizes;
    for (const TestCase& test : cases) ++with_sizes[{size_of(test.input), size_of(test.answer)}];
    std::map<std::string, std::string> hashes;
    const auto identity_of = [&](const TestData& data) {
        struct stat status {};
        if (::stat(data.file.c_str(), &status) != 0) return std::string();
        std::string inode = fmt::format("{} {}", status.st_dev, status.st_ino);
        if (!counts_copies) return inode;
        if (!hashes.contains(inode)) hashes[inode] = hash_of({hash_of_file(data.file, mib)});
        return hashes[inode];
    };
    std::map<std::string, std::size_t> firsts;
    std::vector<std::size_t> indices;
    for (const TestCase& test : cases) {
        const bool may_have_twin = with_sizes[{size_of(test.input), size_of(test.answer)}] > 1;
        const std::string input = may_have_twin ? identity_of(test.input) : "";
        const std::string key = input.empty()
                                    ? test.name
                                    : hash_of({input, identity_of(test.answer), settings_of(test)});
        indices.push_back(firsts.emplace(key, indices.size()).first->second);
    }
    return indices;
}

std::set<fs::path> folders_holding(const std::vector<TestCase>& cases) {
    std::error_code missing;
    std::set<fs::path> named;
    for (const TestCase& test : cases) {
        for (const fs::path& file : {test.input.file, test.answer.file}) {
            named.insert((fs::is_symlink(file, missing) ? fs::canonical(file, missing) : file)
                             .parent_path());
        }
    }
    std::set<fs::path> real;
    for (const fs::path& folder : named) real.insert(fs::canonical(folder, missing));
    real.erase(fs::path());
    return real;
}

TestSet tests_in_folder(const fs::path& folder, EmptyAnswer empty) {
    Files files;
    for (const fs::path& path : test_files_below(folder)) files[path].file = folder / path;
    TestSet tests = pair_up(files, folder);
    for (const std::string& warning : data_warnings(tests.cases, empty)) {
        tests.warnings.push_back(warning);
    }
    return tests;
}

TestSet tests_in_memory(const std::map<std::string_view, std::string_view>& files) {
    Files data;
    for (const auto& [path, bytes] : files) data[path].bytes = bytes;
    return pair_up(data, "(built in)");
}

LoadedCase load_case(const TestCase& test) {
    std::string start;
    std::size_t size = 0;
    Input input([&](int fd) {
        load_in_blocks(test.input, [&](std::string_view block) {
            write_all(fd, block, "a program's input");
            if (size <= excerpt_bytes) start += block;
            size += block.size();
        });
    });
    return {std::move(input), start_of(start, excerpt_bytes), load(test.answer), size};
}

CaseLoader::CaseLoader(const std::vector<TestCase>& cases)
    : cases_(cases), slots_(cases.size()), room_(room_for_cases()) {}

std::shared_ptr<const LoadedCase> CaseLoader::get(std::size_t index) {
    Slot& slot = slots_[index];
    const std::scoped_lock lock(slot.mutex);
    if (auto shared = slot.in_use.lock()) return shared;

    auto loaded = std::make_shared<const LoadedCase>(load_case(cases_[index]));
    slot.in_use = loaded;
    const bool is_small = loaded->input_size + loaded->answer.size() <= small_case_bytes;
    if (is_small && room_-- > 0) slot.kept = loaded;
    return loaded;
}

}  // namespace grader
