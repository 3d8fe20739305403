// Tells which known faults, if any, explain what a wrong solution prints.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "generator/faults/catalogue.h"
#include "reference/game.h"

namespace generator {

// Runs the solution on the games, and gives the number that it printed for each: nothing where it
// crashed, hung or printed something else. It gives fewer results once its time is used up.
using Answers = std::function<std::vector<std::optional<int>>(std::span<const snake::Game>)>;

struct Diagnosis {
    // The best match first. Empty if no known fault fits.
    std::vector<const Fault*> likely;
    // The games on which the solution was compared with the faults.
    int games_compared = 0;
};

// `failing` holds at least one game that the solution gets wrong. A fault is named only if it
// gives the solution's answer on those and on every other game tried, right or wrong. The result
// points into `known`, in which the earlier of two faults that fit is the better match.
Diagnosis diagnose(std::span<const snake::Game> failing, const Answers& ask,
                   std::span<const Fault> known = fault_catalogue());

// Says what the games that a solution fails have in common, where no known fault explains it.

// One-line paragraphs, each with a label and a colon. Every claim comes with the games that it
// rests on. With `is_slow`, to give no number is to be slow.
std::vector<std::string> observe(std::span<const snake::Game> failing, const Answers& ask,
                                 bool is_slow = false);

// The known faults that have a number, each with that number one more and one less.
const std::vector<Fault>& faults_off_by_one();

}  // namespace generator
