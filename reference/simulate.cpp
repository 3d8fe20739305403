// The rules of the game.
#include "reference/simulate.h"

#include <algorithm>
#include <array>
#include <cstddef>

namespace snake {
namespace {

// A cell holds the second in which the head last entered it, or one of these. The snake is the
// last `length` cells entered, so the body needs no list of its own.
constexpr int untouched = -1;
constexpr int has_apple = -2;

// Calls survived(time, head, heading, ate, turn, length) for every second but the last.
template <typename Observer>
Outcome simulate(const Game& game, Observer survived) {
    std::vector<int> board(static_cast<std::size_t>(game.size) * game.size, untouched);
    const auto at = [&](Cell cell) -> int& { return board[cell_index(cell, game.size)]; };
    for (const Cell cell : game.apples) at(cell) = has_apple;
    at(start_cell) = 0;

    Cell head = start_cell;
    Heading heading = start_heading;
    int length = 1;
    auto next_turn = game.turns.begin();
    for (int time = 1;; ++time) {
        head = ahead(head, heading);
        if (!on_board(head, game.size)) return {time, Ending::wall, heading, head, length};

        // The tail has not moved yet, so its cell counts.
        const int tail_entered = time - length;
        if (at(head) == tail_entered) return {time, Ending::tail, heading, head, length};
        if (at(head) > tail_entered) return {time, Ending::body, heading, head, length};

        const bool ate = at(head) == has_apple;
        if (ate) ++length;
        at(head) = time;

        std::optional<Side> turn;
        if (next_turn != game.turns.end() && next_turn->time == time) turn = (next_turn++)->side;
        survived(time, head, heading, ate, turn, length);
        if (turn) heading = turned(heading, *turn);
    }
}

Cell head_at(const std::vector<Step>& steps, int time) {
    return time == 0 ? start_cell : steps[time - 1].head;
}

}  // namespace

std::string_view name_of(Ending ending) {
    constexpr std::array names{"wall", "body", "tail"};
    return names.at(static_cast<std::size_t>(ending));
}

std::string_view name_of(Heading heading) {
    constexpr std::array names{"right", "down", "left", "up"};
    return names.at(static_cast<std::size_t>(heading));
}

Outcome solve(const Game& game) {
    return simulate(game, [](auto...) {});
}

Playback play(const Game& game) {
    std::vector<Step> steps;
    Cell tail = start_cell;
    const auto record = [&](int time, Cell head, Heading heading, bool ate,
                            std::optional<Side> turn, int length) {
        Step& step = steps.emplace_back(Step{time, head, heading, ate, std::nullopt, turn, length});
        if (!ate) step.vacated = tail;
        tail = head_at(steps, time - length + 1);
        step.tail = tail;
    };
    const Outcome outcome = simulate(game, record);
    steps.push_back({.time = outcome.time,
                     .head = outcome.cell,
                     .heading = outcome.heading,
                     .length = outcome.length,
                     .tail = tail});
    return {std::move(steps), outcome};
}

std::vector<Cell> snake_at(const Playback& playback, int time) {
    time = std::clamp(time, 0, playback.outcome.time - 1);
    const int length = time == 0 ? 1 : playback.steps[time - 1].length;
    std::vector<Cell> cells;
    cells.reserve(length);
    for (int age = 0; age < length; ++age) cells.push_back(head_at(playback.steps, time - age));
    return cells;
}

}  // namespace snake
