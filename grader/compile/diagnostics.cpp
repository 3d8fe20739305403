#include "grader/compile/diagnostics.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <system_error>

#include "grader/os/text.h"

namespace grader {
namespace {

// Errors in templates run to many kilobytes.
constexpr std::size_t longest_error = 500;

// The number in "file:number", or nothing.
std::string line_number_in(const std::string& line, const std::string& file) {
    const std::size_t at = line.find(file + ':');
    if (at == std::string::npos) return "";
    const std::size_t start = at + file.size() + 1;
    return line.substr(start, line.find_first_not_of("0123456789", start) - start);
}

// Empty if the compiler ran and ended within its limits.
std::string why_stopped(const Usage& usage, const Limits& limits) {
    switch (usage.exceeded) {
        case Exceeded::output:
            return fmt::format("the compiler wrote more than its limit of {} MiB",
                               limits.output_bytes / mib);
        case Exceeded::memory:
            return fmt::format("the compiler needed more than its limit of {} MiB of memory",
                               limits.memory_bytes / mib);
        case Exceeded::cpu_time:
        case Exceeded::wall_time:
            return fmt::format("the compiler took longer than its limit of {} s",
                               limits.cpu_seconds);
        case Exceeded::processes:
            return "the compiler started too many processes";
        case Exceeded::nothing:
            break;
    }
    if (usage.exec_error == 0) return "";
    return "the compiler did not start: " + std::generic_category().message(usage.exec_error);
}

// Writes the places of C#, Pascal, OCaml and PHP as "file:line:", as the other compilers do.
std::string with_usual_places(std::string printed) {
    static const RE2 bracketed(R"((?m)^([^\s(:]+)\((\d+),(\d+)\):?)");
    static const RE2 quoted(R"re((?m)^File "(.+)", lines? (\d+).*:$)re");
    static const RE2 trailing(R"((?m)^(.+) in (\S+) on line (\d+)$)");
    RE2::GlobalReplace(&printed, bracketed, R"(\1:\2:\3:)");
    RE2::GlobalReplace(&printed, quoted, R"(\1:\2:)");
    RE2::GlobalReplace(&printed, trailing, R"(\2:\3: \1)");
    return printed;
}

std::string described(const Words& lines, Words::const_iterator error, const SourceNames& names) {
    std::string text = *error;
    // GHC and OCaml give the cause, or the rest of it, in indented lines below.
    if (text.ends_with(':') || contains(text, ": error: [GHC-") || text.starts_with("Error: ")) {
        for (auto more = error + 1; more != lines.end() && more->starts_with("    "); ++more) {
            if (contains(*more, " |")) break;
            for (const std::string& word : pieces_of(*more, " ")) text += " " + word;
        }
    }
    // javac names the symbol that it cannot find after quoting the line.
    if (lines.end() - error > 3 && error[3].starts_with("  symbol:")) {
        for (const std::string& word : pieces_of(error[3].substr(9), " ")) text += " " + word;
    }
    if (names.copy.empty()) return fmt::format("{}: {}", names.original, text);
    if (const std::size_t at = text.find(names.copy + ':'); at != std::string::npos) {
        // What stands before is the linker's name, and "(.text+0x5)" is no help either.
        text.erase(0, at + names.copy.size() + 1);
        if (text.starts_with("(.")) text.erase(0, text.find("):") + 2);
        return names.original + ':' + text;
    }
    // For an error in a header, the line of the source that led to it: clang names a use of a
    // template after the error, and all else comes before.
    for (auto note = error + 1; note != lines.end(); ++note) {
        const std::string number = line_number_in(*note, names.copy);
        if (number.empty()) continue;
        if (!note->ends_with("requested here")) break;
        return fmt::format("{}:{}: {}", names.original, number, text);
    }
    while (error != lines.begin()) {
        const std::string number = line_number_in(*--error, names.copy);
        if (!number.empty()) return fmt::format("{}:{}: {}", names.original, number, text);
    }
    if (text.starts_with("(.") || contains(text, "): undefined")) {
        text.erase(0, text.find("): ") + 3);
    }
    return fmt::format("{}: {}", names.original, text);
}

}  // namespace

std::string first_error(const Execution& compile, const Limits& limits, const Words& signs,
                        const SourceNames& names) {
    if (const std::string why = why_stopped(compile.usage, limits); !why.empty()) {
        return fmt::format("{}: {}", names.original, why);
    }
    const std::string printed = replaced(compile.errors + '\n' + compile.output.substr(0, 64 * kib),
                                         names.folder.native() + '/', "");
    const Words lines = pieces_of(with_usual_places(printed), "\r\n");
    if (lines.empty()) {
        const Usage& usage = compile.usage;
        return fmt::format("{}: the compiler ended with {} {} and no message", names.original,
                           usage.signal != 0 ? "signal" : "exit code",
                           usage.signal != 0 ? usage.signal : usage.exit_code);
    }
    const auto error = std::ranges::find_if(
        lines, [&](const std::string& line) { return contains_any(line, signs); });
    return start_of(described(lines, error != lines.end() ? error : lines.begin(), names),
                    longest_error);
}

bool lies_in_the_source(const Execution& compile, const std::string& error,
                        const std::string& original) {
    if (compile.usage.exceeded != Exceeded::nothing || compile.usage.signal != 0) return false;
    const Words outside_causes{"No such file",
                               "not found",
                               "Permission denied",
                               "does not exist",
                               "find package",
                               "find crate",
                               "is not in",
                               "undefined reference",
                               "memory",
                               "No space",
                               "internal compiler error"};
    return !line_number_in(error, original).empty() && !contains_any(error, outside_causes);
}

}  // namespace grader
