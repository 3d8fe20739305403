#include "grader/problem/problem.h"

#include <cmath>

namespace grader {

SourceRules Problem::rules_for(const fs::path& program) const {
    if (folder.empty()) return rules;
    // By where it lies, and not where a link leads.
    const fs::path place = fs::weakly_canonical(fs::absolute(program).parent_path());
    if (is_inside(place, fs::canonical(folder))) return rules;
    SourceRules own = rules;
    if (own.include.empty()) own.constants.clear();
    own.shebang_names_python = false;
    return own;
}

SourceRules Problem::tool_rules_for(const fs::path& program) const {
    const SourceRules own = rules_for(program);
    return {own.constants, own.shebang_names_python};
}

std::optional<double> Problem::best_score() const {
    if (!type.scoring || groups.empty()) return std::nullopt;
    const double best = lower_score_is_better ? groups[0].least : groups[0].most;
    return std::isfinite(best) ? std::optional(best) : std::nullopt;
}

}  // namespace grader
