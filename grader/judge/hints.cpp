#include "grader/judge/hints.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <stdexcept>

#include "grader/compile/sources.h"
#include "grader/judge/case_loader.h"
#include "grader/judge/outline.h"
#include "grader/os/text.h"

namespace grader {
namespace {

constexpr std::string_view spaces = " \t\r\n";

bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

bool contains_any(std::string_view text, std::initializer_list<std::string_view> parts) {
    return std::ranges::any_of(parts, [&](std::string_view part) { return contains(text, part); });
}

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(spaces), text.size()));
    return text.substr(0, text.find_last_not_of(spaces) + 1);
}

// What the first pair of quotes after `lead` holds. gcc's quotes are curly.
std::string quoted_after(std::string_view text, std::string_view lead) {
    const std::size_t at = text.find(lead);
    if (at == std::string_view::npos) return "";
    const std::string rest = replaced(replaced(text.substr(at), "\u2018", "'"), "\u2019", "'");
    const std::size_t open = rest.find('\'');
    if (open == std::string::npos) return "";
    return rest.substr(open + 1, rest.find('\'', open + 1) - open - 1);
}

// The first identifier in `text` that is one of `names` and that the source uses.
std::string used_name(std::string_view text, std::string_view names, const Outline& source) {
    const std::vector<std::string> known = pieces_of(names, " ");
    for (const std::string_view word : identifiers_in(text)) {
        if (is_among(word, known) && source.count(word) > 0) return std::string(word);
    }
    return "";
}

std::string clashing_global(std::string_view error, const Outline& source) {
    const std::string subject = quoted_after(error, "error: ");
    std::string name;
    if (contains(error, "different kind of")) {
        name = used_name(subject,
                         "time clock index y0 y1 yn j0 j1 jn link read write remove signal pipe "
                         "random rand div exp log round floor pow sleep pause free dup access",
                         source);
    } else if (contains(error, "reference to") && contains(error, "is ambiguous") &&
               source.count("namespace") > 0) {
        name = used_name(subject,
                         "left right next prev count size data begin end move rank map set list "
                         "queue stack deque array vector pair hash distance min max empty byte "
                         "visit apply fill find sort swap rotate reverse search plus minus ws",
                         source);
    }
    if (name.empty()) return "";
    return fmt::format("the global name '{}' is also the standard library's; rename it", name);
}

std::string missing_include(std::string_view error, const Outline& source) {
    if (!contains_any(error, {"was not declared", "undeclared", "is not a member of"})) return "";
    const std::string subject = quoted_after(error, "error: ");
    for (const auto& [header, names] : {std::pair{"cstring", "memset memcpy strlen strcmp strcpy"},
                                        {"climits", "INT_MAX INT_MIN LLONG_MAX LLONG_MIN"},
                                        {"cstdio", "scanf printf getchar puts freopen"}}) {
        const std::string name = used_name(subject, names, source);
        if (!name.empty()) return fmt::format("{} needs #include <{}>", name, header);
    }
    return "";
}

std::string hint_for_compile_error(const Submission& submission, const Outline& source) {
    // Without the file's name, which could hold any of the words below.
    std::string_view error = *submission.compile_error;
    const std::string name = fs::path(submission.path).filename();
    if (error.starts_with(name)) error.remove_prefix(name.size());

    if (contains(error, "Missing parentheses in call to 'print'")) {
        return "this is Python 2, and solutions are run as Python 3: write print(...)";
    }
    if (contains_any(error, {"No such file", "file not found"})) {
        const std::string lower = in_lower_case(std::string(error));
        for (const char* header : {"stdafx.h", "pch.h", "windows.h", "conio.h", "tchar.h"}) {
            if (!contains_any(lower, {std::string(" ") + header, std::string("'") + header})) {
                continue;
            }
            return fmt::format("{} belongs to Windows or Visual Studio; remove its #include",
                               header);
        }
    }
    if (submission.language == "c" &&
        contains_any(error, {" iostream: ", " queue: ", " vector: ", " deque: ", " cstdio: ",
                             " algorithm: ", " bits/stdc++.h: "})) {
        return "this is C++ in a .c file; name it .cpp";
    }
    if (contains(error, "cannot find symbol class") && !contains(source.code, "java.io.*")) {
        const std::string type =
            used_name(error, "IOException BufferedReader InputStreamReader BufferedWriter", source);
        if (!type.empty()) return fmt::format("{0} needs import java.io.{0}", type);
    }
    if (contains_any(error, {"not declared", "undeclared", "undefined reference"})) {
        const std::string function = used_name(
            error, "scanf_s sscanf_s printf_s sprintf_s strcpy_s strcat_s fopen_s freopen_s",
            source);
        if (!function.empty()) {
            return fmt::format("{} is Visual Studio's; use {}", function,
                               function.substr(0, function.size() - 2));
        }
    }
    if (contains(error, "main") && contains(error, "must return"))
        return "declare main as int main";
    if (std::string hint = clashing_global(error, source); !hint.empty()) return hint;
    return submission.language == "cpp" ? missing_include(error, source) : "";
}

