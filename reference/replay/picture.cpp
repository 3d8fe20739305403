#include "reference/replay/picture.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <sstream>

#include "reference/simulate.h"

namespace snake {
namespace {

constexpr int most_rows = 14;
constexpr int most_columns = 20;
// Cells shown around the snake in a cropped picture.
constexpr int margin = 2;
// A trace shows every board of a game within both of these.
constexpr int film_size = 10;
constexpr int film_seconds = 24;

// A cell as three characters, and the terminal's code for its colour.
struct Glyph {
    std::string text;
    std::string_view colour;
};

constexpr std::string_view dim = "2";
constexpr std::string_view green = "32";
const Glyph empty_glyph{" . ", dim};
const Glyph wall_glyph{" # ", dim};
const Glyph tail_glyph{" t ", green};
const Glyph apple_glyph{" * ", "31"};
const Glyph fatal_glyph{" X ", "1;37;41"};

using Glyphs = std::map<Cell, Glyph>;

std::string painted(const Glyph& glyph, const Screen& screen) {
    return screen.colour ? fmt::format("\x1b[{}m{}\x1b[0m", glyph.colour, glyph.text) : glyph.text;
}

char arrow(Heading heading) {
    return std::string_view(">v<^").at(static_cast<std::size_t>(heading));
}

// A head points where it goes next, and so does each part of the body.
Glyph head_glyph(Heading heading) {
    return {{'[', arrow(heading), ']'}, "1;32"};
}

// The apples and the snake at the end of a second that it survives.
Glyphs glyphs_at(const Game& game, const Playback& playback, int time) {
    Glyphs glyphs;
    for (const Cell apple : game.apples) glyphs[apple] = apple_glyph;
    for (int i = 0; i < time; ++i) glyphs.erase(playback.steps[i].head);

    const std::vector<Cell> cells = snake_at(playback, time);
    for (int age = 0; age < std::ssize(cells); ++age) {
        glyphs[cells[age]] = {{' ', arrow(playback.steps[time - age].heading), ' '}, green};
    }
    glyphs[cells.back()] = tail_glyph;
    glyphs[cells.front()] = head_glyph(playback.steps[time].heading);
    return glyphs;
}

const Glyph& glyph_in(const Glyphs& glyphs, Cell cell, int size) {
    const auto found = glyphs.find(cell);
    if (found != glyphs.end()) return found->second;
    return on_board(cell, size) ? empty_glyph : wall_glyph;
}

// The rows or the columns to show, at most `most` of them, where 0 and size + 1 are the walls.
Range window(int Cell::*axis, const std::vector<Cell>& body, Cell target, int size, int most) {
    if (size + 2 <= std::min(most, most_rows)) return {0, size + 1};
    Range range{target.*axis, target.*axis};
    for (const Cell cell : body) {
        range = {std::min(range.min, cell.*axis), std::max(range.max, cell.*axis)};
    }
    range = {std::max(range.min - margin, 0), std::min(range.max + margin, size + 1)};
    while (range.max - range.min >= most) {
        if (target.*axis - range.min > range.max - target.*axis) {
            ++range.min;
        } else {
            --range.max;
        }
    }
    return range;
}

void add_line(std::string& text, std::string line) {
    line.erase(line.find_last_not_of(' ') + 1);
    text += line + '\n';
}

std::string draw_grid(const Glyphs& glyphs, int size, Range rows, Range columns,
                      const Screen& screen) {
    const auto label = [&](int number) {
        return 1 <= number && number <= size ? std::to_string(number) : "";
    };
    // Column 100 needs a fourth character to stand apart from 99.
    const std::string gap = columns.max >= 100 ? " " : "";
    std::string text;
    std::string line = "    ";
    for (int column = columns.min; column <= columns.max; ++column) {
        line += fmt::format("{:>{}} ", label(column), 2 + gap.size());
    }
    add_line(text, line);
    for (int row = rows.min; row <= rows.max; ++row) {
        line = fmt::format("{:>3} ", label(row));
        for (int column = columns.min; column <= columns.max; ++column) {
            line += gap + painted(glyph_in(glyphs, {row, column}, size), screen);
        }
        add_line(text, line);
    }
    return text;
}

// Fills lines with pieces, none of which is split.
std::string filled(const std::vector<std::string>& pieces, std::string_view gap, int columns) {
    std::string text;
    std::string line;
    for (const std::string& piece : pieces) {
        if (!line.empty() && std::ssize(line) + std::ssize(gap) + std::ssize(piece) > columns) {
            add_line(text, line);
            line.clear();
        }
        line.append(line.empty() ? "" : gap).append(piece);
    }
    add_line(text, line);
    return text;
}

std::string paragraph(const std::string& sentences, int columns) {
    std::vector<std::string> words;
    std::istringstream stream(sentences);
    for (std::string word; stream >> word;) words.push_back(word);
    return filled(words, " ", columns);
}

std::string place_of(Cell cell) {
    return fmt::format("row {}, column {}", cell.row, cell.column);
}

std::string obstacle_of(const Outcome& outcome) {
    return outcome.ending == Ending::wall ? "the wall"
                                          : fmt::format("its own {}", name_of(outcome.ending));
}

std::string_view name_of(Side side) {
    return side == Side::left ? "left" : "right";
}

std::string caption_of_ending(const Outcome& outcome, std::optional<int> claimed) {
    std::string text = fmt::format("In second {} the snake moves {} into {}", outcome.time,
                                   name_of(outcome.heading), obstacle_of(outcome));
    if (outcome.ending != Ending::wall) text += " at " + place_of(outcome.cell);
    if (outcome.ending == Ending::tail) text += ", which has not moved yet";
    if (claimed > outcome.time) {
        return text +
               fmt::format(". The game is over, but the solution plays on to second {}.", *claimed);
    }
    text += ". The game is over.";
    if (claimed && *claimed < 1) {
        text += fmt::format(" The solution answers {}, which is before the first move.", *claimed);
    }
    return text;
}

std::string caption_of_survival(const Step& step, const Outcome& outcome) {
    std::string text = fmt::format("In second {} the snake moves {} to {}", step.time,
                                   name_of(step.heading), place_of(step.head));
    if (step.ate) text += step.turn ? ", eats an apple" : " and eats an apple";
    if (step.turn) text += fmt::format(" and turns {}", name_of(*step.turn));
    return text + fmt::format(
                      ". The solution ends the game here, but the snake is still alive: it "
                      "hits {} in second {}.",
                      obstacle_of(outcome), outcome.time);
}

// Explains only what the grid shows.
std::string key_to(std::string_view grid, Heading heading, int length, int columns) {
    std::vector<std::string> entries{head_glyph(heading).text + " head"};
    if (length > 2) entries.emplace_back(">v<^ body");
    for (const auto& [symbol, meaning] : {std::pair{'t', "t tail"},
                                          {'*', "* apple"},
                                          {'#', "# wall"},
                                          {'X', "X fatal cell"},
                                          {'(', "( ) next cell"}}) {
        if (grid.find(symbol) != std::string_view::npos) entries.emplace_back(meaning);
    }
    return filled(entries, "   ", columns);
}

std::string draw_table(const Playback& playback) {
    std::string text = "second  row  col  heading  length  event\n";
    const auto add = [&](const Step& step, std::string_view event) {
        add_line(text,
                 fmt::format("{:>6}  {:>3}  {:>3}  {:<7}  {:>6}  {}", step.time, step.head.row,
                             step.head.column, name_of(step.heading), step.length, event));
    };
    add({.head = start_cell}, "starts");
    for (const Step& step : playback.steps) {
        std::string event = step.ate ? "eats" : "";
        if (step.turn) {
            event += fmt::format("{}turns {} ({})", step.ate ? ", " : "", name_of(*step.turn),
                                 static_cast<char>(*step.turn));
        }
        if (step.time == playback.outcome.time) event = "hits " + obstacle_of(playback.outcome);
        add(step, event);
    }
    return text;
}

// The board after each second that the snake survives, side by side.
std::string draw_film(const Game& game, const Playback& playback, const Screen& screen) {
    const int width = 3 * std::max(game.size, 3) + 3;
    const int abreast = std::max(screen.columns / width, 1);
    std::string text;
    for (int first = 0; first < playback.outcome.time; first += abreast) {
        std::vector<std::string> lines(game.size + 1);
        for (int time = first; time < std::min(first + abreast, playback.outcome.time); ++time) {
            lines[0] += fmt::format(" {:<{}}", time == 0 ? "start" : fmt::format("after {}", time),
                                    width - 1);
            const Glyphs glyphs = glyphs_at(game, playback, time);
            for (int row = 1; row <= game.size; ++row) {
                for (int column = 1; column <= game.size; ++column) {
                    lines[row] += painted(glyph_in(glyphs, {row, column}, game.size), screen);
                }
                lines[row].append(width - 3 * game.size, ' ');
            }
        }
        text += '\n';
        for (const std::string& line : lines) add_line(text, line);
    }
    return text;
}

}  // namespace

std::string draw_deciding_second(const Game& game, std::optional<int> claimed,
                                 const Screen& screen) {
    const Playback playback = play(game);
    const Outcome& outcome = playback.outcome;
    const bool survives = claimed >= 1 && claimed < outcome.time;
    const Step& step = playback.steps[(survives ? *claimed : outcome.time) - 1];

    // As the second begins, so that the cell ahead shows what the head meets.
    Glyphs glyphs = glyphs_at(game, playback, step.time - 1);
    glyphs[step.head] = survives ? Glyph{step.ate ? "(*)" : "( )", "1;33"} : fatal_glyph;

    const std::vector<Cell> body = snake_at(playback, step.time - 1);
    const int cell_width = game.size + 1 >= 100 ? 4 : 3;
    const int fitting = std::clamp((screen.columns - 4) / cell_width, 3, most_columns);
    const std::string grid =
        draw_grid(glyphs, game.size, window(&Cell::row, body, step.head, game.size, most_rows),
                  window(&Cell::column, body, step.head, game.size, fitting), screen);
    const std::string caption =
        survives ? caption_of_survival(step, outcome) : caption_of_ending(outcome, claimed);
    const int columns = std::min(screen.columns, 80);
    return paragraph(caption, columns) + '\n' + grid + '\n' +
           key_to(grid, step.heading, static_cast<int>(body.size()), columns);
}

std::string trace(const Game& game, const Screen& screen) {
    const Playback playback = play(game);
    std::string text = draw_table(playback);
    if (game.size <= film_size && playback.outcome.time <= film_seconds) {
        text += draw_film(game, playback, screen);
    }
    return text + '\n' + draw_deciding_second(game, std::nullopt, screen);
}

}  // namespace snake
