// The page of a check, for a problem or a contest. It shares its frame with that of stress.
#include <fmt/format.h>

#include <cmath>

#include "grader/os/text.h"
#include "grader/report/html.h"
#include "grader/report/summary.h"

namespace grader {
namespace {

constexpr std::size_t most_findings_shown = 500;

// Of the plot, in its own units.
constexpr int plot_left = 260;
constexpr int plot_width = 640;
constexpr int plot_row = 22;

std::string badge_of(std::string_view tone, std::string_view text) {
    return fmt::format("<b class=\"{}\">{}</b>", tone, text);
}

std::string list_of(const std::vector<Finding>& findings) {
    std::string html;
    for (std::size_t i = 0; i < findings.size() && i < most_findings_shown; ++i) {
        const Finding& each = findings[i];
        html += fmt::format(
            "<li>{} <code>{}</code>: {} <small>[{}] {}</small>{}</li>\n",
            badge_of(each.severity == Severity::error ? "WA" : "TLE", name_of(each.severity)),
            as_html(place_of(each)), as_html(each.message), as_html(each.code),
            as_html(each.remedy),
            each.input.empty() ? ""
                               : "<pre>\n" + as_html(start_of(each.input, 4 * kib)) + "</pre>");
    }
    if (findings.size() > most_findings_shown) {
        html += fmt::format("<li>{} more; --json lists them</li>",
                            findings.size() - most_findings_shown);
    }
    return html.empty() ? "" : "<h3>Findings</h3><ul>" + html + "</ul>\n";
}

std::string cell_of(const Run* run) {
    if (run == nullptr || run->skipped) return "<td></td>";
    const std::string_view verdict = name_of(run->outcome.verdict);
    return fmt::format(
        "<td class=\"run {0}\" title=\"{1}: {0}, {2:.2f} s{3}\n{4}\">{5}</td>", verdict,
        as_html(run->name), run->cpu_seconds(),
        run->outcome.score ? ", score " + shown_score(*run->outcome.score) : "",
        as_html(start_of(run->outcome.message.empty() ? run->judge_message : run->outcome.message,
                         300)),
        run->failed() ? verdict.substr(0, 1) : "&check;");
}

std::string grid_of(const PackageFacts& package) {
    std::string html =
        "<h3>Submissions by cases; an empty cell was not run</h3><div "
        "class=\"wide\"><table><tr><th>Submission<th>Expected<th>Got";
    for (const auto& [name, bytes] : package.case_sizes) {
        html += fmt::format("<th class=\"case\"><span>{}</span>", as_html(name));
    }
    for (const CheckedSubmission& each : package.submissions) {
        const Result& result = each.result;
        const std::string_view verdict = name_of(result.shown_verdict());
        const bool has_points = result.score && result.score->points;
        html += fmt::format(
            "\n<tr><th>{}<td>{}<td>{}{}{}", as_html(result.shown(each.name)),
            as_html(each.expected), each.was_judged ? badge_of(verdict, verdict) : "not judged",
            has_points ? ' ' + shown_score(*result.score->points, result.score->best_points) : "",
            each.was_judged && !each.as_expected ? " <mark>unexpected</mark>" : "");
        for (std::size_t i = 0; i < package.case_sizes.size(); ++i) {
            html += cell_of(i < result.cases.size() ? &result.cases[i] : nullptr);
        }
    }
    return html + "</table></div>\n";
}

// A dot for each run, on a scale of logarithms from 1 ms.
std::string plot_of(const PackageFacts& package) {
    if (!package.time_limit) return "";
    const double limit = *package.time_limit;
    const double most = 1.5 * limit * package.too_slow_margin;
    const auto x_of = [&](double seconds) {
        return plot_left + plot_width * std::log(std::clamp(seconds * 1000, 1.0, most * 1000 + 1)) /
                               std::log(most * 1000 + 1);
    };
    const std::size_t height = plot_row * (package.submissions.size() + 2);
    std::string svg;
    for (double seconds = 0.001; seconds < limit / package.accepted_margin / 2; seconds *= 10) {
        svg += fmt::format("<text x=\"{:.0f}\" y=\"{}\">{:g} s</text>", x_of(seconds), height,
                           seconds);
    }
    for (const auto& [seconds, label] : {std::pair(limit / package.accepted_margin, "must pass by"),
                                         {limit * package.too_slow_margin, "must time out by"},
                                         {limit, "limit"}}) {
        svg += fmt::format(
            "<line x1=\"{0:.0f}\" x2=\"{0:.0f}\" y1=\"16\" y2=\"{1}\" "
            "stroke-dasharray=\"{2}\"/><text x=\"{0:.0f}\" y=\"{3}\" text-anchor=\"{4}\">{5} {6:g} "
            "s</text>\n",
            x_of(seconds), height - 14, seconds == limit ? "none" : "4",
            seconds == limit ? height : 12,
            seconds < limit   ? "end"
            : seconds > limit ? "start"
                              : "middle",
            label, seconds);
    }
    int y = 8;
    for (const CheckedSubmission& each : package.submissions) {
        y += plot_row;
        svg += fmt::format("<text x=\"{}\" y=\"{}\" text-anchor=\"end\">{}</text>", plot_left - 12,
                           y + 4, as_html(end_of(each.name, 38)));
        for (const Run& run : each.result.cases) {
            if (run.skipped) continue;
            svg += fmt::format(
                "<circle class=\"{}\" cx=\"{:.0f}\" cy=\"{}\" r=\"4\"><title>{}: {:.3f} "
                "s</title></circle>",
                name_of(run.outcome.verdict), x_of(run.cpu_seconds()), y, as_html(run.name),
                run.cpu_seconds());
        }
    }
    return fmt::format(
        "<h3>Times</h3><svg viewBox=\"0 0 {} {}\" role=\"img\" aria-label=\"Times against the "
        "limit\">{}</svg>\n",
        plot_left + plot_width + 140, height + 4, svg);
}

// Only a submission that was run on every case can be known to fail one alone.
std::string lone_catches_of(const PackageFacts& package) {
    std::string html;
    for (const CheckedSubmission& each : package.submissions) {
        const std::vector<Run>& runs = each.result.cases;
        if (runs.size() < package.cases || std::ranges::any_of(runs, &Run::skipped) ||
            std::ranges::count_if(runs, &Run::failed) != 1) {
            continue;
        }
        html += fmt::format("<li><code>{}</code> alone catches {}</li>\n",
                            as_html(each.result.deciding_case()->name), as_html(each.name));
    }
    return html.empty() ? "" : "<h3>Cases to keep</h3><ul>" + html + "</ul>\n";
}

std::string sizes_of(const PackageFacts& package) {
    std::uintmax_t total = 0;
    std::string rows;
    for (const auto& [name, bytes] : package.case_sizes) {
        total += bytes.first + bytes.second;
        rows += fmt::format("<tr><th>{}<td>{}<td>{}\n", as_html(name),
                            with_commas(std::to_string(bytes.first)),
                            with_commas(std::to_string(bytes.second)));
    }
    return fmt::format(
        "<details><summary>{} in {} "
        "bytes</summary><table><tr><th>Case<th>Input<th>Answer\n{}</table></details>\n",
        counted(package.cases, "case"), with_commas(std::to_string(total)), rows);
}

}  // namespace

std::string render_page(const CheckReport& report) {
    std::string index;
    std::string sections;
    std::vector<Finding> others = report.findings;
    for (std::size_t i = 0; i < report.packages.size(); ++i) {
        const PackageFacts& package = report.packages[i];
        const std::vector<Finding> own = findings_of(package, report);
        std::erase_if(others,
                      [&](const Finding& each) { return is_inside(each.file, package.folder); });
        const bool is_sound = std::ranges::count(own, Severity::error, &Finding::severity) == 0;
        const std::string title = badge_of(is_sound ? "AC" : "WA", is_sound ? "ok" : "FAIL") + ' ' +
                                  as_html(package.label + ' ' + package.folder);
        index += fmt::format("<a href=\"#s{}\">{}</a>\n", i, title);
        sections += fmt::format("<section id=\"s{}\"><h2>{}</h2>\n<p>{}</p>{}", i, title,
                                as_html(render_time_limit(package)), list_of(own));
        if (!package.submissions.empty()) {
            sections += grid_of(package) + plot_of(package) + lone_catches_of(package);
        }
        sections += sizes_of(package) + "</section>\n";
    }
    return framed("Check report", (report.packages.size() > 1 ? "<nav>" + index + "</nav>" : "") +
                                      list_of(others) + sections);
}

}  // namespace grader
