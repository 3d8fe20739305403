// The one edit of an input's structure: to choose which items it has along one axis. That cuts,
// repeats or reorders them, and mends the counts and indices that depend on them.
#pragma once

#include <vector>

#include "grader/vary/layout.h"

namespace grader::vary {

// No edit adds items to an input beyond this size.
inline constexpr std::size_t most_grown_bytes = 4 << 20;

// The bytes that each takes in the text, with the space or line break after it.
std::size_t bytes_in(const Row& row);
std::size_t bytes_in(const Document& document);

// The items that one count measures, or those of a list or word with no count.
struct Axis {
    // Each with a part that it applies to.
    std::vector<std::pair<Measure, std::size_t>> measures;
    std::size_t size = 0;
    // For the list or word of one line alone.
    std::size_t row = nowhere;
};

// The outer ones first.
std::vector<Axis> axes_of(const Layout& layout, Document& document);

// What becomes of an index whose item is cut.
enum class Indices {
    untouched,
    ranked,   // It moves to the next item that stays.
    merged,   // The item merges into one that it has an edge to, so a tree stays a tree.
    dropped,  // Its line goes too.
};

bool has_indices(const Layout& layout, const Axis& axis);

// `items` are places along the axis, in their new order. An edit that would grow the input past
// most_grown_bytes changes nothing.
Document with_items(const Layout& layout, const Document& original, const Axis& axis,
                    const std::vector<std::size_t>& items, Indices indices);

// After lines were added to a part or taken from it.
void mend_line_count(const Layout& layout, Document& document, std::size_t part);

}  // namespace grader::vary
