// Looks with new inputs for what a package's jury has missed.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "grader/check/package_check.h"
#include "grader/judge/validators.h"
#include "grader/os/text.h"
#include "grader/problem/case_list.h"
#include "grader/stress/general_source.h"
#include "grader/stress/stress_solutions.h"

namespace grader {
namespace {

constexpr std::size_t most_bounds_told = 4;

struct Searcher {
    PackageCheck& check;
    // With the time limit that was checked.
    const Problem& problem;
    Toolbox toolbox{problem, check.pool, check.toolbox.options};
    // The accepted submissions that pass the package's own cases.
    std::vector<fs::path> accepted;
    std::set<std::string> inputs_told;
    std::set<std::string> caveats;

    StressResult stress(const fs::path& path, const CaseSource& source) {
        StressResult found;
        Progress unseen;
        stress_solutions(toolbox, {path}, source, {check.settings.search_count}, unseen,
                         [&](StressResult result) { found = std::move(result); });
        ++check.progress.settled_cases;
        return found;
    }

    static std::string small_input(const std::string& input) {
        return input.size() <= 4 * kib ? input : "";
    }

    std::string describe(const Run& run) const {
        // Two right dialogues may differ, so only their verdicts say anything.
        if (problem.type.is_dialogue()) {
            return run.failed()
                       ? fmt::format("gets {} ({})", name_of(run.outcome.verdict),
                                     run.outcome.message.substr(0, run.outcome.message.find('\n')))
                       : "passes";
        }
        if (run.outcome.verdict == Verdict::wrong_answer || !run.failed())
            return fmt::format("prints \"{}\"", on_one_line(run.excerpts.output, 60));
        return fmt::format("gets {} ({})", name_of(run.outcome.verdict),
                           on_one_line(run.outcome.message, 60));
    }

    // Who says what, with those that agree named together.
    std::string run_accepted(const StressCase& test) {
        std::vector<std::string> outcomes(accepted.size());
        check.pool.for_each(outcomes.size(), [&](std::size_t i, Job& job) {
            outcomes[i] = describe(Judge(toolbox, toolbox.build(Role::solution, accepted[i]))
                                       .run_cold(test.as_test(), job));
        });
        std::map<std::string, Words> names;
        for (std::size_t i = 0; i < outcomes.size(); ++i) {
            names[outcomes[i]].push_back(problem.submission_at(accepted[i])->name);
        }
        Words parts;
        for (const auto& [outcome, own] : names) {
            parts.push_back(fmt::format(
                "{}{} {}", own[0],
                own.size() > 1 ? fmt::format(" (and {} more)", own.size() - 1) : "", outcome));
        }
        return joined(parts, "; ");
    }

    void add_with_input(FindingCode code, const fs::path& file, std::string message,
                        const std::string& input) const {
        Finding finding = make_finding(code, {file}, std::move(message));
        finding.input = small_input(input);
        check.add(std::move(finding));
    }

    void try_accepted(const fs::path& path, const CaseSource& source) {
        const StressResult result = stress(path, source);
        const auto& found = result.counterexample;
        if (!found && result.outcome.verdict == Verdict::judge_error) {
            check.add("judge-error", path,
                      "on a new valid input, " + replaced(result.outcome.message, "\n", "; "));
        }
        if (!found && !result.caveat.empty() && caveats.insert(result.caveat).second) {
            check.warn(not_checked_code, problem.data_folder, "in the search, " + result.caveat);
        }
        // One that only just misses the limit would make this come and go.
        if (!found || (result.outcome.verdict == Verdict::time_limit &&
                       (found->flaky || found->needed_seconds))) {
            return;
        }
        const std::string& input = found->test.input;
        if (!inputs_told.insert(input).second) return;
        add_with_input("accepted-disagree", path,
                       fmt::format("on a valid input of {}, {}", counted(input.size(), "byte"),
                                   run_accepted(found->test)),
                       input);
    }

    void try_survivor(Finding& finding, const CaseSource& source) {
        const StressResult result = stress(finding.file, source);
        if (!result.counterexample || result.outcome.verdict == Verdict::judge_error) return;
        // As `stress` counts, the package's own cases come first.
        const std::vector<std::size_t> firsts = toolbox.first_alike();
        finding.input = small_input(result.counterexample->test.input);
        finding.message +=
            fmt::format("; a new input gives it {}", name_of(result.outcome.verdict));
        if (problem.list.defines_tests) {
            finding.remedy =
                "Add that input to the package's tests. --json has it, if it is small.";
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
            add_with_input(
                "bounds-not-reached", problem.data_folder,
                fmt::format("{} goes {} to {} in the data, but {} is valid", bound.what,
                            bound.is_greatest ? "up" : "down", bound.reached, bound.allowed),
                bound.input);
        }
    }
};

void search_with(Searcher& searcher, const PackageFacts& facts) {
    PackageCheck& check = searcher.check;
    const Problem& problem = searcher.problem;
    GeneralSettings settings{
        .seed = check.settings.seed, .accepted = searcher.accepted, .only_new = true};
    const GeneralSource source = general_source(searcher.toolbox, settings);
    if (!source.has_new_cases) {
        throw std::runtime_error(
            "it needs an input validator, a valid case and an accepted submission that passes");
    }
    check.progress.begin("Probing the bounds");
    searcher.tell_bounds(source);
    check.progress.begin("Trying new inputs");
    settings.keeps_unanswered = true;
    searcher.try_accepted(source.reference, general_source(searcher.toolbox, settings));
    for (const fs::path& path : searcher.accepted) {
        if (path != source.reference) searcher.try_accepted(path, source);
    }
    // A checker may let an output beat the answer, so the reference is held to another's answers.
    if (!problem.checkers.programs.empty() && !problem.type.is_dialogue() &&
        searcher.accepted.size() > 1) {
        settings.keeps_unanswered = false;
        settings.suspects = {source.reference};
        searcher.try_accepted(source.reference, general_source(searcher.toolbox, settings));
    }
    for (Finding& finding : check.report.findings) {
        const auto own =
            std::ranges::find(facts.submissions, finding.file,
                              [](const CheckedSubmission& each) { return each.result.path; });
        if (is_among(finding.code, {"missing-verdict", "unexpected-score"}) &&
            own != facts.submissions.end() && own->result.deciding_case() == nullptr) {
            searcher.try_survivor(finding, source);
        }
    }
}

}  // namespace

void search_new_inputs(PackageCheck& check, const PackageFacts& facts) {
    Problem problem = check.problem;
    problem.limits.cpu_seconds = facts.time_limit.value_or(problem.limits.cpu_seconds);
    Searcher searcher{.check = check, .problem = problem, .accepted = problem.accepted()};
    // One that fails the package's own cases has been reported.
    std::erase_if(searcher.accepted, [&](const fs::path& path) {
        const CheckedSubmission& own =
            facts.submissions[problem.submission_at(path) - problem.submissions.data()];
        return !own.was_judged || own.result.verdict() != Verdict::accepted ||
               own.result.deciding_case() != nullptr;
    });
    try {
        search_with(searcher, facts);
    } catch (const std::system_error&) {
        throw;
    } catch (const std::runtime_error& error) {
        check.warn(not_checked_code, problem.data_folder,
                   "the search stopped: " + gist_of(error.what()));
    }
}

}  // namespace grader
