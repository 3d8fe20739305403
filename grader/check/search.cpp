// Looks with new inputs for what a package's jury has missed.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "grader/check/package_check.h"
#include "grader/input/validators.h"
#include "grader/os/shell.h"
#include "grader/os/text.h"
#include "grader/package/case_list.h"
#include "grader/stress/general_source.h"
#include "grader/stress/stress_solutions.h"

namespace grader {
namespace {

constexpr std::size_t most_bounds_told = 4;

struct Searcher {
    PackageCheck& check;
    Problem problem;
    std::set<std::string> inputs_told;
    std::set<std::string> caveats;

    std::string name_of_file(const fs::path& path) const {
        return std::ranges::find(check.package.submissions, path, &Submission::path)->name;
    }

    StressResult stress(const fs::path& path, const CaseSource& source) const {
        StressResult found;
        Progress unseen;
        stress_solutions(problem, {path}, source, {check.settings.search_count}, check.compiler,
                         check.pool, unseen,
                         [&](StressResult result) { found = std::move(result); });
        ++check.progress.settled_cases;
        return found;
    }

    static std::string small_input(const std::string& input) {
        return input.size() <= 4 * kib ? input : "";
    }

    std::string outcome_of(const Run& run) const {
        // Two right dialogues may differ, so only their verdicts say anything.
        if (problem.type.is_dialogue()) {
            return run.failed()
                       ? fmt::format("gets {} ({})", name_of(run.outcome.verdict),
                                     run.outcome.message.substr(0, run.outcome.message.find('\n')))
                       : "passes";
        }
        const std::string words = run.outcome.verdict == Verdict::wrong_answer || !run.failed()
                                      ? run.excerpts.output
                                      : run.outcome.message;
        const std::string gist = on_one_line(words, 60);
        return words == run.excerpts.output
                   ? fmt::format("prints \"{}\"", gist)
                   : fmt::format("gets {} ({})", name_of(run.outcome.verdict), gist);
    }

    // Who says what, with those that agree named together.
    std::string opinions_on(const StressCase& test) const {
        const Checker outputs(problem.checkers);
        std::vector<std::string> outcomes(problem.accepted.size());
        check.pool.for_each(outcomes.size(), [&](std::size_t i, Job& job) {
            Result each{problem.accepted[i]};
            const Build build = build_solution(each, problem, check.compiler, job.runner);
            outcomes[i] = outcome_of(Judge(problem, outputs, build).run_cold(test.as_test(), job));
        });
        std::map<std::string, Words> names;
        for (std::size_t i = 0; i < outcomes.size(); ++i) {
            names[outcomes[i]].push_back(name_of_file(problem.accepted[i]));
        }
        Words parts;
        for (const auto& [outcome, own] : names) {
            parts.push_back(fmt::format(
                "{}{} {}", own[0],
                own.size() > 1 ? fmt::format(" (and {} more)", own.size() - 1) : "", outcome));
        }
        return joined(parts, "; ");
    }

    void try_accepted(const fs::path& path, const CaseSource& source) {
        const StressResult result = stress(path, source);
        const auto& found = result.counterexample;
        if (!found && result.outcome.verdict == Verdict::judge_error) {
            check.add(Severity::error, "judge-error", path,
                      "on a new valid input, " + replaced(result.outcome.message, "\n", "; "),
                      judge_error_remedy);
        }
        if (!found && !result.caveat.empty() && caveats.insert(result.caveat).second) {
            check.add(Severity::warning, not_checked_code, check.package.folder / "data",
                      "in the search, " + result.caveat, "");
        }
        // One that only just misses the limit would make this come and go.
        if (!found || (result.outcome.verdict == Verdict::time_limit &&
                       (found->flaky || found->needed_seconds))) {
            return;
        }
        const std::string& input = found->test.input;
        if (!inputs_told.insert(input).second) return;
        check.add(
            {.code = "accepted-disagree",
             .file = path,
             .message = fmt::format("on a valid input of {}, {}", counted(input.size(), "byte"),
                                    opinions_on(found->test)),
             .remedy =
                 "Correct the submission that is wrong and add the case, or tighten the validator.",
             .input = small_input(input)});
    }

