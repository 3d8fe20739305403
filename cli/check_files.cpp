// Finds the Snake inputs and answers that a user's paths stand for, and reads each strictly.
#include "cli/check_files.h"

#include <fmt/core.h>

#include <map>
#include <set>
#include <stdexcept>

#include "cli/output.h"
#include "grader/judge/polygon.h"
#include "grader/os/text.h"
#include "reference/answer.h"
#include "reference/write.h"

namespace cli {
namespace {

namespace fs = std::filesystem;

std::string beside(const fs::path& file, const std::string& extension) {
    return fs::path(file).replace_extension(extension);
}

// Grading takes an extension in either case.
std::string extension_of(const fs::path& file) {
    return grader::in_lower_case(file.extension());
}

std::vector<std::string> answer_extensions_for(const fs::path& input) {
    if (grader::is_polygon_input(input)) return {".a"};
    return {".ans", ".out"};
}

std::string input_of(const fs::path& answer) {
    return beside(answer, grader::is_polygon_answer(answer) ? "" : ".in");
}

std::vector<CaseFiles> cases_in(const fs::path& folder) {
    const std::vector<fs::path> files = grader::test_files_below(folder);
    const bool numbered = grader::has_polygon_tests(files);
    std::multimap<std::string, fs::path> spellings;
    for (const fs::path& file : files) spellings.emplace(beside(file, extension_of(file)), file);
    std::vector<CaseFiles> cases;
    bool any_input = false;
    for (const fs::path& file : files) {
        if (is_input_file(file) || (numbered && grader::is_polygon_input(file))) {
            any_input = true;
            CaseFiles& added = cases.emplace_back(CaseFiles{folder / file, {}, true});
            for (const std::string& extension : answer_extensions_for(file)) {
                auto [answer, end] = spellings.equal_range(beside(file, extension));
                for (; answer != end; ++answer) added.answers.push_back(folder / answer->second);
            }
        } else if (is_answer_file(file) && !spellings.contains(input_of(file))) {
            // On its own, a.out is a compiler's output.
            if (file.filename() != "a.out") cases.push_back({{}, {folder / file}, true});
        }
    }
    if (any_input) return cases;
    throw std::runtime_error(fmt::format(
        "{}: no test cases: expected NAME.in files with NAME.ans or NAME.out", folder.native()));
}

// The same for each spelling of a path. A link to a file is a case of its own.
fs::path identity_of(const std::string& file) {
    if (file == standard_stream) return file;
    const fs::path path = fs::absolute(file);
    std::error_code error;
    const fs::path folder = fs::canonical(path.parent_path(), error);
    return error ? path : folder / path.filename();
}

// A pipe that was named is read. One that merely lies in a folder would make us wait for ever.
std::string read_bytes(const std::string& file, bool named) {
    constexpr std::size_t most = snake::max_input_bytes + 1;
    if (file == standard_stream) return grader::read_up_to(STDIN_FILENO, most, "<stdin>");
    std::error_code error;
    if (!named && fs::is_other(file, error))
        throw std::runtime_error(file + ": not a regular file");
    return grader::read_up_to(grader::open_to_read(file).get(), most, file);
}

std::string remedy_for(const snake::Diagnostic& fault) {
    if (fault.form_only) return "--fix cleans the form of a file whose values are right.";
    if (fault.code == "wrong-answer") return "'snakejudge solve NAME.in' prints the right answer.";
    return "Correct this by hand: --fix never changes a value.";
}

CheckedFile describe(const std::string& file, const std::vector<snake::Diagnostic>& faults,
                     std::optional<std::string> clean) {
    CheckedFile checked{file == standard_stream ? "<stdin>" : file};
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
    return {.code = "orphan-answer",
            .file = answer,
            .message = fmt::format("expected {} beside it", input_of(answer.filename())),
            .remedy = "Restore the input, or delete the answer."};
}

// An answer that has no input, or that was named on its own, as by `check tests/*`.
CheckedCase check_lone_answer(const std::string& answer, bool named) {
    CheckedCase checked;
    const std::string bytes = read_bytes(answer, named);
    std::error_code error;
    std::string input = input_of(answer);
    if (!fs::exists(input, error)) input = beside(answer, ".IN");
    std::optional<int> expected;
    if (!fs::exists(input, error)) {
        checked.unpaired.push_back(orphan_answer(answer));
    } else if (const auto game = snake::read_game(read_bytes(input, false)).game) {
        expected = snake::solve(*game).time;
    }
    const snake::AnswerReading reading = snake::read_answer(bytes, expected);
    checked.files.push_back(describe(answer, reading.diagnostics, reading.clean));
    return checked;
}

}  // namespace

bool is_input_file(const std::string& path) {
    return extension_of(path) == ".in";
}

bool is_answer_file(const std::string& path) {
    return grader::is_among(extension_of(path), {".ans", ".out"}) ||
           grader::is_polygon_answer(path);
}

std::vector<CaseFiles> list_cases(const std::vector<std::string>& paths) {
    std::vector<CaseFiles> cases;
    std::set<fs::path> seen;
    const auto add = [&](const CaseFiles& files) {
        if (!seen.insert(identity_of(files.input ? *files.input : files.answers[0])).second) return;
        for (const std::string& answer : files.answers) seen.insert(identity_of(answer));
        cases.push_back(files);
    };

    // Folders come first, so that a file which is also named still counts as a test case.
    std::vector<std::string> named;
    for (const std::string& path : paths) {
        if (std::error_code error; path != standard_stream && fs::is_directory(path, error)) {
            for (const CaseFiles& files : cases_in(path)) add(files);
        } else {
            named.push_back(path);
        }
    }
    for (const std::string& file : named) {
        add(is_answer_file(file) ? CaseFiles{.answers = {file}} : CaseFiles{.input = file});
    }
    return cases;
}

CheckedCase check_case(const CaseFiles& files) {
    if (!files.input) return check_lone_answer(files.answers[0], !files.in_folder);
    const std::string& input = *files.input;
    const auto [game, faults] = snake::read_game(read_bytes(input, !files.in_folder));
    CheckedCase checked{.is_game = game.has_value()};
    checked.files.push_back(
        describe(input, faults, game ? std::optional(snake::write_game(*game)) : std::nullopt));
    if (!files.in_folder) return checked;
    if (files.answers.empty()) checked.unpaired.push_back(missing_answer(input));

    const auto outcome = game ? std::optional(snake::solve(*game)) : std::nullopt;
    for (const std::string& answer : files.answers) {
        const snake::AnswerReading reading = snake::read_answer(
            read_bytes(answer, false), outcome ? std::optional(outcome->time) : std::nullopt);
        checked.files.push_back(describe(answer, reading.diagnostics, reading.clean));
        if (game && outcome && reading.clean && answer == files.answers[0]) {
            checked.test = {input, *game, *outcome};
        }
    }
    return checked;
}

}  // namespace cli
