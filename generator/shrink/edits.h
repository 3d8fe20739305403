// Small changes to the best game: to the fields of its input, and to its route.
#pragma once

#include <optional>
#include <vector>

#include "generator/shrink/course.h"
#include "generator/shrink/gate.h"

namespace generator::shrinking {

// A game, with what the edits need to know of it.
struct Original {
    explicit Original(snake::Game source);

    int leg_count() const { return static_cast<int>(legs.size()) - 1; }
    int leg_length(int leg) const { return legs[leg + 1] - legs[leg]; }

    snake::Game game;
    Moves moves;
    std::vector<snake::Cell> cells;
    std::vector<int> legs;
    std::optional<int> clearance;
    // The place in the list of each apple eaten, from the last eaten to the first.
    std::vector<int> listing;
    std::vector<snake::Cell> uneaten;
    std::vector<snake::Turn> unmade;
};

// One kind of change, which can be made by some amount at some place. The games may be invalid.
struct Edit {
    int (*largest_amount)(const Original&);
    int (*places)(const Original&, int amount);
    Games (*make)(const Original&, int amount, int place);
};

inline int board_size(const Original& original) {
    return original.game.size;
}

inline int one_place(const Original& /*original*/, int /*amount*/) {
    return 1;
}

// Without the lines that play no part in the game, and without any apple.
Games trimmed(const Original& original);

// These take lines away.
extern const Edit drop_apples, drop_turns, cut_ending, cut_legs, bypass_legs, cut_meals;

// These make numbers smaller.
extern const Edit lower_size, remove_bands, shorten_legs, lower_times, lower_apples, tidy;

// Makes the edit wherever the solution still fails, by large amounts first. Returns whether it did.
// Only games with at least `lines_saved` lines less are tried.
bool sweep(const Edit& edit, int lines_saved, Gate& gate);

// Plays the deciding stretch of a game again, with little before it.

// Games of at most `most_lines` that end with the last legs up to second `end`: turned and
// mirrored, on the same or on a smaller board, and reached by a short lead-in.
Games restaged(const Original& original, int end, int most_lines);

// Fills the list of apples or of turns with spare lines, where the original's list is full.
// The spare apples come first, so that the last of the list is one that counts.
void fill_lists_like(const Original& original, snake::Game& game);

// Games of a few lines on boards of 2 to 4, where most faults show.

inline constexpr int largest_small_size = 4;

// Of each board, number of lines and kind of route: all games where they are few, and otherwise a
// fixed sample. At most one line of a game is spare.
Games small_games();

// The game on a larger board, with its last rows and columns still against the far walls.
std::optional<snake::Game> enlarged(const snake::Game& game, int size);

}  // namespace generator::shrinking
