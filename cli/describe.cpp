// The describe command: a problem's input as Checktestdata.
#include "grader/stress/describe.h"

#include "cli/options.h"
#include "grader/formats/formats.h"

namespace cli {
namespace {

Exit run_describe(const Arguments& arguments) {
    const auto implied = arguments.operands.empty() ? implied_package() : std::nullopt;
    if (arguments.operands.size() != 1 && !implied) {
        throw UsageError("expected one package or folder of cases");
    }
    const grader::fs::path out = arguments.text("out").value_or(std::string(standard_stream));
    const auto refuse_to_replace = [&] {
        if (out != standard_stream && grader::fs::exists(grader::fs::symlink_status(out))) {
            throw std::runtime_error(out.native() +
                                     ": exists already; remove it, or choose another name");
        }
    };
    refuse_to_replace();
    const grader::Problem problem =
        with_validator(grader::read_for_grading(
                           implied ? *implied : grader::fs::path(arguments.operands[0]), true),
                       arguments);
    grader::Pool pool(jobs_from(arguments));
    grader::Toolbox toolbox(problem, pool, {.languages = languages_from(arguments)});
    const grader::Description description = [&] {
        const grader::ProgressLine line(STDERR_FILENO, [] { return "learning the input"; });
        return describe_input(toolbox, arguments.text("reference").value_or(""));
    }();
    refuse_to_replace();
    if (out.has_parent_path()) grader::fs::create_directories(out.parent_path());
    out == standard_stream ? print_for_people(description.text)
                           : grader::write_file(out, description.text);
    for (std::size_t i = 0; i < description.warnings.size() && i < 3; ++i) {
        warn(description.warnings[i]);
    }
    return description.warnings.empty() ? Exit::passed : Exit::finding;
}

}  // namespace

Command describe_command() {
    return {
        .name = "describe",
        .operands = "PATH",
        .summary = "Print an input's layout and bounds, as a validator",
        .flags = {{"validator", "PROGRAM", "test each guess against this program or .ctd file"},
                  {"reference", "PROGRAM", "with no validator, see what this solution reads"},
                  {"out", "FILE", "write it there; never overwrites"},
                  languages_flag(),
                  jobs_flag()},
        .notes =
            "PATH is a package or a folder of cases. The result is Checktestdata, which\n"
            "--validator and every Kattis judge take. Comments mark what is a guess.\n",
        .examples = {{"samples --out valid.ctd", "start a validator"},
                     {"hello", "what its validator allows"}},
        .run = run_describe,
    };
}

}  // namespace cli
