#include "cli/grade_reports.h"

#include "cli/game_file.h"
#include "cli/reports.h"
#include "grader/judge/tokens.h"
#include "grader/report/csv.h"
#include "grader/report/grade_junit.h"
#include "grader/report/html.h"
#include "grader/report/json.h"
#include "grader/report/summary.h"
#include "reference/read.h"
#include "reference/replay/page.h"
#include "reference/simulate.h"

namespace cli {
namespace {

namespace fs = std::filesystem;
using grader::Report;
using grader::Sink;
using Cases = std::vector<grader::TestCase>;

// Nothing for a file that is too large for Snake, or gone.
std::string small_contents(const grader::TestData& data) {
    std::error_code error;
    if (!data.file.empty() && fs::file_size(data.file, error) > snake::max_input_bytes) return "";
    return grader::load(data);
}

// Another problem's input may happen to be a valid game, so the answer must fit too.
std::optional<std::string> replay_of(const grader::TestCase& test) {
    const std::optional<snake::Game> game = snake::read_game(small_contents(test.input)).game;
    if (!game) return std::nullopt;
    const grader::Ruling ruling = grader::compare_tokens(small_contents(test.answer),
                                                         std::to_string(snake::solve(*game).time));
    if (ruling.verdict != grader::Verdict::accepted) return std::nullopt;
    return snake::replay_data(*game);
}

std::string claimed_in(const grader::CaseResult& failure) {
    if (!failure.excerpts) return "null";
    const auto number = number_printed(failure.ruling.verdict, failure.excerpts->output);
    return number ? std::to_string(*number) : "null";
}

void write_page(const Report& report, const Cases& cases, const Sink& sink) {
    const auto data = [&](std::size_t index) { return replay_of(cases[index]); };
    grader::write_html(
        report, grader::Widget{snake::replay_widget(), "mountReplay", data, claimed_in}, sink);
}

std::optional<std::size_t> width_of_stdout() {
    if (isatty(STDOUT_FILENO) != 1) return std::nullopt;
    return grader::terminal_width(STDOUT_FILENO);
}

}  // namespace

void write_grade_reports(const Arguments& arguments, const Report& report, const Cases& cases) {
    const std::vector<ReportWriter> writers{
        {json_format, [&](const Sink& sink) { grader::write_json(report, sink); }},
        {csv_format, [&](const Sink& sink) { grader::write_csv(report, sink); }},
        {junit_format, [&](const Sink& sink) { grader::write_junit(report, sink); }},
        {html_format, [&](const Sink& sink) { write_page(report, cases, sink); }},
    };
    write_reports(arguments, writers, [&] {
        print_for_people(
            grader::render_summary(report, grader::palette_for(STDOUT_FILENO), width_of_stdout()));
    });
}

}  // namespace cli
