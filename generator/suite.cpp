#include "generator/suite.h"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "generator/strategies.h"
#include "generator/suite/describe.h"
#include "generator/suite/select.h"
#include "generator/suite/situations.h"
#include "generator/suite/staged.h"
#include "reference/simulate.h"

namespace generator {
namespace {

using snake::Game;
using snake::limits;
using snake::Side;

// These keep the whole selection well under a second.
constexpr int staged_games = 5000;
constexpr int mixed_games = 1500;
constexpr int tiny_games = 600;

// The ends of the ranges, which planned games reach only by luck.
void add_extremes(std::vector<Game>& pool) {
    for (const int size : {limits.size.min, limits.size.max}) {
        for (const int time : {limits.turn_time.min, size - 1, size, limits.turn_time.max}) {
            for (const Side side : {Side::left, Side::right}) {
                pool.push_back({size, {}, {{time, side}}});
                pool.push_back({size, {{size, size}}, {{time, side}}});
            }
        }
    }
    // The longest runs that begin with the list of turns used up.
    Game staircase{limits.size.max};
    for (int time = 1; time <= 5; ++time) {
        staircase.turns.push_back({time, time % 2 == 1 ? Side::right : Side::left});
        if (time > 1) pool.push_back(staircase);
    }
}

void add_planned_games(std::vector<Game>& pool, std::uint64_t seed) {
    const auto add = [&](std::string_view kind, int count, auto make) {
        Random random(seed, kind);
        for (int i = 0; i < count; ++i) {
            Game game = make(random);
            if (ends_of_full_lists_matter(game)) pool.push_back(std::move(game));
        }
    };
    const Strategy& mix = *find_strategy(default_strategy);
    add("staged", staged_games, stage_game);
    add("mixed", mixed_games, [&](Random& random) { return generate(mix, random); });
    add("tiny", tiny_games,
        [&](Random& random) { return generate(mix, random, random.between(limits.size.min, 4)); });
}

auto bulk_of(const Game& game) {
    return std::tuple(game.size, game.apples.size() + game.turns.size(), snake::solve(game).time);
}

}  // namespace

std::vector<SuiteCase> make_suite(std::uint64_t seed, int most) {
    std::vector<Game> pool = sample_games();
    const std::size_t samples = pool.size();
    pool.push_back(heaviest_game());
    const std::size_t fixed = pool.size();
    add_extremes(pool);
    add_planned_games(pool, seed);

    std::vector<Choice> chosen = select_games(pool, fixed, most);
    std::ranges::stable_sort(chosen.begin() + std::min(samples, chosen.size()), chosen.end(), {},
                             [&](const Choice& choice) { return bulk_of(pool[choice.index]); });

    const std::size_t digits = std::max<std::size_t>(3, std::to_string(chosen.size()).size());
    std::vector<SuiteCase> suite;
    for (const auto& [index, for_fault] : chosen) {
        std::string label = label_of(pool[index]);
        std::string description = purpose_of(pool[index]);
        if (index < samples) {
            label = "sample";
            description.insert(0, fmt::format("Sample {} of the statement. ", index + 1));
        } else if (index < fixed) {
            label = "heaviest";
            description.insert(0, "The most work that a solution can be given. ");
        } else if (for_fault != nullptr) {
            description += fmt::format(" It catches the fault {}.", for_fault->name);
        }
        suite.push_back(
            {fmt::format("{:0{}}-{}", suite.size() + 1, digits, label), description, pool[index]});
    }
    return suite;
}

}  // namespace generator
