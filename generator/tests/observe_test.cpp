// What is said of a bug that no known fault explains.
#include <gmock/gmock.h>

#include <algorithm>

#include "generator/diagnose.h"
#include "generator/suite.h"
#include "generator/tests/fault_named.h"
#include "reference/simulate.h"

namespace generator {
namespace observe_test {

using snake::Game;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

using Program = std::function<std::optional<int>(const Game&, int right)>;

std::vector<std::string> observed(const Program& program, bool is_slow = false) {
    const auto ask = [&](std::span<const Game> games) {
        std::vector<std::optional<int>> answers;
        for (const Game& game : games) answers.push_back(program(game, snake::solve(game).time));
        return answers;
    };
    static const std::vector<SuiteCase> suite = make_suite(1);
    const auto failing = std::ranges::find_if(suite, [&](const SuiteCase& each) {
        const int right = snake::solve(each.game).time;
        return program(each.game, right) != right;
    });
    return observe({&failing->game, 1}, ask, is_slow);
}

TEST(Observe, NamesWhatTheFailingGamesShare) {
    EXPECT_THAT(observed([](const Game& game, int right) {
                    return right > game.size * game.size ? 0 : right;
                }),
                ElementsAre(HasSubstr("it fails only once the game outlasts N×N seconds")));
}

TEST(Observe, NamesWhatTheSlowGamesShare) {
    const auto slow = [](const Game& game, int right) {
        return game.turns.size() < 10 ? std::optional(right) : std::nullopt;
    };
    EXPECT_THAT(observed(slow, true), ElementsAre(HasSubstr("with 10 turns or more")));
}

TEST(Observe, SaysNothingOfFailuresThatShareNothing) {
    EXPECT_THAT(observed([](const Game& game, int right) {
                    return (game.size + right) % 2 == 0 ? 0 : right;
                }),
                IsEmpty());
}

TEST(Observe, TellsAKnownFaultFromWhatIsLeftOver) {
    const auto two_bugs = [](const Game& game, int) {
        return game.apples.empty() ? 0 : answer_with(fault_named("tail-cell-free"), game);
    };
    EXPECT_THAT(observed(two_bugs),
                ElementsAre(HasSubstr("[tail-cell-free]"),
                            HasSubstr("apart from that, it fails only when there is no apple")));
}

TEST(Observe, NamesNoFaultThatFitsAFewAnswersOfABrokenSolution) {
    const auto broken = [](const Game& game, int) {
        return game.size % 5 == 0 ? answer_with(fault_named("turn-early"), game) : 0;
    };
    EXPECT_THAT(observed(broken), testing::Not(testing::Contains(HasSubstr("In part"))));
}

}  // namespace observe_test
}  // namespace generator
