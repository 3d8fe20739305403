// The verdicts that a solution can get.
#pragma once

#include <array>
#include <string_view>

namespace grader {

enum class Verdict {
    accepted,
    wrong_answer,
    time_limit,
    memory_limit,
    output_limit,
    run_time_error,
    compile_error,
    // The fault is the judge's, and says nothing of the solution.
    judge_error,
    // Of a solution that passed the cases of one shard, and has others.
    partial,
    // What people are shown in place of an AC with less than full marks.
    partly_accepted,
    // It parts from the reference on an input that no validator has checked.
    different,
};

constexpr std::string_view name_of(Verdict verdict) {
    constexpr std::array names{"AC", "WA", "TLE",  "MLE", "OLE", "RTE",
                               "CE", "JE", "PART", "PAC", "DIFF"};
    return names.at(static_cast<std::size_t>(verdict));
}

// The formats know only AC, WA, TLE and RTE.
constexpr Verdict as_the_formats_count(Verdict verdict) {
    if (verdict == Verdict::memory_limit) return Verdict::run_time_error;
    return verdict == Verdict::output_limit ? Verdict::wrong_answer : verdict;
}

}  // namespace grader
