// Lets a known fault stand in for the solution, since its tries cost next to nothing.
#pragma once

#include "generator/shrink/gate.h"

namespace generator::shrinking {

// Shrinks against the first few known faults that explain every result so far, and offers the
// outcome to the real solution.
void follow_known_faults(const Subject& subject, Gate& gate);

}  // namespace generator::shrinking
