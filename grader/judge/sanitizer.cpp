#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <span>
#include <vector>

#include "grader/compile/language.h"
#include "grader/judge/verdict.h"
#include "grader/os/text.h"

namespace grader {
namespace {

using Lines = std::span<const std::string_view>;

constexpr std::string_view ubsan_opening = ": runtime error: ";
constexpr std::string_view asan_opening = "ERROR: AddressSanitizer: ";
constexpr std::string_view asan_summary = "SUMMARY: AddressSanitizer: ";
constexpr std::size_t longest_text = 200;
constexpr std::size_t npos = std::string_view::npos;

// What follows `opening`, up to any `closing`. Empty if there is no `opening`.
std::string_view after(std::string_view line, std::string_view opening,
                       std::string_view closing = "\n") {
    const std::size_t at = line.find(opening);
    if (at == npos) return {};
    line.remove_prefix(at + opening.size());
    return line.substr(0, line.find(closing));
}

std::string_view first_after(Lines lines, std::string_view opening,
                             std::string_view closing = "\n") {
    for (const std::string_view line : lines) {
        if (const auto text = after(line, opening, closing); !text.empty()) return text;
    }
    return {};
}

// Where the report begins, after whatever the program printed. The middle of a long stderr is
// lost, so the summary may be all that is left.
std::optional<std::size_t> start_of_report(Lines lines) {
    for (const std::string_view opening : {asan_opening, ubsan_opening, asan_summary}) {
        for (std::size_t i = lines.size(); i-- > 0;) {
            if (lines[i].find(opening) != npos) return i;
        }
    }
    return std::nullopt;
}

struct SourceLine {
    std::string file;
    std::size_t line = 0;
};

// The "file:line" in a line of the report, if the file is one of the author's.
std::optional<SourceLine> place_in(std::string_view line, const Sources& sources) {
    for (const auto& [file, text] : sources.files) {
        const std::size_t at = line.rfind(file + ':');
        if (at == npos) continue;
        // Debug information names the build folder ".", so any other folder is a library's.
        const std::string_view before = line.substr(0, at);
        const std::string_view folder = before.substr(before.rfind(' ') + 1);
        if (!replaced(folder, "./", "").empty()) continue;
        std::size_t number = 0;
        std::from_chars(line.data() + at + file.size() + 1, line.data() + line.size(), number);
        if (number > 0) return SourceLine{file, number};
    }
    return std::nullopt;
}

// "std::queue::front()", from a frame such as "#4 0x40 in std::queue<int>::front() /usr/...".
// Empty for a function that is not the standard library's.
std::string library_function_in(std::string_view frame) {
    std::string name;
    int depth = 0;
    for (const char letter : after(frame, " in ", " /")) {
        if (letter == '(' && depth == 0) break;
        if (letter == '<') ++depth;
        if (depth == 0) name += letter;
        if (letter == '>' && depth > 0) --depth;
    }
    name = replaced(name.substr(name.rfind(' ') + 1), "__cxx11::", "");
    return name.starts_with("std::") && depth == 0 ? name + "()" : "";
}

// The lines before the report say why abort() was called.
std::string describe_abort(Lines before) {
    before = before.last(std::min<std::size_t>(before.size(), 5));
    const auto type = first_after(before, "after throwing an instance of '", "'");
    if (!type.empty()) {
        const auto what = first_after(before, "what():  ");
        return fmt::format("uncaught {}{}{}", type, what.empty() ? "" : ": ", what);
    }
    // The C++ library's quotes, then glibc's.
    for (const std::string_view opening : {": Assertion '", ": Assertion `"}) {
        const auto condition = first_after(before, opening, "' failed");
        if (!condition.empty()) return fmt::format("assertion '{}' failed", condition);
    }
    return "aborted";
}

std::string without_addresses(std::string text) {
    for (std::size_t at = 0; (at = text.find(" 0x", at)) != npos;) {
        at += 3;
        text.replace(at, text.find_first_not_of("0123456789abcdef", at) - at, "...");
    }
    return text;
}

std::string describe_fault(Lines before, Lines report) {
    if (const auto text = after(report[0], ubsan_opening); !text.empty()) {
        return without_addresses(std::string(text));
    }
    // The summary has the kind as one word, where the opening may have "attempting double-free".
    std::string kind(first_after(report, asan_summary, " "));
    if (kind.empty()) kind = after(report[0], asan_opening, " ");
    if (kind.ends_with(':')) kind.pop_back();
    if (kind == "ABRT") return describe_abort(before);
    if (kind == "SEGV") return "SEGV: access to an invalid address";
    if (kind == "stack-overflow") return kind + ": endless or very deep recursion, or a huge local";
    for (const std::string access : {"READ", "WRITE"}) {
        const auto size = first_after(report, access + " of size ", " ");
        if (!size.empty()) {
            return fmt::format("{}: {} of size {}", kind, in_lower_case(access), size);
        }
    }
    return kind;
}

// With a line break before it. Empty if there is no such line, as after a #line directive.
std::string quoted_line(const std::string& source, std::size_t number) {
    // A compiler also ends a line at a lone CR.
    const std::string text = replaced(replaced(source, "\r\n", "\n"), "\r", "\n");
    const std::vector<std::string_view> lines = lines_of(text);
    if (number > lines.size()) return "";
    std::string line = replaced(recoded(std::string(lines[number - 1]), Encoding::utf8), "\t", " ");
    line.erase(0, line.find_first_not_of(' '));
    return fmt::format("\n{:>5} | {}", number, printable(start_of(line, longest_text)));
}

}  // namespace

std::optional<std::string> sanitizer_finding(const Program& program, std::string_view errors) {
    if (!program.sanitized_sources) return std::nullopt;
    const Sources& sources = *program.sanitized_sources;
    const std::vector<std::string_view> lines = lines_of(errors);
    const std::optional<std::size_t> start = start_of_report(lines);
    if (!start) return std::nullopt;

    const Lines report = Lines(lines).subspan(*start);
    std::string fault = start_of(describe_fault(Lines(lines).first(*start), report), longest_text);
    // A blank line ends the first stack. Later ones tell where the memory came from.
    for (std::size_t i = 0; i < report.size() && !report[i].empty(); ++i) {
        const std::optional<SourceLine> place = place_in(report[i], sources);
        if (!place) continue;
        const std::string called = i > 0 ? library_function_in(report[i - 1]) : "";
        if (!called.empty()) fault += ", in " + called;
        return printable(fmt::format("{}:{}: {}", program.in_authors_terms(place->file),
                                     place->line, fault)) +
               quoted_line(sources.files.at(place->file), place->line);
    }
    return printable(fmt::format("{}: {}", program.in_authors_terms(sources.main_file), fault));
}

}  // namespace grader
