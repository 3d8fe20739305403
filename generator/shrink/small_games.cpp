// Walks through every small game, and keeps some of each kind.
#include <algorithm>
#include <array>

#include "generator/random.h"
#include "generator/shrink/course.h"
#include "generator/shrink/edits.h"

namespace generator::shrinking {

using snake::Cell;
using snake::Game;
using snake::Heading;
using snake::Side;

namespace {

constexpr int most_lines = 8;
constexpr int most_lines_on_largest_board = 6;
constexpr int most_lines_before_spare_apple = 6;
constexpr int games_of_a_kind = 60;

// What the head does, from the dullest to the most telling.
enum Kind { never_returns, returns, just_misses, bites, kind_count };

struct Sample {
    int seen = 0;
    Games games;
};

class Walk {
public:
    Walk(int size, int lines) : game_{.size = size}, lines_(lines) {
        entered_[snake::start_cell.row][snake::start_cell.column] = 1;
        move(snake::start_cell, snake::start_heading, 1, never_returns);
    }

    void add_to(Games& games) const {
        for (const auto& of_length : samples_) {
            for (const Sample& sample : of_length) {
                games.insert(games.end(), sample.games.begin(), sample.games.end());
            }
        }
    }

private:
    // Plays second `time`, with and without an apple.
    void move(Cell from, Heading heading, int time, Kind kind) {
        const Cell head = snake::ahead(from, heading);
        if (!snake::on_board(head, game_.size)) return end(time, kind);
        int& entered = entered_[head.row][head.column];
        const int before = entered;
        if (before > 0) {
            const int clearance = time - before - static_cast<int>(game_.apples.size());
            if (clearance <= 0) return end(time, bites);
            kind = std::max(kind, clearance == 1 ? just_misses : returns);
        }
        entered = time + 1;
        steer(head, heading, time, kind);
        if (before == 0 && has_room()) {
            game_.apples.push_back(head);
            steer(head, heading, time, kind);
            game_.apples.pop_back();
        }
        entered = before;
    }

    void steer(Cell head, Heading heading, int time, Kind kind) {
        move(head, heading, time + 1, kind);
        if (!has_room()) return;
        for (const Side side : {Side::right, Side::left}) {
            game_.turns.push_back({time, side});
            move(head, snake::turned(heading, side), time + 1, kind);
            game_.turns.pop_back();
        }
    }

    void end(int time, Kind kind) {
        if (!game_.turns.empty()) keep(kind, false);
        if (kind >= just_misses && game_.apples.size() > 1) {
            std::ranges::reverse(game_.apples);
            keep(kind, true);
            std::ranges::reverse(game_.apples);
        }
        if (!has_room()) return;
        for (const int delay : {0, 1}) {
            game_.turns.push_back({time + delay, Side::right});
            keep(kind, true);
            game_.turns.pop_back();
        }
        if (game_.turns.empty() || lines_of(game_) >= most_lines_before_spare_apple) return;
        for (int row = 1; row <= game_.size; ++row) {
            for (int column = 1; column <= game_.size; ++column) {
                if (entered_[row][column] > 0) continue;
                game_.apples.push_back({row, column});
                keep(kind, true);
                game_.apples.pop_back();
            }
        }
    }

    // Reservoir sampling. A variant has a spare line, or lists its apples backwards.
    void keep(Kind kind, bool is_variant) {
        Sample& sample = samples_[lines_of(game_)][kind * 2 + (is_variant ? 1 : 0)];
        const int room =
            is_variant || kind == never_returns ? games_of_a_kind / 2 : games_of_a_kind;
        if (++sample.seen <= room) {
            sample.games.push_back(game_);
        } else if (const int slot = random_.below(sample.seen); slot < room) {
            sample.games[slot] = game_;
        }
    }

    bool has_room() const { return lines_of(game_) < lines_; }

    Game game_;
    int lines_;
    Random random_{0};
    // One more than the second in which the head was last in the cell, or 0.
    std::array<std::array<int, largest_small_size + 1>, largest_small_size + 1> entered_{};
    std::array<std::array<Sample, kind_count * 2>, most_lines + 1> samples_;
};

}  // namespace

Games small_games() {
    Games games;
    Walk(2, most_lines).add_to(games);
    Walk(3, most_lines).add_to(games);
    Walk(largest_small_size, most_lines_on_largest_board).add_to(games);
    return games;
}

std::optional<Game> enlarged(const Game& game, int size) {
    const Moves moves = moves_of(snake::play(game));
    const std::vector<Cell> cells = cells_of(moves);
    Moves longer;
    for (std::size_t index = 0; index < moves.size(); ++index) {
        // The new rows and columns come in between the first and the second, whose sum is 3.
        const Cell sum{cells[index].row + cells[index + 1].row,
                       cells[index].column + cells[index + 1].column};
        if (sum.row == 3 || sum.column == 3) {
            longer.insert(longer.end(), size - game.size, {moves[index].heading});
        }
        longer.push_back(moves[index]);
    }
    return game_of(longer, size);
}

}  // namespace generator::shrinking
