#include "grader/gen/build_data.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>

#include "grader/gen/placer.h"
#include "grader/input/validators.h"
#include "grader/os/hash.h"
#include "grader/os/listing.h"
#include "grader/os/text.h"
#include "grader/package/load.h"
#include "grader/package/read.h"
#include "grader/stress/generators.h"
#include "grader/stress/jury.h"

namespace grader {
namespace {

// Ends the work on one case.
struct CaseFailed : std::runtime_error {
    CaseFailed(const char* its_code, const std::string& message)
        : std::runtime_error(message), code(its_code) {}
    const char* code;
};

bool is_judged_on(const std::string& input) {
    return !input.starts_with("data/") || input.starts_with("data/sample/") ||
           input.starts_with("data/secret/");
}

// "secret/1" for data/secret/1.in.
std::string name_of_case(const std::string& input) {
    return fs::path(input).lexically_relative("data").replace_extension();
}

// Adds the inputs that the user wrote, so that they get their answers.
void add_unlisted_inputs(const Package& package, Placer& placer, CaseList& list) {
    if (!fs::is_directory(package.folder / "data") || package.format == PackageFormat::polygon) {
        return;
    }
    std::set<std::string> listed;
    for (const ListedCase& each : list.cases) listed.insert(each.input);
    for (const fs::path& file : files_below(package.folder / "data")) {
        const std::string input = "data" / file;
        if (file.extension() != ".in" || contains(input, ".files/") || !is_judged_on(input) ||
            listed.contains(input) || list.includes.contains(input)) {
            continue;
        }
        if (list.file.empty() || placer.is_users(input)) {
            list.cases.push_back({input, fs::path(input).replace_extension(".ans")});
        }
    }
}

struct DataBuilder {
    const Package& package;
    Problem problem;
    Pool& pool;
    CaseList list = case_list_of(package);
    Compiler compiler{{.languages = problem.checkers.languages}};
    Generators programs{problem, compiler};
    Placer placer{package.folder};
    Validators validators;
    std::mutex mutex;
    std::set<std::string> wanted;
    bool has_failed = false;
    DataBuild result;

    void want(const std::string& path, bool is_kept) {
        const std::scoped_lock lock(mutex);
        wanted.insert(path);
        if (!is_kept) return;
        result.findings.push_back({Severity::warning, "kept-file", package.folder / path, 0, 0,
                                   "kept, though it is not what gen makes",
                                   "Remove it, and gen writes it anew."});
    }

    bool place(const BuiltFiles& files, const std::string& last = "") {
        for (const auto& [path, file] : files) want(path, placer.conflicts(path, file));
        return placer.place(files, last);
    }

    std::map<std::string, std::string> generate(const ListedCase& listed, Runner& runner) {
        const std::string name = listed.command->program.filename();
        for (int attempt = 0;; ++attempt) {
            const std::uint64_t seed = (listed.seed + attempt) % (std::uint64_t{1} << 31);
            const Generated made = programs.run(*listed.command, seed, runner);
            // Another seed would hardly be faster. The later lines are the generator's own.
            const bool was_slow = contains(made.fault.substr(0, made.fault.find('\n')), " time");
            if (!made.fault.empty() && attempt + 1 < listed.tries && !was_slow) continue;
            if (!made.fault.empty()) {
                throw CaseFailed("generator-failed",
                                 fmt::format("{} failed: {}", name, gist_of(made.fault)));
            }
            if (programs.run(*listed.command, seed, runner).files == made.files) return made.files;
            throw CaseFailed("unstable-generator",
                             name +
                                 " gave other bytes when run again with the same arguments; let it "
                                 "draw on {seed} alone");
        }
    }

    BuiltFiles files_of(const ListedCase& listed, const std::string& recipe, Runner& runner) {
        std::map<std::string, std::string> contents;
        if (listed.command) contents = generate(listed, runner);
        for (const auto& [ending, file] : listed.files_to_copy()) {
            contents[ending] = read_file(file, max_test_file_bytes);
        }
        if (!listed.copy.empty() && listed.files_to_copy().empty()) {
            throw CaseFailed("missing-input", listed.copy.native() + " is not there to copy");
        }
        for (const auto& [ending, text] : listed.contents) contents[ending] = text;
        BuiltFiles files;
        for (auto& [ending, bytes] : contents) {
            files[listed.path_of(ending)] = {std::move(bytes), recipe};
        }
        for (const auto& [ending, target] : listed.links) {
            files[listed.path_of(ending)] = {fs::path(listed.path_of(target)).filename(), recipe,
                                             true};
        }
        return files;
    }

