// One run of a solution on one case, as every command gets it from the Judge.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "grader/judge/difference.h"
#include "grader/judge/verdict.h"
#include "grader/run/usage.h"

namespace grader {

struct Trial {
    Ruling ruling;
    Usage usage;
    // Raw bytes: the start of the output, or the end of a dialogue, and of a failure the end of
    // stderr.
    std::string output;
    std::string errors;
    // Whether a sanitizer stopped it, so that the ruling names the faulty line.
    bool stopped_by_sanitizer = false;
    // What the checker said, in raw bytes, of an accepted output too.
    std::string judge_message;
    // Of a wrong answer, unless the problem has a dialogue.
    std::shared_ptr<const Difference> difference;
    // What the checker wants the solution to be run on next.
    std::optional<std::string> next_input;

    bool failed() const { return ruling.verdict != Verdict::accepted; }
};

}  // namespace grader
