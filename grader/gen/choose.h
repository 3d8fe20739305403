// Chooses a few of many inputs, so that together they have the traits that are worth most.
#pragma once

#include <map>
#include <string>
#include <vector>

namespace grader {

struct Trait {
    // Why a case is wanted for it, as in "the answer -1".
    std::string purpose;
    double worth = 1;
    // Whether more cases with it are worth something too, ever less.
    bool repeats = false;

    auto operator<=>(const Trait&) const = default;
};

struct Choosable {
    std::vector<Trait> traits;
    // Steps through the solutions. Those that always go together count as one trait.
    std::vector<int> paths;
    std::size_t bytes = 0;
    // It is in the data already.
    bool exists = false;
    bool is_ruled_out = false;
};

struct Room {
    std::size_t cases = 0;
    // Past this many, a case must have a trait that no other has.
    std::size_t plain_cases = 0;
    std::size_t bytes = 0;
};

// Takes again and again the case that adds most for its size. Gives each one's purpose by its
// index.
std::map<std::size_t, std::string> choose_cases(const std::vector<Choosable>& all, Room room);

}  // namespace grader
