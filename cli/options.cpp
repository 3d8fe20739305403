#include "cli/options.h"

#include <fmt/format.h>

#include <set>

#include "grader/check/check.h"
#include "grader/formats/formats.h"
#include "grader/gen/ledger.h"
#include "grader/os/text.h"

namespace cli {
namespace {

constexpr std::uint64_t default_seed = 1;
constexpr grader::Limits default_limits;
constexpr int mib_shift = 20;

}  // namespace

Flag seed_flag() {
    return {"seed", "S",
            fmt::format("the same seed gives the same bytes (default {})", default_seed)};
}

std::uint64_t seed_from(const Arguments& arguments) {
    return arguments.unsigned64("seed").value_or(default_seed);
}

Flag jobs_flag() {
    return {"jobs", "N", "programs to run at once (default: one for each core)", 'j'};
}

int jobs_from(const Arguments& arguments) {
    return arguments.integer("jobs", 1, 1024).value_or(grader::available_cores());
}

std::vector<Flag> run_flags() {
    return {
        {"tests", "PATH", "a package, a folder of cases or one case"},
        {"checker", "PROGRAM", "judge outputs with a testlib-style checker"},
        {"time-limit", "SECONDS",
         fmt::format("CPU time for each case (default {:g})", default_limits.cpu_seconds)},
        {"memory-limit", "MIB",
         fmt::format("resident memory (default {})", default_limits.memory_bytes >> mib_shift)},
        {"output-limit", "MIB",
         fmt::format("size of output (default {})", default_limits.output_bytes >> mib_shift)},
        {"sanitize", "", "check C and C++ for undefined behaviour as they run"},
        languages_flag(),
        jobs_flag(),
    };
}

std::optional<grader::fs::path> implied_package(const std::vector<std::string>& solutions) {
    std::optional<grader::fs::path> found;
    for (const std::string& solution : solutions) {
        const auto holder = grader::package_holding(grader::fs::path(solution) / "");
        if (holder && found && !grader::fs::equivalent(*holder, *found)) {
            throw UsageError(
                fmt::format("the solutions lie in both {} and {}; choose a problem with --tests",
                            found->native(), holder->native()));
        }
        if (holder) found = holder;
    }
    if (!found) found = grader::package_holding("./");
    return found && grader::is_package(*found) ? found : std::nullopt;
}

Arguments with_implied_tests(Arguments arguments) {
    const bool has_inputs = arguments.has("generator") || arguments.has("from");
    if (arguments.has("tests") || (arguments.has("reference") && has_inputs)) return arguments;
    if (const auto package = implied_package(arguments.operands)) {
        arguments.flags["tests"] = *package;
    }
    return arguments;
}

// A wrong solution may well pass the cases that are there, so missing ones are an error.
static void require_built_data(grader::Problem& problem) {
    for (const grader::Finding& each : findings_of_case_list(problem)) {
        const std::string line =
            fmt::format("{}: {}. {}", place_of(each), each.message, each.remedy);
        if (each.code == "missing-data") throw std::runtime_error(line);
        problem.warnings.push_back(line);
    }
}

static void infer_time_limit(grader::Problem& problem, const Arguments& arguments,
                             const grader::LanguageFile& languages, grader::Pool& pool) {
    const auto seconds = infer_time_limit(problem, languages, arguments.text("store").value_or(""),
                                          pool, StageLog(problem.folder).progress());
    problem.limits.cpu_seconds = seconds.value_or(default_limits.cpu_seconds);
    if (!seconds && !problem.submissions.empty()) {
        problem.warnings.emplace_back(
            "the package states no time limit, and none of its accepted submissions ran; using 1 "
            "s");
    }
}

grader::Problem load_problem(const Arguments& arguments, const grader::LanguageFile& languages,
                             grader::Pool& pool) {
    const auto tests = arguments.text("tests");
    const auto checker = arguments.text("checker");
    const auto holder = tests ? grader::package_with_data(*tests) : std::nullopt;
    grader::Problem problem;
    if (tests) {
        problem = grader::read_for_grading(holder.value_or(*tests), checker.has_value());
        require_built_data(problem);
    } else if (!arguments.has("reference")) {
        problem = builtin::problem();
    }
    if (checker && problem.type.is_dialogue()) {
        throw UsageError(
            "--checker cannot take the place of a validator that talks to the solution");
    }
    if (checker) {
        problem.checkers = {.programs = {*checker},
                            .protocol = grader::CheckerProtocol::testlib,
                            .grader = problem.checkers.grader};
    }

    grader::Limits& limits = problem.limits;
    if (const auto seconds = arguments.decimal("time-limit", 0.001, 3600)) {
        limits.cpu_seconds = *seconds;
    }
    if (const auto mib = arguments.integer("memory-limit", 1, 65536)) {
        limits.memory_bytes = std::int64_t{*mib} << mib_shift;
    }
    if (const auto mib = arguments.integer("output-limit", 1, 1024)) {
        limits.output_bytes = std::int64_t{*mib} << mib_shift;
    }
    if (!problem.folder.empty() && !problem.stated.seconds && !arguments.has("time-limit")) {
        infer_time_limit(problem, arguments, languages, pool);
    }
    return holder ? narrowed_to(std::move(problem), *tests) : problem;
}

grader::Problem with_validator(grader::Problem problem, const Arguments& arguments) {
    if (const auto validator = arguments.text("validator")) {
        problem.validators = {*validator};
        problem.validators_may_exit_0 = true;
    }
    if (std::ranges::any_of(problem.validators, grader::is_viva)) {
        warn(".viva validators are not run, so only the others rule on new inputs");
    }
    return problem;
}

Flag json_flag() {
    return {"json", "FILE", "write the report as JSON; - is standard output"};
}

Flag languages_flag() {
    return {"languages", "FILE", "add languages, or change their flags and allowances"};
}

grader::LanguageFile languages_from(const Arguments& arguments) {
    const auto file = arguments.text("languages");
    return file ? grader::read_language_file(*file) : grader::users_language_file();
}

}  // namespace cli
