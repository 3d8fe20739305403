#include "grader/gen/build_data.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>

#include "grader/gen/placer.h"
#include "grader/input/validators.h"
#include "grader/judge/judge.h"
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

// An input that is listed with no recipe, or that a case is copied from, is one that nothing could
// make again.
void disown_sources(const Package& package, Placer& placer, CaseList& list) {
    const auto source_of = [&](const ListedCase& each) {
        return each.copy.lexically_relative(package.folder).native();
    };
    std::set<std::string> made;
    for (ListedCase& each : list.cases) {
        if (source_of(each) == each.input) each.copy.clear();
        if (each.has_recipe()) made.insert(each.input);
    }
    for (const ListedCase& each : list.cases) {
        for (const std::string& path : {each.input, source_of(each)}) {
            if (!made.contains(path)) placer.disown(path);
        }
    }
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
        if (list.file.empty() || placer.is_users(input) || placer.was_found(input)) {
            list.cases.push_back({input, fs::path(input).replace_extension(".ans")});
        }
    }
}

struct DataBuilder {
    const Package& package;
    Problem problem;
    Pool& pool;
    const std::string& only_input;
    // First, so that the list is read once any other run has ended.
    Placer placer{package.folder};
    CaseList list = case_list_of(package);
    Compiler compiler{{.languages = problem.checkers.languages}};
    Generators programs{problem, compiler};
    SettingsLookup settings_of_case;
    Validators validators;
    std::mutex mutex;
    std::set<std::string> wanted;
    bool has_failed = false;
    std::once_flag interactor_is_built;
    std::optional<Checker> interactor;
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
            const Generated made = programs.run(*listed.command, seed, runner, listed.from_file);
            // Another seed would hardly be faster.
            if (!made.fault.empty() && attempt + 1 < listed.tries && !made.timed_out) continue;
            if (!made.fault.empty()) {
                throw CaseFailed("generator-failed",
                                 fmt::format("{} failed: {}", name, gist_of(made.fault)));
            }
            if (programs.run(*listed.command, seed, runner, listed.from_file).files == made.files)
                return made.files;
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

    // In Polygon, what the interactor writes as it talks to the main solution is the answer.
    std::string answer_by_dialogue(const Tool& solution, TestCase test, const std::string& input,
                                   Runner& runner) {
        std::call_once(interactor_is_built, [&] {
            Checkers alone = problem.checkers;
            alone.programs.resize(1);
            interactor.emplace(alone);
        });
        test.input = {.bytes = input, .as_is = true};
        test.answer = {};
        test.score = {ScoreRule::Need::optional};
        const TemporaryFolder folder;
        const Program& program = *solution.build.program;
        const auto [dialogue, reply] = interactor->interact({program.command, program.limits}, test,
                                                            load_case(test), runner, folder.path());
        const std::string fault =
            reply.outcome.message + fault_of_run(solution, dialogue.solution, true);
        if (fault.empty())
            return bytes_left_in(folder.path() / "case.out", max_test_file_bytes).value_or("");
        throw CaseFailed("solution-failed",
                         fmt::format("{} failed: {}", solution.path.native(), gist_of(fault)));
    }

    // Nothing if the case has the answer that it should have, or one of the user's that gen never
    // made.
    std::optional<BuiltFile> answer_to(const ListedCase& listed, const std::string& input,
                                       const TestCase& like, Runner& runner) {
        const bool is_dialogue = package.type.is_dialogue();
        const bool has_own = placer.exists(listed.answer) && !placer.knows(listed.answer);
        if ((has_own && (is_dialogue || !listed.has_recipe())) ||
            (listed.solution && listed.solution->program.empty())) {
            return std::nullopt;
        }
        if (is_dialogue && problem.checkers.protocol == CheckerProtocol::kattis)
            return BuiltFile{"", "dialogue"};
        if (!listed.solution && problem.accepted.empty()) {
            throw CaseFailed("missing-answer", "there is no accepted solution to write its answer");
        }
        GeneratorCommand solution =
            listed.solution ? *listed.solution : GeneratorCommand{problem.accepted.front()};
        solution.arguments.insert(solution.arguments.end(), like.arguments.begin(),
                                  like.arguments.end());
        const std::string recipe = recipe_of_answer(solution, input, like, package);
        if (placer.made_with(listed.answer, recipe)) {
            want(listed.answer, placer.is_users(listed.answer));
            return std::nullopt;
        }
        const Tool& tool = programs.tool_of(solution, runner, "solution");
        if (is_dialogue) return BuiltFile{answer_by_dialogue(tool, like, input, runner), recipe};
        Execution run = run_for_answer(
            tool, problem, {.arguments = solution.arguments, .files = like.files}, input, runner);
        const std::string fault = fault_of_run(tool, run, true);
        if (fault.empty()) return BuiltFile{std::move(run.output), recipe};
        throw CaseFailed("solution-failed",
                         fmt::format("{} failed: {}", solution.program.native(), gist_of(fault)));
    }

