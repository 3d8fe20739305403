// The games from which a diagnosis picks its questions.
#pragma once

#include <deque>
#include <span>

#include "reference/game.h"

namespace generator::diagnosis {

struct Question {
    snake::Game game;
    int right = 0;
    bool ends_in_bite = false;
    bool near_failure = false;  // It is a small change to a game that the solution failed.
};

// An endless, fixed sequence of varied games, made as they are needed. Most searches end early.
class Pool {
public:
    // Needs at least one game, and refers to them for as long as it lives.
    explicit Pool(std::span<const snake::Game> failing) : failing_(failing) {}

    // The reference stays valid.
    const Question& operator[](int number);

private:
    std::span<const snake::Game> failing_;
    std::deque<Question> questions_;
};

}  // namespace generator::diagnosis
