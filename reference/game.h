// The input of the problem, and the bounds on it.
//
// This folder is Snake's rules. read.h turns text into a Game and back, simulate.h plays it, and
// replay/ draws it.
#pragma once

#include <compare>
#include <vector>

namespace snake {

struct Range {
    int min = 0;
    int max = 0;

    constexpr bool contains(long long value) const { return min <= value && value <= max; }
};

struct Limits {
    Range size{2, 100};
    Range apples{0, 100};
    Range turns{1, 100};
    Range turn_time{1, 10000};
};

inline constexpr Limits limits;

// Rows and columns count from 1, as in the input. Row 1 is the top.
struct Cell {
    int row = 0;
    int column = 0;

    auto operator<=>(const Cell&) const = default;
};

// In clockwise order, so that a right turn adds one.
enum class Heading { right, down, left, up };

// The values are the letters of the input.
enum class Side : char { left = 'L', right = 'D' };

// Made at the end of second `time`, counted from the start of the game.
struct Turn {
    int time = 0;
    Side side = Side::right;

    auto operator<=>(const Turn&) const = default;
};

struct Game {
    int size = 0;
    std::vector<Cell> apples;
    std::vector<Turn> turns;

    bool operator==(const Game&) const = default;
};

inline constexpr Cell start_cell{1, 1};
inline constexpr Heading start_heading = Heading::right;

constexpr bool on_board(Cell cell, int size) {
    return 1 <= cell.row && cell.row <= size && 1 <= cell.column && cell.column <= size;
}

// The cells of a board in reading order, from 0.
constexpr int cell_index(Cell cell, int size) {
    return (cell.row - 1) * size + cell.column - 1;
}

constexpr Cell cell_at(int index, int size) {
    return {index / size + 1, index % size + 1};
}

constexpr Heading turned(Heading heading, Side side) {
    return static_cast<Heading>((static_cast<int>(heading) + (side == Side::right ? 1 : 3)) % 4);
}

constexpr Cell ahead(Cell cell, Heading heading, int distance = 1) {
    if (heading == Heading::right) return {cell.row, cell.column + distance};
    if (heading == Heading::down) return {cell.row + distance, cell.column};
    if (heading == Heading::left) return {cell.row, cell.column - distance};
    return {cell.row - distance, cell.column};
}

}  // namespace snake
