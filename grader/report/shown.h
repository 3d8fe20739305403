// Users' bytes as text for reports.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "grader/os/text.h"

namespace grader {

// As printable(), and Korean syllables that macOS has split into letters are whole again. Windows
// would show the letters one by one, and no search for the name would find them.
std::string shown_line(std::string_view bytes);

// The same, but line breaks and tabs stay.
std::string shown_text(std::string_view bytes);

}  // namespace grader