    // With the settings file that the case will have once `files` are placed, and the files in
    // `kept` stay.
    TestCase settings_for(const ListedCase& listed, const BuiltFiles& files, const Words& kept) {
        if (package.format == PackageFormat::polygon)
            return package.test_commands[&listed - list.cases.data()].test;
        const std::string path = listed.path_of(".yaml");
        std::optional<std::string> own;
        if (!placer.is_users(path) && !is_among(path, kept)) {
            if (placer.knows(path) && !placer.was_found(path)) own = "";
            if (files.contains(path)) own = files.at(path).bytes;
        }
        return settings_of_case(name_of_case(listed.input), own);
    }

    // Each run asks again, since the validators or their arguments may have changed.
    void validate(const std::string& path, const std::string& input, const TestCase& like,
                  Job& job) const {
        if (path.starts_with("data/invalid_input") || path.starts_with("data/bad/")) return;
        const auto rejection = validators.validate(input, {like}, job);
        if (!rejection) return;
        throw CaseFailed(invalid_input_code,
                         (rejection->line > 0 ? fmt::format("line {}: ", rejection->line) : "") +
                             rejection->message);
    }

    void match_patterns(const ListedCase& listed) {
        for (const auto& [ending, pattern] : listed.matches) {
            const fs::path file = package.folder / listed.path_of(ending);
            if (fs::exists(file) && RE2::PartialMatch(load({file}), "(?ms)" + pattern)) continue;
            const std::scoped_lock lock(mutex);
            result.findings.push_back(
                {Severity::warning, "no-match", list.file, listed.line, 0,
                 fmt::format("{} does not match {}", listed.path_of(ending), pattern)});
        }
    }

