// What "simpler" means, and the one place where candidates are tried.
#include "generator/shrink/gate.h"

#include <tuple>

#include "reference/read.h"
#include "reference/simulate.h"

namespace generator::shrinking {

using snake::Game;

namespace {

// The input, with D before L.
std::vector<int> numbers_of(const Game& game) {
    std::vector<int> numbers{game.size, static_cast<int>(game.apples.size())};
    for (const auto [row, column] : game.apples) numbers.insert(numbers.end(), {row, column});
    for (const auto [time, side] : game.turns) {
        numbers.insert(numbers.end(), {time, static_cast<int>(side)});
    }
    return numbers;
}

int sum_of_values(const Game& game) {
    int sum = 0;
    for (const auto [row, column] : game.apples) sum += row + column;
    for (const snake::Turn turn : game.turns) sum += turn.time;
    return sum;
}

}  // namespace

int lines_of(const Game& game) {
    return static_cast<int>(game.apples.size() + game.turns.size());
}

bool is_simpler(const Game& game, const Game& other) {
    if (lines_of(game) != lines_of(other)) return lines_of(game) < lines_of(other);
    if (game.size != other.size) return game.size < other.size;
    const auto details = [](const Game& of) {
        return std::tuple(snake::solve(of).time, sum_of_values(of), numbers_of(of));
    };
    return details(game) < details(other);
}

Gate::Gate(const Game& failing, const Subject& subject, int most_tries)
    : subject_(subject), most_tries_(most_tries), best_(failing), trials_{{failing, true}} {}

bool Gate::admits(const Game& game) const {
    return lines_of(game) <= lines_of(best_) && snake::is_valid(game) &&
           !tried_.contains(numbers_of(game)) && is_simpler(game, best_);
}

bool Gate::offer(std::span<const Game> candidates) {
    Games batch;
    for (const Game& candidate : candidates) {
        if (is_closed()) return false;
        if (!admits(candidate) || std::ranges::find(batch, candidate) != batch.end()) continue;
        batch.push_back(candidate);
        if (batch.size() < batch_size && tries() + std::ssize(batch) < most_tries_) continue;
        if (run(batch)) return true;
        batch.clear();
    }
    return !batch.empty() && run(batch);
}

bool Gate::run(const Games& batch) {
    cut_short_ = subject_.out_of_time();
    if (cut_short_) return false;
    const std::optional<std::size_t> failure = subject_.first_failure(batch);
    const std::size_t known = failure ? *failure + 1 : batch.size();
    for (std::size_t index = 0; index < known; ++index) {
        tried_.insert(numbers_of(batch.at(index)));
        trials_.push_back({batch[index], index == failure});
    }
    if (failure) best_ = batch[*failure];
    return failure.has_value();
}

}  // namespace generator::shrinking
