// A game as the moves of its head.
#include "generator/shrink/course.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <utility>

#include "generator/route.h"

namespace generator::shrinking {

using snake::Cell;
using snake::Heading;
using snake::Side;

namespace {

constexpr int never = -1;

// For each of the cells, the index at which the head was last there.
std::vector<int> earlier_visits(const std::vector<Cell>& cells) {
    const auto [top, bottom] = std::ranges::minmax(cells, {}, &Cell::row);
    const auto [left, right] = std::ranges::minmax(cells, {}, &Cell::column);
    const int width = right.column - left.column + 1;
    std::vector<int> entered(static_cast<std::size_t>(bottom.row - top.row + 1) * width, never);
    std::vector<int> visits;
    visits.reserve(cells.size());
    for (const Cell cell : cells) {
        int& last = entered[(cell.row - top.row) * width + cell.column - left.column];
        visits.push_back(last);
        last = static_cast<int>(visits.size()) - 1;
    }
    return visits;
}

struct Encounter {
    int clearance = 0;
    int move = 0;
};

std::optional<Encounter> closest_encounter(const Moves& moves) {
    const std::vector<int> visits = earlier_visits(cells_of(moves));
    std::optional<Encounter> closest;
    int length = 1;
    for (int time = 1; time <= std::ssize(moves); ++time) {
        const int clearance = time - visits[time] - length;
        if (visits[time] != never && (!closest || clearance <= closest->clearance)) {
            closest = {clearance, time - 1};
        }
        if (moves[time - 1].eats) ++length;
    }
    return closest;
}

// Straight lines through the corners, unless they reverse.
std::optional<Moves> through(std::span<const Cell> corners, Heading facing, Heading heading) {
    Moves moves;
    for (std::size_t index = 1; index < corners.size(); ++index) {
        const int down = corners[index].row - corners[index - 1].row;
        const int right = corners[index].column - corners[index - 1].column;
        if (down == 0 && right == 0) continue;
        const Heading vertical = down > 0 ? Heading::down : Heading::up;
        const Heading leg = right == 0 ? vertical : right > 0 ? Heading::right : Heading::left;
        if (leg == opposite(facing)) return std::nullopt;
        moves.insert(moves.end(), std::abs(down + right), {leg});
        facing = leg;
    }
    if (heading == opposite(facing)) return std::nullopt;
    return moves;
}

int count_turns(const Moves& moves, Heading facing, Heading heading) {
    int turns = 0;
    for (const Move move : moves) {
        if (move.heading != facing) ++turns;
        facing = move.heading;
    }
    return turns + (facing != heading ? 1 : 0);
}

}  // namespace

Moves moves_of(const snake::Playback& playback) {
    Moves moves;
    for (const snake::Step& step : playback.steps) moves.push_back({step.heading, step.ate});
    return moves;
}

int count_meals(std::span<const Move> moves) {
    return static_cast<int>(std::ranges::count(moves, true, &Move::eats));
}

std::vector<int> leg_starts(const Moves& moves) {
    std::vector<int> starts{0};
    for (int index = 1; index < std::ssize(moves); ++index) {
        if (moves[index].heading != moves[index - 1].heading) starts.push_back(index);
    }
    starts.push_back(static_cast<int>(moves.size()));
    return starts;
}

std::vector<Cell> cells_of(std::span<const Move> moves, Cell start) {
    std::vector<Cell> cells;
    cells.reserve(moves.size() + 1);
    cells.push_back(start);
    for (const Move move : moves) cells.push_back(snake::ahead(cells.back(), move.heading));
    return cells;
}

Moves rectangle(int width, int height) {
    Moves moves;
    for (int leg = 0; leg < 4; ++leg) {
        moves.insert(moves.end(), leg % 2 == 0 ? width : height, {static_cast<Heading>(leg)});
    }
    return moves;
}

Moves transformed(std::span<const Move> moves, int quarter_turns, bool mirrored) {
    Moves result(moves.begin(), moves.end());
    for (Move& move : result) {
        const int heading = static_cast<int>(move.heading);
        move.heading = static_cast<Heading>(((mirrored ? -heading : heading) + quarter_turns) & 3);
    }
    return result;
}

std::optional<snake::Game> game_of(const Moves& moves, int size) {
    if (moves.empty() || moves.front().heading != snake::start_heading) return std::nullopt;
    const std::vector<Cell> cells = cells_of(moves);
    const int end = static_cast<int>(moves.size());
    snake::Game game{.size = size};
    for (int time = 1; time < end; ++time) {
        const Heading before = moves[time - 1].heading;
        const Heading after = moves[time].heading;
        if (!snake::on_board(cells[time], size) || after == opposite(before)) return std::nullopt;
        if (after == before) continue;
        const bool right = after == snake::turned(before, Side::right);
        game.turns.push_back({time, right ? Side::right : Side::left});
    }
    if (game.turns.empty()) game.turns.push_back({size + 1, Side::right});

    const std::vector<int> visits = earlier_visits(cells);
    int unplaced = 0;
    for (int time = end - 1; time >= 1; --time) {
        if (moves[time - 1].eats) ++unplaced;
        if (unplaced == 0 || visits[time] != never) continue;
        game.apples.push_back(cells[time]);
        --unplaced;
    }
    std::ranges::reverse(game.apples);
    return game;
}

int least_size(const Moves& moves) {
    int size = snake::limits.size.min;
    Cell head = snake::start_cell;
    for (const Move move : moves) {
        size = std::max({size, head.row, head.column});
        head = snake::ahead(head, move.heading);
    }
    return size;
}

std::optional<int> clearance_of(const Moves& moves) {
    const std::optional<Encounter> closest = closest_encounter(moves);
    return closest ? std::optional(closest->clearance) : std::nullopt;
}

void feed(Moves& moves, int count, int end) {
    for (int index = end - 1; index >= 0 && count > 0; --index) {
        if (!std::exchange(moves[index].eats, true)) --count;
    }
    for (int index = 0; index < end && count < 0; ++index) {
        if (std::exchange(moves[index].eats, false)) ++count;
    }
}

void feed_to_clearance(Moves& moves, int clearance) {
    if (const std::optional<Encounter> closest = closest_encounter(moves)) {
        feed(moves, closest->clearance - clearance, closest->move);
    }
}

std::vector<Moves> links(Cell from, Heading facing, Cell cell, Heading heading, int size) {
    // Three legs: out to some row or column, along it, and in again.
    std::vector<std::array<Cell, 4>> ways;
    for (const int column : {cell.column, from.column + 1, cell.column + 1, cell.column - 1}) {
        ways.push_back({from, {from.row, column}, {cell.row, column}, cell});
    }
    for (const int row : {cell.row, cell.row + 1, cell.row - 1}) {
        ways.push_back({from, {row, from.column}, {row, cell.column}, cell});
    }
    std::vector<Moves> found;
    int fewest = snake::limits.turns.max;
    for (const auto& corners : ways) {
        if (!snake::on_board(corners[1], size)) continue;
        std::optional<Moves> way = through(corners, facing, heading);
        if (!way) continue;
        // No turn can be made before the first second.
        const Heading first = way->empty() ? heading : way->front().heading;
        if (from == snake::start_cell && facing == snake::start_heading && first != facing) {
            continue;
        }
        const int turns = count_turns(*way, facing, heading);
        if (turns < fewest) found.clear();
        fewest = std::min(fewest, turns);
        if (turns == fewest && std::ranges::find(found, *way) == found.end()) {
            found.push_back(std::move(*way));
        }
    }
    return found;
}

}  // namespace generator::shrinking
