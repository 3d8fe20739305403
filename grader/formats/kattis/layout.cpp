// The folders at the top of a package, and the validators in them.
#include <fmt/format.h>
#include <re2/re2.h>

#include "grader/compile/folder.h"
#include "grader/formats/formats.h"
#include "grader/formats/reader.h"
#include "grader/os/text.h"

namespace grader {
namespace {

std::vector<fs::path> programs_in(const PackageReader& reader, const std::string& folder) {
    std::vector<fs::path> programs;
    for (const std::string& path : reader.children_of(folder)) {
        if (is_program(reader, path)) programs.push_back(reader.path_of(path));
    }
    // A compiled file beside a source is what someone built from it by hand.
    if (!std::ranges::all_of(programs, is_compiled)) std::erase_if(programs, is_compiled);
    return programs;
}

// The folder is the program, unless all that it holds is one folder.
std::vector<fs::path> program_at(const PackageReader& reader, const std::string& folder) {
    if (!is_program(reader, folder)) return {};
    const std::vector<std::string> children = reader.children_of(folder);
    const bool is_wrapped = children.size() == 1 && has_scripts(reader.path_of(children[0]));
    return {reader.path_of(is_wrapped ? children[0] : folder)};
}

void match_validation_key(PackageReader& reader) {
    Problem& package = reader.problem;
    const bool is_needed = reader.custom_validation || package.type.is_dialogue();
    if (is_needed && package.checkers.programs.empty()) {
        reader.report(Harm::fatal, "validation-mismatch",
                      reader.custom_validation.value_or(Place{"problem.yaml"}),
                      "this asks for an output validator, but the package holds none");
    } else if (!is_needed && !package.checkers.programs.empty() &&
               (reader.is_legacy() || reader.asks_for_default_validation)) {
        const bool is_used = !reader.asks_for_default_validation;
        reader.report(
            Harm::error, "validation-mismatch",
            {package.checkers.programs[0].lexically_relative(package.folder)},
            fmt::format("problem.yaml does not ask for this output validator, {}",
                        is_used ? "which is used here all the same" : "so it is not used"),
            "Add \"validation: custom\" to problem.yaml, or remove the folder.");
        if (!is_used) package.checkers.programs.clear();
    }
}

void check_folder_name(PackageReader& reader) {
    const std::string name = fs::canonical(reader.problem.folder).filename();
    if (is_package_name(name)) return;
    reader.report(Harm::warning, "package-name", {""},
                  fmt::format("a judge will not take the folder's name, {}", name));
}

void check_attachments(PackageReader& reader) {
    for (const std::string& path : reader.children_of("attachments")) {
        if (!reader.has_folder(path)) continue;
        if (!reader.is_legacy() && path == "attachments/templates") continue;
        reader.report(Harm::error, "unknown-folder", {path},
                      "a folder among the attachments is not handed out", "Attach it as a zip.");
    }
}

// A judge runs a validator's scripts as they are, and never a submission's.
void check_programs(PackageReader& reader) {
    const Problem& package = reader.problem;
    const auto report = [&](Harm harm, const fs::path& path, const char* message,
                            const char* remedy) {
        reader.report(harm, "program-form", {path.lexically_relative(package.folder)}, message,
                      remedy);
    };
    for (const Submission& submission : package.submissions) {
        if (!has_scripts(submission.path)) continue;
        report(Harm::warning, submission.path,
               "the formats give a submission no build or run script", "Leave only its sources.");
    }
    for (const auto* validators : {&package.validators, &package.checkers.programs}) {
        for (const fs::path& path : *validators) {
            for (const fs::path& script : {path / "build", path / "run"}) {
                if (!is_file_with(script, R_OK) || is_file_with(script, X_OK)) continue;
                report(Harm::error, script, "the script is not executable", "Run chmod +x on it.");
            }
            if (reader.is_legacy() || has_scripts(path)) continue;
            const auto is_standard = [](const fs::path& file) {
                return is_among(file.extension().native(),
                                pieces_of(".c .cc .cpp .cxx .c++ .C .py .py3 .ctd .viva", " "));
            };
            if (std::ranges::any_of(reader.files_in(path.lexically_relative(package.folder)),
                                    is_standard)) {
                continue;
            }
            report(Harm::warning, path, "a judge need only run validators in C, C++ or Python 3",
                   "Put it in a folder with a run script.");
        }
    }
}

}  // namespace

void read_output_validators(PackageReader& reader) {
    Problem& package = reader.problem;
    std::pair own{std::string("output_validator"), program_at(reader, "output_validator")};
    std::pair other{std::string("output_validators"), programs_in(reader, "output_validators")};
    if (reader.is_legacy()) std::swap(own, other);
    if (!other.second.empty()) {
        reader.other_format(own.second.empty() && !reader.is_draft ? Harm::error : Harm::warning,
                            {other.first}, other.first, own.first);
    }
    package.checkers.programs = own.second.empty() ? other.second : own.second;
    match_validation_key(reader);
    // testlib's interactor may leave the verdict to a checker, and has to come first.
    std::vector<fs::path>& programs = package.checkers.programs;
    std::stable_partition(programs.begin(), programs.end(), [](const fs::path& path) {
        return contains(in_lower_case(path.filename()), "interact");
    });
    if (package.type.interactive && programs.size() > 1 &&
        testlib_sources_of(programs[0]).empty()) {
        reader.cannot_judge("several interactors", {"output_validators"});
    }

    // Each of these has a say in a verdict too.
    if (!reader.files_in("include").empty()) package.rules.include = reader.path_of("include");
    const std::vector<fs::path> graders = programs_in(reader, "graders");
    if (graders.size() == 1) reader.grader = graders[0];
    if (graders.size() > 1) reader.cannot_judge("several graders", {"graders"});
    if (is_program(reader, "static_validator")) {
        reader.cannot_judge("a static validator", {"static_validator"});
    }
}

void read_input_validators(PackageReader& reader) {
    std::vector<fs::path>& validators = reader.problem.validators;
    validators = programs_in(reader, "input_validators");
    reader.problem.answer_validators = programs_in(reader, "answer_validators");
    const std::string old_name = "input_format_validators";
    if (reader.has_folder(old_name) && reader.is_legacy()) {
        reader.report(Harm::warning, "old-name", {old_name}, "this name is deprecated");
    } else if (reader.has_folder(old_name)) {
        reader.other_format(validators.empty() ? Harm::error : Harm::warning, {old_name}, old_name,
                            "input_validators");
    }
    if (reader.is_legacy() || validators.empty()) {
        for (const fs::path& program : programs_in(reader, old_name)) validators.push_back(program);
    }
    if (validators.empty()) {
        reader.report_missing(
            "there is no input validator",
            "Add a program to input_validators that exits with 42 on a valid input.");
    }
}

void check_unused_programs(PackageReader& reader) {
    static const RE2 checker_name(
        "(?i)(output.?valid.*|output.?check.*|checkers?|interactors?|spj|compare)");
    static const RE2 validator_name("(?i)(input.?valid.*|input.?format.*|validat(e|ors?))");
    const Problem& package = reader.problem;
    const std::set<fs::path> entries(fs::directory_iterator(package.folder), {});
    for (const fs::path& path : entries) {
        const std::string name = path.filename();
        const std::string stem = path.stem();
        const auto is_in_use = [&](const fs::path& program) {
            return is_inside(program, path) || program.stem() == stem;
        };
        std::error_code error;
        const bool is_folder = fs::is_directory(path, error);
        if (is_among(name, {"output_validator", "output_validators", "input_validators",
                            "input_format_validators"}) ||
            (is_folder ? fs::is_empty(path, error)
                       : !is_among(path.extension().native(),
                                   {".c", ".cc", ".cpp", ".py", ".java", ".ctd"})) ||
            std::ranges::any_of(package.checkers.programs, is_in_use) ||
            std::ranges::any_of(package.validators, is_in_use)) {
            continue;
        }
        const std::string nearest =
            nearest_match(stem, {"input_validators", "output_validator", "input_visualizer",
                                 "output_visualizer", "answer_validators"});
        if (nearest == "output_validator" || RE2::FullMatch(stem, checker_name) ||
            (stem == "check" && !is_folder)) {
            // With no checker in use, every verdict would rest on the guess that this is none.
            const bool is_in_doubt = is_folder && package.checkers.programs.empty() &&
                                     !reader.asks_for_default_validation;
            reader.report(
                is_in_doubt ? Harm::fatal : Harm::warning,
                is_in_doubt ? FindingCode("unknown-folder") : FindingCode(not_checked_code), {name},
                "this looks like an output validator, but a judge does not use it",
                !reader.is_kattis()
                    ? "Name it in the package's settings, or remove it."
                    : fmt::format("Move it to output_validator{}, or give it another name.",
                                  reader.is_legacy() ? "s" : ""));
        } else if (nearest == "input_validators" || RE2::FullMatch(stem, validator_name)) {
            reader.report(Harm::warning, not_checked_code, {name},
                          "this looks like an input validator, but a judge does not use it",
                          "Move it to where the format keeps those, or give it another name.");
        }
    }
    if (reader.grader != package.checkers.grader) {
        reader.report(Harm::warning, not_checked_code, {"graders"}, "no group uses this grader",
                      "Add \"grading: custom\" to a testdata.yaml, or remove the folder.");
    }
}

void check_layout(PackageReader& reader) {
    check_folder_name(reader);
    check_attachments(reader);
    check_programs(reader);
    const std::vector<std::string> known = pieces_of(
        "data submissions attachments include statement problem_statement solution generators "
        "graders input_validators input_format_validators output_validator output_validators "
        "answer_validators static_validator input_visualizer output_visualizer",
        " ");
    // A repository has folders of its own, so only one that looks misspelt is reported.
    for (const std::string& path : reader.children_of("")) {
        if (!reader.has_folder(path) || is_among(path, known)) continue;
        const std::string nearest = nearest_match(path, known);
        // The validators' folders have a step of their own.
        if (nearest.empty() || reader.has_folder(nearest) || contains(nearest, "put_validator")) {
            continue;
        }
        reader.report(Harm::warning, "unknown-folder", {path}, "a judge does not look here",
                      fmt::format("Did you mean {}?", nearest));
    }
}

}  // namespace grader
