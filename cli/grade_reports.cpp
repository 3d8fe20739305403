#include "cli/grade_reports.h"

#include <fmt/core.h>

#include <array>
#include <exception>
#include <map>

#include "cli/game_file.h"
#include "cli/output.h"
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

template <void (*write)(const Report&, const Sink&)>
void without_cases(const Report& report, const Cases& /*cases*/, const Sink& sink) {
    write(report, sink);
}

struct Kind {
    const char* flag;
    const char* help;
    ReportFormat format;
    void (*write)(const Report&, const Cases&, const Sink&);
};

constexpr std::array kinds{
    Kind{"json", "write the report as JSON; - is standard output", json_format,
         without_cases<grader::write_json>},
    Kind{"csv", "write a table for a spreadsheet", csv_format, without_cases<grader::write_csv>},
    Kind{"junit", "write JUnit XML for a CI system", junit_format,
         without_cases<grader::write_junit>},
    Kind{"html", "write a web page with every verdict and failure", html_format, write_page},
};

// The same for all the names of one file.
fs::path identity_of(const std::string& destination) {
    if (destination == standard_stream) return destination;
    std::error_code error;
    const fs::path file = fs::weakly_canonical(fs::absolute(destination), error);
    return error ? fs::path(destination) : file;
}

std::optional<std::size_t> width_of_stdout() {
    if (isatty(STDOUT_FILENO) != 1) return std::nullopt;
    return grader::terminal_width(STDOUT_FILENO);
}

}  // namespace

std::vector<Flag> with_report_flags(std::vector<Flag> flags) {
    for (const Kind& kind : kinds) flags.push_back({kind.flag, "FILE", kind.help});
    return flags;
}

void require_report_files(const Arguments& arguments) {
    std::map<fs::path, const char*> flags;
    for (const Kind& kind : kinds) {
        const auto destination = arguments.text(kind.flag);
        if (!destination) continue;
        const auto [earlier, is_new] = flags.emplace(identity_of(*destination), kind.flag);
        if (!is_new) {
            throw UsageError(
                fmt::format("--{} and --{} cannot both write to {}", earlier->second, kind.flag,
                            destination == standard_stream ? "standard output" : *destination));
        }
        require_report_file(*destination, kind.format);
    }
}

void write_reports(const Arguments& arguments, const Report& report, const Cases& cases) {
    const Kind* on_stdout = nullptr;
    // A file that cannot be written must not cost the other results of a long run.
    std::exception_ptr failure;
    for (const Kind& kind : kinds) {
        const auto file = arguments.text(kind.flag);
        if (file == standard_stream) on_stdout = &kind;
        if (!file || file == standard_stream) continue;
        try {
            grader::stream_file(*file, [&](const Sink& sink) { kind.write(report, cases, sink); });
        } catch (const std::system_error&) {
            if (!failure) failure = std::current_exception();
        }
    }
    // Last, so that the files are complete even if stdout is a closed pipe.
    if (on_stdout != nullptr) {
        on_stdout->write(report, cases, print);
    } else {
        print_for_people(
            grader::render_summary(report, grader::palette_for(STDOUT_FILENO), width_of_stdout()));
    }
    if (failure) std::rethrow_exception(failure);
}

}  // namespace cli
