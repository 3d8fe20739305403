#include "grader/compile/compiler.h"

#include <fmt/core.h>

#include <algorithm>
#include <mutex>
#include <set>
#include <stdexcept>
#include <variant>

#include "embedded/linked_files.h"
#include "grader/compile/diagnostics.h"
#include "grader/compile/draft.h"
#include "grader/compile/executable.h"
#include "grader/compile/folder.h"
#include "grader/compile/identity.h"
#include "grader/compile/precompiled.h"
#include "grader/compile/scripts.h"
#include "grader/compile/sources.h"
#include "grader/compile/toolchain.h"
#include "grader/os/hash.h"
#include "grader/os/text.h"

namespace grader {
namespace {

// Within the build folder: what a compiler needs only while it runs, and a failed compile's error.
constexpr const char* scratch_name = ".scratch";
constexpr const char* error_name = "error";

// One source on its way to a Program.
struct Job {
    const Language& language;
    const Toolchain& toolchain;
    Sources sources;
    // For messages.
    std::string name;
};

// A folder that builds itself.
struct Scripted {
    BuildFiles files;
    std::string name;
};

// A solution that has been read, and not yet compiled. It is a Build if there is nothing to
// compile.
using Plan = std::variant<Job, Scripted, Build>;

// One run of the compiler.
struct Attempt {
    CacheEntry entry;
    // Empty if it succeeded.
    std::string error;
    // Whether another run would give the same error.
    bool is_final = false;
};

std::string key_of(const Job& job) {
    std::vector<std::string_view> parts{job.toolchain.identity};
    for (const Words& command : job.language.compile) {
        parts.insert(parts.end(), command.begin(), command.end());
    }
    parts.insert(parts.end(), job.language.environment.begin(), job.language.environment.end());
    for (const auto& [name, text] : job.sources.files) parts.insert(parts.end(), {name, text});
    if (!job.language.linked.empty()) parts.push_back(linked_files().at(job.language.linked));
    return hash_of(parts);
}

Command command_for(const Job& job, const Words& pattern, const fs::path& folder,
                    const Limits& limits) {
    // The JVM refuses to start with a smaller heap or a larger stack.
    const std::size_t memory = std::max<std::size_t>(limits.memory_bytes, 8 * mib);
    const std::size_t stack = std::min(memory, 1024 * mib);
    const Placeholders values{
        {"tool", job.toolchain.executable},
        {"prefix", job.toolchain.prefix},
        {"runtime", job.toolchain.runtime},
        {"folder", folder},
        {"scratch", folder / scratch_name},
        {"source", job.sources.main_file},
        {"main_class", job.sources.main_class.value_or("")},
        {"memory_mib", std::to_string(memory / mib)},
        {"stack_kib", std::to_string(stack / kib)},
    };
    Words units;
    for (const std::string& unit : job.sources.units) {
        const bool like_option = unit.starts_with('-') || unit.starts_with('@');
        units.push_back(like_option ? "./" + unit : unit);
    }
    return {.arguments = spliced(expand(pattern, values), "{sources}", units),
            .environment = expand(job.language.environment, values),
            .readable = job.toolchain.readable};
}

Attempt attempt(const Job& job, const Words& pattern, const Cache& cache, Runner& runner,
                const CacheEntry* header = nullptr) {
    Attempt result{draft_with(job.sources.files, cache)};
    const fs::path& folder = result.entry.folder;
    Command command = command_for(job, pattern, folder, compile_limits);
    command.environment.push_back(path_variable({job.toolchain.prefix / "bin"}));
    if (const std::string& object = job.language.linked; !object.empty()) {
        write_file(folder / object, linked_files().at(object));
        command.arguments.push_back(object);
    }
    if (header != nullptr) offer_header(*header, command);
    const Execution execution = run_build(std::move(command), folder, runner);
    fs::remove_all(folder / scratch_name);
    if (execution.succeeded()) {
        make_files_executable(folder);
    } else {
        const std::string copy = job.sources.is_folder ? "" : job.sources.main_file;
        result.error = first_error(execution, compile_limits, job.language.error_signs,
                                   {folder, copy, job.name});
        result.is_final = lies_in_the_source(execution, result.error, job.name);
    }
    return result;
}

Job probe_for(const Job& job) {
    const Language& language = job.language;
    return {language, job.toolchain, sources_from_text(language.probe.value_or(""), language),
            "probe"};
}

// The index of the first compile command that can build the language's probe, from `first` on.
std::size_t working_command(const Job& job, std::size_t first, const Cache& cache, Runner& runner) {
    const Language& language = job.language;
    const Job probe = probe_for(job);
    std::string error;
    for (std::size_t i = first; i < language.compile.size(); ++i) {
        error = attempt(probe, language.compile[i], cache, runner).error;
        if (error.empty()) return i;
    }
    if (language.is_sanitized()) {
        throw std::runtime_error(fmt::format(
            "{} cannot build with sanitizers; on Debian and Ubuntu, install the package "
            "{} ({})",
            job.toolchain.executable.native(), language.sanitizer_package, error));
    }
    throw std::runtime_error(
        fmt::format("{} cannot compile even a trivial program, so {} was not judged: {}",
                    job.toolchain.executable.native(), job.name, error));
}

Program program_for(const Job& job, CacheEntry entry, const Limits& limits) {
    Program program{.command = command_for(job, job.language.run, entry.folder, limits),
                    .limits = with_allowances(limits, job.language),
                    .out_of_memory_signs = job.language.out_of_memory_signs};
    if (job.language.is_sanitized()) {
        program.sanitized_sources = std::make_shared<Sources>(job.sources);
    }
    if (job.sources.is_folder) {
        program.command.directory = entry.folder;
    } else {
        program.aliases = {{job.sources.main_file, job.name}};
    }
    attach(std::move(entry), program);
    return program;
}

void refuse_python_2(const Sources& sources, const Language& language, const fs::path& path) {
    const std::string& text = sources.files.at(sources.main_file);
    const std::string first_line = text.substr(0, text.find('\n'));
    if (language.source.ends_with(".py") && first_line.starts_with("#!") &&
        first_line.find("python2") != std::string::npos) {
        throw std::runtime_error(path.native() +
                                 ": its #! line makes it Python 2, which is not supported");
    }
}

// By the extension, unless a #! line names another installed interpreter of the same sources, as
// pypy3 is for a .py file.
const Language* language_of_source(const Languages& languages, const fs::path& file) {
    const Language* language = language_of(languages, file);
    std::error_code error;
    if (language == nullptr || language->interpreters.empty() ||
        !fs::is_regular_file(file, error) || ::access(file.c_str(), R_OK) != 0) {
        return language;
    }
    std::string start = first_bytes(file, 256);
    if (start.starts_with(byte_order_mark)) start.erase(0, byte_order_mark.size());
    if (!start.starts_with("#!")) return language;
    for (const std::string& word : pieces_of(start.substr(0, start.find('\n')), "#! \t\r")) {
        const Language* named = language_run_by(languages, word);
        // Only one later in the table: any Python file may say python3, even if meant for PyPy.
        if (named == nullptr || named <= language || named->source != language->source) continue;
        const auto is_installed = [](const auto& tool) { return find_on_path(tool).has_value(); };
        if (std::ranges::any_of(named->tools, is_installed)) return named;
    }
    return language;
}

}  // namespace

struct Compiler::State {
    explicit State(const BuildOptions& options)
        : languages(languages_with(options.languages, options.sanitize)) {}

