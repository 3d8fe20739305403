// The export command: a problem package in the form that a judge takes.
#include "grader/formats/write/export.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/command.h"
#include "cli/options.h"
#include "cli/output.h"
#include "grader/formats/formats.h"
#include "grader/os/text.h"
#include "grader/report/summary.h"

namespace cli {
namespace {

namespace fs = grader::fs;
using Holds = grader::Format::Holds;

const grader::Format& format_from(const Arguments& arguments) {
    const std::optional<std::string> name = arguments.text("format");
    std::vector<std::string> names;
    for (const grader::Format& format : grader::formats()) {
        if (format.write == nullptr) continue;
        if (name == format.name) return format;
        names.emplace_back(format.name);
    }
    throw UsageError(
        fmt::format("--format: expected one of {}, found {}", fmt::join(names, ", "),
                    name ? "'" + *name + "'" + did_you_mean(*name, names) : "nothing"));
}

fs::path out_from(const Arguments& arguments) {
    const std::string out = arguments.text("out").value_or("");
    if (out.empty() || out == standard_stream) {
        throw UsageError("--out: expected a folder, or a file that ends in .zip");
    }
    return out;
}

void refuse_if_any(const grader::Reading& reading, std::vector<grader::Finding> errors) {
    if (errors.empty()) return;
    grader::CheckReport report{.findings = std::move(errors)};
    for (const std::string& path : reading.files) {
        report.files.push_back(reading.problem.folder / path);
    }
    complain(grader::render_summary(report, {}, std::nullopt));
    throw std::runtime_error(reading.problem.folder.native() +
                             ": nothing was exported, since the package has errors");
}

// Runs the input validators, and holds Snake's data to the reference.
void require_sound_data(grader::Reading reading) {
    // The errors that are left do not matter to this export.
    std::erase_if(reading.findings,
                  [](const grader::Finding& each) { return !each.is_unchecked(); });
    if (reading.problem.validators.empty()) {
        warn("the package has no input validator to check its inputs");
    }
    std::vector<grader::Finding> errors;
    grader::Pool pool(grader::available_cores());
    for (grader::Finding& each : check_package(reading, {.data_only = true}, pool).findings) {
        if (each.is_unchecked()) {
            warn(fmt::format("{}: {}", each.file, each.message));
        } else if (each.severity == grader::Severity::error) {
            errors.push_back(std::move(each));
        }
    }
    refuse_if_any(reading, std::move(errors));
}

void tell_losses(const grader::Export& result, const grader::Format& format, const fs::path& out) {
    for (const std::string& note : result.notes) complain("note: " + note);
    const std::string name = grader::short_name_of(out);
    if (format.holds == Holds::whole_package && !grader::is_package_name(name)) {
        complain(fmt::format("note: a judge takes only a-z and 0-9 in a package's name, not '{}'",
                             name));
    }
    for (const std::string& warning : result.warnings) {
        complain("WARNING: verdicts may change: " + warning);
    }
}

// `is_built_in` for the package that CI checks, which so needs no compiler here. `of` names it if
// the user has not.
Exit export_package(const fs::path& folder, const fs::path& out, const Arguments& arguments,
                    bool is_built_in, const std::string& of) {
    const grader::Format& format = format_from(arguments);
    grader::require_outside(out, folder);
    grader::Reading reading = grader::read_package(folder);
    refuse_if_any(reading, grader::obstacles_to(format, reading));
    if (!is_built_in) require_sound_data(reading);
    // Kattis infers it again.
    if (!reading.problem.stated.seconds && format.holds == Holds::judging) {
        grader::Pool pool(grader::available_cores());
        reading.problem.stated.seconds = infer_time_limit(
            reading.problem, grader::users_language_file(), "", pool, StageLog(folder).progress());
    }
    const grader::Export result = grader::make_export(format, reading);
    if (!result.warnings.empty() && format.holds != Holds::bare_data &&
        !arguments.has("allow-loss")) {
        throw std::runtime_error(
            fmt::format("nothing was exported, since verdicts or scores may change:\n  {}\nWith "
                        "--allow-loss, it is exported all the same.",
                        fmt::join(result.warnings, "\n  ")));
    }
    grader::save_export(result, out, format.holds == Holds::whole_package);
    print_for_people(fmt::format(
        "Exported {}{} in {} to {}\n", grader::counted(reading.problem.cases.size(), "case"), of,
        grader::counted(result.files.size(), "file"), grader::printable(out.native())));
    tell_losses(result, format, out);
    return Exit::passed;
}

Exit run_export(const Arguments& arguments) {
    format_from(arguments);
    const fs::path out = out_from(arguments);
    const std::vector<std::string>& operands = arguments.operands;
    if (operands.size() > 1) {
        throw UsageError(
            fmt::format("expected one package or contest, found '{}' too", operands[1]));
    }
    if (operands.empty()) {
        if (const auto package = implied_package()) {
            return export_package(*package, out, arguments, false,
                                  " of " + grader::printable(grader::last_name_of(*package)));
        }
        const grader::TemporaryFolder unpacked;
        return export_package(builtin::unpack_package(unpacked.path()), out, arguments, true,
                              " of Snake");
    }
    const auto contest = grader::is_package(operands[0]) ? std::vector<grader::ContestProblem>()
                                                         : grader::contest_in(operands[0]);
    if (contest.empty()) return export_package(operands[0], out, arguments, false, "");
    if (out.extension() == ".zip") {
        throw UsageError("--out: a contest needs a folder, which gets a zip for each problem");
    }
    std::set<std::string> names;
    return for_each_problem(contest, [&](const fs::path& path) {
        const std::string name = grader::short_name_of(path) + ".zip";
        if (!names.insert(name).second) {
            throw std::runtime_error(path.native() +
                                     ": another problem has this name; export it by itself");
        }
        return export_package(path, out / name, arguments, false, "");
    });
}

std::string list_of_formats() {
    std::string lines = "Formats:\n";
    for (const grader::Format& format : grader::formats()) {
        if (format.write != nullptr) {
            lines += fmt::format("  {:<16}{}\n", format.name, format.description);
        }
    }
    return lines;
}

}  // namespace

Command export_command() {
    return {
        .name = "export",
        .operands = "[PACKAGE|CONTEST]",
        .summary = "Write a problem package in the form that a judge takes",
        .flags = {{"format", "NAME", "one of the formats below"},
                  {"out", "PATH", "a new folder, or a zip if it ends in .zip"},
                  {"allow-loss", "", "export even if verdicts or scores may change"}},
        .notes = list_of_formats() +
                 "\nWith no PACKAGE, it exports the one around the working folder, or else Snake.\n"
                 "It refuses broken data, and an export that may change a verdict or a score.\n",
        .examples = {{"--format kattis --out snake.zip", "Snake, ready for upload"},
                     {"hello --format flat --out tests", "your package's cases"}},
        .run = run_export,
    };
}

}  // namespace cli
