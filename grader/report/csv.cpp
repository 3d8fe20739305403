#include "grader/report/csv.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "grader/os/text.h"
#include "grader/report/terminal.h"

namespace grader {
namespace {

constexpr std::size_t message_bytes = 500;
// Excel has 16,384 columns.
constexpr std::size_t most_case_columns = 16'000;

// Spreadsheets in East Asia read the full-width forms as ASCII. Other characters become '?'.
std::string as_ascii(std::string_view text) {
    std::string ascii;
    while (!text.empty()) {
        const auto [code, length, valid] = first_character(text);
        text.remove_prefix(length);
        if (code == 0x3000 || (0x2000 <= code && code <= 0x200a)) {
            ascii += ' ';
        } else if (0xff01 <= code && code <= 0xff5e) {
            ascii += static_cast<char>(code - 0xff01 + '!');
        } else {
            ascii += code < 0x80 ? static_cast<char>(code) : '?';
        }
    }
    return ascii;
}

bool starts_a_formula(std::string_view text) {
    const std::string ascii = as_ascii(text);
    const std::size_t first = ascii.find_first_not_of(" \"");
    return first != std::string::npos && first == ascii.find_first_of("=+-@");
}

// Whether a word can be part of a date, a time or a number.
bool belongs_in_a_value(std::string_view word) {
    constexpr std::array<std::string_view, 12> months{
        "january", "february", "march",     "april",   "may",      "june",
        "july",    "august",   "september", "october", "november", "december"};
    const auto abbreviates = [&](std::string_view month) { return month.starts_with(word); };
    return (word.size() >= 3 && std::any_of(months.begin(), months.end(), abbreviates)) ||
           is_among(word, {"a", "p", "am", "pm", "e", "t", "z"});
}

// Such as 3/10, 1-2, mar1, 007, 1e5 and TRUE.
bool becomes_a_value(std::string_view text) {
    constexpr std::string_view digits = "0123456789";
    // A short whole number looks the same afterwards.
    if (text.find_first_not_of(digits) == std::string_view::npos) {
        return text.size() > 11 || (text.size() > 1 && text.front() == '0');
    }
    std::string ascii = in_lower_case(as_ascii(text));
    if (ascii == "true" || ascii == "false" || ascii.starts_with('#')) return true;
    if (ascii.find_first_of(digits) == std::string::npos) return false;
    std::replace_if(
        ascii.begin(), ascii.end(), [](char each) { return each < 'a' || each > 'z'; }, ' ');
    const std::vector<std::string> words = pieces_of(ascii, " ");
    return std::all_of(words.begin(), words.end(), belongs_in_a_value);
}

std::string row_of(const Result& submission, std::size_t case_count) {
    const Tally tally = tally_of(submission);
    const Run* failure = submission.deciding_case();
    const std::string message = failure != nullptr ? failure->reason() : submission.message();
    const std::string usage =
        submission.cases.empty() ? "," : fmt::format("{:.1f},{}", tally.cpu_ms, tally.memory_kib);
    return fmt::format("{},{},{},{},{},{},{},{},{}", csv_text(submission.path),
                       csv_text(submission.language), name_of(submission.shown_verdict()),
                       tally.passed, case_count, usage,
                       csv_text(failure != nullptr ? failure->name : ""),
                       csv_text(on_one_line(message, message_bytes)), csv_text(submission.hint));
}

}  // namespace

std::string csv_text(std::string_view bytes) {
    const std::string text = shown_line(bytes);
    std::string field = becomes_a_value(text) && !starts_a_formula(text) ? "'" : "";
    // Where the comma is the decimal sign, Excel starts a cell after each semicolon instead.
    for (std::string_view rest = text; !rest.empty();) {
        const std::string_view part = rest.substr(0, std::min(rest.find(';'), rest.size()) + 1);
        field.append(starts_a_formula(part) ? "'" : "").append(part);
        rest.remove_prefix(part.size());
    }
    if (field.find_first_of(",;\" ") == std::string::npos) return field;
    return fmt::format("\"{}\"", replaced(field, "\"", "\"\""));
}

void write_csv(const Report& report, const Sink& sink) {
    const std::size_t case_count = report.case_names.size();
    const std::size_t case_columns = case_count <= most_case_columns ? case_count : 0;
    // Without the mark, Excel reads the file in the system's old code page.
    std::string row(byte_order_mark);
    row += "path,language,verdict,passed,cases,cpu_ms,memory_kib,failing_case,message,hint";
    const std::vector<std::string> groups =
        report.is_scored ? group_names_of(report) : std::vector<std::string>();
    if (report.is_scored) row += ",score";
    for (const std::string& name : groups) row += ',' + csv_text("group " + name);
    for (std::size_t i = 0; i < case_columns; ++i) {
        row += ',' + csv_text("case " + report.case_names[i]);
    }
    if (report.is_scored) row += ",max_score";
    sink(row + "\r\n");
    for (const Result& submission : report.submissions) {
        row = row_of(submission, case_count);
        const std::optional<double> score = score_of(submission, report);
        if (report.is_scored) row += ',' + (score ? shown_score(*score) : "");
        if (score && submission.score) {
            for (const GroupResult& group : submission.score->groups) {
                row += group.has_cases ? ',' + shown_score(group.score) : "";
            }
        } else {
            row.append(groups.size(), ',');
        }
        for (std::size_t i = 0; i < case_columns; ++i) {
            row += ',';
            if (i < submission.cases.size() && !submission.cases[i].skipped) {
                row += name_of(submission.cases[i].outcome.verdict);
            }
        }
        if (report.is_scored) {
            row += ',' + (report.best_score ? shown_score(*report.best_score) : "");
        }
        sink(row + "\r\n");
    }
}

}  // namespace grader
