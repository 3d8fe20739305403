// Holds a package's submissions to their rules, and its time limit to the format's margins.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "grader/check/timed_runs.h"
#include "grader/os/text.h"

namespace grader {
namespace {

using Bound = Expectation::Bound;

// A run, and the index of its case.
struct CaseRun {
    const TimedRun* run = nullptr;
    std::size_t index = 0;

    explicit operator bool() const { return run != nullptr; }
};

std::vector<CaseRun> runs_on(const SubmissionRuns& made, const std::vector<std::size_t>& cases) {
    std::vector<CaseRun> runs;
    for (const std::size_t index : cases) {
        if (index >= made.runs.size()) break;
        if (const auto& run = made.runs[index]) runs.push_back({&*run, index});
    }
    return runs;
}

CaseRun slowest_of(const std::vector<CaseRun>& runs) {
    const auto slowest =
        std::ranges::max_element(runs, {}, [](const CaseRun& each) { return each.run->seconds; });
    return slowest != runs.end() ? *slowest : CaseRun{};
}

// The slowest run that the time limit must leave room for. One that was stopped is passed over: it
// breaks its rule, and says nothing of how long it needs.
CaseRun lower_bound_of(const SubmissionRuns& made) {
    std::vector<CaseRun> runs;
    for (const Expectation& rule : made.submission->expectations) {
        if (rule.time_bound != Bound::lower) continue;
        for (const CaseRun& each : runs_on(made, rule.cases)) {
            if (!each.run->was_stopped()) runs.push_back(each);
        }
    }
    return slowest_of(runs);
}

// The least time limit that leaves the lower margin. Empty if no run bounds it.
std::optional<double> least_limit(const std::vector<SubmissionRuns>& all,
                                  const PackageLimits& limits) {
    std::optional<double> slowest;
    for (const SubmissionRuns& made : all) {
        if (const CaseRun bound = lower_bound_of(made)) {
            slowest = std::max(slowest.value_or(0), bound.run->seconds);
        }
    }
    if (!slowest) return std::nullopt;
    const double steps = std::ceil(*slowest * limits.accepted_margin / limits.resolution);
    // To the microsecond, so that three steps of 0.1 make 0.3.
    return std::round(std::max(steps, 1.0) * limits.resolution * 1e6) / 1e6;
}

std::string either_of(const std::set<Verdict>& verdicts) {
    std::vector<std::string_view> names;
    names.reserve(verdicts.size());
    for (const Verdict verdict : verdicts) names.push_back(name_of(verdict));
    return fmt::format("{}", fmt::join(names, " or "));
}

// Says what there is to say of one submission's runs.
class RuleCheck {
public:
    RuleCheck(PackageCheck& check, const SubmissionRuns& made, const PackageFacts& facts)
        : check_(check),
          package_(check.package),
          made_(made),
          facts_(facts),
          limit_(facts.time_limit.value()),
          runs_(runs_on(made, check.fit_cases)) {}

    void write_to(SubmissionFacts& facts) {
        facts.as_expected =
            was_judged() && has_only_permitted() && has_all_required() && has_right_whole();
        if (facts.as_expected) check_margins();
        if (!facts.as_expected && is_undecided_) return;

        // The first failure decides, unless the judge itself failed.
        facts.verdict = Verdict::accepted;
        for (const CaseRun& each : runs_) {
            const Verdict verdict = each.run->verdict_at(limit_);
            const bool is_first = verdict != Verdict::accepted && facts.failed_case.empty();
            if (!is_first && verdict != Verdict::judge_error) continue;
            facts.verdict = verdict;
            facts.failed_case = case_of(each);
        }
        facts.score = made_.score;
        if (facts.score && facts.verdict != Verdict::judge_error) {
            facts.verdict = facts.score->verdict;
        }
        if (const CaseRun slowest = slowest_of(runs_)) {
            facts.seconds = slowest.run->seconds;
            facts.stopped = slowest.run->was_stopped();
        }
    }

private:
    const std::vector<Expectation>& rules() const { return made_.submission->expectations; }
    const std::string& case_of(CaseRun each) const { return package_.cases[each.index].test.name; }

    Verdict counted_verdict(CaseRun each) const {
        return as_the_formats_count(each.run->verdict_at(limit_));
    }

    std::string source_of(const Expectation& rule) const {
        const std::string name = fs::path(rule.file).filename();
        return rule.line > 0 ? fmt::format("{}:{}", name, rule.line) : "the folder " + name;
    }

    void add(Severity severity, const char* code, std::string message, std::string remedy) {
        check_.add(severity, code, made_.submission->path, std::move(message), std::move(remedy));
    }

