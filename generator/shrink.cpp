// Makes a game that a solution fails on as small as it can be.
#include "generator/shrink.h"

#include "generator/shrink/gate.h"

namespace generator {
namespace {

using shrinking::Games;
using snake::Game;

constexpr int most_tries = 2500;

template <typename Item>
void add_cuts(const Game& game, std::vector<Item> Game::*list, Games& cuts) {
    const auto count = std::ssize(game.*list);
    for (auto run = count; run > 0; run /= 2) {
        for (auto end = count; end >= run; end -= run) {
            auto& items = cuts.emplace_back(game).*list;
            items.erase(items.begin() + end - run, items.begin() + end);
        }
    }
}

Games field_edits(const Game& game) {
    Games edits;
    add_cuts(game, &Game::apples, edits);
    add_cuts(game, &Game::turns, edits);
    for (int step = game.size / 2; step > 0; step /= 2) edits.emplace_back(game).size -= step;
    return edits;
}

}  // namespace

Shrunk shrink(const Game& failing, const Subject& subject) {
    shrinking::Gate gate(failing, subject, most_tries);
    while (gate.offer(field_edits(gate.best()))) {
    }
    return {gate.best(), gate.tries(), gate.cut_short()};
}

}  // namespace generator
