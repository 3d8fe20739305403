#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <set>
#include <utility>

#include "grader/os/text.h"
#include "grader/report/summary.h"
#include "grader/report/terminal.h"

namespace grader {
namespace {

constexpr std::size_t shown_per_code = 5;
constexpr std::size_t shown_input_lines = 12;
constexpr std::size_t shown_fixes = 10;
constexpr std::size_t shown_families = 5;
constexpr std::size_t shown_unchecked = 30;

std::string note(std::string_view text, const Palette& palette) {
    return "  " + palette.paint(Colour::dim, printable(text)) + '\n';
}

std::string render_fixes(const std::vector<Fix>& fixes, const Palette& palette) {
    std::string text;
    std::set<std::string> folded_codes;
    for (std::size_t i = 0; i < fixes.size(); ++i) {
        if (i < shown_fixes) {
            text += fmt::format("{}: {} {}\n", printable(fixes[i].file),
                                palette.paint(Colour::green, "fixed:"),
                                fmt::join(fixes[i].codes, ", "));
        } else {
            folded_codes.insert(fixes[i].codes.begin(), fixes[i].codes.end());
        }
    }
    if (fixes.size() <= shown_fixes) return text;
    return text +
           note(fmt::format("... and {}: {}", counted(fixes.size() - shown_fixes, "more file"),
                            fmt::join(folded_codes, ", ")),
                palette);
}

// In the form of a compiler's message, which editors can jump to.
std::string render_finding(const Finding& finding, std::size_t alike, const Palette& palette) {
    const std::string place = printable(place_of(finding));
    const Colour colour = finding.severity == Severity::error ? Colour::red : Colour::yellow;
    std::string text =
        fmt::format("{}: {} {}{} [{}]\n", palette.paint(Colour::bold, place),
                    palette.paint(colour, fmt::format("{}:", name_of(finding.severity))),
                    printable(finding.message),
                    alike > 0 ? fmt::format(" (and {} more alike)", alike) : "", finding.code);
    const std::vector<std::string_view> lines = lines_of(finding.input);
    for (std::size_t i = 0; i < lines.size() && finding.code != "bounds-not-reached"; ++i) {
        text += "  | " +
                (i < shown_input_lines ? printable(start_of(lines[i], 72))
                                       : "... --json has all of it") +
                '\n';
        if (i == shown_input_lines) break;
    }
    return text;
}

// An error stays among the findings, since it fails the check.
bool is_listed_as_unchecked(const Finding& finding) {
    return finding.is_unchecked() && finding.severity == Severity::warning;
}

std::string render_faults(const std::vector<Finding>& findings, const Palette& palette) {
    struct Repeats {
        std::size_t count = 0;
        std::size_t shown = 0;
        std::set<std::string_view> folded_files;
    };
    std::map<std::string_view, Repeats> by_code;
    std::set<std::string_view> remedies_given{""};
    // Warnings that say the same make one line.
    std::map<std::pair<std::string_view, std::string_view>, std::size_t> untold;
    for (const Finding& finding : findings) {
        if (finding.severity == Severity::warning) ++untold[{finding.code, finding.message}];
    }
    std::string text;
    for (const Finding& finding : findings) {
        if (is_listed_as_unchecked(finding)) continue;
        Repeats& repeats = by_code[finding.code];
        const bool is_shown = repeats.shown < shown_per_code;
        std::size_t alike = 1;
        if (finding.severity == Severity::warning) {
            std::size_t& left = untold[{finding.code, finding.message}];
            alike = is_shown ? std::exchange(left, 0) : std::min<std::size_t>(left, 1);
        }
        if (alike == 0) continue;
        repeats.count += finding.count();
        if (!is_shown || finding.more_alike > 0) repeats.folded_files.insert(finding.file);
        if (!is_shown) continue;
        ++repeats.shown;
        text += render_finding(finding, alike - 1, palette);
        if (remedies_given.insert(finding.remedy).second) text += note(finding.remedy, palette);
    }
    for (const auto& [code, repeats] : by_code) {
        if (repeats.count == repeats.shown) continue;
        text += fmt::format("... and {} more [{}] in {}; --json lists them\n",
                            repeats.count - repeats.shown, code,
                            counted(repeats.folded_files.size(), "file"));
    }
    return text;
}

std::string render_unchecked(const std::vector<Finding>& findings, const Palette& palette) {
    std::string text;
    std::size_t count = 0;
    for (const Finding& finding : findings) {
        if (!is_listed_as_unchecked(finding) || ++count > shown_unchecked) continue;
        text += fmt::format("  {}: {}\n", palette.paint(Colour::bold, printable(place_of(finding))),
                            printable(finding.message));
    }
    if (count > shown_unchecked) {
        text += fmt::format("  ... and {} more; --json lists them\n", count - shown_unchecked);
    }
    return count == 0 ? "" : palette.paint(Colour::yellow, "Not checked:") + '\n' + text;
}

// The first survivor of each family speaks for the others.
std::string render_survivors(const std::vector<Survivor>& survivors, const Palette& palette) {
    std::map<std::string_view, std::size_t> family_sizes;
    std::vector<const Survivor*> firsts;
    for (const Survivor& survivor : survivors) {
        if (++family_sizes[survivor.family] == 1) firsts.push_back(&survivor);
    }
    firsts.resize(std::min(firsts.size(), shown_families));

    std::string text;
    std::size_t folded = survivors.size();
    for (const Survivor* first : firsts) {
        const std::size_t size = family_sizes[first->family];
        folded -= size;
        text += fmt::format("  {}{}\n    {}\n", palette.paint(Colour::bold, printable(first->name)),
                            size > 1 ? fmt::format(" and {} more of its family", size - 1) : "",
                            printable(first->explanation));
    }
    if (folded == 0) return text;
    return text + fmt::format("  ... and {} more of other families; --json lists them\n", folded);
}

std::string render_strength(const Strength& strength, const Palette& palette) {
    return fmt::format("Strength: {} of {} caught by {}.{}\n", strength.caught(),
                       counted(strength.faults, "fault"), counted(strength.cases, "case"),
                       strength.survivors.empty() ? "" : " Survivors, the commonest first:") +
           render_survivors(strength.survivors, palette);
}

std::string name_in_table(const CheckedSubmission& submission) {
    return printable(submission.result.shown(submission.name));
}

std::string render_submission(const CheckedSubmission& submission, std::size_t name_width,
                              const Palette& palette, std::optional<std::size_t> columns) {
    const std::string name = name_in_table(submission);
    const Result& result = submission.result;
    std::string text = fmt::format("  {} {:<3} {}",
                                   submission.as_expected ? palette.paint(Colour::green, "ok  ")
                                                          : palette.paint(Colour::red, "FAIL"),
                                   name_of(result.shown_verdict()), name);
    const Run* slowest = result.slowest_case();
    if (slowest == nullptr) return text + '\n';
    const std::string time =
        fmt::format("{}{:.2f} s", slowest->was_stopped() ? ">" : "", slowest->cpu_seconds());
    text += fmt::format("{:{}} {:>8}", "", name_width - width_of(name), time);
    const Run* failure = result.deciding_case();
    std::string failed_case = printable(failure == nullptr   ? "on " + slowest->name
                                        : failure == slowest ? failure->name
                                                             : "fails " + failure->name +
                                                                   ", slowest on " + slowest->name);
    // A row that wraps would break up the table. A case's name starts with its number.
    constexpr std::size_t least_room = 16;
    const std::size_t used = visible_width(text) + 2;
    if (columns && used + least_room <= *columns) {
        failed_case = clipped(failed_case, *columns - used);
    }
    return text + note(failed_case, palette);
}

// A row for each problem.
std::string render_contest(const CheckReport& report, const Palette& palette) {
    const auto name_of = [](const PackageFacts& package) {
        return printable(package.label + (package.label.empty() ? "" : " ") + package.folder);
    };
    std::size_t width = 0;
    for (const PackageFacts& package : report.packages) {
        width = std::max(width, width_of(name_of(package)));
    }
    std::string text = "\n";
    for (const PackageFacts& package : report.packages) {
        const CheckReport own{.findings = findings_of(package, report)};
        const std::size_t others = own.count(Severity::warning);
        const std::string judged =
            package.submissions.empty()
                ? "no submission"
                : fmt::format("{}/{} as expected",
                              std::ranges::count(package.submissions, true,
                                                 &CheckedSubmission::as_expected),
                              package.submissions.size());
        const bool was_read = package.format != unread_format;
        const std::string mark = !own.ok()  ? palette.paint(Colour::red, "FAIL")
                                 : was_read ? palette.paint(Colour::green, "ok  ")
                                            : "    ";
        text += fmt::format(
            "{} {}{:{}} {}{}{}\n", mark, name_of(package), "", width - width_of(name_of(package)),
            was_read ? fmt::format("{:>10}  {}", counted(package.cases, "case"), judged)
                     : "  not read",
            own.ok() ? "" : ", " + counted(own.count(Severity::error), "error"),
            others == 0 ? "" : ", " + counted(others, "warning"));
    }
    return text;
}

std::string render_package(const PackageFacts& package, const Palette& palette,
                           std::optional<std::size_t> columns) {
    std::string text =
        fmt::format("{}: {} package, {}\n", palette.paint(Colour::bold, printable(package.folder)),
                    package.format, counted(package.cases, "case"));
    std::size_t name_width = 0;
    for (const CheckedSubmission& each : package.submissions) {
        if (each.was_judged) name_width = std::max(name_width, width_of(name_in_table(each)));
    }
    std::vector<std::pair<std::string, Score>> scores;
    for (const CheckedSubmission& each : package.submissions) {
        if (!each.was_judged) continue;
        text += render_submission(each, name_width, palette, columns);
        if (each.result.score && each.result.verdict() != Verdict::judge_error) {
            scores.emplace_back(printable(each.name), *each.result.score);
        }
    }
    if (!scores.empty()) text += '\n' + render_score_table(scores, palette, columns);
    return text + render_time_limit(package) +
           (package.strength ? render_strength(*package.strength, palette) : "") + '\n';
}

std::string render_totals(const CheckReport& report, const Palette& palette) {
    const std::size_t unchecked = std::ranges::count_if(report.findings, is_listed_as_unchecked);
    const std::size_t warnings = report.count(Severity::warning) - unchecked;
    std::string text = fmt::format("{} checked: ", counted(report.files.size(), "file"));
    text += report.ok()
                ? palette.paint(unchecked == 0 ? Colour::green : Colour::yellow, "no errors")
                : palette.paint(Colour::red, counted(report.count(Severity::error), "error"));
    if (warnings > 0) text += ", " + counted(warnings, "warning");
    if (unchecked > 0) {
        text += fmt::format(", {}{} not checked", report.ok() ? "but " : "",
                            counted(unchecked, "part"));
    }
    if (report.ignored > 0) text += fmt::format(", {} ignored", report.ignored);
    if (!report.fixes.empty()) text += ", " + counted(report.fixes.size(), "file") + " fixed";
    return text + '\n';
}

}  // namespace

std::string render_time_limit(const PackageFacts& package) {
    if (!package.time_limit) return "";
    std::string text = fmt::format("Time limit: {:g} s, {}.", *package.time_limit,
                                   package.time_limit_is_given    ? "as given"
                                   : package.time_limit_is_stated ? "as stated"
                                                                  : "inferred");
    const std::optional<double> least = package.suggested_time_limit;
    const std::optional<double> greatest = package.greatest_time_limit;
    if (!least) return text + '\n';
    if (!package.has_time_limit_range()) return text + " No limit leaves both margins.\n";
    if (least == greatest) return text + fmt::format(" Only {:g} s is known to do.\n", *least);
    text += greatest ? fmt::format(" From {:g} to {:g} s would do.", *least, *greatest)
                     : fmt::format(" From {:g} s up would do.", *least);
    return text + '\n';
}

std::string render_findings(const std::vector<Finding>& findings, const Palette& palette) {
    return render_faults(findings, palette) + render_unchecked(findings, palette);
}

std::string render_summary(const CheckReport& report, const Palette& palette,
                           std::optional<std::size_t> columns) {
    std::string text = render_fixes(report.fixes, palette);
    for (const PackageFacts& package : report.packages) {
        text += render_package(package, palette, columns);
    }
    text += render_findings(report.findings, palette) +
            (report.strength ? render_strength(*report.strength, palette) : "") +
            (report.packages.size() > 1 ? render_contest(report, palette) : "") +
            render_totals(report, palette);
    return columns ? wrap_lines(text, *columns, 4) : text;
}

}  // namespace grader
