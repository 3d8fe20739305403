#include "grader/report/summary.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <vector>

#include "grader/os/text.h"

namespace grader {
namespace {

// A longer path pushes its own figures to the right, and no one else's.
constexpr std::size_t widest_path = 72;
constexpr std::size_t shown_input_bytes = 64;
constexpr std::size_t shown_other_failures = 3;
constexpr std::string_view indent = "     ";

Colour colour_of(Verdict verdict) {
    if (verdict == Verdict::accepted) return Colour::green;
    if (verdict == Verdict::wrong_answer) return Colour::red;
    if (verdict == Verdict::compile_error || verdict == Verdict::judge_error)
        return Colour::magenta;
    return Colour::yellow;
}

std::string padded(std::string_view text, std::size_t width) {
    return std::string(text).append(width - std::min(width, width_of(text)), ' ');
}

std::string columns(std::string_view passed, std::string_view time, std::string_view memory) {
    return fmt::format(" {:>9} {:>8} {:>10}", passed, time, memory);
}

// The cases passed, and the most time and memory that any case took.
std::string figures(const Submission& submission, std::size_t case_count) {
    if (submission.cases.empty()) return columns("-", "-", "-");
    std::size_t passed = 0;
    Usage most;
    for (const CaseResult& result : submission.cases) {
        passed += result.failed() ? 0 : 1;
        most.cpu_ms = std::max(most.cpu_ms, result.usage.cpu_ms);
        most.memory_kib = std::max(most.memory_kib, result.usage.memory_kib);
    }
    return columns(fmt::format("{}/{}", passed, case_count),
                   fmt::format("{:.{}f} ms", most.cpu_ms, most.cpu_ms < 10 ? 1 : 0),
                   fmt::format("{:.1f} MiB", static_cast<double>(most.memory_kib) / 1024));
}

// The first line goes on from what the caller has written, and the others are indented.
std::string paragraph(std::string_view text) {
    std::vector<std::string> lines;
    for (const std::string_view line : lines_of(text)) lines.push_back(printable(line));
    return fmt::format("{}\n", fmt::join(lines, fmt::format("\n{}  ", indent)));
}

std::string on_one_line(std::string_view input) {
    const std::string line = fmt::format("{}", fmt::join(lines_of(input), " / "));
    return printable(start_of(line, shown_input_bytes));
}

std::string other_failures(const Submission& submission, const CaseResult& deciding) {
    std::vector<std::string> named;
    std::size_t count = 0;
    for (const CaseResult& result : submission.cases) {
        if (!result.failed() || &result == &deciding || ++count > shown_other_failures) continue;
        named.push_back(
            fmt::format("{} ({})", printable(result.name), name_of(result.ruling.verdict)));
    }
    if (count == 0) return "";
    const std::size_t rest = count - named.size();
    return fmt::format("{}also fails {}{}\n", indent, fmt::join(named, ", "),
                       rest > 0 ? fmt::format(" and {} more", rest) : "");
}

std::string reasons(const Submission& submission, const Palette& palette) {
    if (submission.compile_error) return std::string(indent) + paragraph(*submission.compile_error);
    const CaseResult* failure = submission.deciding_case();
    if (failure == nullptr) return "";

    std::string text =
        fmt::format("{}{}: {}", indent, palette.paint(Colour::bold, printable(failure->name)),
                    paragraph(failure->ruling.message));
    if (failure->excerpts && !failure->excerpts->input.empty()) {
        const std::string input = "input: " + on_one_line(failure->excerpts->input);
        text += fmt::format("{}{}\n", indent, palette.paint(Colour::dim, input));
    }
    return text + other_failures(submission, *failure);
}

std::string closing_count(const Report& report, const Palette& palette) {
    std::map<Verdict, std::size_t> counts;
    for (const Submission& submission : report.submissions) ++counts[submission.verdict()];
    std::string text = fmt::format("{} of {} accepted", counts[Verdict::accepted],
                                   counted(report.submissions.size(), "solution"));
    counts.erase(Verdict::accepted);
    for (const auto& [verdict, count] : counts) {
        text += fmt::format(", {} {}", count, name_of(verdict));
    }
    const std::string terms =
        fmt::format("({}, {:g} s, {} MiB)", counted(report.case_count, "case"),
                    report.limits.cpu_seconds, report.limits.memory_bytes >> 20);
    return fmt::format("{} {}\n", palette.paint(report.ok() ? Colour::green : Colour::bold, text),
                       palette.paint(Colour::dim, terms));
}

}  // namespace

std::string render_summary(const Report& report, const Palette& palette) {
    constexpr std::string_view title = "Solution";
    std::size_t width = title.size();
    for (const Submission& submission : report.submissions) {
        width = std::max(width, std::min(widest_path, width_of(printable(submission.path))));
    }

    const std::string heading = padded(title, width) + columns("Passed", "Time", "Memory");
    std::string text = fmt::format("{}{}\n", indent, palette.paint(Colour::dim, heading));
    for (const Submission& submission : report.submissions) {
        const Verdict verdict = submission.verdict();
        text += palette.paint(colour_of(verdict), padded(name_of(verdict), indent.size()));
        text += padded(printable(submission.path), width);
        text += figures(submission, report.case_count) + '\n';
        text += reasons(submission, palette);
    }
    return text + '\n' + closing_count(report, palette);
}

}  // namespace grader
