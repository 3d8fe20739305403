// Judges a set of valid games as test data.
#include "generator/audit.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "generator/order/rules.h"
#include "generator/route.h"

namespace generator {
namespace {

using snake::limits;

constexpr snake::Range lengths{1, longest_snake};
constexpr snake::Range coordinates{1, limits.size.max};

// One figure of a game, and which ends of its range have been seen.
struct Quantity {
    std::string_view name;
    snake::Range range;
    bool min_seen = false;
    bool max_seen = false;

    void see(long long value) {
        min_seen = min_seen || value == range.min;
        max_seen = max_seen || value == range.max;
    }
};

}  // namespace

std::vector<Duplicate> find_duplicates(const std::vector<SolvedGame>& games) {
    using Key = std::tuple<int, std::vector<snake::Cell>, std::vector<snake::Turn>>;
    std::map<Key, std::size_t> firsts;
    std::vector<Duplicate> duplicates;
    for (std::size_t i = 0; i < games.size(); ++i) {
        const snake::Game& game = games[i].game;
        std::vector<snake::Cell> apples = game.apples;
        std::sort(apples.begin(), apples.end());
        const auto [first, fresh] = firsts.emplace(Key{game.size, apples, game.turns}, i);
        if (!fresh) duplicates.push_back({i, first->second, game != games[first->second].game});
    }
    return duplicates;
}

std::vector<std::string> bounds_not_reached(const std::vector<SolvedGame>& games) {
    Quantity size{"N", limits.size};
    Quantity apples{"K", limits.apples};
    Quantity turns{"L", limits.turns};
    Quantity time{"X", limits.turn_time};
    Quantity row{"apple row", coordinates};
    Quantity column{"apple column", coordinates};
    Quantity length{"final length", lengths};
    Quantity answer{"answer", possible_answers};
    std::set<snake::Ending> endings;
    for (const SolvedGame& each : games) {
        size.see(each.game.size);
        apples.see(std::ssize(each.game.apples));
        turns.see(std::ssize(each.game.turns));
        for (const snake::Turn turn : each.game.turns) time.see(turn.time);
        for (const snake::Cell apple : each.game.apples) {
            row.see(apple.row);
            column.see(apple.column);
        }
        length.see(each.outcome.length);
        answer.see(each.outcome.time);
        endings.insert(each.outcome.ending);
    }

    std::vector<std::string> missing;
    for (const Quantity& each : {size, apples, turns, time, row, column, length, answer}) {
        if (!each.min_seen) missing.push_back(fmt::format("{} = {}", each.name, each.range.min));
        if (!each.max_seen) missing.push_back(fmt::format("{} = {}", each.name, each.range.max));
    }
    for (const snake::Ending ending : all_endings) {
        if (!endings.contains(ending)) {
            missing.push_back(fmt::format("a {} ending", name_of(ending)));
        }
    }
    return missing;
}

std::vector<SolvedGame> cheapest_first(std::vector<SolvedGame> games) {
    const auto cost = [](const SolvedGame& each) { return each.outcome.time + each.game.size; };
    std::stable_sort(games.begin(), games.end(),
                     [&](const SolvedGame& a, const SolvedGame& b) { return cost(a) < cost(b); });
    return games;
}

bool is_caught(const Fault& fault, const std::vector<SolvedGame>& games) {
    return std::any_of(games.begin(), games.end(), [&](const SolvedGame& each) {
        return answer_with(fault, each.game) != each.outcome.time;
    });
}

}  // namespace generator
