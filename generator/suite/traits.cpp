#include "generator/suite/traits.h"

#include <initializer_list>

#include "generator/route.h"

namespace generator {
namespace {

using snake::limits;
using snake::Step;

static_assert(static_cast<int>(Trait::count) <= 64);

// One of the traits that follow `first`, by how many of the bounds the value exceeds.
Traits by_class(Trait first, int value, std::initializer_list<int> bounds) {
    Traits trait = only(first);
    for (const int bound : bounds) trait <<= value > bound ? 1 : 0;
    return trait;
}

Traits traits_of_input(const snake::Game& game) {
    const int apples = static_cast<int>(game.apples.size());
    const int turns = static_cast<int>(game.turns.size());
    return (game.size == 2 ? only(Trait::size_2)
                           : by_class(Trait::size_3, game.size, {3, 10, limits.size.max - 1})) |
           only(Trait::no_apples, apples == limits.apples.min) |
           only(Trait::most_apples, apples == limits.apples.max) |
           only(Trait::one_turn, turns == limits.turns.min) |
           only(Trait::most_turns, turns == limits.turns.max);
}

// The length is the one with which the snake begins the second.
Traits traits_of_growth(const snake::Game& game, int length) {
    const int apples = static_cast<int>(game.apples.size());
    return by_class(Trait::length_1, length, {1, 2, 3, 4, 5, 31, 63, 99, 100}) |
           only(Trait::fills_board, length == game.size * game.size) |
           only(Trait::nothing_eaten, apples > 0 && length == 1) |
           only(Trait::everything_eaten, apples > 0 && length == apples + 1);
}

Traits traits_of_time(int time, int size) {
    return only(Trait::past_board_area, time > size * size) |
           only(Trait::past_second_255, time > 255) | only(Trait::past_second_1000, time > 1000) |
           only(Trait::past_second_9000, time > 9000);
}

Traits traits_of_return(const Step& now, const Step& then) {
    const bool along = now.heading == then.heading;
    const bool against = now.heading == opposite(then.heading);
    return only(then.ate ? Trait::cell_had_apple : Trait::cell_had_no_apple) |
           only(then.turn ? Trait::cell_had_turn : Trait::cell_had_no_turn) |
           only(Trait::cell_crossed_along, along) | only(Trait::cell_crossed_against, against) |
           only(Trait::cell_crossed_sideways, !along && !against);
}

Traits traits_of_place(snake::Cell cell, int size) {
    // Not counted as an edge, or it would stand in for the rest of the top row and first column.
    if (cell == snake::start_cell) return only(Trait::start_cell);
    const Traits edges =
        only(Trait::top_edge, cell.row == 1) | only(Trait::bottom_edge, cell.row == size) |
        only(Trait::left_edge, cell.column == 1) | only(Trait::right_edge, cell.column == size);
    return edges | only(Trait::inside, edges == 0) |
           only(Trait::row_100, cell.row == limits.size.max) |
           only(Trait::column_100, cell.column == limits.size.max);
}

}  // namespace

std::vector<Moment> moments_of(const snake::Game& game, const snake::Playback& playback) {
    std::vector<Moment> moments(playback.steps.size() + 1);
    std::vector<int> last_entered(static_cast<std::size_t>(game.size) * game.size, -1);
    last_entered[0] = 0;
    const Step at_rest{.head = snake::start_cell};
    const Step* before = &at_rest;
    const Traits of_input = traits_of_input(game);
    Traits of_growth = traits_of_growth(game, 1);
    Traits of_leg = only(Trait::before_first_turn);
    int leg_start = 0;
    auto next_turn = game.turns.begin();

    for (const Step& step : playback.steps) {
        const bool turns_remain = next_turn != game.turns.end();
        const bool on_board = snake::on_board(step.head, game.size);
        Moment& moment = moments[step.time];
        moment.traits = of_input | of_growth | of_leg | traits_of_time(step.time, game.size) |
                        traits_of_place(on_board ? step.head : before->head, game.size) |
                        only(Trait::heading_right) << static_cast<int>(step.heading) |
                        only(Trait::after_turning, before->turn.has_value()) |
                        only(Trait::turn_is_due, turns_remain && next_turn->time == step.time) |
                        only(turns_remain ? Trait::turns_remain : Trait::after_last_turn) |
                        only(Trait::snake_is_straight, step.time - leg_start > before->length) |
                        only(Trait::calm, !before->ate && !before->turn) |
                        only(Trait::eating, step.ate) | only(Trait::after_eating, before->ate);
        if (!on_board) break;

        int& entered = last_entered[cell_index(step.head, game.size)];
        moment.last_here = entered;
        if (entered > 0) {
            moment.traits |= traits_of_return(step, playback.steps[entered - 1]) |
                             only(Trait::cell_seen_twice, moments[entered].last_here >= 0);
        }
        entered = step.time;

        if (step.ate) {
            of_growth = traits_of_growth(game, step.length);
            of_leg |= only(Trait::ate_on_this_leg);
        }
        if (step.turn) {
            const bool left = *step.turn == snake::Side::left;
            of_leg = only(left ? Trait::last_turn_was_left : Trait::last_turn_was_right);
            leg_start = step.time;
            ++next_turn;
        }
        before = &step;
    }
    return moments;
}

}  // namespace generator
