#include "generator/tests/students.h"

#include <algorithm>
#include <array>
#include <deque>
#include <utility>
#include <vector>

namespace generator::students {
namespace {

using enum Bug;
using snake::Game;
using Grid = std::vector<std::vector<int>>;
using Point = std::pair<int, int>;

constexpr int empty = 0;
constexpr int apple = 1;
constexpr int body = 2;

// Rows and columns count from 0. There is room for an apple that is put one cell too far.
Grid read_grid(const Game& game, const Bugs& bugs) {
    Grid grid(game.size + 1, std::vector(game.size + 1, empty));
    const int base = bugs.contains(zero_based_apples) ? 0 : 1;
    int count = 0;
    for (auto [row, column] : game.apples) {
        if (bugs.contains(swapped_apple_fields)) std::swap(row, column);
        if (bugs.contains(every_third_apple_lost) && ++count % 3 == 0) continue;
        if (bugs.contains(diagonal_apples_lost) && row == column) continue;
        grid[row - base][column - base] = apple;
    }
    return grid;
}

struct Head {
    const Game& game;
    const Bugs& bugs;
    int y = 0;
    int x = 0;
    int direction = 0;
    int turns = 0;
    char last_letter = 'D';
    bool threw = bugs.contains(turn_array_of_10000) && game.turns.back().time >= 10000;

    static constexpr std::array dy{0, 1, 0, -1};
    static constexpr std::array dx{1, 0, -1, 0};

    // Whether it is still on the board.
    bool move() {
        if (direction >= 0) {
            y += dy[direction];
            x += dx[direction];
        } else if (bugs.contains(negative_remainder_throws)) {
            threw = true;
        }
        const int size = game.size + (bugs.contains(odd_boards_one_wider) ? game.size % 2 : 0);
        if (y < 0 || x < 0 || y >= game.size || x >= size) return false;
        if (bugs.contains(board_of_100_rows) && y + 1 >= 100) threw = true;
        return !threw;
    }

    void turn(snake::Side side) {
        const char letter = static_cast<char>(side);
        const bool left_again = std::exchange(last_letter, letter) == 'L' && letter == 'L';
        if (bugs.contains(second_left_turn_in_a_row_lost) && left_again) return;
        if (bugs.contains(seventh_turn_lost) && ++turns == 7) return;
        const bool negative = bugs.contains(negative_remainder_throws) ||
                              bugs.contains(negative_remainder_stands_still);
        if (bugs.contains(wrong_turn_entry) && direction == 2 && letter == 'L') {
            direction = 3;
        } else {
            direction = (direction + (letter == 'D' ? 1 : negative ? -1 : 3)) % 4;
        }
    }

    std::optional<int> print(int time) const {
        if (threw || (bugs.contains(crashes_on_three_apples) && game.apples.size() == 3)) return {};
        return bugs.contains(answer_short_on_even_boards) && game.size % 2 == 0 ? time - 1 : time;
    }
};

}  // namespace

std::optional<int> grid_and_deque(const Game& game, const Bugs& bugs) {
    Grid grid = read_grid(game, bugs);
    Head head{game, bugs};
    std::deque<Point> cells{{0, 0}};
    if (!bugs.contains(start_unmarked)) grid[0][0] = body;
    std::vector<snake::Turn> turns = game.turns;
    if (bugs.contains(garbage_after_last_turn)) turns.push_back({49, snake::Side::left});
    std::size_t next = 0;
    Point tail{0, 0};
    int time = 1;
    for (; head.move(); ++time) {
        int& cell = grid[head.y][head.x];
        const bool eats = cell == apple;
        const auto drop_tail = [&] {
            if (!bugs.contains(tail_follows_head_heading)) tail = cells.front();
            const auto [y, x] = tail;
            if (std::min(y, x) < 0 || std::max(y, x) >= game.size) head.threw = true;
            if (!head.threw) grid[y][x] = empty;
            tail = {y + Head::dy[head.direction], x + Head::dx[head.direction]};
            cells.pop_front();
        };
        const bool early =
            bugs.contains(tail_first) || (bugs.contains(tail_free_at_lengths_4_and_8) &&
                                          (cells.size() == 4 || cells.size() == 8));
        if (early && !eats) drop_tail();
        const bool blind = bugs.contains(bites_missed_in_even_rows) && head.y % 2 == 1;
        if (cell == body && !blind) break;
        cell = eats && bugs.contains(apple_leaves_hole) ? empty : body;
        cells.emplace_back(head.y, head.x);
        if (!early && !eats) drop_tail();
        if (bugs.contains(index_past_last_turn) && next == turns.size()) return {};
        if (next < turns.size() && turns[next].time == time) head.turn(turns[next++].side);
    }
    if (bugs.contains(needs_an_eaten_apple) && !game.apples.empty() && cells.size() == 1) return {};
    return head.print(time);
}

std::optional<int> timestamps(const Game& game, const Bugs& bugs) {
    Grid apples = read_grid(game, bugs);
    Grid visited(game.size + 1, std::vector(game.size + 1, -1000));
    visited[0][0] = 0;
    Head head{game, bugs};
    int end = 20000;
    if (bugs.contains(loop_below_area)) end = game.size * game.size;
    if (bugs.contains(loop_to_area) || bugs.contains(loop_to_area_prints_inside)) {
        end = game.size * game.size + 1;
    }
    int length = 1;
    int time = 1;
    for (auto turn = game.turns.begin(); time < end; ++time) {
        if (!head.move()) break;
        const int age = time - std::exchange(visited[head.y][head.x], time);
        if (bugs.contains(age_off_by_one) ? age < length : age <= length) break;
        if (apples[head.y][head.x] == apple) {
            if (length < 20 || !bugs.contains(length_stops_at_20)) ++length;
            if (!bugs.contains(apple_stays)) apples[head.y][head.x] = empty;
        }
        if (turn != game.turns.end() && turn->time == time) head.turn(turn++->side);
    }
    if (time == end && bugs.contains(loop_to_area_prints_inside)) return {};
    return head.print(time);
}

std::optional<int> leg_by_leg(const Game& game, const Bugs& bugs) {
    Grid apples = read_grid(game, bugs);
    Head head{game, bugs};
    std::deque<Point> cells{{0, 0}};
    int time = 0;
    const auto survives = [&](bool last_run) {
        ++time;
        if (!head.move() || std::ranges::count(cells, Point{head.y, head.x}) > 0) return false;
        const bool eats = apples[head.y][head.x] == apple;
        if (eats && last_run && bugs.contains(last_run_dies_on_apple)) return false;
        if (!bugs.contains(apple_stays)) apples[head.y][head.x] = empty;
        cells.emplace_back(head.y, head.x);
        if (!eats || (last_run && bugs.contains(last_run_never_grows))) cells.pop_front();
        return true;
    };
    for (const auto [second, side] : game.turns) {
        for (int moves = bugs.contains(relative_times) ? second : second - time; moves > 0;
             --moves) {
            if (!survives(false)) return head.print(time);
        }
        head.turn(side);
    }
    if (bugs.contains(no_last_run)) return head.print(time);
    if (bugs.contains(no_last_run_prints_inside)) return {};
    while (!bugs.contains(last_run_to_area) || time < game.size * game.size) {
        if (!survives(true)) return head.print(time);
    }
    return {};
}

}  // namespace generator::students
