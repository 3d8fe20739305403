// Plays the deciding stretch of a game again, with little before it.
#pragma once

#include "generator/shrink/edits.h"

namespace generator::shrinking {

// Games of at most `most_lines` that end with the last legs up to second `end`: turned and
// mirrored, on the same or on a smaller board, and reached by a short lead-in.
Games restaged(const Original& original, int end, int most_lines);

// Fills the list of apples or of turns with spare lines, where the original's list is full.
// The spare apples come first, so that the last of the list is one that counts.
void fill_lists_like(const Original& original, snake::Game& game);

}  // namespace generator::shrinking
