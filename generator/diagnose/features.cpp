#include "generator/diagnose/features.h"

#include <fmt/format.h>

#include <array>
#include <utility>

#include "generator/suite/traits.h"
#include "reference/simulate.h"

namespace generator::diagnosis {
namespace {

using enum Trait;

constexpr std::array event_phrases{"on a left turn",
                                   "on a right turn",
                                   "when the snake eats",
                                   "when the snake hits a wall",
                                   "when the snake bites itself",
                                   "when the snake bites its tail",
                                   "when the snake bites its body, not its tail",
                                   "when the head enters the cell that the tail has just left",
                                   "when the head enters a cell again",
                                   "when the snake moves"};

// The first stands for any.
constexpr auto trait_phrases = std::to_array<std::pair<Trait, const char*>>(
    {{count, ""},
     {heading_right, " when heading right"},
     {heading_down, " when heading down"},
     {heading_left, " when heading left"},
     {heading_up, " when heading up"},
     {start_cell, " on the start cell"},
     {top_edge, " in the first row"},
     {bottom_edge, " in the last row"},
     {left_edge, " in the first column"},
     {right_edge, " in the last column"},
     {after_last_turn, " after the last turn"},
     {before_first_turn, " before the first turn"},
     {turns_remain, " while turns are left"},
     {turn_is_due, " in a second for which a turn is listed"},
     {after_turning, " right after a turn"},
     {eating, " while eating"},
     {after_eating, " right after eating"},
     {length_1, " at length 1"},
     {length_2, " at length 2"},
     {length_3, " at length 3"},
     {length_4, " at length 4"},
     {cell_had_apple, " where an apple was eaten before"},
     {cell_had_turn, " where it turned before"},
     {everything_eaten, " when no apple is left"},
     {past_board_area, " after N×N seconds"}});

// Of the game as a whole: a phrase, and the least values for it.
struct Scale {
    const char* phrase;
    std::vector<int> steps;
};

const std::array<Scale, 9>& scales() {
    static const std::array<Scale, 9> all{{
        {"once the game outlasts N×N seconds", {1}},
        {"when there is no apple", {1}},
        {"when a listed turn is never made", {1}},
        {"when N is {}", {2}},
        {"once the game lasts {} seconds or more",
         {10, 30, 100, 256, 500, 1000, 2000, 5000, 10000}},
        {"once the snake is {} cells long", {2, 3, 4, 5, 10, 20, 32, 64, 100}},
        {"when N is {} or more", {5, 10, 11, 32, 50, 65, 100}},
        {"with {} apples or more", {2, 3, 10, 50, 100}},
        {"with {} turns or more", {2, 3, 10, 50, 100}},
    }};
    return all;
}

constexpr std::size_t first_event_feature = 64;

}  // namespace

Features features_of(const snake::Game& game) {
    const snake::Playback playback = snake::play(game);
    const snake::Outcome& end = playback.outcome;
    const std::array<int, 9> values{end.time > game.size * game.size,
                                    game.apples.empty(),
                                    game.turns.back().time >= end.time,
                                    game.size == 2 ? 2 : 0,
                                    end.time,
                                    end.length,
                                    game.size,
                                    static_cast<int>(game.apples.size()),
                                    static_cast<int>(game.turns.size())};
    Features features;
    std::size_t next = 0;
    for (std::size_t i = 0; i < values.size(); ++i) {
        for (const int step : scales()[i].steps) features[next++] = values[i] >= step;
    }
    const std::vector<Moment> moments = moments_of(game, playback);
    std::array<Traits, event_phrases.size()> seen{};
    for (const snake::Step& step : playback.steps) {
        const Moment& moment = moments[step.time];
        const bool is_last = step.time == end.time;
        const bool returns = !is_last && moment.last_here >= 0;
        const std::array happens{step.turn == snake::Side::left,
                                 step.turn == snake::Side::right,
                                 step.ate,
                                 is_last && end.ending == snake::Ending::wall,
                                 is_last && end.ending != snake::Ending::wall,
                                 is_last && end.ending == snake::Ending::tail,
                                 is_last && end.ending == snake::Ending::body,
                                 returns && playback.steps[step.time - 2].vacated == step.head,
                                 returns,
                                 !is_last};
        for (std::size_t event = 0; event < seen.size(); ++event) {
            seen[event] |= happens[event] ? moment.traits : 0;
        }
    }
    next = first_event_feature;
    for (const auto& [trait, phrase] : trait_phrases) {
        for (const Traits traits : seen) {
            features[next++] = (trait == count ? traits : traits & only(trait)) != 0;
        }
    }
    return features;
}

std::string phrase_of(std::size_t feature) {
    for (std::size_t next = 0; const Scale& scale : scales()) {
        for (const int step : scale.steps) {
            if (next++ == feature) return fmt::format(fmt::runtime(scale.phrase), step);
        }
    }
    feature -= first_event_feature;
    return std::string(event_phrases.at(feature % event_phrases.size())) +
           trait_phrases.at(feature / event_phrases.size()).second;
}

}  // namespace generator::diagnosis
