// Reads a game from the problem's input, and says what is wrong with it.
#include "reference/read.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

#include "reference/decode.h"
#include "reference/scan.h"

namespace snake {
namespace {

// A list somewhat over its limit is still read, for the faults in it and after it.
constexpr Range readable_count{0, 10 * std::max(limits.apples.max, limits.turns.max)};

// A whole number, with a huge one cut down to a value that is still out of every range.
std::optional<int> parse_number(std::u32string_view text) {
    constexpr int huge = 100'000'000;
    const bool negative = text.starts_with('-');
    if (negative) text.remove_prefix(1);
    int value = 0;
    for (const char32_t digit : text) {
        if (digit < '0' || digit > '9') return std::nullopt;
        value = std::min(huge, value * 10 + static_cast<int>(digit - '0'));
    }
    if (text.empty() || (negative && value == 0)) return std::nullopt;
    return negative ? -value : value;
}

std::optional<Side> parse_side(std::u32string_view text) {
    if (text == U"L" || text == U"l") return Side::left;
    if (text == U"D" || text == U"d") return Side::right;
    return std::nullopt;
}

// Reads on past a bad value, and stops only when it cannot tell what the next word stands for.
class Parser {
public:
    Parser(std::u32string_view text, std::vector<Diagnostic>& diagnostics)
        : scanner_(text, diagnostics), diagnostics_(diagnostics) {}

    // The result means something only if no value was at fault.
    Game read() {
        Game game;
        game.size =
            read_number(Separator::none, "the board size N", limits.size).value_or(limits.size.max);
        game.apples = read_apples(game.size);
        game.turns = read_turns();
        if (lost_) return game;
        word_ = scanner_.finish();
        if (!word_.text.empty()) {
            reject("text-after-end",
                   fmt::format("the end of the file after turn {0} of {0}", game.turns.size()));
        }
        return game;
    }

private:
    std::vector<Cell> read_apples(int size) {
        const int count = read_count("the number of apples K", limits.apples);
        std::vector<Cell> apples;
        std::map<Cell, int> first_line;
        for (int i = 1; i <= count && !lost_; ++i) {
            const std::string which = fmt::format(" of apple {} of {}", i, count);
            const auto row = read_number(Separator::line_break, "the row" + which, {1, size});
            const Span start = word_;
            const auto column = read_number(Separator::space, "the column" + which, {1, size});
            if (!row || !column) continue;

            const Cell apple{*row, *column};
            if (apple == start_cell) {
                report(start, "apple-on-start",
                       "expected an apple on a free cell, found 1 1, where the snake starts");
            } else if (const auto [first, fresh] = first_line.emplace(apple, start.line); !fresh) {
                report(start, "duplicate-apple",
                       fmt::format("expected distinct apples, found {} {} again (first on line {})",
                                   *row, *column, first->second));
            }
            apples.push_back(apple);
        }
        return apples;
    }

    std::vector<Turn> read_turns() {
        const int count = read_count("the number of turns L", limits.turns);
        std::vector<Turn> turns;
        int previous = 0;
        for (int i = 1; i <= count && !lost_; ++i) {
            const std::string which = fmt::format(" of turn {} of {}", i, count);
            const auto time =
                read_number(Separator::line_break, "the time X" + which, limits.turn_time);
            if (time && *time <= previous) {
                report(word_, "time-not-increasing",
                       fmt::format("expected a time after {}, found {} (X counts from the start of "
                                   "the game and must increase)",
                                   previous, *time));
            }
            previous = time.value_or(previous);
            turns.push_back({previous, read_side("the direction" + which + " (L or D)")});
        }
        return turns;
    }

    int read_count(const std::string& what, Range range) {
        read_number(Separator::line_break, what, range);
        const int count = parse_number(word_.text).value_or(-1);
        if (!readable_count.contains(count)) lost_ = true;
        return lost_ ? 0 : count;
    }