    // Nothing if the case has the answer that it should have, or one of the user's that gen never
    // made.
    std::optional<BuiltFile> answer_to(const ListedCase& listed, const std::string& input,
                                       const TestCase& like, const std::function<void()>& validate,
                                       Runner& runner) {
        const bool is_dialogue = package.type.is_dialogue();
        const bool has_own = placer.exists(listed.answer) && !placer.knows(listed.answer);
        if ((has_own && (is_dialogue || !listed.has_recipe())) || listed.solution == fs::path()) {
            return std::nullopt;
        }
        if (is_dialogue) return BuiltFile{"", "dialogue"};
        if (!listed.solution && problem.accepted.empty()) {
            throw CaseFailed("missing-answer", "there is no accepted solution to write its answer");
        }
        const GeneratorCommand solution{
            listed.solution ? *listed.solution : problem.accepted.front(), like.arguments};
        const std::string recipe = hash_of({input, recipe_of(solution, package)});
        if (placer.made_with(listed.answer, recipe)) {
            want(listed.answer, placer.is_users(listed.answer));
            return std::nullopt;
        }
        validate();
        const Tool& tool = programs.tool_of(solution, runner, "solution");
        Execution run = run_for_answer(
            tool, problem, {.arguments = like.arguments, .files = like.files}, input, runner);
        const std::string fault = fault_of_run(tool, run, true);
        if (fault.empty()) return BuiltFile{std::move(run.output), recipe};
        throw CaseFailed("solution-failed",
                         fmt::format("{} failed: {}", solution.program.native(), gist_of(fault)));
    }

    // Returns whether a file was written.
    bool build_case(const ListedCase& listed, const TestCase& like, Job& job) {
        const std::string recipe = recipe_of(listed, package);
        const auto made = placer.made_with(listed.input, recipe);
        for (const std::string& path : made.value_or(Words())) want(path, placer.is_users(path));
        BuiltFiles files = made ? BuiltFiles() : files_of(listed, recipe, job.runner);
        if (files.contains(listed.input) &&
            placer.conflicts(listed.input, files.at(listed.input))) {
            // The other files would belong to another input than the one that stays.
            std::erase_if(files, [&](const auto& each) { return each.first != listed.input; });
        } else if (files.contains(listed.input) && placer.exists(listed.input) &&
                   placer.is_users(listed.answer) &&
                   load({package.folder / listed.input}) != files.at(listed.input).bytes) {
            throw CaseFailed(
                "kept-file",
                fmt::format("its input has changed, but {} is not gen's to replace; remove that",
                            listed.answer));
        }
        const bool is_new = files.contains(listed.input) && !placer.is_users(listed.input);
        if (!is_new && !placer.exists(listed.input)) {
            if (files.empty() && listed.contents.empty() && listed.copy.empty()) {
                throw CaseFailed("missing-input",
                                 "the file is missing, and nothing says how to make it");
            }
            return place(files);
        }
        const std::string input =
            is_new ? files.at(listed.input).bytes : load({package.folder / listed.input});
        bool is_validated =
            listed.input.starts_with("data/invalid_input") || listed.input.starts_with("data/bad/");
        const auto validate = [&] {
            if (std::exchange(is_validated, true)) return;
            if (const auto rejection = validators.rejection_of(input, {like}, job)) {
                throw CaseFailed(invalid_input_code,
                                 rejection->line > 0 ? fmt::format("line {}: {}", rejection->line,
                                                                   rejection->message)
                                                     : rejection->message);
            }
        };
        if (is_new) validate();
        const bool brings_answer =
            files.contains(listed.answer) || is_among(listed.answer, made.value_or(Words()));
        if (!brings_answer && (is_judged_on(listed.input) || contains(listed.input, "_output/"))) {
            if (auto answer = answer_to(listed, input, like, validate, job.runner)) {
                files[listed.answer] = std::move(*answer);
            }
        }
        for (const auto& [ending, pattern] : listed.matches) {
            const auto file = files.find(listed.path_of(ending));
            if (file != files.end() && !RE2::PartialMatch(file->second.bytes, "(?ms)" + pattern)) {
                throw CaseFailed("no-match",
                                 fmt::format("its {} does not match {}", ending, pattern));
            }
        }
        return place(files, listed.input);
    }

    std::vector<TestCase> settings_of_list() {
        std::vector<TestCase> tests;
        tests.reserve(package.test_commands.size());
        for (const TestCommand& each : package.test_commands) tests.push_back(each.test);
        if (package.format == PackageFormat::polygon) return tests;
        Words names;
        std::map<std::string, std::string> unwritten;
        for (const ListedCase& each : list.cases) {
            names.push_back(name_of_case(each.input));
            if (each.contents.contains(".yaml") && !placer.is_users(each.path_of(".yaml"))) {
                unwritten[each.path_of(".yaml")] = each.contents.at(".yaml");
            }
        }
        return settings_of_cases(package.folder, names, unwritten);
    }

