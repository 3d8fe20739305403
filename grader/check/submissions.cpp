// Runs a package's submissions, and holds them to their rules.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "grader/check/package_check.h"
#include "grader/os/text.h"

namespace grader {
namespace {

using Bound = Expectation::Bound;

std::string either_of(const std::set<Verdict>& verdicts) {
    std::string names;
    for (const Verdict verdict : verdicts) {
        names += fmt::format("{}{}", names.empty() ? "" : " or ", name_of(verdict));
    }
    return names;
}

std::string source_of(const Expectation& rule) {
    const std::string name = fs::path(rule.file).filename();
    return rule.line > 0 ? fmt::format("{}:{}", name, rule.line) : "the folder " + name;
}

Verdict counted_verdict(const Run* run) {
    return as_the_formats_count(run->outcome.verdict);
}

std::string reason_for(const Run& run) {
    return run.outcome.message.empty() ? "" : ": " + gist_of(run.reason());
}

// Why the score breaks the rule, if it does.
std::optional<std::string> fault_of_score(const Expectation& rule, const Score& score) {
    // With no best score, failing no case says nothing of how good a score is.
    if (rule.marks == Expectation::Marks::partial && score.is_full && score.best_points) {
        return "gets full marks, but " + source_of(rule) + " is for less";
    }
    if (rule.marks == Expectation::Marks::full && !score.is_full) {
        return fmt::format("scores {}, but {} is for full marks", shown_score(*score.points),
                           source_of(rule));
    }
    for (const std::string& name : rule.score ? rule.scored_groups : Words()) {
        const auto group = std::ranges::find(score.groups, name, &GroupResult::name);
        const double points = group != score.groups.end() ? group->score : *score.points;
        const auto [least, most] = *rule.score;
        if (is_within(points, least, most)) continue;
        return fmt::format("scores {}{}, but {} asks for {}{}", shown_score(points),
                           name.empty() ? "" : " on " + name, source_of(rule), shown_score(least),
                           least < most ? " to " + shown_score(most) : "");
    }
    return std::nullopt;
}

// Each function adds its findings, and says whether the submission has passed that far.
struct RuleCheck {
    const Submission& submission;
    const Result& result;
    const StatedLimits& limits;
    const PackageFacts& facts;
    const std::set<std::size_t>& left_out;
    std::vector<Finding> findings;
    // A case that was left out might have given what a rule requires.
    bool is_undecided = false;

    bool add(FindingCode code, std::string message, std::string remedy = "",
             bool is_warning = false) {
        findings.push_back(
            as_warning(make_finding(code, {submission.path}, std::move(message), std::move(remedy)),
                       is_warning));
        return is_warning;
    }

    bool has_no_judge_error() {
        if (const Run* run = result.deciding_case();
            run != nullptr && run->outcome.verdict == Verdict::judge_error) {
            return add("judge-error",
                       fmt::format("got JE on {}: {}", run->name, gist_of(run->outcome.message)));
        }
        return !result.judge_error || add("judge-error", "got JE: " + gist_of(*result.judge_error),
                                          "Correct the grader or the groups' settings.");
    }

    // Only the first breach is told, since the runs ended there.
    bool has_only_permitted() {
        for (const Expectation& rule : submission.expectations) {
            for (const Run* run : runs_on(result, rule.cases)) {
                if (rule.is_overall || rule.permitted.contains(counted_verdict(run))) continue;
                return add("unexpected-verdict",
                           fmt::format("got {} on {}, but {} permits only {}{}",
                                       name_of(run->outcome.verdict), run->name, source_of(rule),
                                       either_of(rule.permitted), reason_for(*run)));
            }
        }
        return true;
    }

    bool has_required(const Expectation& rule) {
        const std::vector<const Run*> runs = runs_on(result, rule.cases);
        const bool lacks_verdict = !rule.cases.empty() && rule.required != any_verdict &&
                                   std::ranges::none_of(runs, [&](const Run* run) {
                                       return rule.required.contains(counted_verdict(run));
                                   });
        const bool lacks_message =
            !rule.message.empty() && std::ranges::none_of(runs, [&](const Run* run) {
                return contains(run->judge_message, rule.message);
            });
        if (!lacks_verdict && !lacks_message) return true;
        const std::string lack = lacks_verdict
                                     ? either_of(rule.required)
                                     : fmt::format("the judge message '{}'", rule.message);
        if (std::ranges::any_of(rule.cases,
                                [&](std::size_t index) { return left_out.contains(index); })) {
            is_undecided =
                add(not_checked_code, "only a case that was left out could give it " + lack,
                    "Correct the cases that have errors.", true);
            return false;
        }
        return add(lacks_verdict ? FindingCode("missing-verdict") : FindingCode("missing-message"),
                   fmt::format("{} requires {}, but it gets that on no case ({} tried)",
                               source_of(rule), lack, rule.cases.size()));
    }

    // The rule's terms for the verdict and the score of the whole submission.
    bool has_right_whole(const Expectation& rule) {
        const Run* failure = result.deciding_case();
        const std::string first =
            failure != nullptr
                ? fmt::format("; it first fails {}{}", failure->name, reason_for(*failure))
                : "";
        const Verdict whole = result.verdict();
        if (rule.is_overall && !rule.permitted.contains(as_the_formats_count(whole))) {
            return add(whole == Verdict::accepted ? FindingCode("missing-verdict")
                                                  : FindingCode("unexpected-verdict"),
                       fmt::format("got {}, but {} asks for {}{}", name_of(whole), source_of(rule),
                                   either_of(rule.permitted), first));
        }
        const auto fault = result.score && result.score->points
                               ? fault_of_score(rule, *result.score)
                               : std::nullopt;
        // A checker may well give the setter's own solution less than the best that it can give.
        return !fault || add("unexpected-score", *fault + first, "",
                             rule.marks == Expectation::Marks::full && failure == nullptr);
    }

