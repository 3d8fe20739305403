// The two kinds of hint, and how both read messages. Each gives "" where it finds nothing.
#pragma once

#include <string>
#include <string_view>

#include "grader/judge/hints/stripped_source.h"
#include "grader/judge/result.h"

namespace grader {

std::string hint_for_compile_error(const Result& submission, const StrippedSource& source);

// `run` is the case that decides the verdict.
std::string hint_for_run(const Result& submission, const Run& run, const StrippedSource& source);

// What the first pair of quotes after `lead` holds. gcc's quotes are curly.
std::string quoted_after(std::string_view text, std::string_view lead);

// The first identifier in `text` that the source uses, and that is among the space-separated
// `names`.
std::string used_name(std::string_view text, std::string_view names, const StrippedSource& source);

}  // namespace grader
