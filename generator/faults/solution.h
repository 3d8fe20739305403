// A solution built the usual way, from a grid and a queue, with one defect in it.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "generator/faults/misread.h"
#include "generator/faults/model.h"
#include "generator/faults/state.h"

namespace generator::faults {

struct Move {
    snake::Cell cell;
    snake::Heading heading = snake::start_heading;
};

// Kept from game to game, so that a game allocates nothing.
struct Memory {
    // A solution that plays this many seconds past the last turn is going round in circles.
    static constexpr int longest_last_run = 3 * snake::limits.size.max;
    // The most is played where rows run on: the latest turn, then every cell of the board.
    static constexpr int most_moves =
        snake::limits.turn_time.max + snake::limits.size.max * snake::limits.size.max;

    Board board;
    std::vector<Move> queue = std::vector<Move>(most_moves + 1);
    std::vector<snake::Turn> turns;
};

// Plays one game.
class Solution {
public:
    Solution(const Model& model, const snake::Game& game, Memory& memory);

    std::optional<int> answer();
    // Known after answer().
    bool hung() const { return hung_; }

private:
    bool has(Defect defect) const { return model_.defect == defect; }
    bool shows(Defect defect) const { return shows(defect, state_.head); }
    bool shows(Defect defect, snake::Cell cell) const {
        return has(defect) &&
               (model_.when.measure == Measure::nothing || holds(model_.when, state_, cell));
    }

    // `packed` is the defect that would make this layer's keys ambiguous.
    Square& square(snake::Cell cell, Defect packed) {
        const int size = state_.game.size;
        if (has(packed)) return board_[packed_key(cell, model_.amount, size)];
        if (has(Defect::negative_index_wraps)) {
            if (cell.row < 1) cell.row += size;
            if (cell.column < 1) cell.column += size;
        }
        return board_[cell.row * (size + 2) + cell.column];
    }
    Square& body_at(snake::Cell cell) { return square(cell, Defect::body_key_packed); }
    std::uint8_t& apple_at(snake::Cell cell) {
        return square(cell, Defect::apple_key_packed).apple;
    }

    void place_apples();
    bool play_second();
    bool hits_wall();
    bool bites() const;
    bool eat();
    void await_turn();
    void make_turns();
    snake::Heading turned(snake::Side side);
    std::optional<int> last_second() const;
    std::optional<int> printed() const;

    void move_body(bool grows);
    void drop_tail();
    snake::Heading stray_tail_heading();

    const Model model_;
    Board& board_;
    const std::vector<snake::Turn>& turns_;
    State state_;
    bool crashed_ = false;
    bool hung_ = false;
    bool doomed_ = false;  // The next move ends the game, wherever the head is.
    int growth_due_ = 0;
    std::optional<snake::Side> repeat_;  // A turn that is made again in the next second.

    // The body is queue_[tail_] to queue_[neck_]. The cells before it are the path so far.
    std::span<Move> queue_;
    int tail_ = 0;
    int neck_ = 0;
    Move stray_tail_{snake::start_cell};  // For solutions that steer the tail and keep no queue.
};

}  // namespace generator::faults
