// Random changes to an input, and the repair that makes the facts of its layout hold again.
#pragma once

#include "grader/vary/axis.h"

namespace grader::vary {

// Items grow an input to most_grown_bytes, and longer values may then take it to this.
inline constexpr std::size_t most_variation_bytes = 4 * most_grown_bytes;

// How far an edit may go.
struct Reach {
    // The least and the most that is known to be valid, for the fields where that passes what was
    // seen.
    std::map<Field, std::pair<Number, Number>> ranges;
    std::size_t most_items = 8;
};

// Cuts or repeats items until the axis has that many.
Document resized(const Layout& layout, const Document& document, const Axis& axis, std::size_t size,
                 Chance& chance);

// The bytes that each further item adds.
std::size_t weight_of_item(const Layout& layout, const Document& document, const Axis& axis);

// One change of a size, an order, a value or all the values of a field.
void edit(const Layout& layout, const Reach& reach, Document& document, Chance& chance);

// New values everywhere, and new sizes of up to `most_items`.
void renew(const Layout& layout, const Reach& reach, Document& document, std::size_t most_items,
           Chance& chance);

// Keeps indices in range, lists sorted or distinct, and graphs connected or simple, where the
// examples are. Each fact may be chance, so one in `doubt` is passed over; with 0, none.
void repair(const Layout& layout, Document& document, std::size_t doubt, Chance& chance);

}  // namespace grader::vary
