// The squares of a wrong solution's board, which cost nothing to set up.
#pragma once

#include <cstdint>
#include <vector>

#include "generator/faults/state.h"

namespace generator::faults {

// Each square remembers which game last used it, so that a new game need not wipe them.
class Board {
public:
    // The largest key is row 100 and column 100 written one after the other.
    static constexpr int largest_key = 100100;

    void clear() {
        if (++game_ == 0) slots_.assign(slots_.size(), {});
    }

    Square& operator[](int key) {
        Slot& slot = slots_[key];
        if (slot.game != game_) slot = {game_, {}};
        return slot.square;
    }

private:
    struct Slot {
        std::uint32_t game = 0;
        Square square;
    };

    std::uint32_t game_ = 0;
    std::vector<Slot> slots_ = std::vector<Slot>(largest_key + 1);
};

}  // namespace generator::faults
