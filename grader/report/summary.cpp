#include "grader/report/summary.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <limits>
#include <map>

#include "grader/os/text.h"

namespace grader {
namespace {

// The title, and then a cell for each row.
using Column = std::vector<std::string>;

std::size_t align(Column& column, bool to_left) {
    std::size_t width = 0;
    for (const std::string& cell : column) width = std::max(width, visible_width(cell));
    for (std::string& cell : column) {
        cell.insert(to_left ? cell.size() : 0, width - visible_width(cell), ' ');
    }
    return width;
}

std::string cell_of(const GroupResult& group, bool is_scored, const Palette& palette) {
    if (!group.verdict) return palette.paint(Colour::dim, "-");
    const bool is_accepted = group.verdict == Verdict::accepted;
    std::string text = is_accepted && is_scored && group.name != "sample"
                           ? ""
                           : std::string(name_of(*group.verdict));
    if (is_scored && (text.empty() || (!is_accepted && group.score != 0))) {
        text += (text.empty() ? "" : " ") + shown_score(group.score);
    }
    return palette.paint(
        colour_of(is_accepted && !group.is_full ? Verdict::partly_accepted : *group.verdict), text);
}

// A longer path pushes its own figures to the right, and no one else's.
constexpr std::size_t widest_path = 72;
constexpr std::size_t narrowest_path = 12;
constexpr std::size_t shown_input_bytes = 64;
constexpr std::size_t shown_other_failures = 3;
// With more failed solutions than this, each gets one line of reason.
constexpr std::size_t most_explained = 20;

std::string padded(std::string_view text, std::size_t width) {
    return std::string(text).append(width - std::min(width, width_of(text)), ' ');
}

// Both ends of a path tell it from others, so the middle goes.
std::string fitted(std::string_view text, std::size_t width) {
    constexpr std::string_view gap = "...";
    if (width_of(text) <= width || width <= gap.size()) return std::string(text);
    const std::string_view head = cut_to_width(text, (width - gap.size()) / 2);
    const std::size_t tail_width = width - gap.size() - width_of(head);
    std::size_t dropped = width_of(text) - tail_width;
    // A wide character may straddle the cut.
    if (width_of(cut_to_width(text, dropped)) < dropped) ++dropped;
    return fmt::format("{}{}{}", head, gap, text.substr(cut_to_width(text, dropped).size()));
}

struct NameColumn {
    std::string title = "Solution";
    std::vector<std::string> names;

