// Writes a game as the problem's input.
#include "reference/read.h"

namespace snake {

std::string write_game(const Game& game) {
    std::string text;
    const auto put = [&text](auto number, char separator) {
        text += std::to_string(number);
        text += separator;
    };
    put(game.size, '\n');
    put(game.apples.size(), '\n');
    for (const Cell apple : game.apples) {
        put(apple.row, ' ');
        put(apple.column, '\n');
    }
    put(game.turns.size(), '\n');
    for (const Turn turn : game.turns) {
        put(turn.time, ' ');
        text += static_cast<char>(turn.side);
        text += '\n';
    }
    return text;
}

}  // namespace snake
