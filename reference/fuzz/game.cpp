// Fuzzes the readers of games and answers, and plays each game that they accept.
#include <algorithm>
#include <cassert>
#include <cstdint>

#include "reference/read.h"
#include "reference/simulate.h"

namespace snake {
namespace {

void check_diagnostics(const std::vector<Diagnostic>& diagnostics, bool is_understood) {
    assert(is_understood == std::ranges::all_of(diagnostics, &Diagnostic::form_only));
    for (const Diagnostic& each : diagnostics) {
        assert(each.line >= 1 && each.column >= 1);
        assert(std::ranges::all_of(each.message, [](char c) { return ' ' <= c && c <= '~'; }));
    }
}

void check_game(std::string_view bytes) {
    const auto [game, diagnostics] = read_game(bytes);
    check_diagnostics(diagnostics, game.has_value());
    if (!game) return;
    assert(is_valid(*game));
    const std::string clean = write_game(*game);
    assert(diagnostics.empty() == (bytes == clean));
    const Reading again = read_game(clean);
    assert(again.game == game && again.diagnostics.empty());
    // After its last turn the snake runs straight, so it meets a wall at the latest.
    assert(solve(*game).time <= game->turns.back().time + game->size);
}

void check_answer(std::string_view bytes, std::optional<int> expected) {
    const auto [clean, diagnostics] = read_answer(bytes, expected);
    check_diagnostics(diagnostics, clean.has_value());
    if (!clean) return;
    assert(diagnostics.empty() == (bytes == *clean));
    assert(read_answer(*clean, expected).diagnostics.empty());
    assert(!expected || *clean == std::to_string(*expected) + '\n');
}

}  // namespace
}  // namespace snake

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string_view bytes(reinterpret_cast<const char*>(data), size);
    snake::check_game(bytes);
    snake::check_answer(bytes, std::nullopt);
    snake::check_answer(bytes, 9);
    return 0;
}
