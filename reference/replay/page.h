// Games as a web page that plays them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "reference/game.h"

namespace snake {

// The texts may hold any bytes. They stay text.
struct Replay {
    std::string title;
    Game game;
    // A solution's answer, to mark where it differs.
    std::optional<int> claimed;
    // Lines to show beside the board, such as a verdict and its likely cause.
    std::vector<std::string> notes;
};

// One self-contained page. With no replay, it says that there is nothing to show.
std::string replay_page(const std::vector<Replay>& replays);

}  // namespace snake
