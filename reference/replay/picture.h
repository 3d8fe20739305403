// Draws games for a terminal and for a browser. The text is ASCII, since a Korean terminal gives
// arrows and box characters two columns.
#pragma once

#include <optional>
#include <string>
#include <vector>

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

// Games as a web page that plays them.

// The texts may hold any bytes. They stay text.
struct Replay {
    std::string title;
    // Left empty for an entry that has only its title and notes.
    Game game;
    // A solution's answer, to mark where it differs.
    std::optional<int> claimed;
    // Lines to show beside the board, such as a verdict and its likely cause.
    std::vector<std::string> notes;
};

// One self-contained page, with an index if there are several replays.
std::string replay_page(const std::vector<Replay>& replays);

// For other pages: a <style> and a <script> element, to be included once. They define
// mountReplay(element, data, claimed), where `claimed` is a number or null.
std::string replay_widget();

// The `data` of a game: JSON that may stand in a <script> as it is. Its size grows with the apples
// and turns, not with the seconds.
std::string replay_data(const Game& game);

}  // namespace snake