bool names_a_stream(std::string_view file) {
    return file.empty() || contains(file, "dev/");
}

std::string local_file_hint(std::string_view file) {
    return fmt::format("it opens the local file \"{}\"; use standard input and output", file);
}

// For runtimes that stop, and name the file.
std::string file_that_failed_to_open(std::string_view errors, const Outline& source) {
    for (const std::string_view line : lines_of(errors)) {
        if (!contains_any(line, {"FileNotFound", "NoSuchFile", "ENOENT", "No such file",
                                 "no such file", "PermissionError", "EACCES"})) {
            continue;
        }
        for (const Outline::Literal& literal : source.literals) {
            const std::string& file = literal.text;
            if (names_a_stream(file) || !contains_any(file, {".", "/", "input"})) continue;
            const std::string plain = replaced(file, "\\\\", "\\");
            if (file.size() > 2 && contains_any(line, {file, plain})) return local_file_hint(plain);
        }
    }
    return "";
}

// C and C++ go on without the file, so the source must show that it is opened whatever happens.
std::string file_opened_in_silence(const Outline& source) {
    const bool reads_stdin = source.count("cin") + source.count("scanf") + source.count("stdin") +
                                 source.count("getchar") + source.count("gets") +
                                 source.count("read") >
                             0;
    std::size_t scanned = 0;
    int depth = 0;
    std::size_t statement = 0;
    for (const Outline::Literal& literal : source.literals) {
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

std::string hint_for_crash(const CaseResult& run, const Excerpts& seen, const Outline& source,
                           bool is_c) {
    const std::string_view errors = seen.errors;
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

std::string extra_output(const Excerpts& seen, const Outline& source) {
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

    for (const Outline::Literal& literal : source.literals) {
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

// Empty for a folder, a binary, and a file that has gone.
Outline source_of(const Submission& submission) {
    try {
        if (!fs::is_regular_file(submission.path)) return {};
        const std::string text =
            recoded(first_bytes(submission.path, max_source_bytes), Encoding::bytes);
        if (text.find('\0') != std::string::npos) return {};
        return outline_of(text, submission.language.starts_with("py"));
    } catch (const std::runtime_error&) {
        return {};
    }
}

std::string hint_for_run(const Submission& submission, const CaseResult& run) {
    const Outline source = source_of(submission);
    const bool is_c = submission.language == "c" || submission.language == "cpp";
    if (is_c && std::ranges::all_of(submission.cases, &CaseResult::failed)) {
        if (std::string hint = file_opened_in_silence(source); !hint.empty()) return hint;
    }
    if (!run.excerpts) return "";
    const Verdict verdict = run.ruling.verdict;
    if (verdict == Verdict::run_time_error) return hint_for_crash(run, *run.excerpts, source, is_c);
    return verdict == Verdict::wrong_answer ? extra_output(*run.excerpts, source) : "";
}

}  // namespace

std::string hint_for(const Submission& submission) {
    if (submission.verdict() == Verdict::judge_error) return "";
    std::string hint;
    if (submission.compile_error) {
        hint = hint_for_compile_error(submission, source_of(submission));
    } else if (const CaseResult* run = submission.deciding_case()) {
        hint = hint_for_run(submission, *run);
    }
    return printable(start_of(hint, 300));
}

}  // namespace grader
