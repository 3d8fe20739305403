// Guesses which untried game will fail, from the situations that the tried ones were in.
//
// A situation is suspect if every failing game has it, and less so with each passing game that has
// it too. So a game that is like the failures comes first, and one that is like a pass comes last.
#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <queue>
#include <vector>

#include "generator/shrink/gate.h"
#include "generator/suite/situations.h"

namespace generator::shrinking {

struct Candidate {
    snake::Game game;
    Situations situations;
};

using Candidates = std::vector<Candidate>;

// The valid games, once each, those with fewer lines first.
Candidates candidates_from(Games games);

class Suspects {
public:
    explicit Suspects(Gate& gate) : gate_(gate), groups_(situation_group_count) {}

    // Offers the likeliest candidates, until `patience` in a row have saved no line.
    void search(std::initializer_list<const Candidates*> lists, int patience);

private:
    struct Group {
        std::uint64_t in_every_failure = ~std::uint64_t{0};
        // In at least one pass, two passes, and so on.
        std::array<std::uint64_t, 3> passed{};
    };
    using Groups = std::vector<Group>;

    struct Entry {
        std::int64_t promise = 0;
        int order = 0;
        const Candidate* candidate = nullptr;

        bool operator<(const Entry& other) const {
            return promise != other.promise ? promise < other.promise : order > other.order;
        }
    };
    using Queue = std::priority_queue<Entry>;

    std::vector<Entry> take_batch(Queue& queue) const;
    static void note_pass(const Situations& situations, Groups& groups);
    void catch_up();
    std::int64_t promise(const Candidate& candidate, const Groups& groups) const;

    Gate& gate_;
    Groups groups_;
    std::size_t trials_noted_ = 0;
};

}  // namespace generator::shrinking
