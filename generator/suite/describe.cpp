#include "generator/suite/describe.h"

#include <fmt/format.h>

#include <array>
#include <vector>

#include "generator/suite/traits.h"

namespace generator {
namespace {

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

}  // namespace

std::string label_of(const snake::Game& game) {
    const snake::Playback playback = snake::play(game);
    const std::vector<Phrase> found = phrases_for(game, playback);
    return fmt::format("{}-{}{}{}-n{}", name_of(playback.outcome.ending),
                       name_of(playback.outcome.heading), found.empty() ? "" : "-",
                       found.empty() ? "" : found.front().label, game.size);
}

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

}  // namespace generator
