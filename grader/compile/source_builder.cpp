#include "grader/compile/source_builder.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <stdexcept>

#include "embedded/linked_files.h"
#include "grader/compile/diagnostics.h"
#include "grader/compile/identity.h"
#include "grader/compile/program.h"
#include "grader/os/hash.h"
#include "grader/os/text.h"

namespace grader {
namespace {

// Within the build folder: what a compiler needs only while it runs, and a failed compile's error.
constexpr const char* scratch_name = ".scratch";
constexpr const char* error_name = "error";

std::string key_of(const SourcePlan& plan) {
    std::vector<std::string_view> parts{plan.toolchain.identity};
    for (const Words& command : plan.language.compile) {
        parts.insert(parts.end(), command.begin(), command.end());
    }
    parts.insert(parts.end(), plan.language.environment.begin(), plan.language.environment.end());
    for (const auto& [name, text] : plan.sources.files) parts.insert(parts.end(), {name, text});
    if (!plan.language.linked.empty()) parts.push_back(linked_files().at(plan.language.linked));
    parts.insert(parts.end(), plan.language.dialects.begin(), plan.language.dialects.end());
    const std::string limits = identity_of(plan.compiling);
    parts.insert(parts.end(), {plan.outside, limits});
    if (plan.sources.is_folder) parts.push_back(plan.sources.main_file);
    return hash_of(parts);
}

Command command_for(const SourcePlan& plan, const Words& pattern, const fs::path& folder,
                    const Limits& limits) {
    // The JVM refuses to start with a smaller heap or a larger stack.
    const std::size_t memory = std::max<std::size_t>(limits.memory_bytes, 8 * mib);
    const std::size_t stack = std::min(memory, 1024 * mib);
    const Placeholders values{
        {"tool", plan.toolchain.executable},
        {"prefix", plan.toolchain.prefix},
        {"runtime", plan.toolchain.runtime},
        {"folder", folder},
        {"scratch", folder / scratch_name},
        {"source", plan.sources.main_file},
        {"main_class", plan.sources.main_class.value_or("")},
        {"memory_mib", std::to_string(memory / mib)},
        {"stack_kib", std::to_string(stack / kib)},
    };
    Words units;
    for (const std::string& unit : plan.sources.units) {
        const bool like_option = unit.starts_with('-') || unit.starts_with('@');
        units.push_back(like_option ? "./" + unit : unit);
    }
    return {.arguments = spliced(expand(pattern, values), "{sources}", units),
            .environment = expand(plan.language.environment, values),
            .readable = plan.toolchain.readable};
}

Execution run_compiler(const SourcePlan& plan, const Words& pattern, const fs::path& folder,
                       Runner& runner, const CacheEntry* header = nullptr) {
    Command command = command_for(plan, pattern, folder, compile_limits);
    // Such as the folder of an -I in the language file.
    std::ranges::copy(plan.language.users_files, std::back_inserter(command.readable));
    command.environment.push_back(path_variable({plan.toolchain.prefix / "bin"}));
    // The wrappers that conda installs look for the real tools there.
    if (fs::exists(plan.toolchain.prefix / "conda-meta")) {
        command.environment.push_back("CONDA_PREFIX=" + plan.toolchain.prefix.native());
    }
    if (const std::string& object = plan.language.linked; !object.empty()) {
        write_file(folder / object, linked_files().at(object));
        command.arguments.push_back(object);
    }
    if (header != nullptr) offer_header(*header, command);
    return run_build(std::move(command), folder, runner, plan.compiling);
}

// Each build gets a copy of what only the primer wrote, so none can plant code for another.
void prime_scratch(const SourcePlan& plan, const Words& pattern, const fs::path& folder,
                   Cache& cache, Runner& runner) {
    const Language& language = plan.language;
    if (language.primer.empty()) return;
    SourcePlan primer{language, plan.toolchain, sources_from_text(language.primer, language)};
    primer.compiling.cpu_seconds *= 4;
    const std::string key = hash_of({scratch_name, key_of(primer), hash_of_words(pattern)});

    // Waiting for another job's build costs less than doing the same work beside it.
    static std::mutex building;
    static std::set<std::string> failed;
    std::unique_lock guard(building);
    if (failed.contains(key)) return;
    std::optional<CacheEntry> entry = cache.find(key);
    if (!entry) {
        entry = draft_with(primer.sources.files, cache);
        if (!run_compiler(primer, pattern, entry->folder, runner).succeeded() ||
            !fs::exists(entry->folder / scratch_name)) {
            failed.insert(key);
            return;
        }
        cache.store(*entry, key);
    }
    guard.unlock();
    // A solution's folder may have come with one.
    fs::remove_all(folder / scratch_name);
    fs::copy(entry->folder / scratch_name, folder / scratch_name, fs::copy_options::recursive);
}

CompileAttempt attempt(const SourcePlan& plan, const Words& pattern, Cache& cache, Runner& runner,
                       const CacheEntry* header = nullptr) {
    CompileAttempt result{draft_with(plan.sources.files, cache)};
    const fs::path& folder = result.entry.folder;
    prime_scratch(plan, pattern, folder, cache, runner);
    const Execution execution = run_compiler(plan, pattern, folder, runner, header);
    fs::remove_all(folder / scratch_name);
    if (execution.succeeded()) {
        make_files_executable(folder);
    } else {
        const std::string copy = plan.sources.is_folder ? "" : plan.sources.main_file;
        result.error = first_error(execution, plan.compiling, plan.language.error_signs,
                                   {folder, copy, plan.name});
        result.is_final = lies_in_the_source(execution, result.error, plan.name);
        result.hit_a_limit = execution.usage.exceeded != Exceeded::nothing;
    }
    return result;
}

SourcePlan probe_for(const SourcePlan& plan) {
    const Language& language = plan.language;
    return {language, plan.toolchain, sources_from_text(language.probe.value_or(""), language),
            "probe"};
}

// The index of the first compile command that can build the language's probe, from `first` on.
std::size_t working_command(const SourcePlan& plan, std::size_t first, Cache& cache,
                            Runner& runner) {
    const Language& language = plan.language;
    const SourcePlan probe = probe_for(plan);
    std::string error;
    for (std::size_t i = first; i < language.compile.size(); ++i) {
        error = attempt(probe, language.compile[i], cache, runner).error;
        if (error.empty()) return i;
    }
    if (language.is_sanitized()) {
        throw std::runtime_error(fmt::format(
            "{} cannot build with sanitizers; on Debian and Ubuntu, install the package "
            "{} ({})",
            plan.toolchain.executable.native(), language.sanitizer_package, error));
    }
    throw std::runtime_error(
        fmt::format("{} cannot compile even a trivial program, so {} was not judged: {}",
                    plan.toolchain.executable.native(), plan.name, error));
}

Program program_for(const SourcePlan& plan, CacheEntry entry, const Limits& limits) {
    Program program{.command = command_for(plan, plan.language.run, entry.folder, limits),
                    .limits = with_allowances(limits, plan.language),
                    .out_of_memory_signs = plan.language.out_of_memory_signs};
    if (plan.language.is_sanitized()) {
        program.sanitized_sources = std::make_shared<Sources>(plan.sources);
    }
    if (plan.sources.is_folder) {
        program.command.directory = entry.folder;
    } else {
        program.aliases = {{plan.sources.main_file, plan.name}};
    }
    attach(std::move(entry), program);
    return program;
}

}  // namespace

// A failure is the author's only if the same command can compile the probe.
CompileAttempt SourceBuilder::compile(const SourcePlan& plan, Runner& runner) {
    if (plan.language.compile.empty()) return {draft_with(plan.sources.files, cache_)};
    std::unique_lock guard(mutex_);
    std::size_t& first = first_commands_[plan.language.name];
    const std::size_t tried = first;
    guard.unlock();
    const Words& pattern = plan.language.compile.at(tried);
    // Only a success counts, so the header is never the cause of an error or its wording.
    if (const auto header =
            headers_.find_or_build(plan.sources, plan.language, pattern, plan.toolchain, runner)) {
        CompileAttempt quick = attempt(plan, pattern, cache_, runner, header.get());
        if (quick.error.empty()) return quick;
    }
    CompileAttempt result = attempt(plan, pattern, cache_, runner);
    if (result.error.empty()) return result;

    const std::size_t working = working_command(plan, tried, cache_, runner);
    if (working != tried) {
        guard.lock();
        first = working;
        guard.unlock();
        result = attempt(plan, plan.language.compile[working], cache_, runner);
    }
    // The error to tell is the usual dialect's. A compiler that hit a limit would hit it again.
    for (const std::string& dialect : plan.language.dialects) {
        if (result.error.empty() || result.hit_a_limit) break;
        Words command = plan.language.compile[working];
        command.push_back(dialect);
        CompileAttempt other = attempt(plan, command, cache_, runner);
        if (other.error.empty()) return other;
        if (other.hit_a_limit) result.is_final = false;
    }
    return result;
}

CompileAttempt SourceBuilder::find_or_compile(const SourcePlan& plan, Runner& runner) {
    const std::string key = key_of(plan);
    // The packages of a contest often share a program, and it is built for one of them.
    static std::array<std::mutex, 4096> building;
    const std::scoped_lock lock(building.at(std::hash<std::string>()(key) % building.size()));
    if (auto entry = cache_.find(key)) return {std::move(*entry)};
    // An error holds the name of the user's file.
    const std::string error_key = hash_of({key, error_name, plan.name});
    if (const auto entry = cache_.find(error_key)) {
        return {{}, read_file(entry->folder / error_name, mib), true};
    }
    CompileAttempt result = compile(plan, runner);
    if (result.is_final) {
        CacheEntry entry = draft_with({{error_name, result.error}}, cache_);
        cache_.store(entry, error_key);
    }
    // Only now, since a syntax error can hide the method from the search.
    if (result.error.empty() && plan.sources.main_class == "") {
        result.error = plan.name + ": no class has a method public static void main(String[])";
    }
    if (result.error.empty()) cache_.store(result.entry, key);
    return result;
}

// A runtime that links may still fail to start, as under `ulimit -v`. That must not pass for
// the solution's crash.
void SourceBuilder::require_working_sanitizers(const SourcePlan& plan, Runner& runner) {
    const std::scoped_lock guard(proving_);
    if (proven_.contains(plan.language.name)) return;
    const SourcePlan probe = probe_for(plan);
    const Program program = program_for(probe, find_or_compile(probe, runner).entry, {});
    const Execution run = runner.run(program.command, Input(), program.limits);
    if (!run.succeeded()) {
        throw std::runtime_error(fmt::format(
            "a trivial program built with sanitizers by {} does not run; they need the package "
            "{}, and no limit on address space ({})",
            plan.toolchain.executable.native(), plan.language.sanitizer_package,
            start_of(run.errors.substr(0, run.errors.find('\n')), 200)));
    }
    proven_.insert(plan.language.name);
}

Build SourceBuilder::build(const SourcePlan& plan, const Limits& limits, Runner& runner) {
    if (plan.language.is_sanitized()) require_working_sanitizers(plan, runner);
    CompileAttempt result = find_or_compile(plan, runner);
    if (!result.error.empty()) {
        return {plan.language.name, std::nullopt, result.error, !result.is_final};
    }
    return {plan.language.name, program_for(plan, std::move(result.entry), limits)};
}

}  // namespace grader
