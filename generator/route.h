// A path for the head, planned before any apple is placed. The turns follow from it.
#pragma once

#include <optional>
#include <vector>

#include "reference/game.h"

namespace generator {

inline constexpr int longest_snake = snake::limits.apples.max + 1;
// A leg is a straight run, so a route has one more of them than it has turns.
inline constexpr int most_legs = snake::limits.turns.max + 1;
// In cells. Every loop has an even number of them.
inline constexpr int shortest_loop = 4;
inline constexpr int turns_in_a_loop = 3;

constexpr snake::Heading opposite(snake::Heading heading) {
    return snake::turned(snake::turned(heading, snake::Side::right), snake::Side::right);
}

// A route stays on the board and within the limit on turns, and a snake of any length up to
// longest() can follow it alive. It may cross itself, which limits that length.
class Route {
public:
    // An apple is eaten on the first visit to its cell, so these are where the snake can grow.
    struct FirstVisit {
        snake::Cell cell;
        int longest_before = 1;
    };

    explicit Route(int size);

    int size() const { return size_; }
    int time() const { return time_; }
    snake::Cell head() const { return head_; }
    snake::Heading heading() const { return heading_; }
    int longest() const { return longest_; }
    const std::vector<snake::Turn>& turns() const { return turns_; }
    const std::vector<FirstVisit>& first_visits() const { return first_visits_; }

    int turns_left() const;

    // Seconds since the last turn, or since the start.
    int straight_run() const;

    // Cells between the head and the wall.
    int room(snake::Heading heading) const;

    bool visited(snake::Cell cell) const;

    // The length of the loop that the next move would close, if it enters a visited cell.
    // A snake of just that length dies on its tail, a longer one on its body.
    std::optional<int> loop_ahead(snake::Heading heading) const;

    // Whether the next move can have this heading. There is no reversing, no turn before the
    // first second, and none past the limit.
    bool can_head(snake::Heading heading) const;

    // The turn that would give the next move this heading. Needs can_head.
    std::optional<snake::Turn> turn_towards(snake::Heading heading) const;

    // Moves `distance` cells, or as far as the wall. Returns whether the head moved.
    bool go(snake::Heading heading, int distance);

private:
    int index_of(snake::Cell cell) const { return cell_index(cell, size_); }

    int size_;
    int time_ = 0;
    snake::Cell head_ = snake::start_cell;
    snake::Heading heading_ = snake::start_heading;
    int longest_ = 1;
    std::vector<int> last_entered_;
    std::vector<snake::Turn> turns_;
    std::vector<FirstVisit> first_visits_;
};

}  // namespace generator
