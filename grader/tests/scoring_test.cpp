// How groups add up outcomes. No program is run.
#include "grader/judge/scoring.h"

#include <gmock/gmock.h>

namespace grader {
namespace scoring_test {

using enum Verdict;
using Scores = TestGroup::Scores;
using testing::ElementsAre;

// A root that sums two groups of two cases each.
struct Scoring : testing::Test {
    Scoring() {
        problem.type.scoring = true;
        problem.cases.resize(4);
        problem.groups = {{.items = {{1, true}, {2, true}},
                           .stops_at_rejection = false,
                           .accepts_if_any_accepted = true,
                           .most = 100},
                          {.name = "a", .items = {{0}, {1}}, .accept_score = 30},
                          {.name = "b", .items = {{2}, {3}}, .accept_score = 70}};
        problem.groups[1].scores = problem.groups[2].scores = Scores::min;
    }

    Score score_of(const std::vector<Outcome>& outcomes) {
        counted.clear();
        return run_groups(
            problem, [&](std::size_t index, Job&) { return outcomes[index]; }, nullptr, pool,
            counted);
    }

    Problem problem;
    Pool pool{2};
    std::vector<std::size_t> counted;
};

TEST_F(Scoring, OnlyTheBestScoreIsFull) {
    EXPECT_TRUE(score_of({{}, {}, {}, {}}).is_full);
    const Score part = score_of({{}, {}, {}, {time_limit}});
    EXPECT_EQ(part.verdict, accepted);
    EXPECT_EQ(part.points, 30);
    EXPECT_FALSE(part.is_full);
}

TEST_F(Scoring, AGroupEndsAtItsFirstRejectionUnlessItGoesOn) {
    const std::vector<Outcome> outcomes{{wrong_answer}, {run_time_error}, {}, {}};
    EXPECT_EQ(score_of(outcomes).groups[0].verdict, wrong_answer);
    EXPECT_THAT(counted, ElementsAre(0, 2, 3));
    problem.groups[1].stops_at_rejection = false;
    EXPECT_EQ(score_of(outcomes).groups[0].verdict, run_time_error);
    problem.groups[1].verdicts = TestGroup::Verdicts::first_error;
    EXPECT_EQ(score_of(outcomes).groups[0].verdict, wrong_answer);
}

TEST_F(Scoring, EachAggregationUsesTheCheckersScores) {
    problem.groups[1].most = 30;
    for (const auto& [scores, points] : {std::pair(Scores::sum, 14),
                                         {Scores::avg, 7},
                                         {Scores::min, 4},
                                         {Scores::max, 10},
                                         {Scores::all_or_nothing, 30}}) {
        problem.groups[1].scores = scores;
        EXPECT_EQ(score_of({{.score = 4}, {.score = 10}, {}, {}}).groups[0].score, points);
    }
}

TEST_F(Scoring, AGroupIsNotRunIfOneThatItRequiresFails) {
    problem.groups[2].required = {1};
    const Score score = score_of({{}, {wrong_answer}, {}, {}});
    EXPECT_EQ(score.points, 0);
    EXPECT_EQ(score.groups[1].verdict, std::nullopt);
    EXPECT_THAT(counted, ElementsAre(0, 1));
}

TEST_F(Scoring, AScoreOutsideItsRangeIsTheJudgesFault) {
    const Score score = score_of({{}, {}, {.score = 71}, {.score = 71}});
    EXPECT_EQ(score.verdict, judge_error);
    EXPECT_THAT(score.fault, testing::HasSubstr("101"));
}

}  // namespace scoring_test
}  // namespace grader
