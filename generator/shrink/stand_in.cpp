// Lets a known fault stand in for the solution.
#include "generator/shrink/stand_in.h"

#include <algorithm>

#include "reference/simulate.h"

namespace generator::shrinking {

using snake::Game;

namespace {

constexpr int most_stand_ins = 4;
// Enough to lose most lines. The rest is not worth the work, since the fault may be the wrong one.
constexpr int most_batches = 30;

// In the subject's way: with a wrong number, or with none.
bool fails(const Fault& fault, const Game& game, const Subject& subject) {
    const std::optional<int> answer = answer_with(fault, game);
    return answer.has_value() == subject.printed.has_value() && answer != snake::solve(game).time;
}

bool explains(const Fault& fault, const std::vector<Trial>& trials, const Subject& subject) {
    const auto agrees = [&](const Trial& trial) {
        return fails(fault, trial.game, subject) == trial.failed;
    };
    // The first game is the largest, so it is played last.
    return std::all_of(trials.begin() + 1, trials.end(), agrees) &&
           answer_with(fault, trials.front().game) == subject.printed && agrees(trials.front());
}

Game shrink_against(const Fault& fault, const Game& failing, const Subject& subject) {
    int batches = 0;
    const auto out_of_time = [&] { return ++batches > most_batches || subject.out_of_time(); };
    const auto first_failure = [&](std::span<const Game> games) -> std::optional<std::size_t> {
        for (std::size_t index = 0; index < games.size(); ++index) {
            if (fails(fault, games[index], subject)) return index;
        }
        return std::nullopt;
    };
    return shrink(failing, {first_failure, out_of_time, answer_with(fault, failing), {}}).game;
}

}  // namespace

void follow_known_faults(const Subject& subject, Gate& gate) {
    int left = most_stand_ins;
    for (const Fault& fault : subject.known_faults) {
        if (left == 0 || gate.is_closed()) return;
        if (!explains(fault, gate.trials(), subject)) continue;
        if (gate.offer(Games{shrink_against(fault, gate.best(), subject)})) return;
        --left;
    }
}

}  // namespace generator::shrinking
