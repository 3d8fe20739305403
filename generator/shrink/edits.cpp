// Edits to the fields of the input, and the sweep that applies any edit.
#include "generator/shrink/edits.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace generator::shrinking {

using snake::Cell;
using snake::Game;
using snake::Side;
using snake::Turn;

namespace {

// In a longer list, lowering each value costs many tries and makes nothing easier to read.
constexpr int longest_list_to_lower = 12;

template <auto list>
int count_of(const Original& original) {
    return static_cast<int>((original.game.*list).size());
}

template <auto list>
int runs_of(const Original& original, int run) {
    return (count_of<list>(original) + run - 1) / run;
}

template <auto list>
Games without_run(const Original& original, int run, int place) {
    Games games{original.game};
    auto& items = games[0].*list;
    const int end = std::min((place + 1) * run, count_of<list>(original));
    items.erase(items.begin() + place * run, items.begin() + end);
    return games;
}

Games with_lower_size(const Original& original, int amount, int /*place*/) {
    Games games{original.game};
    const int size = games[0].size -= amount;
    std::erase_if(games[0].apples, [&](Cell apple) { return !snake::on_board(apple, size); });
    return games;
}

// One turn is made sooner, with those after it or alone.
Games with_lower_time(const Original& original, int amount, int place) {
    const int made = original.leg_count() - 1;
    if (place < made && made > longest_list_to_lower) return {};
    Games games(2, original.game);
    for (Turn& turn : std::span(games[0].turns).subspan(place)) turn.time -= amount;
    games[1].turns[place].time -= amount;
    return games;
}

Games with_lower_apple(const Original& original, int amount, int place) {
    if (std::ssize(original.game.apples) > longest_list_to_lower) return {};
    Games games(2, original.game);
    games[0].apples[place].row -= amount;
    games[1].apples[place].column -= amount;
    return games;
}

// The snake grows as long, but at the start of its route.
Game with_early_apples(const Original& original) {
    Moves early = original.moves;
    const int meals = count_meals(early);
    for (int index = 0; index < std::ssize(early); ++index) early[index].eats = index < meals;
    Game game = original.game;
    game.apples = game_of(early, game.size).value_or(game).apples;
    std::ranges::sort(game.apples);
    return game;
}

Game with_apples_in_first_cells(Game game) {
    int index = 1;
    for (Cell& apple : game.apples) apple = snake::cell_at(index++, game.size);
    return game;
}

Game with_early_spare_turns(const Original& original) {
    Game game = original.game;
    int time = static_cast<int>(original.moves.size());
    for (Turn& turn : std::span(game.turns).last(original.unmade.size())) {
        turn = {time++, Side::right};
    }
    return game;
}

Games tidied(const Original& original, int /*amount*/, int /*place*/) {
    Game sorted = original.game;
    std::ranges::sort(sorted.apples);
    return {with_early_apples(original), with_apples_in_first_cells(original.game),
            with_early_spare_turns(original), sorted};
}

// Returns whether the best game changed.
bool sweep_by(int amount, const Edit& edit, int lines_saved, Original& original, Gate& gate) {
    bool changed = false;
    for (int place = 0; place < edit.places(original, amount) && !gate.is_closed();) {
        Games batch;
        std::vector<int> places;
        for (; place < edit.places(original, amount) && batch.size() < batch_size; ++place) {
            for (Game& game : edit.make(original, amount, place)) {
                if (lines_of(game) > lines_of(original.game) - lines_saved) continue;
                if (!gate.admits(game)) continue;
                batch.push_back(std::move(game));
                places.push_back(place);
            }
        }
        if (!gate.offer(batch)) continue;
        place = places[std::ranges::find(batch, gate.best()) - batch.begin()];
        original = Original(gate.best());
        changed = true;
    }
    return changed;
}

}  // namespace

Original::Original(Game source)
    : game(std::move(source)),
      moves(moves_of(snake::play(game))),
      cells(cells_of(moves)),
      legs(leg_starts(moves)),
      clearance(clearance_of(moves)),
      uneaten(game.apples),
      unmade(game.turns.begin() + leg_count() - 1, game.turns.end()) {
    for (std::size_t index = 0; index < moves.size(); ++index) {
        if (!moves[index].eats) continue;
        const auto place = std::ranges::find(game.apples, cells[index + 1]) - game.apples.begin();
        listing.insert(listing.begin(), static_cast<int>(place));
        std::erase(uneaten, cells[index + 1]);
    }
}

Games trimmed(const Original& original) {
    const Game& game = original.game;
    const std::vector<Turn> made(game.turns.begin(),
                                 game.turns.begin() + std::max(original.leg_count() - 1, 1));
    std::vector<Cell> eaten = game.apples;
    for (const Cell apple : original.uneaten) std::erase(eaten, apple);
    return {{game.size, {}, made},
            {game.size, eaten, made},
            {game.size, eaten, game.turns},
            {game.size, game.apples, made}};
}

const Edit drop_apples{count_of<&Game::apples>, runs_of<&Game::apples>, without_run<&Game::apples>};
const Edit drop_turns{count_of<&Game::turns>, runs_of<&Game::turns>, without_run<&Game::turns>};
const Edit lower_size{board_size, one_place, with_lower_size};
const Edit lower_times{
    [](const Original& original) { return original.game.turns.back().time; },
    [](const Original& original, int) { return count_of<&Game::turns>(original); },
    with_lower_time};
const Edit lower_apples{
    board_size, [](const Original& original, int) { return count_of<&Game::apples>(original); },
    with_lower_apple};
const Edit tidy{[](const Original&) { return 1; }, one_place, tidied};

bool sweep(const Edit& edit, int lines_saved, Gate& gate) {
    Original original(gate.best());
    bool changed = false;
    const auto largest = static_cast<unsigned>(edit.largest_amount(original));
    for (int amount = static_cast<int>(std::bit_floor(largest)); amount > 0; amount /= 2) {
        changed |= sweep_by(amount, edit, lines_saved, original, gate);
    }
    return changed;
}

}  // namespace generator::shrinking