    // Reports a failure, after which the case's files stay as they are.
    void attempt(const ListedCase& listed, const std::string& path,
                 const std::function<bool()>& work) {
        try {
            const bool has_written = work();
            const std::scoped_lock lock(mutex);
            ++(has_written ? result.cases_written : result.cases_unchanged);
        } catch (const std::runtime_error& error) {
            if (dynamic_cast<const std::system_error*>(&error) != nullptr &&
                !contains(error.what(), "cannot read")) {
                throw;
            }
            const auto* failure = dynamic_cast<const CaseFailed*>(&error);
            const std::scoped_lock lock(mutex);
            has_failed = true;
            result.findings.push_back({Severity::error,
                                       failure != nullptr ? failure->code : "generator-failed",
                                       listed.line > 0 ? list.file : package.folder / path,
                                       listed.line, 0, fmt::format("{}: {}", path, error.what())});
        }
    }

    // Links to all the files of the case, which must be valid in this group too.
    bool include(const std::string& path, const ListedCase& target, const TestCase& like,
                 Job& job) {
        const ListedCase own{path, fs::path(path).replace_extension(".ans")};
        const fs::path folder = fs::path(path).parent_path();
        BuiltFiles links;
        for (const std::string& ending : pieces_of(
                 ".in .ans .out .yaml .hint .desc .interaction .files .png .jpg .jpeg .svg", " ")) {
            if (placer.exists(target.path_of(ending))) {
                links[own.path_of(ending)] = {
                    fs::path(target.path_of(ending)).lexically_relative(folder), "link", true};
            }
        }
        if (!links.contains(path)) {
            throw CaseFailed("missing-input", "the case that it includes was not built");
        }
        const std::string input = load({package.folder / target.input});
        links.at(path).recipe = hash_of({input});
        const bool is_settled = !is_judged_on(path) || placer.made_with(path, hash_of({input}));
        if (const auto rejection =
                is_settled ? std::nullopt : validators.rejection_of(input, {like}, job)) {
            throw CaseFailed(invalid_input_code, rejection->message);
        }
        return place(links, path);
    }

    void build(Progress& progress) {
        add_unlisted_inputs(package, placer, list);
        progress.begin("Compiling validators");

        validators = validators_of(problem, compiler, pool);
        if (validators.all.empty()) {
            result.findings.push_back(
                {Severity::warning, not_checked_code, package.folder, 0, 0,
                 "no input was validated, since there is no input validator"});
        }
        for (const auto& [path, text] : list.settings) place({{path, {text, hash_of({text})}}});
        const std::vector<TestCase> tests = settings_of_list();
        progress.begin("Building cases", list.cases.size() + list.includes.size());
        pool.for_each(list.cases.size(), [&](std::size_t i, Job& job) {
            attempt(list.cases[i], list.cases[i].input,
                    [&] { return build_case(list.cases[i], tests[i], job); });
            ++progress.settled_cases;
        });
        const std::vector<std::pair<std::string, std::size_t>> includes(list.includes.begin(),
                                                                        list.includes.end());
        Words names;
        names.reserve(includes.size());
        for (const auto& each : includes) names.push_back(name_of_case(each.first));
        const std::vector<TestCase> likes =
            includes.empty() ? tests : settings_of_cases(package.folder, names, {});
        pool.for_each(includes.size(), [&](std::size_t i, Job& job) {
            const ListedCase& target = list.cases[includes[i].second];
            attempt(target, includes[i].first,
                    [&] { return include(includes[i].first, target, likes[i], job); });
            ++progress.settled_cases;
        });
        result.removed = placer.finish([&](const std::string& path) {
            // Without a list, the data is all that there is. After a failure, an old file may be
            // the last good copy of a case that has been renumbered.
            if (list.file.empty() || has_failed || wanted.contains(path)) return true;
            if (placer.is_users(path)) {
                result.findings.push_back({Severity::warning, "kept-file", package.folder / path, 0,
                                           0, "kept, since it was edited, though the list lacks it",
                                           "Remove it if it is no longer wanted."});
            }
            return false;
        });
    }
};

}  // namespace

DataBuild build_data(const Package& package, const LanguageFile& languages, Pool& pool,
                     Progress& progress) {
    Problem problem = problem_of(package);
    problem.checkers.languages = languages;
    DataBuilder builder{package, problem, pool};
    builder.result.findings = builder.list.findings;
    if (builder.list.is_sound()) builder.build(progress);
    std::ranges::stable_sort(builder.result.findings, {}, [](const Finding& each) {
        return std::tie(each.file, each.line, each.message);
    });
    return builder.result;
}

}  // namespace grader
