#include "generator/suite.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <optional>
#include <queue>
#include <tuple>

#include "generator/faults/catalogue.h"
#include "generator/strategies.h"
#include "generator/suite/situations.h"
#include "generator/suite/staged.h"
#include "generator/suite/traits.h"
#include "reference/simulate.h"

namespace generator {
namespace {

// Words for what a game tests.

using snake::Ending;

struct Phrase {
    Trait trait;
    std::string_view label;
    std::string_view words;
};

// The most telling first.
constexpr std::array<Phrase, 14> phrases{{
    {Trait::fills_board, "full-board", "with the board full"},
    {Trait::start_cell, "start-cell", "at the start cell"},
    {Trait::length_101, "longest", ""},
    {Trait::past_second_9000, "late", ""},
    {Trait::top_edge, "top-edge", "in the top row"},
    {Trait::bottom_edge, "bottom-edge", "in the bottom row"},
    {Trait::left_edge, "left-edge", "in the first column"},
    {Trait::right_edge, "right-edge", "in the last column"},
    {Trait::after_eating, "after-eating", "right after eating"},
    {Trait::after_turning, "after-turning", "right after turning"},
    {Trait::turn_is_due, "turn-due", "as a turn falls due"},
    {Trait::cell_had_apple, "on-eaten-apple", "where it ate an apple"},
    {Trait::cell_had_turn, "on-bend", "at a bend of the snake"},
    {Trait::after_last_turn, "after-last-turn", "with no turn left"},
}};

// The phrases that apply to the last second, but for those that go without saying.
std::vector<Phrase> phrases_for(const snake::Game& game, const snake::Playback& playback) {
    Traits traits = moments_of(game, playback).back().traits;
    const snake::Outcome& end = playback.outcome;
    if (end.ending == Ending::wall) {
        traits &= ~(only(Trait::top_edge) | only(Trait::bottom_edge) | only(Trait::left_edge) |
                    only(Trait::right_edge));
    }
    std::vector<Phrase> found;
    for (const Phrase& phrase : phrases) {
        if ((traits & only(phrase.trait)) != 0) found.push_back(phrase);
    }
    return found;
}

int near_misses_in(const std::vector<snake::Step>& steps) {
    int count = 0;
    for (std::size_t i = 1; i < steps.size(); ++i) {
        if (steps[i - 1].vacated == steps[i].head) ++count;
    }
    return count;
}

// Part of a file name, such as "tail-up-start-cell-n100".
std::string label_of(const snake::Game& game) {
    const snake::Playback playback = snake::play(game);
    const std::vector<Phrase> found = phrases_for(game, playback);
    return fmt::format("{}-{}{}{}-n{}", name_of(playback.outcome.ending),
                       name_of(playback.outcome.heading), found.empty() ? "" : "-",
                       found.empty() ? "" : found.front().label, game.size);
}

// One sentence on how the game ends, and one on what it makes count on the way.
std::string purpose_of(const snake::Game& game) {
    const snake::Playback playback = snake::play(game);
    const snake::Outcome& end = playback.outcome;
    constexpr std::array deeds{"hits the wall", "bites its body", "bites its tail"};
    std::string text =
        fmt::format("In second {} a snake of length {} {} heading {}", end.time, end.length,
                    deeds.at(static_cast<int>(end.ending)), name_of(end.heading));
    for (const Phrase& phrase : phrases_for(game, playback)) {
        if (!phrase.words.empty()) text += fmt::format(", {}", phrase.words);
    }
    text += fmt::format(" (N={}, K={}, L={}).", game.size, game.apples.size(), game.turns.size());
    if (end.ending == Ending::tail) text += " One cell shorter, it would survive.";
    if (const int misses = near_misses_in(playback.steps)) {
        text += fmt::format(" It has {} near miss{} of its tail, so extra growth is fatal.", misses,
                            misses == 1 ? "" : "es");
    }
    return text;
}

// Chooses a few games from a large pool.

struct Choice {
    // In the pool.
    std::size_t index = 0;
    // Set where the game was chosen because no other caught this fault.
    const Fault* for_fault = nullptr;
};

// Takes the game that adds most, again and again, so the last one taken is the least missed.
std::vector<Choice> cover_situations(const std::vector<snake::Game>& pool, std::size_t fixed,
                                     std::size_t most) {
    std::vector<Situations> situations(pool.size());
    std::transform(pool.begin(), pool.end(), situations.begin(), situations_of);
    std::vector<std::uint64_t> covered(situation_group_count);
    const auto gain_of = [&](std::size_t index) {
        int gain = 0;
        for (const SituationGroup& group : situations[index]) {
            const std::uint64_t fresh = group.bits & ~covered[group.id];
            if (fresh != 0) gain += group.worth * std::popcount(fresh);
        }
        return gain;
    };
    std::vector<Choice> chosen;
    const auto take = [&](std::size_t index) {
        chosen.push_back({index});
        for (const SituationGroup& group : situations[index]) covered[group.id] |= group.bits;
    };
    for (std::size_t index = 0; index < fixed; ++index) take(index);

    // A gain only ever falls, so a game whose fresh gain beats all the stale ones is the best.
    std::priority_queue<std::pair<int, std::size_t>> queue;
    for (std::size_t index = fixed; index < pool.size(); ++index) {
        queue.emplace(gain_of(index), index);
    }
    while (chosen.size() < most && !queue.empty()) {
        const std::size_t index = queue.top().second;
        queue.pop();
        const int gain = gain_of(index);
        if (gain == 0) continue;
        if (queue.empty() || gain >= queue.top().first) {
            take(index);
        } else {
            queue.emplace(gain, index);
        }
    }
    return chosen;
}

// Finds the games of the pool that catch the catalogue's faults.
class FaultHunt {
public:
    explicit FaultHunt(const std::vector<snake::Game>& pool) : pool_(pool) {
        for (std::size_t index = 0; index < pool.size(); ++index) {
            answers_.push_back(snake::solve(pool[index]).time);
            quickest_first_.push_back(index);
        }
        std::ranges::stable_sort(quickest_first_, {}, [&](std::size_t i) { return answers_[i]; });
    }

