// Plays the deciding stretch of a game again, with little before it.
#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "generator/random.h"
#include "generator/route.h"
#include "generator/shrink/edits.h"
#include "reference/read.h"

namespace generator::shrinking {

using snake::Cell;
using snake::Game;
using snake::Heading;
using snake::limits;

namespace {

constexpr int most_legs_replayed = 6;

// The games made from one stretch last this long in all, which bounds the work.
constexpr int most_seconds = 60000;

// A board, and the cell from which the stretch sets out.
struct Stage {
    int size = 0;
    Cell entry;
    // Legs round the edge of the board that come first, to pass the time.
    int edge_legs = 0;

    auto operator<=>(const Stage&) const = default;
};

struct Scene {
    Moves stretch;
    int length_before = 1;
    int time_before = 0;
};

// The last few legs, from just before the turn into the first of them.
std::set<int> beginnings(const Original& original, int end) {
    std::set<int> found{end - 1};
    auto leg = std::ranges::lower_bound(original.legs, end);
    for (int count = 0; count < most_legs_replayed && leg != original.legs.begin(); ++count) {
        found.insert(std::max(*--leg - 1, 0));
    }
    return found;
}

// The length of the loop that the head closes in second `end`, if a snake can be nearly that long.
std::optional<int> loop_closed(const Original& original, int end) {
    for (int loop = shortest_loop; loop <= std::min(end, longest_snake + 1); loop += 2) {
        if (original.cells[end - loop] == original.cells[end]) return loop;
    }
    return std::nullopt;
}

// The stretch goes into each corner of the smallest board and of the same one, and also stays
// where it was.
std::set<Stage> stages(const Scene& scene, const Original& original, int end) {
    std::vector<Cell> cells = cells_of(scene.stretch, {0, 0});
    const Cell last = cells.back();
    cells.pop_back();
    const Cell top = std::ranges::min(cells, {}, &Cell::row);
    const Cell bottom = std::ranges::max(cells, {}, &Cell::row);
    const Cell left = std::ranges::min(cells, {}, &Cell::column);
    const Cell right = std::ranges::max(cells, {}, &Cell::column);
    const int least = std::max({bottom.row - top.row, right.column - left.column, 1}) + 1;

    std::set<Stage> found;
    const auto add_corners = [&](int size, int edge_legs) {
        if (size < least || size > limits.size.max) return;
        for (const int row : {1 - top.row, size - bottom.row}) {
            for (const int column : {1 - left.column, size - right.column}) {
                found.insert({size, {row, column}, edge_legs});
            }
        }
    };
    const int size = original.game.size;
    for (const int each : {least, least + 1, least + 2, size}) add_corners(each, 0);
    const Cell target = original.cells[end];
    found.insert({size, {target.row - last.row, target.column - last.column}});
    // A long snake needs a long lead-in to grow on.
    if (scene.length_before > 8) add_corners(limits.size.max, 0);
    // A late second is reached with the fewest turns round the edge of the largest board.
    const int edge = limits.size.max - 1;
    if (const int legs = (scene.time_before + edge / 3) / edge; legs > 0) {
        for (const int fewer : {0, 1}) add_corners(limits.size.max, legs - fewer);
    }
    return found;
}

std::vector<Moves> lead_ins(const Stage& stage, Heading heading) {
    Moves round;
    for (int leg = 0; leg < stage.edge_legs; ++leg) {
        round.insert(round.end(), stage.size - 1, {static_cast<Heading>(leg % 4)});
    }
    const Heading facing = round.empty() ? snake::start_heading : round.back().heading;
    std::vector<Moves> ways =
        links(cells_of(round).back(), facing, stage.entry, heading, stage.size);
    for (Moves& way : ways) way.insert(way.begin(), round.begin(), round.end());
    return ways;
}

// With the snake only so long that it comes as close to itself, or as long as it was.
std::vector<Moves> feedings(const Scene& scene, Moves moves, std::optional<int> clearance,
                            int most_lines) {
    const int lead_in = static_cast<int>(moves.size());
    moves.insert(moves.end(), scene.stretch.begin(), scene.stretch.end());
    const int most_meals = most_lines - static_cast<int>(leg_starts(moves).size()) + 2;
    if (most_meals < 0) return {};
    std::vector<Moves> fed(2, moves);
    if (clearance) feed_to_clearance(fed[0], *clearance);
    feed(fed[1], scene.length_before - 1, lead_in);
    if (fed[0] == fed[1]) fed.pop_back();
    std::erase_if(fed, [&](const Moves& each) { return count_meals(each) > most_meals; });
    return fed;
}

std::vector<Scene> scenes_of(const Original& original, int end) {
    const std::span played = std::span(original.moves).first(end);
    std::vector<Scene> scenes;
    const auto add_forms = [&](std::span<const Move> stretch, int begin) {
        for (int form = 0; form < 8; ++form) {
            scenes.push_back({transformed(stretch, form % 4, form >= 4),
                              count_meals(played.first(begin)) + 1, begin});
        }
    };
    for (const int begin : beginnings(original, end)) add_forms(played.subspan(begin), begin);
    if (const std::optional<int> loop = loop_closed(original, end)) {
        add_forms(played.last(*loop), end - *loop);
        add_forms(rectangle(*loop / 4, *loop / 2 - *loop / 4), end - *loop);
        if (*loop > shortest_loop) add_forms(rectangle(1, 1), end - 1);
    }
    return scenes;
}

}  // namespace

Games restaged(const Original& original, int end, int most_lines) {
    const std::span played = std::span(original.moves).first(end);
    const std::optional<int> clearance = clearance_of({played.begin(), played.end()});
    const std::vector<Scene> scenes = scenes_of(original, end);
    std::vector<std::pair<const Scene*, Stage>> plans;
    for (const Scene& scene : scenes) {
        for (const Stage& stage : stages(scene, original, end)) {
            if (snake::on_board(stage.entry, stage.size)) plans.emplace_back(&scene, stage);
        }
    }
    Random(0).shuffle(plans);

    Games games;
    // Long games have an allowance of their own, or a few of them would use it all.
    std::array<int, 2> seconds_left{most_seconds, most_seconds};
    for (const auto& [scene, stage] : plans) {
        int& left = seconds_left[stage.edge_legs > 2 ? 1 : 0];
        if (left <= 0) continue;
        for (const Moves& lead_in : lead_ins(stage, scene->stretch.front().heading)) {
            for (const Moves& moves : feedings(*scene, lead_in, clearance, most_lines)) {
                left -= static_cast<int>(moves.size());
                if (auto game = game_of(moves, stage.size)) games.push_back(std::move(*game));
            }
        }
    }
    return games;
}

void fill_lists_like(const Original& original, Game& game) {
    const bool all_apples = std::ssize(original.game.apples) == limits.apples.max;
    const bool all_turns = std::ssize(original.game.turns) == limits.turns.max;
    if ((!all_apples && !all_turns) || !snake::is_valid(game)) return;
    const std::vector<Cell> cells = cells_of(moves_of(snake::play(game)));
    int time = std::max(static_cast<int>(cells.size()), game.turns.back().time + 1);
    while (all_turns && std::ssize(game.turns) < limits.turns.max) game.turns.push_back({time++});

    const std::set<Cell> visited(cells.begin(), cells.end());
    for (int index = game.size * game.size - 1; all_apples && index > 0; --index) {
        if (std::ssize(game.apples) >= limits.apples.max) break;
        const Cell cell = snake::cell_at(index, game.size);
        if (!visited.contains(cell)) game.apples.insert(game.apples.begin(), cell);
    }
}

}  // namespace generator::shrinking
