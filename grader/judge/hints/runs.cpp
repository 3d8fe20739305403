// Accidents that show in a failed run: local files, prompts, debug output and exit codes.
#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "grader/judge/hints/evidence.h"
#include "grader/os/text.h"
#include "grader/problem/test_set.h"

namespace grader {
namespace {

constexpr std::string_view spaces = " \t\r\n";

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(spaces), text.size()));
    return text.substr(0, text.find_last_not_of(spaces) + 1);
}

bool names_a_stream(std::string_view file) {
    return file.empty() || contains(file, "dev/");
}

std::string local_file_hint(std::string_view file) {
    return fmt::format("it opens the local file \"{}\"; use standard input and output", file);
}

// For runtimes that stop, and name the file.
std::string file_that_failed_to_open(std::string_view errors, const StrippedSource& source) {
    for (const std::string_view line : lines_of(errors)) {
        if (!contains_any(line, {"FileNotFound", "NoSuchFile", "ENOENT", "No such file",
                                 "no such file", "PermissionError", "EACCES"})) {
            continue;
        }
        for (const StrippedSource::Literal& literal : source.literals) {
            const std::string& file = literal.text;
            if (names_a_stream(file) || !contains_any(file, {".", "/", "input"})) continue;
            const std::string plain = replaced(file, "\\\\", "\\");
            if (file.size() > 2 && contains_any(line, {file, plain})) return local_file_hint(plain);
        }
    }
    return "";
}

// C and C++ go on without the file, so the source must show that it is opened whatever happens.
std::string file_opened_in_silence(const StrippedSource& source) {
    const bool reads_stdin =
        !used_name(source.code, "cin scanf stdin getchar gets read", source).empty();
    std::size_t scanned = 0;
    int depth = 0;
    std::size_t statement = 0;
    for (const StrippedSource::Literal& literal : source.literals) {
        for (; scanned < literal.at; ++scanned) {
            const char letter = source.code[scanned];
            depth += static_cast<int>(letter == '{') - static_cast<int>(letter == '}');
            if (contains(";{}", {&letter, 1})) statement = scanned + 1;
        }
        const std::string_view lead =
            trimmed(std::string_view(source.code).substr(statement, scanned - statement));
        if (depth > 1 || !lead.ends_with('(') || names_a_stream(literal.text)) continue;
        const std::vector<std::string_view> words = identifiers_in(lead);
        const auto has = [&](std::string_view word) { return std::ranges::count(words, word) > 0; };
        const bool redirects = words.size() == 1 && has("freopen");
        const bool replaces_cin = has("ifstream") && has("cin");
        const bool is_only_input = (has("ifstream") || has("fopen")) && !reads_stdin;
        if (redirects || replaces_cin || is_only_input) return local_file_hint(literal.text);
    }
    return "";
}

// What works on the author's machine, and not in the sandbox.
std::string stopped_by_sandbox(std::string_view errors, const StrippedSource& source, bool is_c) {
    const bool was_denied =
        contains_any(errors, {"PermissionError", "Permission denied", "permission denied", "EACCES",
                              "EPERM", "not permitted", "AccessDenied", "UnauthorizedAccess"});
    if (was_denied && contains(errors, "multiprocessing")) {
        return "the sandbox stopped it: multiprocessing needs shared files; use one process";
    }
    if (was_denied && contains_any(errors, {"socket", "Socket"})) {
        return "the sandbox stopped it: a solution has no network";
    }
    const bool wants_file =
        !used_name(source.code, "tmpfile mkstemp mkdtemp createTempFile mkdtempSync CreateTemp",
                   source)
             .empty();
    if (contains(errors, "No usable temporary directory") ||
        (was_denied && (wants_file || contains(errors, "/tmp/"))) || (is_c && wants_file)) {
        return "the sandbox stopped it: a solution cannot make temporary files; keep the data in "
               "memory";
    }
    return "";
}

