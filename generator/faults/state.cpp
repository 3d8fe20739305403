// Reads conditions from a game in progress.
#include "generator/faults/state.h"

#include <iterator>

namespace generator::faults {
namespace {

int read(Measure measure, const State& state, snake::Cell cell) {
    const int size = state.game.size;
    const int apples = static_cast<int>(std::ssize(state.game.apples));
    const int turns = static_cast<int>(std::ssize(state.game.turns));
    const auto at_edge = [size](int line) { return line == 1 || line == size; };
    // clang-format off
    switch (measure) {
        case Measure::nothing:             return 0;
        case Measure::size:                return size;
        case Measure::apple_count:         return apples;
        case Measure::turn_count:          return turns;
        case Measure::last_turn_time:      return state.game.turns.back().time;
        case Measure::row:                 return cell.row;
        case Measure::column:              return cell.column;
        case Measure::rows_below:          return size - cell.row;
        case Measure::columns_beyond:      return size - cell.column;
        case Measure::distance_from_start: return cell.row + cell.column - 2;
        case Measure::in_corner:           return at_edge(cell.row) && at_edge(cell.column);
        case Measure::entered:             return state.ahead.entered;
        case Measure::loop:                return state.time - state.ahead.entered;
        case Measure::cells_from_tail:     return state.ahead.entered - (state.time - state.length);
        case Measure::apple_number:        return state.ahead.apple;
        case Measure::apples_listed_after: return apples - state.ahead.apple;
        case Measure::time:                return state.time;
        case Measure::heading:             return static_cast<int>(state.heading);
        case Measure::length:              return state.length;
        case Measure::hit_wall:            return state.hit_wall;
        case Measure::eating:              return state.ahead.apple != 0;
        case Measure::just_ate:            return state.last_meal_time == state.time - 1;
        case Measure::just_turned:         return state.last_turn_time == state.time - 1;
        case Measure::turning:             return state.next_turn_time == state.time;
        case Measure::apples_left:         return apples - state.apples_eaten;
        case Measure::no_apple_eaten:      return apples > 0 && state.apples_eaten == 0;
        case Measure::turns_made:          return state.turns_made;
        case Measure::turns_left:          return turns - state.turns_made;
        case Measure::next_turn_is_left:   return state.next_turn_side == snake::Side::left;
    }
    // clang-format on
    return 0;
}

}  // namespace

bool holds(const Condition& condition, const State& state, snake::Cell cell) {
    const int value = read(condition.measure, state, cell);
    return condition.min <= value && value <= condition.max;
}

}  // namespace generator::faults
