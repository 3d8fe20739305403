// Looks with new inputs for what a package's setters have missed.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "grader/check/package_check.h"
#include "grader/judge/validators.h"
#include "grader/os/text.h"
#include "grader/problem/case_list.h"
#include "grader/stress/general_cases.h"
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
    // Those whose fault a finding has shown already.
    std::set<fs::path> told;
    std::set<std::string> caveats;

    StressResult stress(const fs::path& path, const CaseSource& source, Find find = Find::any) {
        StressResult found;
        Progress unseen;
        stress_solutions(toolbox, {path}, source,
                         {.count = check.settings.search_count, .find = find}, unseen,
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
        if (run.outcome.verdict == Verdict::wrong_answer || !run.failed()) {
            return fmt::format("prints \"{}\"", on_one_line(run.excerpts.output, 60));
        }
        return fmt::format("gets {} ({})", name_of(run.outcome.verdict),
                           on_one_line(run.outcome.message, 60));
    }

    // Who says what. A camp has those whose outputs the checker takes for the first one's.
    std::string run_accepted(const StressCase& test) {
        struct Camp {
            std::vector<fs::path> members;
            Run run;
            TestCase as_right;
        };
        std::vector<Camp> camps;
        for (const fs::path& path : accepted) {
            const Judge judge(toolbox, toolbox.build(Role::solution, path));
            const Run run = judge.run_cold(test.as_test(), check.pool.own_job());
            if (run.failed()) told.insert(path);
            const auto own = std::ranges::find_if(camps, [&](const Camp& camp) {
                return camp.run.outcome.verdict == run.outcome.verdict &&
                       (run.outcome.verdict != Verdict::wrong_answer ||
                        !judge.run_cold(camp.as_right, check.pool.own_job()).failed());
            });
            if (own != camps.end()) {
                own->members.push_back(path);
                continue;
            }
            camps.push_back({{path}, run, test.as_test()});
            camps.back().as_right.answer.bytes = run.excerpts.output;
        }
        Words parts;
        for (const Camp& camp : camps) {
            parts.push_back(fmt::format("{}{} {}", problem.submission_at(camp.members[0])->name,
                                        camp.members.size() > 1
                                            ? fmt::format(" (and {} more)", camp.members.size() - 1)
                                            : "",
                                        describe(camp.run)));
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
        if (told.contains(path)) return;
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
        add_with_input("accepted-disagree", path,
                       fmt::format("on a valid input of {}, {}", counted(input.size(), "byte"),
                                   run_accepted(found->test)),
                       input);
    }

    // For an accepted submission, since the time limit rests on its slowest case.
    void hunt_slower(const CheckedSubmission& checked, const CaseSource& source) {
        const Run* known = checked.result.slowest_case();
        const StressResult result = stress(checked.result.path, source, Find::slow);
        const auto& found = result.counterexample;
        const double seconds = found ? found->needed_seconds.value_or(found->run.cpu_seconds())
                                     : result.slowest_seconds;
        if (known == nullptr || seconds < 3 * known->cpu_seconds() ||
            seconds < problem.limits.cpu_seconds / 5) {
            return;
        }
        check.add("slower-input", checked.result.path,
                  fmt::format("takes {}{:.2f} s on {}, but at most {:.2f} s on the data",
                              found && !found->needed_seconds ? "over " : "", seconds,
                              found ? found->test.origin : result.slowest, known->cpu_seconds()));
    }

    void try_survivor(Finding& finding, const CaseSource& source) {
        const bool must_be_slow = problem.submission_at(finding.file)->must_time_out();
        const StressResult result =
            stress(finding.file, source, must_be_slow ? Find::slow : Find::any);
        if (!result.counterexample || result.outcome.verdict == Verdict::judge_error) return;
        // As `stress` counts, the package's own cases come first.
        const std::vector<std::size_t> firsts = toolbox.first_alike();
        finding.input = small_input(result.counterexample->test.input);
        finding.message +=
            fmt::format("; a new input gives it {}: {}", name_of(result.outcome.verdict),
                        result.counterexample->first.origin);
        if (problem.list.defines_tests) {
            finding.remedy =
                "Add that input to the package's tests. --json has it, if it is small.";
            return;
        }
        finding.remedy = fmt::format(
            "This adds it: snakejudge stress {} --tests {} --time-limit {:g} --seed {} --count {} "
            "{}--out {}",
            shell_word(finding.file), shell_word(problem.folder), problem.limits.cpu_seconds,
            check.settings.seed, std::set(firsts.begin(), firsts.end()).size() + result.cases_tried,
            must_be_slow ? "--find slow " : "",
            shell_word(result.counterexample->test.like->input.file.parent_path()));
    }

    void tell_gaps(GeneralCases& cases) const {
        Job& job = check.pool.own_job();
        model::Inputs& inputs = cases.inputs(job);
        const model::Model& model = inputs.full_model(cases.validator(job));
        const model::Reached reached = cases.reached_by_given(job);
        std::size_t count = 0;
        for (const model::Limit& limit : unreached_limits(model, reached)) {
            const model::Field& field = model.fields[limit.field];
            const auto made =
                count < most_bounds_told && reached.least[limit.field] <= reached.most[limit.field]
                    ? inputs.make(limit, cases.validator(job))
                    : std::nullopt;
            const auto shown = [&](model::Number value) {
                return with_commas(model::token_of(value, field.places));
            };
            if (!made) continue;
            ++count;
            add_with_input(
                "bounds-not-reached", problem.data_folder,
                fmt::format("{} goes {} to {} in the data, but {} is valid",
                            inputs.place_of(limit.field), limit.is_greatest ? "up" : "down",
                            shown((limit.is_greatest ? reached.most : reached.least)[limit.field]),
                            shown((limit.is_greatest ? field.most : field.least).value)),
                made->text);
        }
        Words lacking;
        for (const model::Shape* shape : unreached_shapes(model, reached)) {
            // Only what can be had is missed.
            const auto made = inputs.make({.shape = shape}, cases.validator(job));
            model::Reached with(model);
            if (made) with.add(model, *read(model, made->text));
            if (with.shapes.contains(shape)) lacking.emplace_back(shape->phrase);
        }
        if (!lacking.empty()) {
            check.add("shape-missing", problem.data_folder,
                      "no large case is or has " + joined(lacking, ", or "));
        }
    }
};

void search_with(Searcher& searcher, const PackageFacts& facts) {
    PackageCheck& check = searcher.check;
    const Problem& problem = searcher.problem;
    const auto cases = std::make_shared<GeneralCases>(
        searcher.toolbox,
        GeneralSettings{
            .seed = check.settings.seed, .accepted = searcher.accepted, .only_new = true});
    if (!cases->can_validate() || !cases->can_vary()) {
        throw std::runtime_error(
            "it needs an input validator, a valid case and an accepted submission that passes");
    }
    const CaseSource source = general_source(cases);
    const fs::path reference = cases->reference->path();
    check.progress.begin("Probing the bounds");
    searcher.tell_gaps(*cases);

    check.progress.begin("Trying new inputs");
    cases->settings.keeps_unanswered = true;
    searcher.try_accepted(reference, source);
    cases->settings.keeps_unanswered = false;
    for (const fs::path& path : searcher.accepted) {
        if (path != reference) searcher.try_accepted(path, source);
    }
    if (!searcher.told.contains(reference)) {
        searcher.hunt_slower(
            facts.submissions[problem.submission_at(reference) - problem.submissions.data()],
            source);
    }
    // A checker may let an output beat the answer, so the reference is held to another's answers.
    if (!problem.checkers.programs.empty() && !problem.type.is_dialogue() &&
        searcher.accepted.size() > 1) {
        cases->reference.emplace(searcher.toolbox, "", searcher.accepted, std::vector{reference});
        searcher.try_accepted(reference, source);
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
