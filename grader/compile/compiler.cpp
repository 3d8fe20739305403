#include "grader/compile/compiler.h"

#include <algorithm>

#include "grader/compile/executable.h"
#include "grader/compile/folder.h"
#include "grader/compile/identity.h"
#include "grader/compile/plan.h"
#include "grader/compile/source_builder.h"
#include "grader/os/hash.h"
#include "grader/os/text.h"

namespace grader {
namespace {

// Most of the time goes on the functions of these headers, though a program calls few of them. The
// flags halve it, and the program is as fast.
std::optional<Language> quicker_language(const SourcePlan& plan) {
    if (plan.language.name != "cpp" || plan.sources.units.size() != 1) return std::nullopt;
    const auto is_heavy = [](const fs::path& name) {
        return is_among(name.filename().native(), {"testlib.h", "validation.h", "validator.h"});
    };
    if (std::ranges::none_of(includes_in(plan.sources.files.at(plan.sources.units[0]), "\"<"),
                             is_heavy)) {
        return std::nullopt;
    }
    Language quicker = plan.language;
    for (Words& command : quicker.compile) {
        command.insert(command.end(), {"-O1", "-g0", "-fwhole-program"});
    }
    return quicker;
}

}  // namespace

struct Compiler::State {
    explicit State(const BuildOptions& options)
        : languages(languages_with(options.languages, options.sanitize)),
          builder(cache, options.precompiles) {}

    const Languages languages;
    Cache cache;
    Toolchains toolchains{cache};
    const Workshop workshop{languages, cache, toolchains};
    SourceBuilder builder;
    Identities identities;

    Plan plan(const fs::path& path, const Limits& limits, const SourceRules& rules) {
        Plan made = plan_for(path, limits, rules, workshop);
        if (auto* source = std::get_if<SourcePlan>(&made)) {
            source->outside = identities.of_outside_files(source->sources, source->language);
        }
        return made;
    }
};

Compiler::Compiler(const BuildOptions& options) : state_(std::make_unique<State>(options)) {}

Compiler::~Compiler() = default;

bool Compiler::recognises(const fs::path& file) const {
    return language_of(state_->languages, file) != nullptr || is_executable(file);
}

std::string Compiler::language_name(const fs::path& file, const SourceRules& rules) const {
    return language_name_of(file, state_->languages, rules);
}

Build Compiler::build(const fs::path& path, const Limits& limits, Runner& runner,
                      const SourceRules& rules) {
    Plan plan = state_->plan(path, limits, rules);
    if (const auto* source = std::get_if<SourcePlan>(&plan)) {
        const std::optional<Language> quicker =
            rules.is_helper ? quicker_language(*source) : std::nullopt;
        return state_->builder.build(
            {quicker ? *quicker : source->language, source->toolchain, source->sources,
             source->name, source->compiling, source->outside},
            limits, runner);
    }
    if (const auto* folder = std::get_if<ScriptPlan>(&plan)) {
        try {
            return build_by_scripts(folder->files, folder->name, limits, state_->workshop, runner);
        } catch (const UnfitFolder& error) {
            return {executable_language, std::nullopt, folder->name + ": " + error.what()};
        }
    }
    return std::get<Build>(std::move(plan));
}

std::string Compiler::identity(const fs::path& path, const Limits& limits,
                               const SourceRules& rules) {
    const Plan plan = state_->plan(path, limits, rules);
    Identities& identities = state_->identities;
    std::string program;
    if (const auto* source = std::get_if<SourcePlan>(&plan)) {
        program = identities.of_sources(source->sources, source->language, source->toolchain) +
                  source->outside + (rules.compiling ? identity_of(*rules.compiling) : "");
    } else if (const auto* folder = std::get_if<ScriptPlan>(&plan)) {
        program = identities.of_scripts(folder->files, state_->workshop);
    } else {
        const auto& build = std::get<Build>(plan);
        program = build.program ? identities.of_executable(path, *build.program) : build.error;
    }
    return hash_of({program, identity_of(limits)});
}

}  // namespace grader