    std::optional<int> read_number(Separator separator, const std::string& what, Range range) {
        const std::string expected = fmt::format("{} ({} to {})", what, range.min, range.max);
        if (!advance(separator, expected)) return std::nullopt;
        const auto value = parse_number(word_.text);
        if (!value || !range.contains(*value)) {
            reject(value ? "out-of-range" : "not-a-number", expected);
            // A direction here means that a count was wrong, so the rest is out of step.
            lost_ = parse_side(word_.text).has_value();
            return std::nullopt;
        }
        if (word_.text.size() > 1 && word_.text.front() == '0') {
            report(word_, "leading-zero",
                   fmt::format("expected {} with no leading zero, found {}", *value,
                               quote(word_.text)),
                   true);
        }
        return value;
    }

    Side read_side(const std::string& expected) {
        if (!advance(Separator::space, expected)) return {};
        const auto side = parse_side(word_.text);
        if (!side) {
            const bool meant_right = word_.text == U"R" || word_.text == U"r";
            reject("bad-direction", expected, meant_right ? "; a right turn is D" : "");
            lost_ = parse_number(word_.text).has_value();
            return {};
        }
        if (const char letter = static_cast<char>(*side);
            word_.text.front() != static_cast<char32_t>(letter)) {
            report(word_, "lower-case",
                   fmt::format("expected upper-case {}, found {}", letter, quote(word_.text)),
                   true);
        }
        return *side;
    }

    // Moves to the next word, if there is one to read.
    bool advance(Separator separator, const std::string& expected) {
        if (lost_) return false;
        word_ = scanner_.next_word(separator);
        lost_ = word_.text.empty();
        if (lost_) reject("cut-short", expected);
        return !lost_;
    }

    void reject(const char* code, const std::string& expected, const char* hint = "") {
        const std::string found = word_.text.empty() ? "the end of the file" : quote(word_.text);
        report(word_, code, fmt::format("expected {}, found {}{}", expected, found, hint));
    }

    void report(Span where, const char* code, std::string message, bool form_only = false) {
        diagnostics_.push_back({code, where.line, where.column, std::move(message), form_only});
    }

    Scanner scanner_;
    std::vector<Diagnostic>& diagnostics_;
    Span word_;
    bool lost_ = false;
};

}  // namespace

Diagnostic too_large() {
    return {"too-large", 1, 1,
            fmt::format("expected at most {} MiB of input, found more", max_input_bytes >> 20)};
}

void sort_by_place(std::vector<Diagnostic>& diagnostics) {
    std::stable_sort(diagnostics.begin(), diagnostics.end(), [](const auto& a, const auto& b) {
        return std::tie(a.line, a.column) < std::tie(b.line, b.column);
    });
}

Reading read_game(std::string_view bytes) {
    if (bytes.size() > max_input_bytes) return {.diagnostics = {too_large()}};
    Reading reading;
    auto& diagnostics = reading.diagnostics;
    const std::u32string text = decode(bytes, diagnostics);
    Game game = Parser(text, diagnostics).read();
    sort_by_place(diagnostics);
    const auto harmless = [](const Diagnostic& diagnostic) { return diagnostic.form_only; };
    if (std::all_of(diagnostics.begin(), diagnostics.end(), harmless)) {
        reading.game = std::move(game);
    }
    return reading;
}

bool is_valid(const Game& game) {
    if (!limits.size.contains(game.size) || !limits.apples.contains(std::ssize(game.apples)) ||
        !limits.turns.contains(std::ssize(game.turns))) {
        return false;
    }
    std::vector<bool> taken(static_cast<std::size_t>(game.size) * game.size);
    for (const Cell apple : game.apples) {
        if (!on_board(apple, game.size) || apple == start_cell) return false;
        const int index = cell_index(apple, game.size);
        if (taken[index]) return false;
        taken[index] = true;
    }
    int previous = 0;
    for (const Turn turn : game.turns) {
        if (!limits.turn_time.contains(turn.time) || turn.time <= previous) return false;
        if (turn.side != Side::left && turn.side != Side::right) return false;
        previous = turn.time;
    }
    return true;
}

}  // namespace snake
