#include "grader/compile/precompiled.h"

#include <fcntl.h>
#include <sys/file.h>

#include <algorithm>
#include <chrono>
#include <set>
#include <stdexcept>

#include "grader/compile/program.h"
#include "grader/os/hash.h"
#include "grader/os/text.h"

namespace grader {
namespace {

// The files of an entry. g++ does not notice that a header has changed since it was precompiled,
// so the entry lists them, and holds a hash of their sizes and times.
constexpr const char* source_name = "library.h";
constexpr const char* header_name = "bits/stdc++.h.gch";
constexpr const char* inputs_name = "inputs";
constexpr const char* stamp_name = "stamp";

constexpr const char* lock_name = "lock";
// A header of 100 MiB must not be what fills the disk.
constexpr std::uintmax_t least_free_bytes = 1024 * mib;

bool skip(std::string_view& text, std::string_view start) {
    if (!text.starts_with(start)) return false;
    text.remove_prefix(start.size());
    return true;
}

void skip_any_of(std::string_view& text, std::string_view characters) {
    text.remove_prefix(std::min(text.find_first_not_of(characters), text.size()));
}

void skip_past(std::string_view& text, std::string_view end) {
    const std::size_t at = text.find(end);
    text.remove_prefix(at == std::string_view::npos ? text.size() : at + end.size());
}

// clang does not look for precompiled headers on the include path.
bool is_gnu(const Toolchain& toolchain) {
    std::error_code ignored;
    const std::string name = fs::canonical(toolchain.executable, ignored).filename();
    return contains(name, "g++") && !contains(name, "clang");
}

// Whether the flag can neither bring in other headers nor make the header differ by folder.
bool is_plain_flag(const std::string& word) {
    const auto starts_it = [&](const char* start) { return word.starts_with(start); };
    const auto plain = {"-std=", "-O", "-g", "-D", "-U", "-f", "-m", "-W", "-l"};
    if (word.starts_with("-Wp,") || word.find('{') != std::string::npos) return false;
    return std::ranges::any_of(plain, starts_it) ||
           is_among(word, {"-s", "-w", "-pipe", "-static", "-pthread", "-pedantic"});
}

// The command without its tool, sources and output. Empty if it has any other kind of word.
std::optional<Words> flags_of(const Words& pattern) {
    if (pattern.front() != "{tool}") return std::nullopt;
    Words flags;
    for (std::size_t i = 1; i < pattern.size(); ++i) {
        if (pattern[i] == "-o") {
            ++i;
        } else if (is_plain_flag(pattern[i])) {
            flags.push_back(pattern[i]);
        } else if (pattern[i] != "{sources}") {
            return std::nullopt;
        }
    }
    return flags;
}

// Debugging information that is stripped serves only link errors, and a compile that fails is done
// again without the header.
void drop_unused_debugging(Words& arguments) {
    if (is_among("-s", arguments)) arguments.emplace_back("-g0");
}

// The headers in a rule for make, and their folders, which change when a new header hides another.
std::string inputs_in(std::string rule) {
    for (std::size_t at = 0; (at = rule.find("\\ ", at)) != std::string::npos;) {
        rule.replace(at, 2, "\t");
    }
    std::set<fs::path> paths{"/usr/local/include"};
    for (std::string word : pieces_of(rule, " \\\n")) {
        std::ranges::replace(word, '\t', ' ');
        if (word.starts_with('/')) paths.insert({word, fs::path(word).parent_path()});
    }
    std::string lines;
    for (const fs::path& path : paths) lines += path.native() + '\n';
    return lines;
}

std::string stamp_of_inputs(const fs::path& folder) {
    std::string stamps;
    for (const std::string& path : pieces_of(read_file(folder / inputs_name, mib), "\n")) {
        stamps += stamp_of(path) + '\n';
    }
    return hash_of({stamps});
}

// A build that fails, as under `ulimit -f`, would cost seconds in every run. So it leaves a note,
// whose key changes with the hour.
std::string key_of_failure(const std::string& key) {
    const auto now = std::chrono::system_clock::now().time_since_epoch();
    return hash_of({key, "failed", std::to_string(now / std::chrono::hours(1))});
}

void leave_note(Cache& cache, const std::string& key) {
    CacheEntry note = draft_with({{lock_name, ""}}, cache);
    cache.store(note, key);
}

// Null if it fails.
std::shared_ptr<CacheEntry> build_header(const Words& flags, const Toolchain& toolchain,
                                         const Cache& cache, Runner& runner) {
    auto entry = std::make_shared<CacheEntry>(
        draft_with({{source_name, "#include <bits/stdc++.h>\n"}}, cache));
    const fs::path& folder = entry->folder;
    if (fs::space(folder).available < least_free_bytes) return nullptr;
    fs::create_directories((folder / header_name).parent_path());

    Words arguments{toolchain.executable};
    arguments.insert(arguments.end(), flags.begin(), flags.end());
    drop_unused_debugging(arguments);
    arguments.insert(arguments.end(), {"-MD", "-MF", inputs_name, "-c", "-x", "c++-header",
                                       source_name, "-o", header_name});
    const Command command{.arguments = arguments,
                          .environment = {path_variable({toolchain.prefix / "bin"})},
                          .readable = toolchain.readable};
    try {
        if (!run_build(command, folder, runner).succeeded()) return nullptr;
    } catch (const std::runtime_error&) {
        return nullptr;
    }
    write_file(folder / inputs_name, inputs_in(read_file(folder / inputs_name, mib)));
    write_file(folder / stamp_name, stamp_of_inputs(folder));
    return entry;
}

}  // namespace

bool starts_with_whole_library(std::string_view source) {
    std::string_view rest = source;
    for (;;) {
        skip_any_of(rest, " \t\r\n");
        if (skip(rest, "//")) {
            skip_past(rest, "\n");
        } else if (skip(rest, "/*")) {
            skip_past(rest, "*/");
        } else {
            break;
        }
    }
    // A backslash at the end of a line can move the end of a comment.
    const std::string_view comments = source.substr(0, source.size() - rest.size());
    if (comments.find('\\') != std::string_view::npos) return false;
    for (const char* token : {"#", "include"}) {
        if (!skip(rest, token)) return false;
        skip_any_of(rest, " \t");
    }
    return rest.starts_with("<bits/stdc++.h>") || rest.starts_with("\"bits/stdc++.h\"");
}

std::shared_ptr<const CacheEntry> PrecompiledHeaders::find(const std::string& key) {
    std::optional<CacheEntry> entry = cache_.find(key);
    if (!entry || stamp_of_inputs(entry->folder) != read_file(entry->folder / stamp_name, kib)) {
        return nullptr;
    }
    return known_[key] = std::make_shared<CacheEntry>(std::move(*entry));
}

std::shared_ptr<const CacheEntry> PrecompiledHeaders::find_or_build(const Sources& sources,
                                                                    const Language& language,
                                                                    const Words& pattern,
                                                                    const Toolchain& toolchain,
                                                                    Runner& runner) {
    // With no other file, the solution has no header of its own that could hide the library's.
    if (sources.files.size() != 1 || !starts_with_whole_library(sources.files.begin()->second) ||
        !language.environment.empty() || !is_gnu(toolchain)) {
        return nullptr;
    }
    const std::optional<Words> flags = flags_of(pattern);
    if (!flags) return nullptr;
    const std::string key = hash_of({header_name, toolchain.identity, hash_of_words(*flags)});

    std::unique_lock guard(mutex_);
    if (known_.contains(key)) return known_.at(key);
    try {
        if (auto header = find(key); header || !may_build_) return header;
        const std::string note_key = hash_of({key, lock_name});
        const std::optional<CacheEntry> note = cache_.find(note_key);
        if (!note) {
            leave_note(cache_, note_key);
            return nullptr;
        }
        const Fd lock = open_to_read(note->folder / lock_name);
        if (::flock(lock.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) return nullptr;
        // Another process may have finished since the first look.
        if (auto header = find(key)) return header;

        known_[key] = nullptr;
        if (cache_.find(key_of_failure(key))) return nullptr;
        guard.unlock();
        const std::shared_ptr<CacheEntry> header = build_header(*flags, toolchain, cache_, runner);
        if (!header) leave_note(cache_, key_of_failure(key));
        if (header) cache_.store(*header, key);
        guard.lock();
        return known_[key] = header;
    } catch (const std::runtime_error&) {
        // The solution can do without. If the trouble is lasting, its own compile reports it.
        return nullptr;
    }
}

void offer_header(const CacheEntry& header, Command& compile) {
    compile.arguments.push_back("-I" + header.folder.native());
    drop_unused_debugging(compile.arguments);
    compile.readable.push_back(header.folder);
}

}  // namespace grader
