// One verdict as a line of a log. docs/large-runs.md describes the format.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "grader/judge/result.h"

namespace grader {

// What a verdict's texts call the files that it is about.
struct Names {
    std::string solution;
    // Absolute paths, which a checker is given and may print.
    std::string input;
    std::string answer;
};

struct Record {
    std::string case_key;
    // Without the name, input and answer of the case, which the key stands for.
    Run result;
    // Only those that the texts hold.
    Names names;
};

Record record_of(std::string case_key, Run result, const Names& names);

// The result, with its texts changed to use today's names.
Run result_of(Record record, const Names& today);

// With its line break. The checksum covers the solution's key, so a line counts only in a log of
// that solution.
std::string encode(const Record& record, std::string_view solution_key);

// Takes a line without its break. Empty if it is damaged.
std::optional<Record> decode(std::string_view line, std::string_view solution_key);

}  // namespace grader