    bool was_judged() {
        const auto failure = std::ranges::find(
            runs_, Verdict::judge_error, [](CaseRun each) { return each.run->outcome.verdict; });
        if (made_.score && !made_.score->fault.empty() && failure == runs_.end()) {
            add(Severity::error, "judge-error", "got JE: " + gist_of(made_.score->fault),
                "Correct the grader or the groups' settings.");
            return false;
        }
        if (failure == runs_.end()) return true;
        add(Severity::error, "judge-error",
            fmt::format("got JE on {}: {}", case_of(*failure),
                        gist_of(failure->run->outcome.message)),
            judge_error_remedy);
        return false;
    }

    std::string reason_for(const TimedRun& run) const {
        if (run.verdict_at(limit_) != run.outcome.verdict) {
            return fmt::format(": took {:.2f} s, and the limit is {:g} s", run.seconds, limit_);
        }
        return run.outcome.message.empty() ? "" : ": " + gist_of(run.outcome.message);
    }

    // Only the first breach is told, since the made ended there.
    bool has_only_permitted() {
        for (const Expectation& rule : rules()) {
            for (const CaseRun& each : runs_on(made_, rule.cases)) {
                if (rule.is_overall || rule.permitted.contains(counted_verdict(each))) continue;
                add(Severity::error, "unexpected-verdict",
                    fmt::format("got {} on {}, but {} permits only {}{}",
                                name_of(each.run->verdict_at(limit_)), case_of(each),
                                source_of(rule), either_of(rule.permitted), reason_for(*each.run)),
                    "Correct the submission or the case, or move the submission to its folder.");
                return false;
            }
        }
        return true;
    }

    // The code and the words for what the rule requires and no run gave.
    std::optional<std::pair<const char*, std::string>> lack_under(const Expectation& rule) const {
        const std::vector<CaseRun> runs = runs_on(made_, rule.cases);
        const auto is_required = [&](CaseRun each) {
            return rule.required.contains(counted_verdict(each));
        };
        const auto has_message = [&](CaseRun each) {
            return counted_verdict(each) != Verdict::time_limit &&
                   contains(each.run->judge_message, rule.message);
        };
        if (!rule.cases.empty() && rule.required != any_verdict &&
            std::ranges::none_of(runs, is_required)) {
            return {{"missing-verdict", either_of(rule.required)}};
        }
        if (!rule.message.empty() && std::ranges::none_of(runs, has_message)) {
            return {{"missing-message", fmt::format("the judge message '{}'", rule.message)}};
        }
        return std::nullopt;
    }

    bool has_all_required() {
        bool has_all = true;
        for (const Expectation& rule : rules()) {
            const auto lack = lack_under(rule);
            if (!lack) continue;
            has_all = false;
            if (!std::ranges::includes(check_.fit_cases, rule.cases)) {
                is_undecided_ = true;
                add(Severity::warning, not_checked_code,
                    fmt::format("only a case that was left out could give it {}", lack->second),
                    "Correct the cases that have errors.");
                continue;
            }
            add(Severity::error, lack->first,
                fmt::format("{} requires {}, but it gets that on no case ({} tried)",
                            source_of(rule), lack->second, rule.cases.size()),
                "Add a case that exposes the submission, or move the submission to its folder.");
        }
        return has_all;
    }

    // Why the score breaks the rule. Empty if it does not.
    std::string fault_of_score(const Expectation& rule) const {
        if (!made_.score || !made_.score->points) return "";
        const Score& score = *made_.score;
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
                               name.empty() ? "" : " on " + name, source_of(rule),
                               shown_score(least), least < most ? " to " + shown_score(most) : "");
        }
        return "";
    }

    // The rules for the verdict and the score of the whole submission.
    bool has_right_whole() {
        const auto failure = std::ranges::find_if(
            runs_, [&](CaseRun each) { return counted_verdict(each) != Verdict::accepted; });
        const bool has_failure = failure != runs_.end();
        const Verdict whole = made_.score   ? made_.score->verdict
                              : has_failure ? counted_verdict(*failure)
                                            : Verdict::accepted;
        const std::string first =
            has_failure
                ? fmt::format("; it first fails {}{}", case_of(*failure), reason_for(*failure->run))
                : "";
        for (const Expectation& rule : rules()) {
            if (rule.is_overall && !rule.permitted.contains(as_the_formats_count(whole))) {
                add(Severity::error,
                    whole == Verdict::accepted ? "missing-verdict" : "unexpected-verdict",
                    fmt::format("got {}, but {} asks for {}{}", name_of(whole), source_of(rule),
                                either_of(rule.permitted), first),
                    "Correct the submission or the cases, or move the submission to its folder.");
                return false;
            }
            const std::string fault = fault_of_score(rule);
            if (fault.empty()) continue;
            // A checker may well give the jury's own solution less than the best that it can give.
            const bool is_error = rule.marks != Expectation::Marks::full || has_failure;
            add(is_error ? Severity::error : Severity::warning, "unexpected-score", fault + first,
                "Correct the submission or the cases, or what is expected of it.");
            if (is_error) return false;
        }
        return true;
    }

