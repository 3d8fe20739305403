// Writes the page around its data, which page/data.js reads and describes.
#include "grader/report/html.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <map>
#include <unordered_map>

#include "embedded/page_files.h"
#include "grader/grade/spill_file.h"
#include "grader/os/text.h"
#include "grader/problem/test_set.h"
#include "grader/report/summary.h"
#include "grader/report/terminal.h"

namespace grader {
namespace {

// With no "<", so that nothing in it can end the script.
std::string json_string(std::string_view shown) {
    std::string json = "\"";
    for (const char byte : shown) {
        if (byte == '\n' || byte == '\t') {
            json += byte == '\n' ? "\\n" : "\\t";
        } else if (byte == '<') {
            json += "\\u003c";
        } else {
            if (byte == '"' || byte == '\\') json += '\\';
            json += byte;
        }
    }
    return json + '"';
}

std::string json_text(std::string_view bytes) {
    return json_string(shown_text(bytes));
}

std::string json_line(std::string_view bytes) {
    return json_string(shown_line(bytes));
}

std::string json_list(const std::vector<std::string>& texts) {
    std::string json;
    for (const std::string& text : texts) json += (json.empty() ? "" : ",") + json_line(text);
    return fmt::format("[{}]", json);
}

// A text is written out once, and from then on as its number.
class Texts {
public:
    // "null" for a new text, once more than `budget` bytes have been written.
    std::string json_for(const std::string& text, std::size_t budget) {
        if (const auto known = numbers_.find(text); known != numbers_.end()) {
            return std::to_string(known->second);
        }
        if (written_ > budget && !text.empty()) return "null";
        numbers_.emplace(text, numbers_.size());
        std::string json = json_text(text);
        written_ += json.size();
        return json;
    }

private:
    std::unordered_map<std::string, std::size_t> numbers_;
    std::size_t written_ = 0;
};

class DataWriter {
public:
    DataWriter(const Report& report, const std::optional<Widget>& widget)
        : report_(report), widget_(widget) {}

    void write(const Sink& sink) {
        sink(fmt::format(
            R"({{"terms":{},"warnings":{},"passedOver":{},"mount":{},"isInteractive":{},"groups":{},"solutions":[)",
            json_text(terms_of(report_)), json_list(report_.warnings),
            json_list(report_.passed_over), json_text(widget_ ? widget_->mount : ""),
            report_.is_interactive,
            report_.is_scored ? json_list(group_names_of(report_)) : "null"));
        const std::size_t count = report_.submissions.size();
        for (std::size_t i = 0; i < count; ++i) {
            // Each solution has its share, and what those before it left.
            const std::size_t budget = page_text_bytes * (i + 1) / count;
            sink((i > 0 ? ",\n" : "\n") + describe(with_texts(report_.submissions[i]), budget));
        }
        sink("],\"cases\":[");
        for (std::size_t i = 0; i < report_.case_names.size(); ++i) {
            sink(fmt::format("{}\n{{\"name\":{}{}}}", i > 0 ? "," : "",
                             json_line(report_.case_names[i]), case_fields_[i]));
        }
        sink("]}");
    }

private:
    std::string describe(const Result& submission, std::size_t budget) {
        const Run* deciding = submission.deciding_case();
        std::string runs;
        for (std::size_t i = 0; i < submission.cases.size(); ++i) {
            const Run& result = submission.cases[i];
            if (result.skipped) {
                runs += i > 0 ? ",null" : "null";
                continue;
            }
            fmt::format_to(std::back_inserter(runs), R"({}["{}",{},{})", i > 0 ? "," : "",
                           name_of(result.outcome.verdict),
                           std::llround(result.usage.cpu_ms * 1000), result.usage.memory_kib);
            const std::size_t room = &result == deciding ? SIZE_MAX : budget;
            const std::optional<double>& score = result.outcome.score;
            if (result.failed() || score || !result.judge_message.empty()) {
                // The reason for a verdict is at the end of a long log.
                runs += fmt::format(
                    ",{},{}", score && std::isfinite(*score) ? shown_score(*score) : "null",
                    texts_.json_for(end_of(result.judge_message, excerpt_bytes), room));
            }
            if (result.failed()) {
                runs += describe_failure(result, room);
                note_case(i, result.excerpts);
            }
            runs += ']';
        }
        return fmt::format(
            R"({{"path":{},"language":{},"verdict":"{}","message":{},"hint":{},{}"runs":[{}]}})",
            json_line(submission.path), json_text(submission.language),
            name_of(submission.shown_verdict()), json_text(submission.message()),
            json_line(submission.hint), scores_of(submission), runs);
    }

