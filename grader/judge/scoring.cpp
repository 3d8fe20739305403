#include "grader/judge/scoring.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>

namespace grader {
namespace {

constexpr double score_rounding = 1e-6;

bool is_accepted(const Outcome& outcome) {
    return outcome.verdict == Verdict::accepted;
}

Verdict verdict_of(const TestGroup& group, const std::vector<Outcome>& parts) {
    using enum Verdict;
    if (group.verdicts == TestGroup::Verdicts::always_accept ||
        std::ranges::all_of(parts, is_accepted) ||
        (group.accepts_if_any_accepted && std::ranges::any_of(parts, is_accepted))) {
        return accepted;
    }
    if (group.verdicts == TestGroup::Verdicts::worst_error) {
        for (const Verdict worst : {run_time_error, memory_limit, time_limit, output_limit}) {
            if (std::ranges::count(parts, worst, &Outcome::verdict) > 0) return worst;
        }
    }
    return std::ranges::find_if_not(parts, is_accepted)->verdict;
}

// There is at least one part, and each has a score.
Outcome by_default_grader(const TestGroup& group, std::vector<Outcome> parts) {
    using Scores = TestGroup::Scores;
    if (group.ignores_sample) parts = {parts.back()};
    const Verdict verdict = verdict_of(group, parts);
    const auto [lowest, highest] = std::ranges::minmax(parts, {}, &Outcome::score);
    double sum = 0;
    for (const Outcome& part : parts) sum += *part.score;
    switch (group.scores) {
        case Scores::sum:
            break;
        case Scores::avg:
            return {verdict, "", sum / parts.size()};
        case Scores::min:
            return {verdict, "", lowest.score};
        case Scores::max:
            return {verdict, "", highest.score};
        case Scores::all_or_nothing:
            return {verdict, "", verdict == Verdict::accepted ? group.most : 0};
    }
    return {verdict, "", sum};
}

struct Walk {
    const Problem& problem;
    const RunCase& run_case;
    const RunGrader& run_grader;
    Pool& pool;
    std::vector<std::size_t>& counted;
    // By group. Empty for one that was not run.
    std::vector<std::optional<Outcome>> results{problem.groups.size()};
    // By group: whether one of its own cases failed.
    std::vector<bool> has_failure = std::vector<bool>(problem.groups.size());
    bool failed_a_secret_case = false;

    static bool ends(const TestGroup& group, const Outcome& part) {
        return part.verdict == Verdict::judge_error ||
               (group.stops_at_rejection && !is_accepted(part));
    }

    // The cases from that item up to the next group, on all jobs.
    std::vector<Outcome> run_cases(const TestGroup& group, std::size_t first) {
        std::size_t end = first;
        while (end < group.items.size() && !group.items[end].is_group) ++end;
        std::vector<Outcome> parts(end - first);
        parts.resize(pool.scan(parts.size(), [&](std::size_t at, Job& job) {
            parts[at] = run_case(group.items[first + at].index, job);
            return ends(group, parts[at]) ? Pool::Next::stop : Pool::Next::go_on;
        }));
        for (std::size_t at = 0; at < parts.size(); ++at) {
            const TestCase& test =
                problem.cases[counted.emplace_back(group.items[first + at].index)];
            if (is_accepted(parts[at])) {
                parts[at].score =
                    parts[at].score.value_or(test.score.most.value_or(group.accept_score));
            } else {
                parts[at] = {parts[at].verdict, "", group.reject_score};
                has_failure[&group - problem.groups.data()] = true;
                failed_a_secret_case |= !test.name.starts_with("sample/");
            }
        }
        return parts;
    }

    Outcome run_group(std::size_t index) {
        const TestGroup& group = problem.groups[index];
        for (const std::size_t other : group.required) {
            if (!results[other] || !is_accepted(*results[other])) {
                return {results[other] ? results[other]->verdict : Verdict::wrong_answer, "", 0};
            }
        }
        std::vector<Outcome> parts;
        while (parts.size() < group.items.size() && (parts.empty() || !ends(group, parts.back()))) {
            if (const TestGroup::Item next = group.items[parts.size()]; next.is_group) {
                parts.push_back(run_group(next.index));
            } else {
                std::ranges::move(run_cases(group, parts.size()), std::back_inserter(parts));
            }
        }
        return results[index].emplace(add_up(group, parts));
    }

    Outcome add_up(const TestGroup& group, const std::vector<Outcome>& parts) const {
        if (parts.empty()) return {.score = 0};
        if (parts.back().verdict == Verdict::judge_error) return parts.back();
        Outcome whole = group.has_custom_grader ? run_grader(parts, group.grader_flags)
                                                : by_default_grader(group, parts);
        if (problem.type.scoring && is_accepted(whole) &&
            !is_within(*whole.score, group.least, group.most)) {
            return {Verdict::judge_error,
                    fmt::format("the score of {}, {}, is outside its range of {:g} to {:g}",
                                group.name.empty() ? "the solution" : group.name,
                                shown_score(*whole.score), group.least, group.most),
                    0};
        }
        return whole;
    }
};

}  // namespace

std::string shown_score(double score, std::optional<double> best) {
    const double rounded = std::round(score / score_rounding) / std::round(1 / score_rounding);
    return fmt::format("{}{}", rounded, best ? '/' + shown_score(*best) : "");
}

bool is_within(double score, double least, double most) {
    const double slack = 10 * score_rounding;
    return least - slack <= score && score <= most + slack;
}

Score run_groups(const Problem& problem, const RunCase& run_case, const RunGrader& run_grader,
                 Pool& pool, std::vector<std::size_t>& counted) {
    Walk walk{problem, run_case, run_grader, pool, counted};
    Outcome whole = walk.run_group(0);
    whole.score = whole.score.value_or(0);
    Score score{.verdict = whole.verdict, .is_full = is_accepted(whole), .fault = whole.message};
    if (problem.type.scoring) {
        const std::optional<double> best = score.best_points = problem.best_score();
        const bool counts = is_accepted(whole) || !problem.groups[0].scores_only_if_accepted;
        score.points = counts ? whole.score : 0;
        score.is_full &= best ? is_within(*whole.score, *best, *best) : !walk.failed_a_secret_case;
    }
    for (std::size_t i = 1; i < problem.groups.size(); ++i) {
        const TestGroup& group = problem.groups[i];
        const std::optional<Outcome>& result = walk.results[i];
        GroupResult& own = score.groups.emplace_back(GroupResult{group.name});
        own.has_cases = !std::ranges::all_of(group.items, &TestGroup::Item::is_group);
        if (!result) continue;
        own.verdict = result->verdict;
        own.score = result->score.value_or(0);
        // A legacy group may only have inherited its range, so that says nothing of its best score.
        own.is_full = is_accepted(*result) && !walk.has_failure[i] &&
                      (problem.groups[0].scores_only_if_accepted || std::isinf(group.most) ||
                       is_within(own.score, group.most, group.most));
    }
    return score;
}

}  // namespace grader
