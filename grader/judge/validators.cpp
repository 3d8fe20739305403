#include "grader/judge/validators.h"

#include <fmt/format.h>

#include "grader/compile/language.h"
#include "grader/judge/checker.h"
#include "grader/os/stopwatch.h"
#include "grader/os/text.h"

namespace grader {
namespace {

Finding rejected(std::string message, std::size_t line = 0, std::size_t column = 0) {
    return make_finding("invalid-input", {"", {static_cast<int>(line), static_cast<int>(column)}},
                        std::move(message));
}

std::optional<Finding> ask_description(const Validator& validator, std::string_view bytes,
                                       const ValidatorCall& call) {
    const Stopwatch watch;
    const CtdResult result =
        validator.description->check(bytes, call.most_seconds.value_or(*validator.seconds));
    if (!call.most_seconds && watch.seconds() >= *validator.seconds) *validator.seconds = 0.2;
    if (result.kind == CtdResult::Kind::valid) return std::nullopt;
    if (result.kind == CtdResult::Kind::fault) {
        return make_finding("judge-error",
                            {validator.path, {static_cast<int>(result.program_line)}}, result.cause,
                            "Correct the validator.");
    }
    return rejected(fmt::format("expected {}, found {} ({}:{})", result.expected, result.found,
                                validator.path.filename().native(), result.program_line),
                    result.line, result.column);
}

std::optional<Finding> ask_program(WarmTool& program, bool may_exit_0, std::string_view bytes,
                                   const ValidatorCall& call, Job& job) {
    const Tool& tool = program.tool();
    ToolCall own{.arguments = arguments_for(tool.path, call.like.validator_arguments),
                 .most_seconds = call.most_seconds,
                 .files = call.like.files};
    own.arguments.insert(own.arguments.end(), call.like.arguments.begin(),
                         call.like.arguments.end());
    if (!call.input.empty()) {
        own.arguments.insert(own.arguments.begin(),
                             own.readable.emplace_back(fs::absolute(call.input)));
    }

    const auto accepts = [&](const Execution& run) {
        return (run.usage.exceeded == Exceeded::nothing &&
                run.usage.exit_code == kattis_accepted) ||
               (may_exit_0 && run.succeeded());
    };
    const std::optional<Execution> warm =
        call.may_start_warm ? program.run_warm(own, bytes, job) : std::nullopt;
    if (warm && accepts(*warm)) return std::nullopt;
    if (warm && !call.needs_reason) return rejected("");
    const Execution run = tool.run(own, Input(bytes), job.runner);
    if (accepts(run)) {
        if (warm) program.give_up();
        return std::nullopt;
    }
    const std::string ending =
        outcome_of(tool.build, run, [](std::string_view) {
            return Outcome{.message = "exit code 0, where only 42 means valid"};
        }).message;
    const std::string words =
        gist_of(run.errors.empty() ? run.output : tool.build.program->in_authors_terms(run.errors));
    return rejected(fmt::format("{} rejects it ({}){}{}", tool.path.filename().native(),
                                ending.substr(0, ending.find('\n')), words.empty() ? "" : ": ",
                                words));
}

}  // namespace

std::string Validators::identity() const {
    std::string text;
    for (const Validator& each : all) {
        text += each.path.filename().native() + each.identity + (each.may_exit_0 ? "0" : "42");
    }
    return text;
}

std::optional<Finding> Validators::validate(std::string_view bytes, const ValidatorCall& call,
                                            Job& job) const {
    for (const Validator& each : all) {
        auto rejection = each.description
                             ? ask_description(each, bytes, call)
                             : ask_program(*each.program, each.may_exit_0, bytes, call, job);
        if (rejection) return rejection;
    }
    return std::nullopt;
}

bool is_checktestdata(const fs::path& path) {
    return in_lower_case(path.extension()) == ".ctd";
}

bool is_viva(const fs::path& path) {
    return in_lower_case(path.extension()) == ".viva";
}

Finding unrun_viva(const fs::path& path) {
    return make_finding(not_checked_code, {path}, ".viva validators are not run",
                        "Run it with its own tool, or add a validator that is a program.");
}

}  // namespace grader