    void try_survivor(Finding& finding, const CaseSource& source) const {
        const StressResult result = stress(finding.file, source);
        if (!result.counterexample || result.outcome.verdict == Verdict::judge_error) return;
        // As `stress` counts, the package's own cases come first.
        const std::vector<std::size_t> firsts = first_alike(problem.cases);
        finding.input = small_input(result.counterexample->test.input);
        finding.message +=
            fmt::format("; a new input gives it {}", name_of(result.outcome.verdict));
        if (check.package.format == PackageFormat::polygon) {
            finding.remedy = "Add that input as a test in Polygon. --json has it, if it is small.";
            return;
        }
        finding.remedy = fmt::format(
            "This adds it: snakejudge stress {} --tests {} --time-limit {:g} --seed {} --count {} "
            "--out {}",
            shell_word(finding.file), shell_word(problem.folder), problem.limits.cpu_seconds,
            check.settings.seed, std::set(firsts.begin(), firsts.end()).size() + result.cases_tried,
            shell_word(result.counterexample->test.like->input.file.parent_path()));
    }

    void tell_bounds(const GeneralSource& source) const {
        std::vector<vary::UnreachedBound> bounds = source.unreached_bounds();
        bounds.resize(std::min(bounds.size(), most_bounds_told));
        for (const vary::UnreachedBound& bound : bounds) {
            check.add({.severity = Severity::warning,
                       .code = "bounds-not-reached",
                       .file = check.package.folder /
                               (check.package.format == PackageFormat::polygon ? "tests" : "data"),
                       .message = fmt::format("{} goes {} to {} in the data, but {} is valid",
                                              bound.what, bound.is_greatest ? "up" : "down",
                                              bound.reached, bound.allowed),
                       .remedy = "Add a case at that bound, or tighten the validator.",
                       .input = small_input(bound.input)});
        }
    }
};

void search_with(Searcher& searcher, const PackageFacts& facts) {
    PackageCheck& check = searcher.check;
    const Problem& problem = searcher.problem;
    GeneralSettings settings{.seed = check.settings.seed, .only_new = true};
    const GeneralSource source = general_source(problem, settings, check.pool);
    if (!source.has_new_cases) {
        throw std::runtime_error(
            "it needs an input validator, a valid case and an accepted submission that passes");
    }
    check.progress.begin("Probing the bounds");
    searcher.tell_bounds(source);
    check.progress.begin("Trying new inputs");
    settings.keeps_unanswered = true;
    searcher.try_accepted(source.reference, general_source(problem, settings, check.pool));
    for (const fs::path& path : problem.accepted) {
        if (path != source.reference) searcher.try_accepted(path, source);
    }
    // A checker may let an output beat the answer, so the reference is held to another's answers.
    if (!problem.checkers.programs.empty() && !problem.type.is_dialogue() &&
        problem.accepted.size() > 1) {
        settings.keeps_unanswered = false;
        settings.suspects = {source.reference};
        searcher.try_accepted(source.reference, general_source(problem, settings, check.pool));
    }
    for (Finding& finding : check.report.findings) {
        const auto own = std::ranges::find(facts.submissions, finding.file, &SubmissionFacts::file);
        if (is_among(finding.code, {"missing-verdict", "unexpected-score"}) &&
            own != facts.submissions.end() && own->failed_case.empty()) {
            searcher.try_survivor(finding, source);
        }
    }
}

}  // namespace

void search_new_inputs(PackageCheck& check, const PackageFacts& facts) {
    Searcher searcher{check, check.problem};
    Problem& problem = searcher.problem;
    problem.limits.cpu_seconds = facts.time_limit.value_or(problem.limits.cpu_seconds);
    problem.generators = seeded_commands_of(check.package);

    // One that fails the package's own cases has been reported.
    std::erase_if(problem.accepted, [&](const fs::path& path) {
        const SubmissionFacts& own =
            *std::ranges::find(facts.submissions, path.native(), &SubmissionFacts::file);
        return own.verdict != Verdict::accepted || !own.failed_case.empty();
    });
    try {
        search_with(searcher, facts);
    } catch (const std::system_error&) {
        throw;
    } catch (const std::runtime_error& error) {
        check.add(Severity::warning, not_checked_code, check.package.folder / "data",
                  fmt::format("the search stopped: {}", gist_of(error.what())), "");
    }
}

}  // namespace grader
