#include "grader/gen/build_data.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>

#include "grader/formats/formats.h"
#include "grader/gen/placer.h"
#include "grader/judge/judge.h"
#include "grader/judge/toolbox.h"
#include "grader/judge/validators.h"
#include "grader/os/hash.h"
#include "grader/os/listing.h"
#include "grader/os/text.h"
#include "grader/problem/case_files.h"
#include "grader/store/gen_runs.h"
#include "grader/stress/reference.h"

namespace grader {
namespace {

// Ends the work on one case.
struct CaseFailed : std::runtime_error {
    CaseFailed(FindingCode its_code, const std::string& message)
        : std::runtime_error(message), code(its_code) {}
    FindingCode code;
};

bool is_judged_on(const std::string& input) {
    return !input.starts_with("data/") || input.starts_with("data/sample/") ||
           input.starts_with("data/secret/");
}

// The data may well be missing, but the settings must be readable.
Problem read_settings(const fs::path& folder) {
    Reading reading = read_package(folder, false);
    for (const Finding& each : reading.findings) {
        const bool is_of_settings =
            each.file == reading.problem.settings_file &&
            is_among(each.code, {"bad-xml", "yaml-syntax", "unknown-version", "bad-value"});
        if (is_of_settings && !reading.can_judge && each.severity == Severity::error) {
            throw std::runtime_error(fmt::format("{}: {}", place_of(each), each.message));
        }
    }
    return std::move(reading.problem);
}

// Numbers shift when a list is edited, but the user's files stay where they are. So a frozen case
// could take another's input, and a case could lose the files that go with it.
std::vector<Finding> findings_of_shifts(const Problem& package, Placer& placer) {
    std::map<std::string, const ListedCase*> by_input;
    std::map<std::string, std::string> moved_to;
    for (const ListedCase& each : package.list.cases) {
        by_input[each.input] = &each;
        const std::string recipe = recipe_of(each, package);
        if (each.has_recipe() && !placer.made_with(each.input, recipe)) {
            moved_to[recipe] = each.input;
        }
    }
    const bool drops_a_case = std::ranges::any_of(placer.entries(), [&](const auto& entry) {
        const fs::path extension = fs::path(entry.first).extension();
        return (extension == ".in" || extension.empty()) && !by_input.contains(entry.first) &&
               !package.list.includes.contains(entry.first);
    });
    std::vector<Finding> findings;
    for (const auto& [path, entry] : placer.entries()) {
        const ListedCase* listed = by_input.contains(path) ? by_input.at(path) : nullptr;
        const bool has_moved = moved_to.contains(entry.recipe) &&
                               moved_to.at(entry.recipe) != path &&
                               (listed == nullptr || recipe_of(*listed, package) != entry.recipe);
        if (listed != nullptr && !listed->has_recipe() && is_polygon_input(fs::path(path).stem()) &&
            (has_moved || drops_a_case)) {
            findings.push_back(make_finding("kept-file", {package.list.file, {listed->line}},
                                            "this case is frozen while others leave or move, so "
                                            "its number may mean another's input",
                                            "Make the two changes apart, and run gen after each."));
        }
        for (const char* ending : {".files", ".yaml"}) {
            if (!has_moved || !path.ends_with(".in")) break;
            const std::string own = ListedCase{path}.path_of(ending);
            const std::string successor = ListedCase{moved_to.at(entry.recipe)}.path_of(ending);
            if (!placer.is_users(own) || placer.exists(successor)) continue;
            findings.push_back(
                make_finding("kept-file", {package.folder / own},
                             "its case has moved, and would get another answer without it",
                             "Rename it to " + successor + '.'));
        }
    }
    return findings;
}

// An input that is listed with no recipe, or that a case is copied from, is one that nothing could
// make again.
void disown_sources(const Problem& package, Placer& placer, CaseList& list) {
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
void add_unlisted_inputs(const Problem& package, Placer& placer, CaseList& list) {
    if (!fs::is_directory(package.folder / "data") || list.defines_tests) {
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

void note_renamed(const std::map<std::string, Ledger::Entry>& before,
                  const std::map<std::string, Ledger::Entry>& after, DataBuild& result) {
    std::map<std::pair<std::string, std::string>, std::string> new_places;
    for (const auto& [path, entry] : after) {
        if (path.ends_with(".in") && !before.contains(path)) {
            new_places[{entry.recipe, entry.contents}] = path;
        }
    }
    for (const std::string& path : result.removed) {
        const auto place = before.contains(path)
                               ? new_places.find({before.at(path).recipe, before.at(path).contents})
                               : new_places.end();
        if (path.ends_with(".in") && place != new_places.end()) {
            result.renamed[path] = place->second;
        }
    }
    std::erase_if(result.removed, [&](const std::string& path) {
        return result.renamed.contains(fs::path(path).replace_extension(".in"));
    });
}

struct DataBuilder {
    // First, so that the package is read once any other run has ended.
    Placer placer;
    const Problem package;
    Toolbox toolbox;
    const std::string& only_input;
    CaseList list = package.list;
    const std::vector<fs::path> accepted = package.accepted();
    SettingsLookup settings_of_case;
    // These are built as `check` builds them, so that it need not run them again.
    Validators validators;
    GenRuns gen_runs{toolbox.for_judge()};
    std::mutex mutex;
    std::set<std::string> wanted;
    // Those of them where a file of the user's stands that differs.
    std::set<std::string> overruled;
    bool has_failed = false;
    DataBuild result;

    DataBuilder(const fs::path& folder, const LanguageFile& languages, Pool& pool,
                const std::string& only)
        : placer(folder),
          package(read_settings(folder)),
          toolbox(package, pool, {.languages = languages}),
          only_input(only) {}

    void want(const std::string& path, bool is_kept) {
        const std::scoped_lock lock(mutex);
        wanted.insert(path);
        if (!is_kept) return;
        overruled.insert(path);
        result.findings.push_back(as_warning(make_finding(
            "kept-file", {package.folder / path}, "kept, though it is not what gen makes")));
    }

    bool place(const BuiltFiles& files, const std::string& last = "") {
        for (const auto& [path, file] : files) want(path, placer.conflicts(path, file));
        return placer.place(files, last);
    }

    std::map<std::string, std::string> generate(const ListedCase& listed) {
        const std::string name = listed.command->program.filename();
        for (int attempt = 0;; ++attempt) {
            const std::uint64_t seed = (listed.seed + attempt) % (std::uint64_t{1} << 31);
            const Generated made = toolbox.run_generator(*listed.command, seed, listed.from_file);
            // Another seed would hardly be faster.
            if (made.fault && attempt + 1 < listed.tries && !made.timed_out) continue;
            if (made.fault) {
                throw CaseFailed("generator-failed",
                                 fmt::format("{} failed: {}", name, gist_of(*made.fault)));
            }
            if (toolbox.run_generator(*listed.command, seed, listed.from_file).files ==
                made.files) {
                return made.files;
            }
            throw CaseFailed("unstable-generator",
                             name +
                                 " gave other bytes when run again with the same arguments; let it "
                                 "draw on {seed} alone");
        }
    }

    BuiltFiles files_of(const ListedCase& listed, const std::string& recipe) {
        std::map<std::string, std::string> contents;
        if (listed.command) contents = generate(listed);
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

    // Its output is what the interactor writes, which by testlib's protocol is the answer. Its
    // `errors` are the end of the dialogue.
    Execution run_dialogue(const Tool& solution, TestCase test, const std::string& input) {
        test.input = {.bytes = input, .as_is = true};
        test.score = {ScoreRule::Need::optional};
        const TemporaryFolder folder;
        const Program& program = *solution.build.program;
        auto [dialogue, reply] = toolbox.build_checker().interact(
            {program.command, program.limits}, test, load_case(test), toolbox.pool.own_runner(),
            folder.path(), false);
        if (reply.outcome.verdict != Verdict::accepted) {
            throw CaseFailed("solution-failed", fmt::format("{} failed: {}", solution.path.native(),
                                                            gist_of(reply.outcome.message)));
        }
        dialogue.solution.output =
            bytes_left_in(folder.path() / "case.out", max_test_file_bytes).value_or("");
        dialogue.solution.errors = dialogue.ending;
        return dialogue.solution;
    }

    // What a statement shows of an interactive sample, unless the user gives it or it is too long.
    void add_interaction(const ListedCase& listed, const std::string& input, TestCase like,
                         BuiltFiles& files) {
        const std::string path = listed.path_of(".interaction");
        if (!package.type.interactive || package.type.multi_pass ||
            !path.starts_with("data/sample/") || accepted.empty() || files.contains(path) ||
            listed.contents.contains(".interaction") ||
            listed.files_to_copy().contains(".interaction") ||
            (placer.exists(path) && !placer.knows(path))) {
            return;
        }
        const std::string recipe = recipe_of_answer({accepted.front()}, input, like, package) + "0";
        if (placer.made_with(path, hash_of({recipe}))) return want(path, placer.is_users(path));
        like.answer = files.contains(listed.answer)
                          ? TestData{.bytes = files.at(listed.answer).bytes}
                          : TestData{package.folder / listed.answer};
        const std::string text =
            run_dialogue(toolbox.build_tool(Role::reference, accepted.front()).tool(), like, input)
                .errors;
        if (text.size() < kept_dialogue_bytes) files[path] = {text, hash_of({recipe})};
    }

    // Nothing if the case has the answer that it should have, or one of the user's that gen never
    // made.
    std::optional<BuiltFile> answer_to(const ListedCase& listed, const std::string& input,
                                       const TestCase& like) {
        const bool is_dialogue = package.type.is_dialogue();
        const bool has_own = placer.exists(listed.answer) && !placer.knows(listed.answer);
        if ((has_own && (is_dialogue || !listed.has_recipe())) ||
            (listed.solution && listed.solution->program.empty())) {
            return std::nullopt;
        }
        if (is_dialogue && package.checkers.protocol == CheckerProtocol::kattis) {
            return BuiltFile{"", "dialogue"};
        }
        if (!listed.solution && accepted.empty()) {
            throw CaseFailed("missing-answer", "there is no accepted solution to write its answer");
        }
        GeneratorCommand solution =
            listed.solution ? *listed.solution : GeneratorCommand{accepted.front()};
        solution.arguments.insert(solution.arguments.end(), like.arguments.begin(),
                                  like.arguments.end());
        const std::string recipe = recipe_of_answer(solution, input, like, package);
        if (placer.made_with(listed.answer, recipe)) {
            want(listed.answer, placer.is_users(listed.answer));
            return std::nullopt;
        }
        const Tool& tool = toolbox.build_tool(Role::reference, solution.program).tool();
        Execution run =
            is_dialogue ? run_dialogue(tool, like, input)
                        : toolbox.run_reference(
                              tool, {.arguments = solution.arguments, .files = like.files}, input);
        const auto fault = fault_of_run(tool, run, true);
        if (!fault) return BuiltFile{std::move(run.output), recipe};
        throw CaseFailed("solution-failed",
                         fmt::format("{} failed: {}", solution.program.native(), gist_of(*fault)));
    }

    // With the settings file that the case will have once `files` are placed, and the files in
    // `kept` stay.
    TestCase settings_for(const ListedCase& listed, const BuiltFiles& files, const Words& kept) {
        const std::string path = listed.path_of(".yaml");
        std::optional<std::string> own;
        if (!placer.is_users(path) && !is_among(path, kept)) {
            if (placer.knows(path) && !placer.was_found(path)) own = "";
            if (files.contains(path)) own = files.at(path).bytes;
        }
        return settings_of_case(listed.input, own);
    }

    // An old input too, since the validators or their arguments may have changed.
    void validate(const std::string& path, const std::string& input, const TestCase& like,
                  Job& job) {
        if (path.starts_with("data/invalid_input") || path.starts_with("data/bad/")) return;
        if (gen_runs.was_valid(validators, input, {like})) return;
        const auto rejection = validators.validate(input, {like}, job);
        if (!rejection) return gen_runs.keep_valid(validators, input, {like});
        throw CaseFailed("invalid-input",
                         (rejection->line > 0 ? fmt::format("line {}: ", rejection->line) : "") +
                             rejection->message);
    }

    void match_patterns(const ListedCase& listed) {
        for (const auto& [ending, pattern] : listed.matches) {
            const fs::path file = package.folder / listed.path_of(ending);
            if (fs::exists(file) && RE2::PartialMatch(load({file}), "(?ms)" + pattern)) continue;
            const std::scoped_lock lock(mutex);
            result.findings.push_back(
                make_finding("no-match", {list.file, {listed.line}},
                             fmt::format("{} does not match {}", listed.path_of(ending), pattern)));
        }
    }

    // Returns whether a file was written.
    bool build_case(const ListedCase& listed, Job& job) {
        const std::string recipe = recipe_of(listed, package);
        const auto made = placer.made_with(listed.input, recipe);
        const Words kept = made.value_or(Words());
        for (const std::string& path : kept) want(path, placer.is_users(path));
        BuiltFiles files = made ? BuiltFiles() : files_of(listed, recipe);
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
        if (listed.line > 0 || !placer.is_users(listed.answer)) {
            validate(listed.input, input, like, job);
        }
        const bool brings_answer = files.contains(listed.answer) || is_among(listed.answer, kept);
        if (!brings_answer && (is_judged_on(listed.input) || contains(listed.input, "_output/"))) {
            if (auto answer = answer_to(listed, input, like)) {
                files[listed.answer] = std::move(*answer);
            }
        }
        add_interaction(listed, input, like, files);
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

    // The real paths of the files that the links which stay lead to.
    std::set<fs::path> link_targets() {
        std::set<fs::path> targets;
        if (!fs::is_directory(package.data_folder)) return targets;
        for (const fs::path& name : files_below(package.data_folder)) {
            const fs::path file = package.data_folder / name;
            std::error_code broken;
            if (fs::is_symlink(file) && stays(file.lexically_relative(package.folder))) {
                targets.insert(fs::canonical(file, broken));
            }
        }
        return targets;
    }

    // A group's settings that the list no longer has must not bear on its cases.
    void place_settings() {
        Words dropped;
        for (const auto& [path, entry] : placer.entries()) {
            const bool is_of_group =
                path.ends_with("/test_group.yaml") || path.ends_with("/testdata.yaml");
            if (is_of_group && may_remove() && !list.settings.contains(path) && !stays(path)) {
                dropped.push_back(path);
            }
        }
        for (const auto& [path, text] : list.settings) place({{path, {text, hash_of({text})}}});
        settings_of_case = list.read_settings(dropped);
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
            if (has_written) ++result.cases_written;
            if (!has_written && !overruled.contains(path)) ++result.cases_unchanged;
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
            result.findings.push_back(
                make_finding(failure != nullptr ? failure->code : FindingCode("generator-failed"),
                             {listed.line > 0 ? list.file : package.folder / path, {listed.line}},
                             fmt::format("{}: {}", path, error.what())));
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
        TestCase like = settings_of_case(path, stays(yaml) ? load({package.folder / yaml}) : "");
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

        Pool& pool = toolbox.pool;
        validators = toolbox.for_judge().build_validators();
        if (validators.all.empty()) {
            result.findings.push_back(as_warning(
                make_finding(not_checked_code, {package.folder},
                             "no input was validated, since there is no input validator")));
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
        const std::set<fs::path> linked = link_targets();
        result.removed = placer.finish([&](const std::string& path) {
            if (!may_remove() || wanted.contains(path)) return true;
            if (const fs::path file = package.folder / path;
                !fs::is_symlink(file) && linked.contains(fs::weakly_canonical(file))) {
                result.findings.push_back(as_warning(make_finding(
                    "kept-file", {file}, "kept, since a link leads to it, though the list lacks it",
                    "Replace the link with a copy.")));
                return true;
            }
            if (stays(path)) {
                const std::string message =
                    fmt::format("kept, since {}, though the list lacks it",
                                placer.is_users(path) ? "it was edited" : "gen did not write it");
                result.findings.push_back(
                    as_warning(make_finding("kept-file", {package.folder / path}, message,
                                            "Remove it if it is no longer wanted.")));
            }
            return false;
        });
    }
};

}  // namespace

DataBuild build_data(const fs::path& package, const LanguageFile& languages, Pool& pool,
                     Progress& progress, const std::string& only_input) {
    DataBuilder builder(package, languages, pool, only_input);
    if (builder.list.is_sound()) {
        std::ranges::move(findings_of_shifts(builder.package, builder.placer),
                          std::back_inserter(builder.list.findings));
    }
    builder.result.findings = builder.list.findings;
    const std::map<std::string, Ledger::Entry> before = builder.placer.entries();
    if (builder.list.is_sound()) builder.build(progress);
    note_renamed(before, builder.placer.entries(), builder.result);
    std::ranges::stable_sort(builder.result.findings, {}, [](const Finding& each) {
        return std::tie(each.file, each.line, each.message);
    });
    return builder.result;
}

}  // namespace grader