    void check_margins() {
        const double limit = facts.time_limit.value();
        const std::string remedy =
            !facts.suggested_time_limit || facts.suggested_time_limit == limit
                ? "No limit leaves both margins. Add a harder case, or lower the margins."
                : fmt::format("The least limit that leaves the lower margin is {:g} s.",
                              *facts.suggested_time_limit);
        const Run* lower = lower_bound_of(submission, result);
        if (facts.time_limit_is_stated && lower != nullptr &&
            lower->cpu_seconds() * limits.accepted_margin > limit) {
            add("time-limit-tight",
                fmt::format("takes {:.2f} s on {}, and the limit of {:g} s must be {:g} times that",
                            lower->cpu_seconds(), lower->name, limit, limits.accepted_margin),
                remedy, !limits.margins_are_binding);
        }
        for (const Expectation& rule : submission.expectations) {
            const Run* upper = slowest_of(runs_on(result, rule.cases));
            if (rule.time_bound != Bound::upper || upper == nullptr || upper->was_stopped() ||
                upper->cpu_seconds() >= limit * limits.too_slow_margin) {
                continue;
            }
            add("time-limit-loose",
                fmt::format(
                    "takes at most {:.2f} s, on {}, but must take {:g} times the limit of {:g} s",
                    upper->cpu_seconds(), upper->name, limits.too_slow_margin, limit),
                remedy, !limits.margins_are_binding);
            return;
        }
    }
};

// Reports a submission that has no program, and returns whether it has one.
bool has_program(PackageCheck& check, const TimedSubmission& own, CheckedSubmission& checked) {
    const Result& result = own.result;
    if (result.message().empty() || result.score) return true;
    checked.was_judged = result.compile_error.has_value();
    checked.as_expected =
        checked.was_judged &&
        std::ranges::any_of(own.submission.expectations, [](const Expectation& rule) {
            return rule.permitted.contains(Verdict::compile_error);
        });
    if (result.judge_error) {
        check.report_unbuilt(own.submission.path, *result.judge_error);
    } else if (!checked.as_expected) {
        check.report_compile_error(own.submission.path, *result.compile_error);
    }
    return false;
}

}  // namespace

std::vector<Finding> apply_rules(CheckedSubmission& checked, const Submission& submission,
                                 const Problem& problem, const PackageFacts& facts,
                                 const std::set<std::size_t>& left_out) {
    RuleCheck check{submission, checked.result, problem.stated, facts, left_out};
    const std::vector<Expectation>& rules = submission.expectations;
    checked.as_expected =
        check.has_no_judge_error() && check.has_only_permitted() &&
        std::ranges::count_if(
            rules, [&](const Expectation& rule) { return !check.has_required(rule); }) == 0 &&
        std::ranges::all_of(rules,
                            [&](const Expectation& rule) { return check.has_right_whole(rule); });
    if (checked.as_expected) check.check_margins();
    checked.was_judged = !check.is_undecided;
    for (const Expectation& rule : rules) {
        const bool requires_some =
            rule.required != any_verdict && rule.required != rule.permitted && !rule.is_overall;
        checked.expected +=
            (checked.expected.empty() ? "" : "; ") +
            (requires_some ? "some " + either_of(rule.required) : either_of(rule.permitted));
    }
    return check.findings;
}

void check_submissions(PackageCheck& check, PackageFacts& facts) {
    const Problem& problem = check.problem;
    std::deque<TimedSubmission> all;
    run_submissions(check, all, facts.time_limit);
    if (!facts.time_limit) {
        facts.time_limit = least_limit(all, problem.stated);
        if (facts.time_limit) run_submissions(check, all, facts.time_limit);
    }
    facts.suggested_time_limit = least_limit(all, problem.stated);
    bool has_judged = false;
    for (std::size_t i = 0; i < all.size(); ++i) {
        CheckedSubmission& checked = facts.submissions[i];
        checked.result = all[i].result;
        if (!has_program(check, all[i], checked) || !facts.time_limit) continue;
        has_judged = true;
        for (const Finding& each : apply_rules(checked, all[i].submission, problem, facts,
                                               check.settings.inspection.unfit_cases)) {
            check.add(each);
        }
        for (const Expectation& rule : all[i].submission.expectations) {
            const Run* upper = rule.time_bound == Bound::upper
                                   ? slowest_of(runs_on(checked.result, rule.cases))
                                   : nullptr;
            if (upper == nullptr) continue;
            const double step = problem.stated.resolution;
            const double most =
                std::floor(upper->cpu_seconds() / problem.stated.too_slow_margin / step) * step;
            const double known =
                std::round(1e6 *
                           (upper->was_stopped() ? std::max(most, *facts.time_limit) : most)) /
                1e6;
            facts.greatest_time_limit = std::min(facts.greatest_time_limit.value_or(known), known);
        }
        if (checked.was_judged) check.report.files.push_back(checked.result.path);
        const std::optional<double> later = all[i].score_with_margin;
        if (!checked.as_expected || !later ||
            is_within(*checked.result.score->points, *later, *later)) {
            continue;
        }
        check.add("score-near-limit", checked.result.path,
                  fmt::format("scores {} under the limit of {:g} s, but {} with {:g} times that",
                              shown_score(*checked.result.score->points), *facts.time_limit,
                              shown_score(*later), problem.stated.too_slow_margin));
    }
    if (has_judged) return;
    check.add(not_checked_code, problem.folder / "submissions",
              facts.time_limit ? "no submission could be run"
                               : "no submission was judged: the package states no time limit, and "
                                 "none that must pass ran to its end",
              "Add an accepted submission in a language that is installed.");
}

}  // namespace grader
