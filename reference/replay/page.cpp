#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "embedded/replay_files.h"
#include "reference/replay/picture.h"
#include "reference/simulate.h"

namespace snake {
namespace {

using Items = std::vector<std::string>;

std::string json_array(const Items& items) {
    return fmt::format("[{}]", fmt::join(items, ","));
}

// One character for each byte, which the page decodes as UTF-8. So the page is ASCII whatever the
// bytes are, and nothing in them can end the script.
std::string json_bytes(std::string_view bytes) {
    std::string text = "\"";
    for (const char byte : bytes) {
        const auto code = static_cast<unsigned char>(byte);
        const bool plain = code >= ' ' && code <= '~' &&
                           std::string_view("\"\\<>&").find(byte) == std::string_view::npos;
        text += plain ? std::string(1, byte) : fmt::format("\\u{:04x}", code);
    }
    return text + '"';
}

// [heading, seconds] for each straight run.
Items legs_of(const std::vector<Step>& steps) {
    Items legs;
    int start = 0;
    for (const Step& step : steps) {
        if (!step.turn && &step != &steps.back()) continue;
        legs.push_back(fmt::format(R"(["{}",{}])", name_of(step.heading), step.time - start));
        start = step.time;
    }
    return legs;
}

std::string replay_json(const Replay& replay) {
    Items notes;
    for (const std::string& note : replay.notes) notes.push_back(json_bytes(note));
    return fmt::format(R"({{"title":{},"notes":{},"claimed":{},"data":{}}})",
                       json_bytes(replay.title), json_array(notes),
                       replay.claimed ? std::to_string(*replay.claimed) : "null",
                       replay.game == Game() ? "null" : replay_data(replay.game));
}

}  // namespace

std::string replay_data(const Game& game) {
    const Playback playback = play(game);
    std::map<Cell, int> eaten_at;
    Items lengths;
    for (const Step& step : playback.steps) {
        if (!step.ate) continue;
        eaten_at[step.head] = step.time;
        lengths.push_back(fmt::format("[{},{}]", step.time, step.length));
    }
    Items apples;
    for (const Cell apple : game.apples) {
        apples.push_back(fmt::format("[{},{},{}]", apple.row, apple.column, eaten_at[apple]));
    }
    Items turns;
    for (const Turn turn : game.turns) {
        const bool made = turn.time <= playback.outcome.time && playback.steps[turn.time - 1].turn;
        turns.push_back(
            fmt::format(R"([{},"{}",{}])", turn.time, static_cast<char>(turn.side), made ? 1 : 0));
    }
    return fmt::format(
        R"({{"size":{},"start":[{},{}],"apples":{},"turns":{},"legs":{},"lengths":{},"ending":"{}"}})",
        game.size, start_cell.row, start_cell.column, json_array(apples), json_array(turns),
        json_array(legs_of(playback.steps)), json_array(lengths), name_of(playback.outcome.ending));
}

std::string replay_widget() {
    const auto& files = replay_files();
    // The function keeps the scripts' names out of the host page.
    return fmt::format(
        "<style>\n{}</style>\n<script>\n(() => {{\n\"use strict\";\n{}\n{}\n{}}})();\n</script>\n",
        files.at("player.css"), files.at("recording.js"), files.at("board.js"),
        files.at("player.js"));
}

std::string replay_page(const std::vector<Replay>& replays) {
    Items items;
    for (const Replay& replay : replays) items.push_back(replay_json(replay));
    std::string page(replay_files().at("page.html"));
    const auto fill = [&](std::string_view slot, const std::string& text) {
        page.replace(page.find(slot), slot.size(), text);
    };
    // Users' text goes in last, since it could hold the name of a slot.
    fill("<!-- widget -->\n", replay_widget());
    fill("<!-- replays -->", json_array(items));
    return page;
}

}  // namespace snake
