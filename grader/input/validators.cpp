#include "grader/input/validators.h"

#include <fmt/format.h>

#include "grader/judge/verdict.h"

namespace grader {
namespace {

constexpr int valid_exit_code = 42;

std::string describe_rejection(const Tool& validator, const Execution& run) {
    const Ruling ruling = rule_on(validator.build, run, [](std::string_view) {
        return Ruling{.message = "exit code 0, where only 42 means valid"};
    });
    const std::string& ending = ruling.message;
    const std::string words = gist_of(
        run.errors.empty() ? run.output : validator.build.program->in_authors_terms(run.errors));
    return fmt::format("{} rejects it ({}){}{}", validator.path.filename().native(),
                       ending.substr(0, ending.find('\n')), words.empty() ? "" : ": ", words);
}

}  // namespace

std::optional<std::string> Validators::rejection_of(std::string_view bytes, const TestCase& like,
                                                    Runner& runner,
                                                    std::optional<double> most_seconds) const {
    const Input input(bytes);
    for (const Tool& validator : programs) {
        Words arguments = arguments_for(validator.path, like.validator_arguments);
        arguments.insert(arguments.end(), like.arguments.begin(), like.arguments.end());
        const Execution run =
            validator.run({.arguments = arguments, .most_seconds = most_seconds}, input, runner);
        if (run.usage.exceeded != Exceeded::nothing || run.usage.exit_code != valid_exit_code) {
            return describe_rejection(validator, run);
        }
    }
    return std::nullopt;
}

}  // namespace grader