    const Languages languages;
    Cache cache;
    Toolchains toolchains{cache};
    Identities identities;
    PrecompiledHeaders headers{cache};

    // For each language, the first compile command that has not failed on the probe.
    std::map<std::string, std::size_t> first_commands;
    std::mutex mutex;

    // The languages whose sanitizers are known to run here.
    std::set<std::string> proven;
    std::mutex proving;

    // A failure is the author's only if the same command can compile the probe.
    Attempt compile(const Job& job, Runner& runner) {
        if (job.language.compile.empty()) return {draft_with(job.sources.files, cache)};
        std::unique_lock guard(mutex);
        std::size_t& first = first_commands[job.language.name];
        const std::size_t tried = first;
        guard.unlock();
        const Words& pattern = job.language.compile.at(tried);
        // Only a success counts, so the header is never the cause of an error or its wording.
        if (const auto header =
                headers.find_or_build(job.sources, job.language, pattern, job.toolchain, runner)) {
            Attempt quick = attempt(job, pattern, cache, runner, header.get());
            if (quick.error.empty()) return quick;
        }
        Attempt result = attempt(job, pattern, cache, runner);
        if (result.error.empty()) return result;

        const std::size_t working = working_command(job, tried, cache, runner);
        if (working == tried) return result;
        guard.lock();
        first = working;
        guard.unlock();
        return attempt(job, job.language.compile[working], cache, runner);
    }

    Attempt find_or_compile(const Job& job, Runner& runner) {
        const std::string key = key_of(job);
        if (auto entry = cache.find(key)) return {std::move(*entry)};
        // An error holds the name of the user's file.
        const std::string error_key = hash_of({key, error_name, job.name});
        if (const auto entry = cache.find(error_key)) {
            return {{}, read_file(entry->folder / error_name, mib)};
        }
        Attempt result = compile(job, runner);
        if (result.is_final) {
            CacheEntry entry = draft_with({{error_name, result.error}}, cache);
            cache.store(entry, error_key);
        }
        // Only now, since a syntax error can hide the method from the search.
        if (result.error.empty() && job.sources.main_class == "") {
            result.error = job.name + ": no class has a method public static void main(String[])";
        }
        if (result.error.empty()) cache.store(result.entry, key);
        return result;
    }

