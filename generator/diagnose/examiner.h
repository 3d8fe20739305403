// Chooses the games that say most about which fault a solution has.
#pragma once

#include <span>
#include <vector>

#include "generator/diagnose/pool.h"
#include "generator/faults/catalogue.h"

namespace generator::diagnosis {

using Suspects = std::vector<const Fault*>;
using Games = std::vector<snake::Game>;

// In seconds. Even a slow solution finishes such a game in time.
inline constexpr int short_game = 300;

// Never chooses a game twice, nor one of the failing games.
class Examiner {
public:
    Examiner(std::span<const snake::Game> failing, std::span<const Fault> known);

    // The one short game on which the most suspects print a number, and none hangs.
    Games answerable(const Suspects& suspects);

    // A few short games on which the suspects disagree.
    Games splitting(const Suspects& suspects);

    // About `count` games on which the fault is wrong. Long ones only make up for a lack of short.
    Games exposing(const Fault& fault, int count);

    // Games that a solution with the fault alone gets right, but not one with a second fault.
    Games clearing(const Fault& fault);

    // Bites that the fault gets right, close to the failure and under the fault's condition. A
    // bug that is not in the catalogue most often shows at a bite.
    Games biting(const Fault& fault);

    // Games at the edge of the fault's condition, and beyond it.
    Games bounding(const Fault& fault);

    // A game on which each of the others differs from the first, however rare.
    Games separating(const Suspects& suspects);

private:
    bool take(const Question& question, const Fault& fault, Games& games);
    void tell_apart(const Fault& fault, Suspects others, int depth, Games& games);

    std::span<const Fault> known_;
    Pool pool_;
    Games taken_;
    int hangs_left_;
};

}  // namespace generator::diagnosis
