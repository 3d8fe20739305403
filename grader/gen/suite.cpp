#include "grader/gen/suite.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "grader/formats/formats.h"
#include "grader/gen/add_case.h"
#include "grader/gen/candidates.h"
#include "grader/os/text.h"
#include "grader/store/gen_runs.h"

namespace grader {
namespace {

// What accepted solutions get where the package states no limit.
constexpr double unstated_seconds = 10;

// A group of secret cases, and the settings that its cases get.
struct Subtask {
    fs::path folder;
    TestCase like;
};

// Groups that the validators cannot tell apart may still have other bounds, so only the last of
// them, which is usually the widest, gets cases.
std::vector<Subtask> subtasks_in(const Problem& problem, Suite& suite) {
    std::set<std::string> folders{"data/secret"};
    for (const auto& [folder, place] : problem.list.data_keys) folders.insert(folder);
    std::error_code missing;
    for (const auto& entry :
         fs::recursive_directory_iterator(problem.folder / "data/secret", missing)) {
        const std::string folder = entry.path().lexically_relative(problem.folder);
        if (entry.is_directory() && !contains(folder + '/', ".files/")) folders.insert(folder);
    }
    const SettingsLookup settings_of = problem.list.read_settings({});
    std::vector<Subtask> subtasks;
    for (const std::string& folder : folders) {
        const auto below = folders.lower_bound(folder + '/');
        if (!is_inside(folder, "data/secret") ||
            (below != folders.end() && below->starts_with(folder + '/'))) {
            continue;
        }
        Subtask own{folder, settings_of(folder + "/new.in", "")};
        for (const TestCase& test : problem.cases) {
            if (test.input.file.parent_path() == problem.folder / folder) {
                own.like.score = test.score;
            }
            // The answer to a dialogue is taken from another case.
            if (problem.type.is_dialogue()) own.like.answer = test.answer;
        }
        std::erase_if(subtasks, [&](const Subtask& other) {
            const bool is_alike = other.like.validator_arguments == own.like.validator_arguments &&
                                  other.like.arguments == own.like.arguments;
            if (is_alike && problem.type.scoring) {
                suite.findings.push_back(as_warning(make_finding(
                    not_checked_code, {problem.folder / other.folder},
                    "gets no cases, since the validators cannot tell it from " + folder,
                    "Give it validator arguments of its own.")));
            }
            return is_alike;
        });
        subtasks.push_back(std::move(own));
    }
    return subtasks;
}

// Those that compile here. Each other is reported.
std::vector<fs::path> build_accepted(Toolbox& toolbox, Suite& suite) {
    std::vector<Result> results;
    for (const fs::path& path : toolbox.problem.accepted()) results.push_back({path});
    toolbox.pool.for_each(results.size(),
                          [&](std::size_t i, Job&) { toolbox.build_solution(results[i]); });
    std::vector<fs::path> built;
    for (const Result& result : results) {
        if (result.message().empty()) built.emplace_back(result.path);
        if (!result.message().empty()) {
            suite.findings.push_back(as_warning(
                make_finding(not_checked_code, {result.path},
                             "was not run on the new cases: " + gist_of(result.message()))));
        }
    }
    return built;
}

std::vector<const Submission*> failing_submissions(const Problem& problem) {
    const std::vector<fs::path> accepted = problem.accepted();
    std::vector<const Submission*> failing;
    for (const Submission& submission : problem.submissions) {
        if (std::ranges::count(accepted, submission.path) == 0) failing.push_back(&submission);
    }
    return failing;
}

// Throws unless there is something to learn from.
void require_start(const GeneralCases& cases) {
    const Problem& problem = cases.problem;
    if (!problem.cases.empty() && cases.examples.empty()) {
        const TestCase& test = problem.cases[0];
        if (const auto why = cases.validate(load(test.input), &test, cases.pool.own_job(), true)) {
            throw std::runtime_error(
                fmt::format("no case is valid; {}: {}", test.input.file.native(), *why));
        }
    }
    if (!cases.can_validate() || !cases.can_vary()) {
        throw std::runtime_error(problem.folder.native() +
                                 ": a suite needs an input validator, a valid case of at most 1 "
                                 "MiB and an accepted solution; `describe` writes a validator");
    }
}

}  // namespace

Suite add_suite(const fs::path& package, const SuiteSettings& settings, Pool& pool,
                Progress& progress) {
    Problem problem = as_its_judge_takes(read_for_grading(package));
    if (problem.list.defines_tests) {
        throw std::runtime_error(
            problem.list.file.native() +
            ": cannot take new tests; export the package to Kattis' format first");
    }
    if (!problem.stated.seconds) problem.limits.cpu_seconds = unstated_seconds;
    Suite suite;
    Toolbox toolbox(problem, pool, {.languages = settings.languages});
    progress.begin("Compiling");
    const std::vector<fs::path> accepted = build_accepted(toolbox, suite);
    const auto widest = std::make_shared<GeneralCases>(
        toolbox, GeneralSettings{.seed = settings.seed, .accepted = accepted, .only_new = true});
    require_start(*widest);
    Tracers tracers(problem, accepted, pool);
    GenRuns gen_runs(toolbox);
    const std::vector<Subtask> subtasks = subtasks_in(problem, suite);
    std::vector<std::vector<NewCase>> chosen;
    std::size_t left = settings.count;
    double limit = 1;
    for (const Subtask& subtask : subtasks) {
        progress.begin("Learning the input");
        const auto cases =
            std::make_shared<GeneralCases>(toolbox, GeneralSettings{.seed = settings.seed,
                                                                    .accepted = accepted,
                                                                    .out = package / subtask.folder,
                                                                    .only_new = true,
                                                                    .like = &subtask.like,
                                                                    .gen_runs = &gen_runs});
        if (cases->examples.empty()) cases->borrow_examples(*widest);
        const std::size_t count = left / (subtasks.size() - chosen.size());
        if (chosen.emplace_back(); cases->examples.empty()) {
            suite.findings.push_back(as_warning(
                make_finding(not_checked_code, {package / subtask.folder},
                             "no input was found that is valid here", "Add one case by hand.")));
            continue;
        }
        Portion portion{count, 1.0 / subtasks.size()};
        if (&subtask == &subtasks.back()) portion.to_fail = failing_submissions(problem);
        // The failing submissions then get the limit that `check` will infer.
        if (!problem.stated.seconds) {
            portion.fit_time_limit = [&](double seconds) {
                limit = std::max(limit, std::ceil(seconds * problem.stated.accepted_margin));
                if (!portion.to_fail.empty()) problem.limits.cpu_seconds = limit;
            };
        }
        chosen.back() = run_for_best_cases(cases, tracers, portion, progress, suite);
        left -= chosen.back().size();
    }
    progress.begin("Writing the cases");
    for (std::size_t i = 0; i < subtasks.size(); ++i) {
        const std::vector<SavedCase> saved =
            add_cases(package, subtasks[i].folder, chosen[i], settings.languages, pool);
        for (std::size_t k = 0; k < saved.size(); ++k) {
            suite.cases.emplace_back(saved[k].input, chosen[i][k].description);
        }
        if (!saved.empty() && !saved[0].warning.empty()) {
            suite.findings.push_back(as_warning(make_finding(
                not_checked_code, {package / subtasks[i].folder}, saved[0].warning, " ")));
        }
    }
    return suite;
}

}  // namespace grader