    // A runtime that links may still fail to start, as under `ulimit -v`. That must not pass for
    // the solution's crash.
    void require_working_sanitizers(const Job& job, Runner& runner) {
        const std::scoped_lock guard(proving);
        if (proven.contains(job.language.name)) return;
        const Job probe = probe_for(job);
        const Program program = program_for(probe, find_or_compile(probe, runner).entry, {});
        const Execution run = runner.run(program.command, Input(), program.limits);
        if (!run.succeeded()) {
            throw std::runtime_error(fmt::format(
                "a trivial program built with sanitizers by {} does not run; they need the package "
                "{}, and no limit on address space ({})",
                job.toolchain.executable.native(), job.language.sanitizer_package,
                start_of(run.errors.substr(0, run.errors.find('\n')), 200)));
        }
        proven.insert(job.language.name);
    }

    Build build_job(const Job& job, const Limits& limits, Runner& runner) {
        if (job.language.is_sanitized()) require_working_sanitizers(job, runner);
        Attempt result = find_or_compile(job, runner);
        if (!result.error.empty()) return {job.language.name, std::nullopt, result.error};
        return {job.language.name, program_for(job, std::move(result.entry), limits)};
    }

    Build build_scripted(const Scripted& folder, const Limits& limits, Runner& runner) {
        try {
            return build_by_scripts(folder.files, folder.name, limits,
                                    {languages, cache, toolchains}, runner);
        } catch (const UnfitFolder& error) {
            return {executable_language, std::nullopt, folder.name + ": " + error.what()};
        }
    }

    Plan plan(const fs::path& path, const Limits& limits, const SourceRules& rules);

    Plan plan_folder(const fs::path& folder, const SourceRules& rules) {
        const std::string name = fs::canonical(folder).filename();
        std::string language_name = executable_language;
        try {
            BuildFiles files = read_folder(folder, languages, rules.constants);
            if (has_scripts(folder)) return Scripted{std::move(files), name};
            const Language& language = language_of_folder(folder, languages);
            language_name = language.name;
            Sources sources = sources_of_folder(std::move(files), language, languages);
            if (rules.shebang_names_python) refuse_python_2(sources, language, folder);
            return Job{language, toolchains.of(language), std::move(sources), name};
        } catch (const UnfitFolder& error) {
            return Build{language_name, std::nullopt, name + ": " + error.what()};
        }
    }
};

Compiler::Compiler(const BuildOptions& options) : state_(std::make_unique<State>(options)) {}

Compiler::~Compiler() = default;

bool Compiler::recognises(const fs::path& file) const {
    return language_of(state_->languages, file) != nullptr || is_executable(file);
}

std::string Compiler::language_name(const fs::path& file) const {
    if (std::error_code error; fs::is_directory(file, error)) {
        return language_name_of_folder(file, state_->languages);
    }
    const Language* language = language_of_source(state_->languages, file);
    return language != nullptr ? language->name : executable_language;
}

Build Compiler::build(const fs::path& path, const Limits& limits, Runner& runner,
                      const SourceRules& rules) {
    Plan plan = state_->plan(path, limits, rules);
    if (const Job* job = std::get_if<Job>(&plan)) return state_->build_job(*job, limits, runner);
    if (const Scripted* folder = std::get_if<Scripted>(&plan)) {
        return state_->build_scripted(*folder, limits, runner);
    }
    return std::get<Build>(std::move(plan));
}

std::string Compiler::identity(const fs::path& path, const Limits& limits,
                               const SourceRules& rules) {
    State& state = *state_;
    const Plan plan = state.plan(path, limits, rules);
    std::string program;
    if (const Job* job = std::get_if<Job>(&plan)) {
        program = state.identities.of_sources(job->sources, job->language, job->toolchain);
    } else if (const Scripted* folder = std::get_if<Scripted>(&plan)) {
        program = state.identities.of_scripts(folder->files,
                                              {state.languages, state.cache, state.toolchains});
    } else {
        const auto& build = std::get<Build>(plan);
        program =
            build.program ? state.identities.of_executable(path, *build.program) : build.error;
    }
    return hash_of({program, identity_of(limits)});
}

Plan Compiler::State::plan(const fs::path& path, const Limits& limits, const SourceRules& rules) {
    checked(::access(path.c_str(), R_OK), path.native() + ": cannot read");
    if (fs::is_directory(path)) return plan_folder(path, rules);
    // Opening a pipe could block for ever.
    if (!fs::is_regular_file(path))
        throw std::runtime_error(path.native() + ": not a regular file");
    const Language* language = language_of_source(languages, path);
    if (language == nullptr) {
        return build_executable(path, limits, languages, toolchains);
    }
    const std::string name = path.filename();
    std::optional<Sources> sources = read_sources(path, *language, rules.constants);
    if (!sources) {
        return Build{language->name, std::nullopt,
                     fmt::format("{}: the source is larger than the limit of {} MiB", name,
                                 max_source_bytes / mib)};
    }
    if (rules.shebang_names_python) refuse_python_2(*sources, *language, path);
    return Job{*language, toolchains.of(*language), std::move(*sources), name};
}

}  // namespace grader
