// A path for the head, planned before any apple is placed.
#include "generator/route.h"

#include <algorithm>

namespace generator {

using snake::Heading;
using snake::Side;

namespace {

constexpr int never = -1;

}  // namespace

Route::Route(int size) : size_(size), last_entered_(static_cast<std::size_t>(size) * size, never) {
    last_entered_[index_of(head_)] = 0;
}

int Route::turns_left() const {
    return snake::limits.turns.max - static_cast<int>(turns_.size());
}

int Route::straight_run() const {
    return turns_.empty() ? time_ : time_ - turns_.back().time;
}

int Route::room(Heading heading) const {
    if (heading == Heading::right) return size_ - head_.column;
    if (heading == Heading::down) return size_ - head_.row;
    if (heading == Heading::left) return head_.column - 1;
    return head_.row - 1;
}

bool Route::visited(snake::Cell cell) const {
    return snake::on_board(cell, size_) && last_entered_[index_of(cell)] != never;
}

std::optional<int> Route::loop_ahead(Heading heading) const {
    const snake::Cell cell = snake::ahead(head_, heading);
    if (!visited(cell)) return std::nullopt;
    return time_ + 1 - last_entered_[index_of(cell)];
}

bool Route::can_head(Heading heading) const {
    if (heading == heading_) return true;
    return heading != opposite(heading_) && turns_left() > 0 &&
           snake::limits.turn_time.contains(time_);
}

std::optional<snake::Turn> Route::turn_towards(Heading heading) const {
    if (heading == heading_) return std::nullopt;
    const bool right = heading == snake::turned(heading_, Side::right);
    return snake::Turn{time_, right ? Side::right : Side::left};
}

bool Route::go(Heading heading, int distance) {
    distance = std::min(distance, room(heading));
    if (distance <= 0 || !can_head(heading)) return false;
    if (const auto turn = turn_towards(heading)) turns_.push_back(*turn);
    heading_ = heading;
    for (; distance > 0; --distance) {
        head_ = snake::ahead(head_, heading);
        ++time_;
        int& entered = last_entered_[index_of(head_)];
        if (entered == never) {
            first_visits_.push_back({head_, longest_});
            longest_ = std::min(longest_ + 1, longest_snake);
        } else {
            longest_ = std::min(longest_, time_ - entered - 1);
        }
        entered = time_;
    }
    return true;
}

}  // namespace generator
