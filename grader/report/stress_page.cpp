#include "grader/report/stress_page.h"

#include <fmt/format.h>

#include "embedded/page_files.h"
#include "grader/os/text.h"
#include "grader/problem/case_loader.h"
#include "grader/report/shown.h"
#include "grader/report/stress_summary.h"

namespace grader {
namespace {

std::string as_html(std::string_view bytes) {
    return replaced(replaced(shown_text(bytes), "&", "&amp;"), "<", "&lt;");
}

std::string paragraph_of(std::string_view text) {
    return text.empty() ? "" : fmt::format("<p>{}</p>\n", as_html(text));
}

// A browser drops one line break at the start of a <pre>.
std::string panel_of(std::string_view title, const std::string& markup) {
    return fmt::format("<div><h3>{}</h3><pre>\n{}</pre></div>\n", title, markup);
}

std::string panel_of(std::string_view title, const Spot& spot) {
    return panel_of(fmt::format("{}, at line {}, column {}", title, spot.line, spot.column),
                    fmt::format("{}<mark>{}</mark>{}", as_html(spot.before),
                                spot.marked.empty() ? "(end of output)" : as_html(spot.marked),
                                as_html(spot.after)));
}

std::string section_of(const StressResult& result, std::size_t number) {
    const Verdict verdict = result.outcome.verdict;
    std::string html = fmt::format("<section id=\"s{0}\"><h2><b class=\"{1}\">{1}</b> {2}</h2>\n",
                                   number, name_of(verdict), as_html(result.path));
    html += paragraph_of(verdict == Verdict::accepted
                             ? "No failure in " + counted(result.cases_tried, "case")
                             : result.outcome.message);
    html += paragraph_of(result.hint) + paragraph_of(result.caveat);
    if (const auto& found = result.counterexample) {
        const Run& run = found->run;
        html += "<div class=\"panels\">" +
                panel_of("Input", as_html(start_of(found->test.input, 64 * kib)));
        if (run.excerpts.difference) {
            html += panel_of("Expected", run.excerpts.difference->expected) +
                    panel_of("Found", run.excerpts.difference->found);
        } else {
            html += panel_of("Expected", as_html(start_of(found->test.answer, excerpt_bytes))) +
                    panel_of("Found", as_html(run.excerpts.output));
        }
        html += "</div>\n" + paragraph_of(found->tool_finding);
        for (const std::string& line : explain(*found)) html += paragraph_of(line);
    }
    return html + paragraph_of(result.advice) +
           fmt::format("<p><code>{}</code></p></section>\n", as_html(result.repeat));
}

}  // namespace

std::string render_page(const StressReport& report) {
    std::string index;
    std::string sections;
    for (std::size_t i = 0; i < report.submissions.size(); ++i) {
        const StressResult& result = report.submissions[i];
        index += fmt::format("<a href=\"#s{0}\"><b class=\"{1}\">{1}</b> {2}</a>\n", i,
                             name_of(result.outcome.verdict), as_html(result.path));
        sections += section_of(result, i);
    }
    return replaced(page_files().at("stress.html"), "<!-- body -->",
                    (report.submissions.size() > 1 ? "<nav>" + index + "</nav>" : "") + sections);
}

}  // namespace grader