    // Returns whether a file was written.
    bool build_case(const ListedCase& listed, Job& job) {
        const std::string recipe = recipe_of(listed, package);
        const auto made = placer.made_with(listed.input, recipe);
        const Words kept = made.value_or(Words());
        for (const std::string& path : kept) want(path, placer.is_users(path));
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
            if (!files.empty()) return place(files);
            throw CaseFailed("missing-input",
                             "the file is missing, and nothing says how to make it");
        }
        const std::string input =
            is_new ? files.at(listed.input).bytes : load({package.folder / listed.input});
        const TestCase like = settings_for(listed, files, kept);
        if (listed.line > 0 || !placer.is_users(listed.answer))
            validate(listed.input, input, like, job);
        const bool brings_answer = files.contains(listed.answer) || is_among(listed.answer, kept);
        if (!brings_answer && (is_judged_on(listed.input) || contains(listed.input, "_output/"))) {
            if (auto answer = answer_to(listed, input, like, job.runner))
                files[listed.answer] = std::move(*answer);
        }
        const bool has_written = place(files, listed.input);
        match_patterns(listed);
        return has_written;
    }

    // Whether the file is there, and will still be at the end of this run.
    bool stays(const std::string& path) {
        const std::scoped_lock lock(mutex);
        return placer.exists(path) &&
               (wanted.contains(path) || placer.is_users(path) || placer.was_found(path));
    }

    // A group's settings that the list no longer has must not bear on its cases.
    void place_settings() {
        std::map<std::string, std::string> dropped;
        for (const std::string& path : placer.paths()) {
            const bool is_of_group =
                path.ends_with("/test_group.yaml") || path.ends_with("/testdata.yaml");
            if (is_of_group && may_remove() && !list.settings.contains(path) && !stays(path))
                dropped[path] = "";
        }
        for (const auto& [path, text] : list.settings) place({{path, {text, hash_of({text})}}});
        if (package.format != PackageFormat::polygon)
            settings_of_case = settings_lookup(package.folder, dropped);
    }

    // Without a list, the data is all that there is. After a failure, an old file may be the last
    // good copy of a case that has been renumbered.
    bool may_remove() const {
        return !list.file.empty() && !list.may_lack_cases && !has_failed && only_input.empty();
    }

    // Reports a failure, after which the case's files stay as they are.
    void attempt(const ListedCase& listed, const std::string& path,
                 const std::function<bool()>& work) {
        try {
            const bool has_written = work();
            const std::scoped_lock lock(mutex);
            ++(has_written ? result.cases_written : result.cases_unchanged);
        } catch (const std::runtime_error& error) {
            // A full disk, say, is no fault of this case, as a missing or unreadable file is.
            if (const auto* system = dynamic_cast<const std::system_error*>(&error);
                system != nullptr && system->code() != std::errc::no_such_file_or_directory &&
                system->code() != std::errc::permission_denied) {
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
    bool include(const std::string& path, const ListedCase& target, Job& job) {
        const ListedCase own{path, fs::path(path).replace_extension(".ans")};
        const fs::path folder = fs::path(path).parent_path();
        BuiltFiles links;
        for (const std::string& ending : pieces_of(
                 ".in .ans .out .yaml .hint .desc .interaction .files .png .jpg .jpeg .svg", " ")) {
            if (stays(target.path_of(ending))) {
                links[own.path_of(ending)] = {
                    fs::path(target.path_of(ending)).lexically_relative(folder), "link", true};
            }
        }
        if (!links.contains(path)) {
            throw CaseFailed("missing-input", "the case that it includes was not built");
        }
        const std::string yaml = target.path_of(".yaml");
        TestCase like =
            settings_of_case(name_of_case(path), stays(yaml) ? load({package.folder / yaml}) : "");
        if (stays(target.path_of(".files"))) like.files = package.folder / target.path_of(".files");
        if (is_judged_on(path)) validate(path, load({package.folder / target.input}), like, job);
        return place(links, path);
    }

    void build(Progress& progress) {
        disown_sources(package, placer, list);
        add_unlisted_inputs(package, placer, list);
        if (!only_input.empty()) {
            std::erase_if(list.cases,
                          [&](const ListedCase& each) { return each.input != only_input; });
            std::erase_if(list.includes, [&](const auto& each) {
                return fs::path(each.first).filename() != fs::path(only_input).filename();
            });
            for (auto& [path, index] : list.includes) index = 0;
        }
        progress.begin("Compiling validators");

        validators = build_validators(problem, compiler, pool);
        if (validators.all.empty()) {
            result.findings.push_back(
                {Severity::warning, not_checked_code, package.folder, 0, 0,
                 "no input was validated, since there is no input validator"});
        }
        place_settings();
        progress.begin("Building cases", list.cases.size() + list.includes.size());
        pool.for_each(list.cases.size(), [&](std::size_t i, Job& job) {
            attempt(list.cases[i], list.cases[i].input,
                    [&] { return build_case(list.cases[i], job); });
            ++progress.settled_cases;
        });
        const std::vector<std::pair<std::string, std::size_t>> includes(list.includes.begin(),
                                                                        list.includes.end());
        pool.for_each(includes.size(), [&](std::size_t i, Job& job) {
            const ListedCase& target = list.cases[includes[i].second];
            attempt(target, includes[i].first,
                    [&] { return include(includes[i].first, target, job); });
            ++progress.settled_cases;
        });
        result.removed = placer.finish([&](const std::string& path) {
            if (!may_remove() || wanted.contains(path)) return true;
            if (stays(path)) {
                result.findings.push_back(
                    {Severity::warning, "kept-file", package.folder / path, 0, 0,
                     fmt::format("kept, since {}, though the list lacks it",
                                 placer.is_users(path) ? "it was edited" : "gen did not write it"),
                     "Remove it if it is no longer wanted."});
            }
            return false;
        });
    }
};

}  // namespace

DataBuild build_data(const Package& package, const LanguageFile& languages, Pool& pool,
                     Progress& progress, const std::string& only_input) {
    Problem problem = problem_of(package);
    problem.checkers.languages = languages;
    DataBuilder builder{package, problem, pool, only_input};
    builder.result.findings = builder.list.findings;
    if (builder.list.is_sound()) builder.build(progress);
    std::ranges::stable_sort(builder.result.findings, {}, [](const Finding& each) {
        return std::tie(each.file, each.line, each.message);
    });
    return builder.result;
}

}  // namespace grader
