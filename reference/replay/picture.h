// Draws games as text, for a terminal.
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

}  // namespace snake
