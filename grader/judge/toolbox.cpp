#include "grader/judge/toolbox.h"

#include <fmt/format.h>

#include "grader/compile/language.h"
#include "grader/compile/toolchain.h"
#include "grader/os/hash.h"
#include "grader/os/text.h"
#include "grader/run/guards.h"

namespace grader {
namespace {

constexpr std::array role_names{"solution",  "checker",   "interactor", "grader",
                                "validator", "generator", "reference"};

BuildOptions options_for(const Problem& problem, BuildOptions options, bool sanitizes) {
    options.languages.as_judge = problem.is_judges_view && problem.judge.builds_strictly;
    options.sanitize = sanitizes;
    return options;
}

// A .py file runs on CPython or on PyPy, by what is installed and by whose it is.
std::string interpreter_of(const std::string& language, const Problem& problem) {
    if (language == "pypy") return "PyPy";
    return language == "python" && !problem.folder.empty() && find_on_path("pypy3") ? "CPython"
                                                                                    : "";
}

}  // namespace

ToolDoesNotCompile::ToolDoesNotCompile(const fs::path& path, std::string_view role,
                                       const std::string& its_cause)
    : std::runtime_error(
          fmt::format("{}: the {} does not compile: {}", path.native(), role, its_cause)),
      cause(its_cause) {}

struct Toolbox::Entry {
    std::mutex mutex;
    std::optional<Build> build;
    // If the build has a program.
    std::optional<WarmTool> tool;
    // Holds the link by which a generator is started.
    std::optional<TemporaryFolder> links;
};

Toolbox::Toolbox(const Problem& its_problem, Pool& its_pool, const BuildOptions& its_options)
    : problem(its_problem),
      pool(its_pool),
      options(its_options),
      compiler(options_for(problem, options, false)) {
    if (options.sanitize) sanitizing_.emplace(options_for(problem, options, true));
}

Toolbox::~Toolbox() = default;

Toolbox& Toolbox::for_judge() {
    const std::scoped_lock lock(mutex_);
    if (!for_judge_) {
        for_judge_ = std::make_unique<Toolbox>(judges_view_.emplace(as_its_judge_takes(problem)),
                                               pool, options);
        for_judge_->keeps_outputs = keeps_outputs;
    }
    return *for_judge_;
}

Limits Toolbox::limits_for(Role role) const {
    if (role == Role::solution) return problem.limits;
    if (role == Role::validator) return problem.validator_limits;
    if (role != Role::generator && role != Role::reference) return problem.checkers.limits;
    // A reference is often a brute force, and a package's generators make its largest cases.
    const Limits& own = problem.limits;
    const bool is_package = !problem.folder.empty();
    return {std::max(is_package ? 60.0 : 10.0, 2 * own.cpu_seconds),
            std::max<std::int64_t>((is_package ? 4096 : 1024) * mib, own.memory_bytes),
            std::max<std::int64_t>(is_package ? max_test_file_bytes : 64 * mib, own.output_bytes),
            is_package ? 1024 * std::int64_t{mib} : 0};
}

SourceRules Toolbox::rules_for(Role role, const fs::path& path) const {
    const bool is_solution = role == Role::solution ||
                             (role == Role::reference && problem.submission_at(path) != nullptr);
    SourceRules rules = is_solution ? problem.rules_for(path) : problem.tool_rules_for(path);
    if (role == Role::reference) rules.languages.clear();
    rules.is_helper = !is_solution && role != Role::reference;
    return rules;
}

Toolbox::Entry& Toolbox::built(Role role, const fs::path& path,
                               const std::vector<fs::path>& sources) {
    std::unique_lock lock(mutex_);
    std::unique_ptr<Entry>& slot = entries_[{role, path}];
    if (!slot) slot = std::make_unique<Entry>();
    Entry& entry = *slot;
    lock.unlock();
    const std::scoped_lock building(entry.mutex);
    if (entry.build) return entry;

    SourceRules rules = rules_for(role, path);
    // A generator that is a list of files is built as a folder of them, and starts at the first.
    std::optional<TemporaryFolder> gathered;
    const fs::path program = sources.empty() ? path : gathered.emplace().path() / path.filename();
    for (const fs::path& source : sources) {
        fs::create_directories(program);
        fs::copy(source, fs::is_directory(source) ? program : program / source.filename(),
                 fs::copy_options::recursive);
        if (source.extension() == ".py") {
            rules.choices.try_emplace(program, SourceChoice{.entry_point = source.filename()});
        }
    }
    Build build = compiler_for(role).build(program, limits_for(role), pool.own_runner(), rules);
    if (build.program && role == Role::generator && build.language == "cpp") {
        // A validator written with BAPCtools' validation.h generates if its own path says so.
        std::string& executable = build.program->command.arguments.front();
        const fs::path link = entry.links.emplace().path() / "generator";
        fs::create_symlink(executable, link);
        executable = link;
    }
    // A judge that reads the package gives no language extra time.
    if (build.program && role == Role::solution && problem.is_judges_view) {
        build.program->limits.cpu_seconds = problem.limits.cpu_seconds;
    }
    if (build.program) entry.tool.emplace(Tool{path, build}, compiler, pool.size());
    entry.build = std::move(build);
    return entry;
}

Build Toolbox::build(Role role, const fs::path& path, const std::vector<fs::path>& sources) {
    if (role != Role::solution) return *built(role, path, sources).build;
    if (const Submission* own = problem.submission_at(path)) {
        return *built(role, own->path, {}).build;
    }
    // Those of a class are many, and each is needed only for a while.
    return compiler_for(role).build(path, problem.limits, pool.own_runner(),
                                    problem.rules_for(path));
}

WarmTool& Toolbox::build_tool(Role role, const fs::path& path,
                              const std::vector<fs::path>& sources) {
    Entry& entry = built(role, path, sources);
    if (entry.tool) return *entry.tool;
    throw ToolDoesNotCompile(path, role_names.at(static_cast<std::size_t>(role)),
                             entry.build->error);
}

Build Toolbox::build_solution(Result& result) {
    try {
        Build made = build(Role::solution, result.path);
        if (!made.program) result.compile_error = made.error;
        return made;
    } catch (const std::runtime_error& error) {
        result.judge_error = error.what();
        return {};
    }
}

Result Toolbox::start_result(const fs::path& solution) {
    const Submission* own = problem.submission_at(solution);
    Result result{solution,
                  compiler.language_name(own != nullptr ? own->path : solution, problem.rules)};
    result.interpreter = interpreter_of(result.language, problem);
    return result;
}

const Checker& Toolbox::build_checker() {
    const std::scoped_lock lock(checker_mutex_);
    return checker_ ? *checker_ : checker_.emplace(*this);
}

Validator Toolbox::build_validator(const fs::path& path) {
    if (!is_checktestdata(path)) {
        WarmTool& program = build_tool(Role::validator, path);
        // The folder is named after the source that was compiled, even if that was edited
        // meanwhile.
        const fs::path& folder = program.tool().build.program->folder;
        return {.path = path,
                .program = &program,
                .may_exit_0 =
                    problem.validators_may_exit_0 || problem.testlib_validators.contains(path),
                .identity = identity_of(Role::validator, path) + folder.filename().native()};
    }
    refuse_special_file(path);
    try {
        const std::string text =
            with_constants(recoded(read_file(path, max_source_bytes), Encoding::bytes),
                           problem.tool_rules_for(path).constants, max_source_bytes);
        return {
            .path = path,
            .description = Checktestdata(text),
            .seconds = std::make_shared<std::atomic<double>>(problem.checkers.limits.cpu_seconds),
            .identity = hash_of({text})};
    } catch (const CtdError& error) {
        throw ToolDoesNotCompile(path, "validator",
                                 fmt::format("{}:{}", path.filename().native(), error.what()));
    }
}

Validators Toolbox::build_validators() {
    std::vector<fs::path> paths = problem.validators;
    std::erase_if(paths, is_viva);
    Validators validators{std::vector<Validator>(paths.size())};
    pool.for_each(paths.size(),
                  [&](std::size_t i, Job&) { validators.all[i] = build_validator(paths[i]); });
    return validators;
}

std::string Toolbox::identity_of(Role role, const fs::path& path, std::optional<Limits> limits) {
    const Submission* own = role == Role::solution ? problem.submission_at(path) : nullptr;
    return compiler_for(role).identity(own != nullptr ? own->path : path,
                                       limits.value_or(limits_for(role)),
                                       rules_for(role, own != nullptr ? own->path : path));
}

Generated Toolbox::run_generator(const GeneratorCommand& command, std::uint64_t seed,
                                 const std::string& from_file) {
    constexpr std::string_view name = "testcase";
    const Tool& tool = build_tool(Role::generator, command.program, command.sources).tool();
    const TemporaryFolder folder;
    ToolCall call{.arguments = command.arguments, .scratch = folder.path()};
    for (std::string& word : call.arguments) word = with_seed(replaced(word, "{name}", name), seed);
    Execution run = tool.run(call, Input(), pool.own_runner());
    Generated made;
    // A file with holes costs the generator nothing, so its own limits do not bound this.
    std::uintmax_t bytes = 0;
    for (const fs::directory_entry& file : fs::directory_iterator(folder.path())) {
        const std::string own = file.path().filename();
        if (!own.starts_with(std::string(name) + '.') ||
            !fs::is_regular_file(file.symlink_status())) {
            continue;
        }
        bytes += file.file_size();
        if (bytes > 2 * max_test_file_bytes) {
            throw std::runtime_error(command.program.native() +
                                     ": the files of one case pass the limit of 2 GiB");
        }
        made.files[own.substr(name.size())] = read_file(file, max_test_file_bytes);
    }
    made.fault = fault_of_run(tool, run, made.files.contains(".in") || !from_file.empty());
    made.timed_out =
        run.usage.exceeded == Exceeded::cpu_time || run.usage.exceeded == Exceeded::wall_time;
    if (!from_file.empty() && !made.fault) {
        auto written =
            bytes_left_in(folder.path() / fs::path(from_file).filename(), max_test_file_bytes);
        if (!written) made.fault = "it wrote no file named " + from_file;
        made.files = {{".in", std::move(written).value_or("")}};
    }
    made.files.try_emplace(".in", std::move(run.output));
    return made;
}

Execution Toolbox::run_reference(const Tool& reference, ToolCall call, std::string_view input) {
    const TemporaryFolder folder;
    call.scratch = folder.path();
    call.written = {problem.input_file, problem.output_file};
    if (!problem.input_file.empty()) write_file(call.scratch / problem.input_file, input);
    Execution run = reference.run(call, Input(input), pool.own_runner());
    // A reference that the user names may print its answer all the same.
    if (auto written = bytes_left_in(call.scratch / problem.output_file, max_test_file_bytes)) {
        run.output = std::move(*written);
    }
    return run;
}

const std::vector<std::size_t>& Toolbox::first_alike() {
    const std::scoped_lock lock(mutex_);
    // A dialogue or a loose case may be repeated on purpose, to try a solution's luck.
    const bool counts_copies = !problem.folder.empty() && !problem.type.is_dialogue();
    return first_alike_ ? *first_alike_
                        : first_alike_.emplace(grader::first_alike(problem.cases, counts_copies));
}

void Toolbox::require_hidden_cases(const Command& solution) {
    std::unique_lock lock(mutex_);
    if (!data_folders_) data_folders_ = folders_holding(problem.cases);
    lock.unlock();
    if (const auto folder = first_readable(solution, *data_folders_)) {
        throw std::runtime_error(folder->native() +
                                 ": solutions can read this folder, since programs or libraries "
                                 "are kept there; move the tests elsewhere");
    }
}

std::optional<std::string> fault_of_run(const Tool& tool, const Execution& run,
                                        bool may_print_nothing) {
    const Outcome outcome = outcome_of(tool.build, run, [&](std::string_view output) {
        return !may_print_nothing && is_blank(output)
                   ? Outcome{Verdict::wrong_answer, "printed nothing"}
                   : Outcome();
    });
    if (outcome.verdict == Verdict::accepted) return std::nullopt;
    // The message of a crash has the end of stderr already.
    if (outcome.verdict == Verdict::run_time_error || run.errors.empty()) return outcome.message;
    return outcome.message + '\n' + end_of(tool.build.program->in_authors_terms(run.errors), kib);
}

}  // namespace grader
