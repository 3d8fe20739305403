#include "grader/compile/compiler.h"

#include <fmt/core.h>
#include <sys/stat.h>

#include <algorithm>
#include <mutex>
#include <set>
#include <stdexcept>

#include "grader/compile/diagnostics.h"
#include "grader/compile/executable.h"
#include "grader/compile/sources.h"
#include "grader/compile/toolchain.h"
#include "grader/os/hash.h"
#include "grader/os/text.h"

namespace grader {
namespace {

constexpr Limits compile_limits{
    .cpu_seconds = 30, .memory_bytes = 2048 * mib, .output_bytes = 256 * mib};

// One source on its way to a Program.
struct Job {
    const Language& language;
    const Toolchain& toolchain;
    Sources sources;
    // For messages.
    std::string name;
};

// One run of the compiler.
struct Attempt {
    CacheEntry entry;
    // Empty if it succeeded.
    std::string error;
};

std::string key_of(const Job& job) {
    std::vector<std::string_view> parts{job.toolchain.identity};
    for (const Words& command : job.language.compile) {
        parts.insert(parts.end(), command.begin(), command.end());
    }
    parts.insert(parts.end(), job.language.environment.begin(), job.language.environment.end());
    for (const auto& [name, text] : job.sources.files) parts.insert(parts.end(), {name, text});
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
        {"folder", folder},
        {"source", job.sources.main_file},
        {"main_class", job.sources.main_class.value_or("")},
        {"memory_mib", std::to_string(memory / mib)},
        {"stack_kib", std::to_string(stack / kib)},
    };
    Command command{.arguments = expand(pattern, values),
                    .environment = expand(job.language.environment, values),
                    .readable = job.toolchain.readable};
    command.readable.push_back(folder);
    return command;
}

// The probe is small, and may fit where the program did not. The message alone proves nothing,
// since a source can print it with #error.
void throw_if_disk_is_full(const Execution& execution, const fs::path& folder) {
    if (execution.errors.find("No space left on device") != std::string::npos &&
        fs::space(folder).available < compile_limits.output_bytes) {
        throw std::system_error(ENOSPC, std::generic_category(),
                                folder.parent_path().native() + ": cannot compile");
    }
}

// A linker sets the x bit with chmod, which the sandbox refuses.
void make_products_executable(const fs::path& folder, const Sources& sources) {
    for (const auto& file : fs::directory_iterator(folder)) {
        if (file.is_symlink() || sources.files.contains(file.path().filename())) continue;
        fs::permissions(file, fs::perms::owner_exec, fs::perm_options::add);
    }
}

Attempt attempt(const Job& job, const Words& pattern, const Cache& cache, Runner& runner) {
    Attempt result{cache.draft()};
    const fs::path& folder = result.entry.folder;
    for (const auto& [name, text] : job.sources.files) {
        fs::create_directories((folder / name).parent_path());
        write_file(folder / name, text);
    }
    Command command = command_for(job, pattern, folder, compile_limits);
    command.environment.push_back("TMPDIR=" + folder.native());
    command.environment.push_back(path_variable({job.toolchain.prefix / "bin"}));
    command.writable = {folder};
    command.directory = folder;
    const Execution execution = runner.run(command, Input(), compile_limits);
    if (execution.succeeded()) {
        make_products_executable(folder, job.sources);
    } else {
        throw_if_disk_is_full(execution, folder);
        result.error = first_error(execution, compile_limits, job.language.error_signs,
                                   {folder, job.sources.main_file, job.name});
    }
    return result;
}

Job probe_for(const Job& job) {
    const Language& language = job.language;
    return {language, job.toolchain, sources_from_text(language.probe, language), "probe"};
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
    Command command = command_for(job, job.language.run, entry.folder, limits);
    struct stat folder {};
    checked(::stat(entry.folder.c_str(), &folder), entry.folder.native());
    command.generation = folder.st_ino;
    const std::string cache_folder = entry.folder.native() + '/';
    return {.command = std::move(command),
            .limits = with_allowances(limits, job.language),
            .out_of_memory_signs = job.language.out_of_memory_signs,
            .files = std::make_shared<CacheEntry>(std::move(entry)),
            .aliases = {{cache_folder, ""}, {job.sources.main_file, job.name}},
            .sanitized_sources =
                job.language.is_sanitized() ? std::make_shared<Sources>(job.sources) : nullptr};
}

}  // namespace

struct Compiler::State {
    explicit State(BuildOptions options) : languages(built_in_languages(options.sanitize)) {}

    const Languages languages;
    Cache cache;
    Toolchains toolchains{cache};

    // For each language, the first compile command that has not failed on the probe.
    std::map<std::string, std::size_t> first_commands;
    std::mutex mutex;

    // The languages whose sanitizers are known to run here.
    std::set<std::string> proven;
    std::mutex proving;

    // A failure is the author's only if the same command can compile the probe.
    Attempt compile(const Job& job, Runner& runner) {
        std::unique_lock guard(mutex);
        std::size_t& first = first_commands[job.language.name];
        const std::size_t tried = first;
        guard.unlock();
        Attempt result = attempt(job, job.language.compile.at(tried), cache, runner);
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
        Attempt result = compile(job, runner);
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
};

Compiler::Compiler(BuildOptions options) : state_(std::make_unique<State>(options)) {}

Compiler::~Compiler() = default;

bool Compiler::recognises(const fs::path& file) const {
    return language_of(state_->languages, file) != nullptr || is_executable(file);
}

std::string Compiler::language_name(const fs::path& file) const {
    const Language* language = language_of(state_->languages, file);
    return language != nullptr ? language->name : executable_language;
}

Build Compiler::build(const fs::path& file, const Limits& limits, Runner& runner,
                      const SourceRules& rules) {
    checked(::access(file.c_str(), R_OK), file.native() + ": cannot read");
    // Opening a pipe could block for ever.
    if (std::error_code error; fs::exists(file, error) && !fs::is_regular_file(file, error)) {
        throw std::runtime_error(file.native() + ": not a regular file");
    }
    const Language* language = language_of(state_->languages, file);
    if (language == nullptr) {
        return build_executable(file, limits, state_->languages, state_->toolchains);
    }
    const std::string name = file.filename();
    const auto failure = [&](std::string error) {
        return Build{language->name, std::nullopt, std::move(error)};
    };
    std::optional<Sources> sources = read_sources(file, *language, rules.constants);
    if (!sources) {
        return failure(fmt::format("{}: the source is larger than the limit of {} MiB", name,
                                   max_source_bytes / mib));
    }

    const Job job{*language, state_->toolchains.of(*language), std::move(*sources), name};
    if (language->is_sanitized()) state_->require_working_sanitizers(job, runner);
    Attempt result = state_->find_or_compile(job, runner);
    if (!result.error.empty()) return failure(result.error);
    return {language->name, program_for(job, std::move(result.entry), limits)};
}

}  // namespace grader
