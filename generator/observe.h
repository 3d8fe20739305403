// Says what the games that a solution fails have in common, where no known fault explains it.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "generator/diagnose.h"

namespace generator {

// One-line paragraphs, each with a label and a colon. Every claim comes with the games that it
// rests on. With `is_slow`, to give no number is to be slow.
std::vector<std::string> observe(std::span<const snake::Game> failing, const Answers& ask,
                                 bool is_slow = false);

// The known faults that have a number, each with that number one more and one less.
const std::vector<Fault>& faults_off_by_one();

}  // namespace generator
