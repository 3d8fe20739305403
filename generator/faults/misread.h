// The input as a wrong solution stores it.
#pragma once

#include <optional>
#include <vector>

#include "generator/faults/model.h"
#include "reference/game.h"

namespace generator::faults {

// Where the apple at this index is put, if anywhere. That may be one cell off the board.
std::optional<snake::Cell> misplace_apple(const Model& model, const snake::Game& game, int index);

// The queue of turns. It may be out of order, and then its front never falls due. `scratch` holds
// the result where that differs from the game's own list.
const std::vector<snake::Turn>& misread_turns(const Model& model, const snake::Game& game,
                                              std::vector<snake::Turn>& scratch);

// One number for a cell of the board, which another cell may share. See Packing.
int packed_key(snake::Cell cell, int packing, int size);

}  // namespace generator::faults
