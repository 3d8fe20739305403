// What "simpler" means, and the one place where candidates are tried.
#pragma once

#include <algorithm>
#include <cstddef>
#include <set>
#include <span>
#include <vector>

#include "generator/shrink.h"
#include "reference/game.h"

namespace generator::shrinking {

using Games = std::vector<snake::Game>;

// Fixed, so that the games tried do not depend on the machine.
inline constexpr std::size_t batch_size = 8;

// Apples plus turns.
int lines_of(const snake::Game& game);

// Fewer lines, then a smaller board, a smaller answer, smaller numbers and sorted apples. Both
// games must be valid.
bool is_simpler(const snake::Game& game, const snake::Game& other);

struct Trial {
    snake::Game game;
    bool failed = false;
};

// Holds the simplest failing game so far. No game is run twice.
class Gate {
public:
    Gate(const snake::Game& failing, const Subject& subject, int most_tries);

    const snake::Game& best() const { return best_; }
    // Every game whose result is known, oldest first. The first is the one given.
    const std::vector<Trial>& trials() const { return trials_; }
    int tries() const { return static_cast<int>(trials_.size()) - 1; }
    bool cut_short() const { return cut_short_; }
    // Whether the tries or the time have run out.
    bool is_closed() const { return cut_short_ || tries() >= most_tries_; }
    // Closes the gate sooner.
    void allow_only(int more_tries) { most_tries_ = std::min(most_tries_, tries() + more_tries); }

    // Whether the game is valid, simpler than the best and not yet tried.
    bool admits(const snake::Game& game) const;

    // Tries the candidates that it admits, in order, until one fails and becomes the best.
    bool offer(std::span<const snake::Game> candidates);

private:
    bool run(const Games& batch);

    const Subject& subject_;
    int most_tries_;
    snake::Game best_;
    std::vector<Trial> trials_;
    std::set<std::vector<int>> tried_;
    bool cut_short_ = false;
};

}  // namespace generator::shrinking
