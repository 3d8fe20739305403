// Draws games as text, for a terminal. It is ASCII, since a Korean terminal gives arrows and box
// characters two columns.
#pragma once

#include <optional>
#include <string>

#include "reference/game.h"

namespace snake {

struct Screen {
    bool colour = false;
    int columns = 80;
};

// The board at the deciding second, cropped to the action, with a caption and a key. That second
// is the last one, or the `claimed` answer if it is earlier. Whole lines.
std::string draw_deciding_second(const Game& game, std::optional<int> claimed,
                                 const Screen& screen);

// A line for each second, then every board of a small game, then the last second. Whole lines.
std::string trace(const Game& game, const Screen& screen);

}  // namespace snake
