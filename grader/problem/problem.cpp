#include "grader/problem/problem.h"

namespace grader {

SourceRules Problem::rules_for(const fs::path& program) const {
    if (folder.empty()) return rules;
    // By where it lies, and not where a link leads.
    const fs::path place = fs::weakly_canonical(fs::absolute(program).parent_path()) / "";
    const fs::path root = fs::canonical(folder) / "";
    return place.native().starts_with(root.native()) ? rules : SourceRules{};
}

}  // namespace grader
