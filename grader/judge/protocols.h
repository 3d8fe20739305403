// Reads how a checker, an interactor or a grader ended.
#pragma once

#include "grader/judge/checker.h"

namespace grader {

inline constexpr int kattis_accepted = 42;
inline constexpr int testlib_points = 7;

// Takes nextpass.in and any score out of the `feedback` folder.
CheckerReply by_kattis_rules(const Build& checker, const Execution& run, const ScoreRule& rule,
                             bool has_passes, const fs::path& feedback);

CheckerReply by_testlib_rules(const Build& checker, const Execution& run, const ScoreRule& rule);

// From a line such as "AC 30". The result always has a score.
Outcome by_graders_rules(const Build& grader, const Execution& run);

}  // namespace grader