    std::string scores_of(const Result& submission) const {
        const std::optional<double> score = score_of(submission, report_);
        if (!score) return "";
        std::vector<std::string> scores;
        std::vector<std::string> verdicts;
        for (const GroupResult& group :
             submission.score ? submission.score->groups : std::vector<GroupResult>()) {
            if (!group.has_cases) continue;
            scores.push_back(shown_score(group.score));
            verdicts.emplace_back(!group.verdict ? ""
                                  : group.verdict == Verdict::accepted && !group.is_full
                                      ? "PAC"
                                      : name_of(*group.verdict));
        }
        return fmt::format(R"("score":{},"scores":[{}],"verdicts":{},"marks":"{}",)",
                           shown_score(*score), fmt::join(scores, ","), json_list(verdicts),
                           shown_score(*score, report_.best_score));
    }

    std::string describe_failure(const Run& result, std::size_t budget) {
        const Excerpts& excerpts = result.excerpts;
        std::string json;
        const std::string reason = result.reason();
        for (const std::string* text : {&reason, &excerpts.output, &excerpts.errors}) {
            json.append(",").append(texts_.json_for(*text, budget));
        }
        json.append(",").append(widget_ ? widget_->detail(result) : "null");
        if (!excerpts.difference) return json;
        for (const Spot* spot : {&excerpts.difference->expected, &excerpts.difference->found}) {
            json += fmt::format(",[{},{}", spot->line, spot->column);
            for (const std::string* text : {&spot->before, &spot->marked, &spot->after}) {
                json.append(",").append(texts_.json_for(*text, budget));
            }
            json += ']';
        }
        return json;
    }

    void note_case(std::size_t index, const Excerpts& excerpts) {
        std::string& fields = case_fields_[index];
        if (!fields.empty()) return;
        const auto data = widget_ ? widget_->data(index) : std::nullopt;
        fields = fmt::format(R"(,"input":{},"expected":{},"data":{})", json_text(excerpts.input),
                             json_text(excerpts.expected), data.value_or("null"));
    }

    const Report& report_;
    const std::optional<Widget>& widget_;
    Texts texts_;
    // What the page needs of each case that some solution fails.
    std::map<std::size_t, std::string> case_fields_;
};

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
    html += paragraph_of(result.hint) + paragraph_of(result.caveat) +
            paragraph_of(joined(result.notes, " "));
    if (const auto& found = result.counterexample) {
        const Run& run = found->run;
        html += "<div class=\"panels\">" +
                panel_of(found->test.input.size() > 64 * kib
                             ? "Input, cut after 64 KiB; --json or --out has all of it"
                             : "Input",
                         as_html(start_of(found->test.input, 64 * kib)));
        if (run.excerpts.difference) {
            html += panel_of("Expected", run.excerpts.difference->expected) +
                    panel_of("Found", run.excerpts.difference->found);
        } else {
            html += panel_of("Expected", as_html(start_of(found->test.answer, excerpt_bytes))) +
                    panel_of("Found", as_html(run.excerpts.output));
        }
        if (found->smaller_guess) {
            html += panel_of("A smaller input, which no validator has checked",
                             as_html(*found->smaller_guess));
        }
        html += "</div>\n" + paragraph_of(found->tool_finding);
        for (const std::string& line : explain(*found)) html += paragraph_of(line);
    }
    return html + paragraph_of(result.advice) +
           fmt::format("<p><code>{}</code></p></section>\n", as_html(result.repeat));
}

}  // namespace

void write_html(const Report& report, const std::optional<Widget>& widget, const Sink& sink) {
    const auto& files = page_files();
    std::string_view rest = files.at("page.html");
    const auto write_up_to = [&](std::string_view slot) {
        const std::size_t at = rest.find(slot);
        sink(rest.substr(0, at));
        rest.remove_prefix(at + slot.size());
    };
    write_up_to("/* style */");
    sink(files.at("page.css"));
    write_up_to("<!-- widget -->");
    if (widget) sink(widget->markup);
    write_up_to("<!-- data -->");
    DataWriter(report, widget).write(sink);
    write_up_to("/* scripts */");
    for (const char* name : {"data.js", "failure.js", "grid.js", "overview.js"}) {
        sink(files.at(name));
    }
    sink(rest);
}

std::string as_html(std::string_view bytes) {
    return replaced(replaced(replaced(shown_text(bytes), "&", "&amp;"), "<", "&lt;"), "\"",
                    "&quot;");
}

std::string framed(const std::string& title, const std::string& body) {
    return replaced(replaced(page_files().at("frame.html"), "<!-- title -->", title),
                    "<!-- body -->", body);
}

std::string render_page(const StressReport& report) {
    std::string index;
    std::string sections;
    for (std::size_t i = 0; i < report.submissions.size(); ++i) {
        const StressResult& result = report.submissions[i];
        index += fmt::format("<a href=\"#s{0}\"><b class=\"{1}\">{1}</b> {2}</a>\n", i,
                             name_of(result.outcome.verdict), as_html(result.path));
        sections += section_of(result, i);
    }
    return framed("Stress report",
                  (report.submissions.size() > 1 ? "<nav>" + index + "</nav>" : "") + sections);
}

}  // namespace grader
