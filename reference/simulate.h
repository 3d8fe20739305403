// The rules of the game.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "reference/game.h"

namespace snake {

// What the head runs into. `body` is any part of the snake but its last cell.
enum class Ending { wall, body, tail };

std::string_view name_of(Ending ending);
std::string_view name_of(Heading heading);

struct Outcome {
    int time = 0;  // The answer.
    Ending ending = Ending::wall;
    Heading heading = start_heading;
    Cell cell;  // What the head ran into; off the board for a wall.
    int length = 1;

    bool operator==(const Outcome&) const = default;
};

// One second of play. In the last second only `head` is new: nothing is eaten, vacated or turned.
struct Step {
    int time = 0;
    Cell head;                        // The cell that the head moved to.
    Heading heading = start_heading;  // Of that move, so before `turn`.
    bool ate = false;
    std::optional<Cell> vacated;  // The cell that the tail left.
    std::optional<Side> turn;     // Made at the end of the second.
    int length = 1;               // At the end of the second.
    Cell tail;                    // At the end of the second.
};

struct Playback {
    std::vector<Step> steps;  // steps[t - 1] is second t, up to and including outcome.time.
    Outcome outcome;
};

// Both need a valid game (see is_valid), and take time in proportion to N * N plus the answer.
Outcome solve(const Game& game);
Playback play(const Game& game);

// The snake at the end of second `time`, head first. Time 0 is the start; from the last second
// on, it is the snake as it lay before the fatal move.
std::vector<Cell> snake_at(const Playback& playback, int time);

}  // namespace snake
