#include "grader/stress/describe.h"

#include <fmt/format.h>

#include "grader/model/ctd.h"
#include "grader/model/rules.h"
#include "grader/os/text.h"
#include "grader/stress/general_cases.h"

namespace grader {

Description describe_input(Toolbox& toolbox, const fs::path& reference) {
    // A reference serves only where there is no validator.
    const bool has_validator = !toolbox.problem.validators.empty();
    GeneralCases cases(
        toolbox, {.reference = has_validator ? "" : reference,
                  .accepted = has_validator ? std::vector<fs::path>() : toolbox.problem.accepted(),
                  .keeps_to_examples = true});
    if (cases.examples.empty()) {
        throw std::runtime_error("expected a valid case of at most 1 MiB to learn from");
    }
    Job& job = toolbox.pool.own_job();
    const auto input_of = [&](const TestCase& test) {
        const bool is_loose = toolbox.problem.folder.empty() && !cases.can_validate();
        return is_loose ? tidied(load(test.input)) : cases.as_meant(load(test.input), &test, job);
    };
    model::Model model = cases.inputs(job).full_model(cases.validator(job));
    for (const TestCase* test : cases.given) {
        const std::string input = input_of(*test);
        const auto data = read(model, input);
        if (data && !obeys(model, *data) && !cases.validate(input, test, job)) absorb(model, *data);
    }
    Description description{
        fmt::format("# The input, from {}{}.\n# Where a line says \"guess\", put in what the "
                    "statement says.\n{}",
                    counted(cases.given.size(), "case"),
                    cases.can_validate() ? " and the validator" : " alone", to_ctd(model))};
    const Checktestdata written(description.text);
    for (const TestCase* test : cases.given) {
        const std::string input = input_of(*test);
        const CtdResult result = written.check(input, 60);
        if (result.kind == CtdResult::Kind::valid || cases.validate(input, test, job)) continue;
        description.warnings.push_back(fmt::format(
            "the description's line {} does not accept line {} of {}: {}", result.program_line,
            result.line, test->name,
            result.cause.empty() ? "expected " + result.expected + ", found " + result.found
                                 : result.cause));
    }
    return description;
}

}  // namespace grader
