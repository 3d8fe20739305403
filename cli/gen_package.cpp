#include <fmt/format.h>
#include <unistd.h>

#include "cli/command.h"
#include "cli/options.h"
#include "cli/output.h"
#include "grader/formats/formats.h"
#include "grader/gen/build_data.h"
#include "grader/gen/suite.h"
#include "grader/os/text.h"
#include "grader/report/summary.h"

namespace cli {
namespace {

std::string package_to_build(const Arguments& arguments) {
    for (const auto& [flag, value] : arguments.flags) {
        if (flag != "jobs" && flag != "languages" &&
            !(arguments.has("suite") && grader::is_among(flag, {"suite", "count", "seed"}))) {
            throw UsageError(fmt::format("--{} is for games of Snake, so it cannot go with '{}'",
                                         flag, arguments.operands[0]));
        }
    }
    if (arguments.operands.size() > 1) {
        throw UsageError(
            fmt::format("expected one package, found '{}' too", arguments.operands[1]));
    }
    const std::string& folder = arguments.operands[0];
    if (!grader::is_package(folder) && grader::problems_below(folder).empty()) {
        throw UsageError(fmt::format(
            "expected a flag, or a folder with a problem.yaml or a problem.xml, found '{}'",
            folder));
    }
    return folder;
}

Exit run_suite(const std::string& package, const Arguments& arguments, grader::Pool& pool) {
    const grader::SuiteSettings settings{
        static_cast<std::size_t>(
            arguments.integer("count", 1, 1000).value_or(grader::default_suite_size)),
        seed_from(arguments), languages_from(arguments)};
    const grader::Suite suite = add_suite(package, settings, pool, StageLog(package).progress());
    std::vector<Described> rows;
    rows.reserve(suite.cases.size());
    for (const auto& [file, purpose] : suite.cases) {
        rows.push_back(
            {grader::printable(file.lexically_relative(grader::fs::path(package) / "data")
                                   .replace_extension()
                                   .native()),
             grader::printable(purpose)});
    }
    print_for_people(
        fmt::format("{}{}{} added\n", rows.empty() ? "" : two_columns(rows),
                    render_findings(suite.findings, grader::palette_for(STDOUT_FILENO)),
                    grader::counted(rows.size(), "case")));
    return std::ranges::count(suite.findings, grader::Severity::error, &grader::Finding::severity) >
                   0
               ? Exit::finding
               : Exit::passed;
}

Exit build_package(const std::string& package, const Arguments& arguments) {
    if (grader::is_zip_file(package)) {
        throw std::runtime_error(package + ": gen does not change a zip; unpack it first");
    }
    grader::Pool pool(jobs_from(arguments));
    const grader::DataBuild built =
        build_data(package, languages_from(arguments), pool, StageLog(package).progress());

    const grader::Palette palette = grader::palette_for(STDOUT_FILENO);
    std::string text = render_findings(built.findings, palette);
    for (const auto& [from, to] : built.renamed) {
        text += fmt::format("Renamed {} to {}\n", grader::printable(from), grader::printable(to));
    }
    for (const std::string& path : built.removed) {
        text += fmt::format("Removed {}, which the list no longer has\n", grader::printable(path));
    }
    const std::size_t errors =
        std::ranges::count(built.findings, grader::Severity::error, &grader::Finding::severity);
    print_for_people(fmt::format(
        "{}{} written, {} up to date{}\n", text, grader::counted(built.cases_written, "case"),
        built.cases_unchanged,
        errors > 0 ? ", " + palette.paint(grader::Colour::red, grader::counted(errors, "error"))
                   : ""));
    if (errors > 0) return Exit::finding;
    return arguments.has("suite") ? run_suite(package, arguments, pool) : Exit::passed;
}

}  // namespace

Exit run_gen_package(const Arguments& arguments) {
    const std::string folder = package_to_build(arguments);
    for (const std::string& guard : grader::missing_guards()) warn(guard);
    if (grader::is_package(folder)) return build_package(folder, arguments);
    return for_each_problem(grader::contest_in(folder), [&](const std::string& path) {
        return build_package(path, arguments);
    });
}

}  // namespace cli
