// Guesses from examples how an input's lines follow from its numbers, as in "a line n m, then m
// lines". Everything in this folder only proposes inputs: the validators decide.
#pragma once

#include <array>
#include <compare>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace grader::vary {

// A line, split at each single space, so that joining it gives the same bytes.
using Row = std::vector<std::string>;
using Rows = std::vector<Row>;

// Rows take up to 70 bytes for each token, so an input of more than 4,000,000 tokens or 64 MiB is
// never split into them.
bool is_too_large_to_split(std::string_view text);
std::size_t token_count(std::string_view text);

Rows rows_of(std::string_view text);
std::string text_of(const Rows& rows);

// A token of a step that is one line.
struct Slot {
    std::size_t step = 0;
    std::size_t column = 0;

    auto operator<=>(const Slot&) const = default;
};

// How many there are of something. What is open goes on to the end, or to an end mark.
// How often a number n counts something, as times and plus: n, n - 1, n + 1 and 2n.
inline constexpr std::array<std::pair<int, int>, 4> usual_counts{{{1, 0}, {1, -1}, {1, 1}, {2, 0}}};

struct Length {
    enum class Kind { one, counted, open } kind = Kind::one;
    Slot count;
    int times = 1;
    int plus = 0;
};

struct Format {
    // The lines of each step.
    std::vector<Length> steps;
    // These steps make a block, such as one of several tests in a file.
    std::size_t block_begin = 0;
    std::size_t block_end = 0;
    Length blocks;

    bool is_in_block(std::size_t step) const { return block_begin <= step && step < block_end; }
};

// The lines of one step, in one block.
struct Part {
    std::size_t step = 0;
    Rows rows;
};

using Document = std::vector<Part>;

std::optional<Document> read_as(const Format& format, const Rows& rows);
std::string text_of(const Document& document);

// From one to `most` formats that fit all the examples, the simplest first.
std::vector<Format> formats_of(const std::vector<Rows>& examples, std::size_t most);

}  // namespace grader::vary