    std::size_t width() const {
        std::size_t widest = width_of(title);
        for (const std::string& name : names) widest = std::max(widest, width_of(name));
        return widest;
    }
};

// With its last slash.
std::string common_folder(const std::vector<std::string>& paths) {
    std::string folder = paths.empty() ? "" : paths.front();
    for (const std::string& path : paths) {
        folder.erase(std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first,
                     folder.end());
    }
    return folder.substr(0, folder.rfind('/') + 1);
}

NameColumn name_column(const Report& report, std::size_t room) {
    NameColumn column;
    for (const Result& each : report.submissions) {
        column.names.push_back(printable(each.shown(each.path)));
    }
    if (column.width() <= room) return column;

    const std::string folder = common_folder(column.names);
    if (!folder.empty()) column.title = fitted("In " + folder, room);
    for (std::string& name : column.names) name = fitted(name.substr(folder.size()), room);
    return column;
}

std::string columns(std::string_view passed, std::string_view time, std::string_view memory) {
    return fmt::format(" {:>9} {:>8} {:>10}", passed, time, memory);
}

std::string figures(const Result& submission, std::size_t case_count) {
    if (submission.cases.empty()) return columns("-", "-", "-");
    const Tally tally = tally_of(submission);
    return columns(fmt::format("{}/{}", tally.passed, case_count),
                   fmt::format("{:.{}f} ms", tally.cpu_ms, tally.cpu_ms < 10 ? 1 : 0),
                   fmt::format("{:.1f} MiB", static_cast<double>(tally.memory_kib) / 1024));
}

std::string other_failures(const Result& submission, const Run& deciding) {
    std::vector<std::string> named;
    std::size_t count = 0;
    for (const Run& result : submission.cases) {
        if (!result.failed() || &result == &deciding || ++count > shown_other_failures) continue;
        named.push_back(
            fmt::format("{} ({})", printable(result.name), name_of(result.outcome.verdict)));
    }
    if (count == 0) return "";
    const std::size_t rest = count - named.size();
    return fmt::format("{}also fails {}{}\n", reason_indent, fmt::join(named, ", "),
                       rest > 0 ? fmt::format(" and {} more", rest) : "");
}

std::string reasons(const Result& submission, const Palette& palette, std::size_t width) {
    if (!submission.message().empty()) return reason_lines(submission.message());
    const Run* failure = submission.deciding_case();
    if (failure == nullptr) return "";

    std::string text = reason_lines(failure->reason(),
                                    palette.paint(Colour::bold, printable(failure->name)) + ": ");
    if (!failure->excerpts.input.empty()) {
        const std::string input =
            printable(on_one_line(failure->excerpts.input, shown_input_bytes));
        const std::string line = clipped("input: " + input, width - reason_indent.size());
        text += fmt::format("{}{}\n", reason_indent, palette.paint(Colour::dim, line));
    }
    return text + other_failures(submission, *failure);
}

std::string brief_reason(const Result& submission, const Palette& palette, std::size_t width) {
    const Run* failure = submission.deciding_case();
    const std::string reason =
        failure != nullptr ? fmt::format("{}: {}", printable(failure->name), failure->reason())
                           : submission.message();
    if (reason.empty()) return "";
    // A crash opens with only its exit code, and the line that names the error says more.
    const std::string_view first = lines_of(reason).front();
    const std::string_view cause = cause_in(std::string_view(reason).substr(first.size()));
    const std::string gist = fmt::format("{}{}{}", first, cause.empty() ? "" : ": ", cause);
    const std::string line = clipped(printable(gist), width - reason_indent.size());
    return fmt::format("{}{}\n", reason_indent, palette.paint(Colour::dim, line));
}

std::string hint_line(const Result& submission, const Palette& palette) {
    if (submission.hint.empty()) return "";
    return fmt::format("{}{} {}\n", reason_indent, palette.paint(Colour::yellow, "hint:"),
                       printable(submission.hint));
}

// What a long list hides: where the class goes wrong.
std::string commonest_failures(const Report& report) {
    constexpr std::size_t shown = 3;
    std::vector<std::size_t> counts(report.case_names.size());
    for (const Result& submission : report.submissions) {
        for (std::size_t i = 0; i < submission.cases.size(); ++i) {
            if (submission.cases[i].failed()) ++counts.at(i);
        }
    }
    std::string text;
    for (std::size_t rank = 0; rank < std::min(shown, counts.size()); ++rank) {
        const auto most = std::max_element(counts.begin(), counts.end());
        if (*most == 0) break;
        text += fmt::format("{:>4} failed {}\n", std::exchange(*most, 0),
                            printable(report.case_names[most - counts.begin()]));
    }
    return text;
}

std::string use_of_store(const Report& report) {
    if (!report.has_store) return "";
    std::string text =
        fmt::format("{} run, {} from the store\n", counted(report.count_cases(false), "case"),
                    report.count_cases(true));
    if (!report.shard) return text;
    return fmt::format(
        "{}This covers only shard {} of {}; run without --shard for the full report.\n{}", text,
        report.shard->number, report.shard->count,
        report.count(Verdict::partial) > 0 ? "PART: passed the cases in this shard.\n" : "");
}

std::string closing_count(const Report& report, const Palette& palette, std::size_t width) {
    std::vector<Verdict> verdicts;
    verdicts.reserve(report.submissions.size());
    for (const Result& each : report.submissions) verdicts.push_back(each.shown_verdict());
    std::string text =
        count_of_verdicts(verdicts, report.is_scored ? "with full marks" : "accepted");
    if (!report.passed_over.empty()) {
        text += fmt::format("; {} passed over", counted(report.passed_over.size(), "other file"));
    }
    const std::string terms = fmt::format("({})", terms_of(report));
    return fmt::format("{}{}{}\n", palette.paint(report.ok() ? Colour::green : Colour::bold, text),
                       text.size() + terms.size() < width ? ' ' : '\n',
                       palette.paint(Colour::dim, terms));
}

}  // namespace

std::string render_score_table(const std::vector<std::pair<std::string, Score>>& rows,
                               const Palette& palette, std::optional<std::size_t> width) {
    if (rows.empty()) return "";
    const Score& first = rows.front().second;
    Column names{""};
    std::vector<Column> columns;
    if (first.points) columns.push_back({"Score"});
    for (const GroupResult& group : first.groups) {
        if (group.has_cases) {
            columns.push_back(
                {printable(group.name.starts_with("secret/") ? group.name.substr(7) : group.name)});
        }
    }
    for (const auto& [name, score] : rows) {
        names.push_back(clipped(name, std::max<std::size_t>(width.value_or(200) / 2, 12)));
        auto column = columns.begin();
        if (first.points) {
            column++->push_back(palette.paint(
                Colour::bold, shown_score(score.points.value_or(0), score.best_points)));
        }
        for (const GroupResult& group : score.groups) {
            if (group.has_cases) {
                column++->push_back(cell_of(group, first.points.has_value(), palette));
            }
        }
    }
    align(names, true);
    std::string text;
    for (auto column = columns.begin(); column != columns.end();) {
        Column lines = names;
        do {
            align(*column, false);
            for (std::size_t i = 0; i < lines.size(); ++i) lines[i] += "  " + (*column)[i];
        } while (++column != columns.end() &&
                 visible_width(lines[0]) + align(*column, false) + 4 < width.value_or(SIZE_MAX));
        lines[0] = palette.paint(Colour::dim, lines[0]);
        for (const std::string& line : lines) text += "  " + line + '\n';
        text += '\n';
    }
    return text;
}

Colour colour_of(Verdict verdict) {
    if (verdict == Verdict::accepted) return Colour::green;
    if (verdict == Verdict::wrong_answer) return Colour::red;
    if (verdict == Verdict::compile_error || verdict == Verdict::judge_error) {
        return Colour::magenta;
    }
    return Colour::yellow;
}

std::string reason_lines(std::string_view message, std::string_view label) {
    if (message.empty() && label.empty()) return "";
    std::vector<std::string> lines;
    for (const std::string_view line : lines_of(message)) lines.push_back(printable(line));
    const std::string line_break = fmt::format("\n{}  ", reason_indent);
    return fmt::format("{}{}{}\n", reason_indent, label, fmt::join(lines, line_break));
}

std::string count_of_verdicts(const std::vector<Verdict>& verdicts, std::string_view success) {
    std::map<Verdict, std::size_t> counts;
    for (const Verdict verdict : verdicts) ++counts[verdict];
    std::string text = fmt::format("{} of {} {}", counts[Verdict::accepted],
                                   counted(verdicts.size(), "solution"), success);
    counts.erase(Verdict::accepted);
    for (const auto& [verdict, count] : counts) {
        text += fmt::format(", {} {}", count, name_of(verdict));
    }
    return text;
}

std::string render_summary(const Report& report, const Palette& palette,
                           std::optional<std::size_t> width) {
    const std::string titles = columns("Passed", "Time", "Memory");
    const std::size_t beside_path = reason_indent.size() + titles.size();
    const std::size_t line_width = std::max(width.value_or(std::numeric_limits<std::size_t>::max()),
                                            beside_path + narrowest_path);
    const NameColumn column = name_column(report, line_width - beside_path);
    const std::size_t path_width = std::min(widest_path, column.width());

    const bool brief = std::ranges::count_if(report.submissions, &Result::has_failed) >
                       static_cast<std::ptrdiff_t>(most_explained);

    const std::string heading = padded(column.title, path_width) + titles;
    std::string text = fmt::format("{}{}\n", reason_indent, palette.paint(Colour::dim, heading));
    for (std::size_t row = 0; row < report.submissions.size(); ++row) {
        const Result& submission = report.submissions[row];
        const Verdict verdict = submission.shown_verdict();
        text += palette.paint(colour_of(verdict), padded(name_of(verdict), reason_indent.size()));
        text += padded(column.names[row], path_width);
        text += figures(submission, report.case_names.size()) + '\n';
        const std::string why = (brief ? brief_reason : reasons)(submission, palette, line_width);
        text +=
            wrap_lines(why + hint_line(submission, palette), line_width, reason_indent.size() + 2);
    }
    text += '\n';
    std::vector<std::pair<std::string, Score>> scores;
    for (std::size_t row = 0; row < report.submissions.size(); ++row) {
        const Result& each = report.submissions[row];
        if (each.score && each.verdict() != Verdict::judge_error) {
            scores.emplace_back(column.names[row], *each.score);
        }
    }
    text += render_score_table(scores, palette, width);
    if (brief && !report.shard) {
        text += commonest_failures(report);
        text += palette.paint(Colour::dim, "--html FILE shows each failure in full.") + '\n';
    }
    return text + closing_count(report, palette, line_width) + use_of_store(report);
}

}  // namespace grader
