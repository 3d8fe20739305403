// The input as a wrong solution stores it.
#include "generator/faults/misread.h"

#include <algorithm>
#include <string>

namespace generator::faults {
namespace {

using snake::Cell;
using snake::Turn;

int join_digits(int first, int second) {
    const int shift = second < 10 ? 10 : second < 100 ? 100 : 1000;
    return first * shift + second;
}

// A dictionary from letter to time keeps the last time of each letter.
void keep_last_of_each_side(std::vector<Turn>& turns) {
    const Turn last = turns.back();
    std::erase_if(turns, [&](Turn turn) { return turn.side == last.side; });
    if (!turns.empty()) turns.erase(turns.begin(), turns.end() - 1);
    turns.push_back(last);
}

}  // namespace

std::optional<Cell> misplace_apple(const Model& model, const snake::Game& game, int index) {
    const Cell cell = game.apples[index];
    const auto unless_replaced = [&](int Cell::*key) -> std::optional<Cell> {
        const auto same_key = [&](Cell later) { return later.*key == cell.*key; };
        if (std::any_of(game.apples.begin() + index + 1, game.apples.end(), same_key)) return {};
        return cell;
    };
    switch (model.defect) {
        case Defect::apples_shifted:
        case Defect::apples_overrun_board:
            return Cell{cell.row + model.amount, cell.column + model.amount};
        case Defect::apple_rows_shifted:
            return Cell{cell.row + model.amount, cell.column};
        case Defect::apple_columns_shifted:
            return Cell{cell.row, cell.column + model.amount};
        case Defect::apples_transposed:
            return Cell{cell.column, cell.row};
        case Defect::apples_upside_down:
            return Cell{game.size + 1 - cell.row, cell.column};
        case Defect::one_apple_per_row:
            return unless_replaced(&Cell::row);
        case Defect::one_apple_per_column:
            return unless_replaced(&Cell::column);
        default:
            return cell;
    }
}

const std::vector<Turn>& misread_turns(const Model& model, const snake::Game& game,
                                       std::vector<Turn>& scratch) {
    const auto copy = [&]() -> std::vector<Turn>& { return scratch = game.turns; };
    switch (model.defect) {
        case Defect::turn_times_relative: {
            int total = 0;
            for (Turn& turn : copy()) turn.time = total += turn.time;
            return scratch;
        }
        case Defect::turn_time_wraps:
            for (Turn& turn : copy()) turn.time %= model.amount;
            return scratch;
        case Defect::turn_time_cut:
            for (Turn& turn : copy()) {
                while (turn.time >= model.amount) turn.time /= 10;
            }
            return scratch;
        case Defect::turns_sorted_as_text:
            std::ranges::sort(copy(), {}, [](Turn turn) { return std::to_string(turn.time); });
            return scratch;
        case Defect::turns_keyed_by_letter:
            keep_last_of_each_side(copy());
            return scratch;
        case Defect::garbage_turn:
            copy().push_back(model.amount < 0 ? Turn{-model.amount, snake::Side::left}
                                              : Turn{model.amount, snake::Side::right});
            return scratch;
        default:
            return game.turns;
    }
}

int packed_key(Cell cell, int packing, int size) {
    if (packing == digits_joined) return join_digits(cell.row, cell.column);
    if (packing == digits_joined_from_zero) {
        // The leading 1 keeps "011" apart from "11".
        return join_digits(join_digits(1, cell.row - 1), cell.column - 1);
    }
    return cell.row * (packing == size_less_one ? size - 1 : packing) + cell.column;
}

}  // namespace generator::faults
