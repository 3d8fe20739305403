// The situations that a game puts a solution in, and in which a mistake would change the answer.
//
// Most faults mishandle one event under some condition. So a situation is an event with one trait,
// with two traits at once, or with an exact length, row or column. A suite that covers these
// catches faults that no one has listed.
#pragma once

#include <cstdint>
#include <vector>

#include "reference/game.h"

namespace generator {

// Up to 64 situations of equal worth, one to a bit.
struct SituationGroup {
    std::uint64_t bits = 0;
    int id = 0;
    int worth = 0;
};

using Situations = std::vector<SituationGroup>;

// Every group's id is below this.
extern const int situation_group_count;

Situations situations_of(const snake::Game& game);

// Whether, in each list of 100 apples or turns, the first and the last can change the answer. The
// apples of the longest snake are excused: loops have even length, so 101 cells bite wherever 100
// do.
bool ends_of_full_lists_matter(const snake::Game& game);

}  // namespace generator
