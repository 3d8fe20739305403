// Plays a game with one defect: the body and the tail.
#include <algorithm>

#include "generator/faults/solution.h"

namespace generator::faults {
namespace {

using snake::Cell;
using snake::Heading;

bool steers_tail(Defect defect) {
    return defect == Defect::tail_copies_heading || defect == Defect::tail_never_turns ||
           defect == Defect::tail_turns_off_time || defect == Defect::tail_seeks_neighbour ||
           defect == Defect::tail_prefers_straight;
}

}  // namespace

void Solution::move_body(bool grows) {
    const Cell head = state_.head;
    if (!grows && has(Defect::wrong_end_removed)) {
        body_at(queue_[neck_--].cell).body = false;
        grows = true;
    }
    queue_[++neck_] = {head, state_.heading};
    Square& square = body_at(head);
    square.entered = static_cast<std::int16_t>(state_.time);
    square.body = !shows(Defect::cell_unmarked) &&
                  !(state_.ahead.apple != 0 && shows(Defect::apple_leaves_hole));

    if (grows || shows(Defect::tail_frozen)) return;
    if (growth_due_ > 0) {
        --growth_due_;
        return;
    }
    drop_tail();
    if (tail_ < neck_ && shows(Defect::tail_moves_twice)) drop_tail();
    // These solutions clear the tail before they mark the head, which may be on the same cell.
    if (has(Defect::tail_cell_free) || has(Defect::bite_missed)) square.body = true;
}

void Solution::drop_tail() {
    Cell cell = queue_[tail_].cell;
    if (has(Defect::ring_overflows)) {
        // The tail's slot holds the last cell that was written to it.
        cell = queue_[neck_ - (neck_ - tail_) % model_.amount].cell;
    } else if (steers_tail(model_.defect)) {
        cell = stray_tail_.cell;
        if (!on_board(cell, state_.game.size)) {
            crashed_ = true;
            return;
        }
        stray_tail_.heading = stray_tail_heading();
        stray_tail_.cell = ahead(cell, stray_tail_.heading);
    }
    if (!shows(Defect::tail_not_cleared, cell)) body_at(cell).body = false;
    ++tail_;
}

Heading Solution::stray_tail_heading() {
    if (has(Defect::tail_copies_heading)) return state_.heading;
    if (has(Defect::tail_never_turns)) return snake::start_heading;
    if (has(Defect::tail_turns_off_time)) {
        return queue_[std::clamp(tail_ + 1 - model_.amount, 0, neck_)].heading;
    }
    Heading heading = has(Defect::tail_prefers_straight) ? stray_tail_.heading
                                                         : static_cast<Heading>(model_.amount);
    for (int tries = 0; tries < 4; ++tries) {
        if (body_at(ahead(stray_tail_.cell, heading)).body) break;
        heading = snake::turned(heading, snake::Side::right);
    }
    return heading;
}

}  // namespace generator::faults
