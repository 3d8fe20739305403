// The first half of finding a layout: which lines repeat, and how often. layout.cpp then finds what
// each line holds.
#pragma once

#include <functional>

#include "grader/model/model.h"

namespace grader::model {

using Line = std::vector<std::string_view>;
using Lines = std::vector<Line>;

// There are no fields yet, so formulas name slots: one for each of the first columns of each step.
// That of a repeat's round is its first.
inline constexpr std::size_t slots_per_step = 6;

// One line, or a repeat of the steps that follow it, up to `end`.
struct Step {
    std::size_t end = 0;
    // With neither, a repeat goes on to the end of the input.
    std::optional<Formula> count;
    Line mark;

    bool repeats() const { return end != 0; }
};

using Plan = std::vector<Step>;

// A formula that may give a length, and how unusual that would be.
struct Guess {
    Formula formula;
    double cost = 0;
};

// Over the slots that can be seen from that step. Those of its own first columns count too.
std::vector<Guess> guesses_at(const Plan& plan, std::size_t step, std::size_t own_columns,
                              const std::vector<Number>& slots);

// Takes each line with its step and the slots, which are negative where there is no count.
using LineVisitor = std::function<void(std::size_t step, const Line&, const std::vector<Number>&)>;

// Whether the plan accounts for exactly these lines.
bool follow(const Plan& plan, const Lines& lines, const LineVisitor& visit);

// Gives `take` each plan that fits, with its cost, the cheaper ones first. It returns the cost
// beyond which it wants no more.
void find_plans(const Lines& lines, const std::function<double(const Plan&, double cost)>& take);

}  // namespace grader::model