    // A game for the first fault that the pool catches and the chosen games do not.
    std::optional<Choice> next_patch(const std::vector<Choice>& chosen) {
        std::vector<bool> is_chosen(pool_.size());
        for (const Choice& choice : chosen) is_chosen[choice.index] = true;
        for (std::size_t f = 0; f < faults_.size(); ++f) {
            std::optional<std::size_t>& catcher = catchers_[f];
            if (hopeless_[f] || (catcher && is_chosen[*catcher])) continue;
            catcher = catcher_of(faults_[f], [&](std::size_t i) { return is_chosen[i]; });
            if (catcher) continue;
            catcher = catcher_of(faults_[f], [](std::size_t) { return true; });
            if (catcher) return Choice{*catcher, &faults_[f]};
            hopeless_[f] = true;
        }
        return std::nullopt;
    }

private:
    // The quickest game that catches the fault, of those that `may_use` allows.
    template <typename Filter>
    std::optional<std::size_t> catcher_of(const Fault& fault, Filter may_use) const {
        for (const std::size_t index : quickest_first_) {
            if (may_use(index) && answer_with(fault, pool_[index]) != answers_[index]) return index;
        }
        return std::nullopt;
    }

    const std::vector<snake::Game>& pool_;
    const std::vector<Fault>& faults_ = fault_catalogue();
    std::vector<int> answers_;
    std::vector<std::size_t> quickest_first_;
    // For each fault, the game that last caught it, and whether none in the pool does.
    std::vector<std::optional<std::size_t>> catchers_ =
        std::vector<std::optional<std::size_t>>(faults_.size());
    std::vector<bool> hopeless_ = std::vector<bool>(faults_.size());
};

// At most `most` games, beginning with the pool's first `fixed`. They cover as many situations as
// they can, but catching every fault of the catalogue comes first.
std::vector<Choice> select_games(const std::vector<snake::Game>& pool, std::size_t fixed,
                                 std::size_t most) {
    fixed = std::min(fixed, most);
    std::vector<Choice> chosen = cover_situations(pool, fixed, most);

    // Each fault that slips through gets a game, in place of the least missed of the others.
    FaultHunt hunt(pool);
    std::size_t replaceable_end = chosen.size();
    while (chosen.size() < most || replaceable_end > fixed) {
        const std::optional<Choice> patch = hunt.next_patch(chosen);
        if (!patch) break;
        if (chosen.size() == most) chosen.erase(chosen.begin() + --replaceable_end);
        chosen.push_back(*patch);
    }
    return chosen;
}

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
