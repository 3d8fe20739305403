#include "cli/snake/check_files.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <atomic>
#include <map>

#include "cli/output.h"
#include "cli/snake/builtin.h"
#include "cli/snake/game_file.h"
#include "grader/os/text.h"
#include "grader/report/progress_line.h"
#include "reference/read.h"

namespace cli {
namespace {

using generator::SolvedGame;

grader::Strength measure_strength(const std::vector<SolvedGame>& tests, grader::Pool& pool) {
    const std::vector<generator::Fault>& faults = generator::fault_catalogue();
    const std::vector<SolvedGame> games = generator::cheapest_first(tests);
    // A survivor plays every game, which takes a while if they are many and long.
    std::atomic<std::size_t> tried = 0;
    const grader::ProgressLine line(STDERR_FILENO, [&] {
        return fmt::format("Measuring strength: {}/{} faults", tried.load(), faults.size());
    });
    // Not vector<bool>, whose elements threads cannot write apart.
    std::vector<char> caught(faults.size());
    pool.for_each(faults.size(), [&](std::size_t i, grader::Job&) {
        caught[i] = static_cast<char>(generator::is_caught(faults[i], games));
        ++tried;
    });

    grader::Strength strength{tests.size(), faults.size()};
    for (std::size_t i = 0; i < faults.size(); ++i) {
        if (caught[i] != 0) continue;
        strength.survivors.push_back(
            {faults[i].name, std::string(faults[i].family), faults[i].explanation});
    }
    return strength;
}

namespace fs = std::filesystem;

using grader::CaseFiles;
using grader::CheckedFile;

// A pipe that was named is read. One that merely lies in a folder would make us wait for ever.
std::string read_bytes(const std::string& file, bool named) {
    if (!named) grader::refuse_special_file(file);
    return read_input(file);
}

std::string remedy_for(const snake::Diagnostic& fault) {
    if (fault.form_only) return "--fix cleans the form of a file whose values are right.";
    if (fault.code == "wrong-answer") return "'snakejudge solve NAME.in' prints the right answer.";
    return "Correct this by hand: --fix never changes a value.";
}

CheckedFile as_checked(const std::string& file, const std::vector<snake::Diagnostic>& faults,
                       std::optional<std::string> clean) {
    CheckedFile checked{shown_name(file)};
    for (const snake::Diagnostic& fault : faults) {
        checked.findings.push_back({grader::Severity::error, fault.code, checked.name, fault.line,
                                    fault.column, fault.message, remedy_for(fault)});
    }
    if (!faults.empty()) checked.cleaned = std::move(clean);
    return checked;
}

grader::Finding missing_answer(const fs::path& input) {
    if (grader::is_polygon_input(input)) {
        return {.code = "missing-answer",
                .file = input,
                .message = fmt::format("expected {}.a beside it", input.filename().native()),
                .remedy = "'snakejudge solve 01 > 01.a' writes such a file."};
    }
    return {.code = "missing-answer",
            .file = input,
            .message = fmt::format("expected {0}.ans or {0}.out beside it", input.stem().native()),
            .remedy = "'snakejudge solve NAME.in > NAME.ans' writes it."};
}

grader::Finding orphan_answer(const fs::path& answer) {
    return {
        .code = "orphan-answer",
        .file = answer,
        .message = fmt::format("expected {} beside it", grader::input_of_answer(answer.filename())),
        .remedy = "Restore the input, or delete the answer."};
}

// An answer that has no input, or that was named on its own, as by `check tests/*`.
CheckedCase check_lone_answer(const std::string& answer, bool named) {
    CheckedCase checked;
    const std::string bytes = read_bytes(answer, named);
    std::error_code error;
    std::string input = grader::input_of_answer(answer);
    if (!fs::exists(input, error)) input = fs::path(answer).replace_extension(".IN");
    std::optional<int> expected;
    if (!fs::exists(input, error)) {
        checked.unpaired.push_back(orphan_answer(answer));
    } else if (const auto game = snake::read_game(read_bytes(input, false)).game) {
        expected = snake::solve(*game).time;
    }
    const snake::AnswerReading reading = snake::read_answer(bytes, expected);
    checked.files.push_back(
        as_checked(answer, reading.diagnostics, expected ? reading.clean : std::nullopt));
    return checked;
}

void note_likeness(std::string_view bytes, CheckedCase& checked) {
    std::vector<std::size_t> widths;
    checked.has_turn = checked.is_game || grader::is_utf16(bytes);
    for (const std::string_view line :
         checked.has_turn ? std::vector<std::string_view>() : grader::lines_of(bytes)) {
        const std::vector<std::string> words = grader::pieces_of(line, " \t\r");
        if (!words.empty()) widths.push_back(words.size());
        checked.has_turn |=
            words.size() > 1 && grader::is_among(words.back(), {"L", "D", "l", "d"});
    }
    widths.resize(2, 1);
    checked.opens_as_game = widths[0] == 1 && widths[1] == 1;
}

// A damaged game still has a turn. One that is cut short has not, but a whole set of them is
// unlikely.
bool is_plainly_another_problem(const std::vector<CaseFiles>& files,
                                const std::vector<CheckedCase>& cases) {
    const auto inputs =
        std::ranges::count_if(files, [](const CaseFiles& each) { return each.input.has_value(); });
    if (inputs <= 2) {
        return inputs > 0 && std::ranges::none_of(cases, &CheckedCase::has_turn) &&
               std::ranges::none_of(cases, &CheckedCase::opens_as_game);
    }
    // Among many inputs of another problem, a line here and there ends in L or D by chance.
    return 4 * std::ranges::count_if(
                   cases,
                   [](const CheckedCase& each) { return each.has_turn && each.opens_as_game; }) <
           inputs;
}

CheckedCase read_case(const CaseFiles& files) {
    if (!files.input) return check_lone_answer(files.answers[0], !files.in_folder);
    const std::string& input = *files.input;
    const std::string bytes = read_bytes(input, !files.in_folder);
    const auto [game, faults] = snake::read_game(bytes);
    CheckedCase checked{.is_game = game.has_value()};
    note_likeness(bytes, checked);
    checked.files.push_back(
        as_checked(input, faults, game ? std::optional(snake::write_game(*game)) : std::nullopt));
    if (!files.in_folder) return checked;
    if (files.answers.empty()) checked.unpaired.push_back(missing_answer(input));

    const auto outcome = game ? std::optional(snake::solve(*game)) : std::nullopt;
    for (const std::string& answer : files.answers) {
        const snake::AnswerReading reading = snake::read_answer(
            read_bytes(answer, false), outcome ? std::optional(outcome->time) : std::nullopt);
        // With no valid game beside it, it may be the answer to another problem.
        checked.files.push_back(
            as_checked(answer, reading.diagnostics, game ? reading.clean : std::nullopt));
        if (game && outcome && reading.clean && answer == files.answers[0]) {
            checked.test = {input, *game, *outcome};
        }
    }
    return checked;
}

// Keeps the first `most`, and after them one finding for each code.
void fold_findings(CheckedFile& file, std::size_t most) {
    std::vector<grader::Finding> kept;
    std::map<std::string, std::size_t> last_of_code;
    for (grader::Finding& finding : file.findings) {
        if (kept.size() >= most && last_of_code.contains(finding.code)) {
            ++kept[last_of_code[finding.code]].more_alike;
        } else {
            last_of_code[finding.code] = kept.size();
            kept.push_back(std::move(finding));
        }
    }
    file.findings = std::move(kept);
}

}  // namespace

grader::Strength audit(std::vector<grader::Finding>& findings, const std::vector<SolvedGame>& tests,
                       const std::string& place, grader::Pool& pool) {
    for (const generator::Duplicate& each : generator::find_duplicates(tests)) {
        findings.push_back(
            {.severity = grader::Severity::warning,
             .code = "duplicate-case",
             .file = tests[each.copy].name,
             .message = fmt::format("the same game as {}{}", tests[each.original].name,
                                    each.apples_reordered ? ", with the apples reordered" : ""),
             .remedy = "Delete one of the two."});
    }
    if (const auto missing = generator::bounds_not_reached(tests); !missing.empty()) {
        findings.push_back(
            {.severity = grader::Severity::warning,
             .code = "bounds-not-reached",
             .file = place,
             .message = fmt::format("no case has {}", fmt::join(missing, ", ")),
             .remedy = "'snakejudge gen --suite --out DIR' writes cases that reach every bound."});
    }
    grader::Strength strength = measure_strength(tests, pool);
    if (const std::size_t count = strength.survivors.size(); count > 0) {
        findings.push_back(
            {.code = "survivors",
             .file = place,
             .message =
                 fmt::format("{} would be accepted", grader::counted(count, "wrong solution")),
             .remedy = "'snakejudge gen --suite --out DIR' writes cases that close the gap."});
    }
    return strength;
}

CheckedCase check_case(const CaseFiles& files, std::size_t case_count) {
    // More than a report lists, and few enough that memory does not grow with the faults of each
    // file.
    constexpr std::size_t most_findings = 20'000;
    CheckedCase checked = read_case(files);
    for (CheckedFile& file : checked.files) fold_findings(file, most_findings / case_count);
    return checked;
}

std::vector<std::string> builtin::finding_codes() {
    return grader::pieces_of(
        "apple-on-start bad-direction blank-line ctrl-z cut-short duplicate-apple extra-line-break "
        "extra-space leading-space leading-zero lower-case missing-line-break not-a-number "
        "not-snake out-of-range own-limits survivors tab text-after-end time-not-increasing "
        "too-large trailing-space unusual-space utf-32 wrong-answer",
        " ");
}

bool builtin::is_input(const std::string& file) {
    return snake::read_game(read_input(file)).game.has_value();
}

grader::CheckReport builtin::check_files(const std::vector<std::string>& paths, bool fix,
                                         grader::Pool& pool) {
    const std::vector<CaseFiles> files = grader::list_cases(paths);
    std::vector<CheckedCase> cases(files.size());
    if (grader::is_among(standard_stream, paths)) prompt_for_game();
    // A named file may be a terminal or a pipe. Only on this thread can Ctrl-C break off that read.
    for (std::size_t i = 0; i < files.size(); ++i) {
        if (!files[i].in_folder) cases[i] = check_case(files[i], files.size());
    }
    pool.for_each(files.size(), [&](std::size_t i, grader::Job&) {
        if (files[i].in_folder) cases[i] = check_case(files[i], files.size());
    });

    grader::CheckReport report;
    if (is_plainly_another_problem(files, cases)) {
        report.findings.push_back({.code = "not-snake",
                                   .file = shown_name(paths.front()),
                                   .message = "this is not data for Snake; name its validator with "
                                              "--validator PROGRAM, or check its package"});
        return report;
    }
    std::vector<generator::SolvedGame> tests;
    for (CheckedCase& each : cases) {
        report.findings.insert(report.findings.end(), each.unpaired.begin(), each.unpaired.end());
        for (const CheckedFile& file : each.files) add_file(report, file, fix);
        if (each.test) tests.push_back(std::move(*each.test));
    }
    // All the folders make one set, as sample/ and secret/ do.
    const auto folder = std::find_if(paths.begin(), paths.end(), [](const std::string& path) {
        return path != standard_stream && fs::is_directory(path);
    });
    if (folder != paths.end()) report.strength = audit(report.findings, tests, *folder, pool);
    return report;
}

}  // namespace cli
