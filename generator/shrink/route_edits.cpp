// Edits to the route, after which the apples and turns are worked out afresh.
#include <algorithm>
#include <set>
#include <utility>

#include "generator/route.h"
#include "generator/shrink/edits.h"

namespace generator::shrinking {

using snake::Cell;
using snake::Game;
using snake::Heading;

namespace {

// The fault may depend on the order of the list. `apples` come in the order eaten.
void keep_listing(const Original& original, std::vector<Cell>& apples) {
    std::vector<std::pair<int, Cell>> placed;
    std::size_t eaten_later = apples.size();
    for (const Cell apple : apples) {
        const bool is_extra = --eaten_later >= original.listing.size();
        placed.emplace_back(is_extra ? -1 : original.listing[eaten_later], apple);
    }
    std::ranges::sort(placed);
    std::ranges::transform(placed, apples.begin(), &std::pair<int, Cell>::second);
}

// They survived trimming, so the fault may need them.
void keep_spare_lines(const Original& original, int end, Game& game) {
    for (const Cell apple : original.uneaten) {
        const bool taken = std::ranges::find(game.apples, apple) != game.apples.end();
        if (!taken && snake::on_board(apple, game.size)) game.apples.push_back(apple);
    }
    std::erase_if(game.turns, [&](snake::Turn turn) { return turn.time >= end; });
    for (snake::Turn turn : original.unmade) {
        if (turn.time == std::ssize(original.moves)) turn.time = end;
        game.turns.push_back(turn);
    }
    if (game.turns.empty()) game.turns.push_back({end});
}

void add_game(const Original& original, const Moves& moves, int size, Games& games) {
    if (!snake::limits.size.contains(size)) return;
    std::optional<Game> game = game_of(moves, size);
    if (!game) return;
    keep_listing(original, game->apples);
    keep_spare_lines(original, static_cast<int>(moves.size()), *game);
    games.push_back(std::move(*game));
}

// With the apples that are left, and with as many as keep the closest encounter as it was.
void add_fed_games(const Original& original, Moves moves, int size, Games& games) {
    const Moves unfed = moves;
    if (original.clearance) {
        feed_to_clearance(moves, *original.clearance);
        if (moves != unfed) add_game(original, moves, size, games);
    }
    add_game(original, unfed, size, games);
}

// On the same board, unless that moves the end away from the wall or the route off the board.
void add_fitted_games(const Original& original, const Moves& moves, Games& games) {
    if (moves.empty()) return;
    const int least = least_size(moves);
    if (least > snake::limits.size.max) return;
    const bool at_wall = !snake::on_board(original.cells.back(), original.game.size);
    if (at_wall && least < original.game.size) add_fed_games(original, moves, least, games);
    add_fed_games(original, moves, std::max(least, original.game.size), games);
}

Moves spliced(const Moves& moves, int begin, const Moves& middle, std::span<const Move> rest) {
    Moves result(moves.begin(), moves.begin() + begin);
    result.insert(result.end(), middle.begin(), middle.end());
    result.insert(result.end(), rest.begin(), rest.end());
    return result;
}

int leg_count(const Original& original) {
    return original.leg_count();
}

// Long runs of legs overlap by half.
int first_of_run(int run, int place) {
    return place * std::max(run / 2, 1);
}

int runs_of_legs(const Original& original, int run) {
    return run > original.leg_count() ? 0 : (original.leg_count() - run) / first_of_run(run, 1) + 1;
}

// The snake runs on from the last turn that is kept.
Games without_ending(const Original& original, int run, int /*place*/) {
    Games games;
    const int kept = original.leg_count() - run;
    if (kept < 1) return games;
    Moves moves(original.moves.begin(), original.moves.begin() + original.legs[kept]);
    moves.push_back({moves.back().heading});
    add_game(original, moves, original.game.size, games);
    return games;
}

// What follows moves up: as it is, turned to the heading of the first leg cut, or mirrored to it.
Games without_legs(const Original& original, int run, int place) {
    Games games;
    const int first = first_of_run(run, place);
    if (first + run >= original.leg_count()) return games;
    const int begin = original.legs[first];
    const std::span rest = std::span(original.moves).subspan(original.legs[first + run]);
    const int to_take_over =
        static_cast<int>(original.moves[begin].heading) - static_cast<int>(rest.front().heading);
    const int to_mirror =
        static_cast<int>(original.moves[begin].heading) + static_cast<int>(rest.front().heading);
    for (const Moves& moved : {transformed(rest, 0), transformed(rest, to_take_over),
                               transformed(rest, to_mirror, true)}) {
        add_fitted_games(original, spliced(original.moves, begin, {}, moved), games);
    }
    return games;
}

// A shorter way takes their place, so what follows stays where it was.
Games with_bypass(const Original& original, int run, int place) {
    Games games;
    const int first = first_of_run(run, place);
    const int begin = original.legs[first];
    // The leg after the run is joined just before its end.
    const int end = original.legs[std::min(first + run + 1, original.leg_count())] - 1;
    const Heading facing = original.moves[std::max(begin - 1, 0)].heading;
    const std::span moves(original.moves);
    for (const Moves& link : links(original.cells[begin], facing, original.cells[end],
                                   moves[end].heading, original.game.size)) {
        Moves shorter = spliced(original.moves, begin, link, moves.subspan(end));
        Moves as_long = shorter;
        add_fed_games(original, std::move(shorter), original.game.size, games);
        feed(as_long, count_meals(moves.subspan(begin, end - begin)),
             begin + static_cast<int>(link.size()));
        add_game(original, as_long, original.game.size, games);
    }
    return games;
}

// Without the moves that `cut` picks by their index. Their apples go to the moves before.
template <typename Picks>
Moves without_moves(const Moves& moves, Picks cut) {
    Moves left;
    int owed = 0;
    for (int index = static_cast<int>(moves.size()) - 1; index >= 0; --index) {
        owed += moves[index].eats ? 1 : 0;
        if (cut(index)) continue;
        left.push_back({moves[index].heading, owed > 0});
        owed = std::max(owed - 1, 0);
    }
    std::ranges::reverse(left);
    return left;
}

// One leg, or that and the next that goes the other way, which leaves the rest in place.
Games with_shorter_legs(const Original& original, int amount, int leg) {
    Games games;
    if (original.leg_length(leg) <= amount) return games;
    const auto begins = [&](int which, int index) {
        return index >= original.legs[which] && index < original.legs[which] + amount;
    };
    const Heading back = opposite(original.moves[original.legs[leg]].heading);
    for (int other = leg + 2; other < original.leg_count(); other += 2) {
        if (original.moves[original.legs[other]].heading != back) continue;
        if (original.leg_length(other) <= amount) break;
        const auto cut = [&](int index) { return begins(leg, index) || begins(other, index); };
        add_fed_games(original, without_moves(original.moves, cut), original.game.size, games);
        break;
    }
    const auto cut = [&](int index) { return begins(leg, index); };
    add_fitted_games(original, without_moves(original.moves, cut), games);
    return games;
}

// The rows or columns after which `amount` can go without a turn being lost.
std::vector<int> gaps(const Original& original, int Cell::*axis, int amount) {
    std::set<int> used{1, original.game.size};
    for (const int start : original.legs) {
        used.insert(std::clamp(original.cells[start].*axis, 1, original.game.size));
    }
    std::vector<int> found;
    int before = 1;
    for (const int line : used) {
        if (line - before > amount) found.push_back(before);
        before = line;
    }
    return found;
}

int pairs_of_gaps(const Original& original, int amount) {
    return static_cast<int>(std::max(gaps(original, &Cell::row, amount).size(),
                                     gaps(original, &Cell::column, amount).size()));
}

// As many rows as columns, so that the board stays square.
Games without_bands(const Original& original, int amount, int place) {
    Games games;
    const std::vector<int> rows = gaps(original, &Cell::row, amount);
    const std::vector<int> columns = gaps(original, &Cell::column, amount);
    if (rows.empty() || columns.empty()) return games;
    const Cell corner{rows[rows.size() - 1 - place % rows.size()],
                      columns[columns.size() - 1 - place % columns.size()]};
    const auto crosses = [&](int index, int Cell::*axis) {
        const auto [low, high] =
            std::minmax(original.cells[index].*axis, original.cells[index + 1].*axis);
        return low != high && low >= corner.*axis && high <= corner.*axis + amount;
    };
    const auto cut = [&](int index) {
        return crosses(index, &Cell::row) || crosses(index, &Cell::column);
    };
    add_fed_games(original, without_moves(original.moves, cut), original.game.size - amount, games);
    return games;
}

// The moves and then a loop, at the end of which the snake has this clearance. It gains an apple or
// so where no loop has just the right length.
std::optional<Moves> with_last_loop(const Moves& moves, int clearance, int size) {
    const int half = std::max((count_meals(moves) + clearance + 2) / 2, 2);
    const int facing = static_cast<int>(moves.back().heading);
    for (const int quarter_turns : {facing, facing + 1, facing - 1}) {
        for (const int width : {1, half - 1, half / 2}) {
            const Moves loop = rectangle(width, half - width);
            for (const bool mirrored : {false, true}) {
                Moves whole = spliced(moves, static_cast<int>(moves.size()), {},
                                      transformed(loop, quarter_turns, mirrored));
                if (clearance_of(whole) < clearance || !game_of(whole, size)) continue;
                feed_to_clearance(whole, clearance);
                return whole;
            }
        }
    }
    return std::nullopt;
}

int meal_count(const Original& original) {
    return count_meals(original.moves);
}

int runs_of_meals(const Original& original, int run) {
    return original.clearance ? (meal_count(original) + run - 1) / run : 0;
}

// The other apples stay in their cells, and a loop that fits the shorter snake follows the last of
// them or the whole route. So a length that is miscounted at particular cells still shows.
Games without_meals(const Original& original, int run, int place) {
    Moves moves(original.moves.begin(), original.moves.end() - 1);
    int meal = 0;
    int last_meal = 1;
    for (int time = 1; time <= std::ssize(moves); ++time) {
        bool& eats = moves[time - 1].eats;
        if (eats) eats = meal++ / run != place;
        if (eats) last_meal = time;
    }
    Games games;
    for (const int end : {last_meal, static_cast<int>(moves.size())}) {
        const auto whole =
            with_last_loop({moves.begin(), moves.begin() + end},
                           std::clamp(original.clearance.value_or(0), 0, 1), original.game.size);
        if (whole) add_game(original, *whole, original.game.size, games);
    }
    return games;
}

}  // namespace

const Edit cut_meals{meal_count, runs_of_meals, without_meals};
const Edit cut_ending{leg_count, one_place, without_ending};
const Edit cut_legs{leg_count, runs_of_legs, without_legs};
const Edit bypass_legs{leg_count, runs_of_legs, with_bypass};
const Edit remove_bands{board_size, pairs_of_gaps, without_bands};
const Edit shorten_legs{board_size,
                        [](const Original& original, int) { return leg_count(original); },
                        with_shorter_legs};

}  // namespace generator::shrinking
