#include <fmt/format.h>
#include <unistd.h>

#include "cli/command.h"
#include "cli/options.h"
#include "cli/output.h"
#include "grader/formats/formats.h"
#include "grader/gen/build_data.h"
#include "grader/os/text.h"
#include "grader/report/summary.h"

namespace cli {
namespace {

std::string package_to_build(const Arguments& arguments) {
    for (const auto& [flag, value] : arguments.flags) {
        if (flag != "jobs" && flag != "languages") {
            throw UsageError(fmt::format("--{} is for games of Snake, so it cannot go with '{}'",
                                         flag, arguments.operands[0]));
        }
    }
    if (arguments.operands.size() > 1) {
        throw UsageError(
            fmt::format("expected one package, found '{}' too", arguments.operands[1]));
    }
    const std::string& folder = arguments.operands[0];
    if (!grader::is_package(folder)) {
        throw UsageError(fmt::format(
            "expected a flag, or a folder with a problem.yaml or a problem.xml, found '{}'",
            folder));
    }
    return folder;
}

}  // namespace

Exit run_gen_package(const Arguments& arguments) {
    const std::string package = package_to_build(arguments);
    for (const std::string& guard : grader::missing_guards()) warn(guard);
    grader::Pool pool(jobs_from(arguments));
    const grader::DataBuild built =
        build_data(package, languages_from(arguments), pool, StageLog(package).progress());

    const grader::Palette palette = grader::palette_for(STDOUT_FILENO);
    std::string text = render_findings(built.findings, palette);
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
    return errors > 0 ? Exit::finding : Exit::passed;
}

}  // namespace cli