    std::string margin_remedy() const {
        if (!facts_.suggested_time_limit || facts_.suggested_time_limit == limit_) {
            return "No limit leaves both margins. Add a harder case, or lower the margins.";
        }
        return fmt::format("The least limit that leaves the lower margin is {:g} s.",
                           *facts_.suggested_time_limit);
    }

    void check_margins() {
        const PackageLimits& limits = package_.limits;
        // Only the newer format makes the margins a requirement.
        const Severity severity =
            package_.format == PackageFormat::v2025_09 ? Severity::error : Severity::warning;
        if (const auto later = made_.score_with_margin;
            later && !is_within(*made_.score->points, *later, *later)) {
            add(Severity::warning, "score-near-limit",
                fmt::format("scores {} under the limit of {:g} s, but {} with {:g} times that",
                            shown_score(*made_.score->points), limit_, shown_score(*later),
                            limits.too_slow_margin),
                "Its score depends on the machine. Make the cases harder, or change the limit.");
        }
        const CaseRun lower = lower_bound_of(made_);
        if (facts_.time_limit_is_stated && lower &&
            lower.run->seconds * limits.accepted_margin > limit_) {
            add(severity, "time-limit-tight",
                fmt::format("takes {:.2f} s on {}, and the limit of {:g} s must be {:g} times that",
                            lower.run->seconds, case_of(lower), limit_, limits.accepted_margin),
                margin_remedy());
        }
        for (const Expectation& rule : rules()) {
            const CaseRun upper = slowest_of(runs_on(made_, rule.cases));
            if (rule.time_bound != Bound::upper || !upper || upper.run->was_stopped()) continue;
            if (upper.run->seconds >= limit_ * limits.too_slow_margin) continue;
            add(severity, "time-limit-loose",
                fmt::format("takes at most {:.2f} s, on {}, but must take {:g} times the limit of "
                            "{:g} s",
                            upper.run->seconds, case_of(upper), limits.too_slow_margin, limit_),
                margin_remedy());
            return;
        }
    }

    PackageCheck& check_;
    const Package& package_;
    const SubmissionRuns& made_;
    const PackageFacts& facts_;
    const double limit_;
    const std::vector<CaseRun> runs_;
    // A case that was left out might have given what a rule requires.
    bool is_undecided_ = false;
};

// Reports and drops the submissions that have no program.
void drop_unbuilt(PackageCheck& check, std::vector<SubmissionRuns>& all, PackageFacts& facts) {
    for (const SubmissionRuns& made : all) {
        if (!made.fault) continue;
        SubmissionFacts& own =
            facts.submissions[made.submission - check.package.submissions.data()];
        if (!made.fault->is_unchecked()) own.verdict = Verdict::compile_error;
        own.as_expected =
            own.verdict &&
            std::ranges::any_of(made.submission->expectations, [](const Expectation& rule) {
                return rule.permitted.contains(Verdict::compile_error);
            });
        if (!own.as_expected) check.add(*made.fault);
    }
    std::erase_if(all, [](const SubmissionRuns& made) { return made.fault.has_value(); });
}

}  // namespace

void check_submissions(PackageCheck& check, const Checker& judge, PackageFacts& facts) {
    const Package& package = check.package;
    std::vector<SubmissionRuns> all;
    all.reserve(package.submissions.size());
    for (const Submission& each : package.submissions) all.push_back({&each});
    make_runs(check, judge, all, facts.time_limit);
    drop_unbuilt(check, all, facts);
    if (!facts.time_limit) facts.time_limit = least_limit(all, package.limits);
    if (!facts.time_limit || all.empty()) {
        check.add(Severity::error, not_checked_code, package.folder / "submissions",
                  all.empty() ? "no submission could be run"
                              : "no submission was judged: the package states no time limit, "
                                "and none that must pass ran to its end",
                  "Add an accepted submission in a language that is installed.");
        return;
    }
    if (!facts.time_limit_is_stated) make_runs(check, judge, all, facts.time_limit);
    facts.suggested_time_limit = least_limit(all, package.limits);
    for (const SubmissionRuns& made : all) {
        SubmissionFacts& own = facts.submissions[made.submission - package.submissions.data()];
        RuleCheck(check, made, facts).write_to(own);
        if (own.verdict) check.report.files.push_back(own.file);
    }
}

}  // namespace grader