std::string hint_for_crash(const Run& run, const Excerpts& seen, const StrippedSource& source,
                           bool is_c) {
    const std::string_view errors = seen.errors;
    if (std::string hint = stopped_by_sandbox(errors, source, is_c); !hint.empty()) return hint;
    if (std::string hint = file_that_failed_to_open(errors, source); !hint.empty()) return hint;
    for (const char* lead : {"ModuleNotFoundError: No module named", "Error: Cannot find module"}) {
        const std::string module = quoted_after(errors, lead);
        if (module.empty()) continue;
        return fmt::format("the module '{}' is not available; use the standard library", module);
    }
    const std::string old_name =
        used_name(quoted_after(errors, "NameError: name"), "raw_input xrange", source);
    if (!old_name.empty()) {
        return fmt::format("{} is Python 2, and solutions are run as Python 3", old_name);
    }
    if (contains(errors, "RecursionError: ") && source.count("setrecursionlimit") == 0) {
        return "Python stops at about 1,000 nested calls; unless the recursion is endless, raise "
               "that with sys.setrecursionlimit";
    }
    const bool is_right = !seen.expected.empty() && seen.output.size() < excerpt_bytes &&
                          pieces_of(seen.output, spaces) == pieces_of(seen.expected, spaces);
    if (!is_right || !errors.empty() || run.usage.exit_code == 0) return "";
    if (!is_c) return "the output is right, but the exit code must be 0";
    return contains(source.code, "void main(")
               ? "the output is right, but void main leaves any exit code; declare int main"
               : "the output is right, but the exit code must be 0: return 0 from main";
}

// The text of a literal such as "Enter N: " or "x = %d\n", up to its first format or escape. A bare
// word is none, since it may be another case's answer.
std::string_view as_label(std::string_view literal) {
    const std::string_view label = trimmed(literal.substr(0, literal.find_first_of("%{$\\")));
    const bool has_letter = std::ranges::any_of(
        label, [](unsigned char byte) { return std::isalpha(byte) != 0 || byte >= 0x80; });
    return has_letter && label.find_last_of(":=?>") == label.size() - 1 ? label : "";
}

std::string extra_output(const Excerpts& seen, const StrippedSource& source) {
    // A cut excerpt does not show how the output ends.
    if (seen.output.size() >= excerpt_bytes) return "";
    const std::string_view output = trimmed(seen.output);
    const std::string_view answer = trimmed(seen.expected);
    if (answer.empty() || output.size() <= answer.size()) return "";
    const std::string_view before = output.substr(0, output.size() - answer.size());
    const std::string_view after = output.substr(answer.size());
    const bool ends_right = output.ends_with(answer) && contains(" \t\n:=?>", {&before.back(), 1});
    const bool starts_right = output.starts_with(answer) && contains(spaces, after.substr(0, 1));
    if (!ends_right && !starts_right) return "";

    for (const StrippedSource::Literal& literal : source.literals) {
        const std::string_view label = as_label(literal.text);
        if (label.empty() || contains(answer, label)) continue;
        if (!contains(ends_right ? before : after, label)) continue;
        return fmt::format("it prints \"{}\" beside the right answer; remove prompts and labels",
                           start_of(label, 60));
    }
    // With one statement that prints, or few lines, the extra lines are more likely wrong answers.
    int prints = 0;
    for (const char* name : {"print", "println", "printf", "cout", "log"}) {
        prints += source.count(name);
    }
    const std::size_t extra_lines = std::ranges::count(before, '\n');
    const auto is_answer_like = [&](std::string_view line) {
        return pieces_of(line, spaces).size() == pieces_of(answer, spaces).size();
    };
    if (!ends_right || !before.ends_with('\n') || contains(answer, "\n") || prints < 2 ||
        extra_lines < 2 || std::ranges::all_of(lines_of(before), is_answer_like)) {
        return "";
    }
    return fmt::format("the right answer comes after {} other lines; remove debug output",
                       extra_lines);
}

}  // namespace

std::string hint_for_run(const Result& submission, const Run& run, const StrippedSource& source) {
    const bool is_c = submission.language == "c" || submission.language == "cpp";
    if (is_c && std::ranges::all_of(submission.cases, &Run::failed)) {
        if (std::string hint = file_opened_in_silence(source); !hint.empty()) return hint;
    }
    if (!run.failed()) return "";
    const Verdict verdict = run.outcome.verdict;
    if (verdict == Verdict::run_time_error) return hint_for_crash(run, run.excerpts, source, is_c);
    return verdict == Verdict::wrong_answer ? extra_output(run.excerpts, source) : "";
}

}  // namespace grader
