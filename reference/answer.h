// Reads an answer file, and says what is wrong with it.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "reference/read.h"

namespace snake {

struct AnswerReading {
    std::optional<std::string> clean;     // Set exactly when every diagnostic is form_only.
    std::vector<Diagnostic> diagnostics;  // In file order. Empty exactly for a clean file.
};

// A clean file is the number and a line feed. With no `expected`, any whole number will do.
AnswerReading read_answer(std::string_view bytes, std::optional<int> expected);

}  // namespace snake
