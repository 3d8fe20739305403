// A wrong solution's variables in the middle of a game, and the conditions read from them.
#pragma once

#include <cstdint>
#include <vector>

#include "generator/faults/model.h"
#include "reference/game.h"

namespace generator::faults {

// What a solution knows of one cell.
struct Square {
    std::int16_t entered = -1;  // The second in which the head was last here.
    std::uint8_t apple = 0;     // Its place in the input, from 1.
    bool body = false;
};

struct State {
    const snake::Game& game;
    int time = 0;
    snake::Cell head = snake::start_cell;
    snake::Heading heading = snake::start_heading;
    Square ahead;  // The head's cell, as it was before the head came.
    int length = 1;
    int apples_eaten = 0;
    int turns_made = 0;
    int next_turn_time = 0;  // Negative if there is none.
    snake::Side next_turn_side = snake::Side::right;
    int last_meal_time = -2;
    int last_turn_time = -2;
    bool hit_wall = false;
};

// `cell` is the head's, or the one that the tail is leaving.
bool holds(const Condition& condition, const State& state, snake::Cell cell);

// The squares of a wrong solution's board, which cost nothing to set up.

// Each square remembers which game last used it, so that a new game need not wipe them.
class Board {
public:
    // The largest key is row 100 and column 100 written one after the other.
    static constexpr int largest_key = 100100;

    void clear() {
        if (++game_ == 0) slots_.assign(slots_.size(), {});
    }

    Square& operator[](int key) {
        Slot& slot = slots_[key];
        if (slot.game != game_) slot = {game_, {}};
        return slot.square;
    }

private:
    struct Slot {
        std::uint32_t game = 0;
        Square square;
    };

    std::uint32_t game_ = 0;
    std::vector<Slot> slots_ = std::vector<Slot>(largest_key + 1);
};

}  // namespace generator::faults
