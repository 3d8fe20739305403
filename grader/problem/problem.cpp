#include "grader/problem/problem.h"

#include <algorithm>
#include <cmath>

#include "grader/os/text.h"

namespace grader {

SourceRules Problem::rules_for(const fs::path& program) const {
    SourceRules own = rules;
    // By where it lies, and not where a link leads.
    if (folder.empty() || is_inside(fs::weakly_canonical(fs::absolute(program).parent_path()),
                                    fs::canonical(folder))) {
        return own;
    }
    if (own.include.empty()) own.constants.clear();
    own.shebang_names_python = false;
    return own;
}

SourceRules Problem::tool_rules_for(const fs::path& program) const {
    const SourceRules own = rules_for(program);
    return {own.constants, own.shebang_names_python, own.testlib};
}

bool Submission::must_time_out() const {
    return std::ranges::any_of(expectations, [](const Expectation& rule) {
        return (rule.is_overall ? rule.permitted : rule.required) == std::set{Verdict::time_limit};
    });
}

std::optional<double> Problem::best_score() const {
    if (!type.scoring || groups.empty()) return std::nullopt;
    const double best = lower_score_is_better ? groups[0].least : groups[0].most;
    return std::isfinite(best) ? std::optional(best) : std::nullopt;
}

std::vector<fs::path> Problem::accepted() const {
    const auto permits_only_accepted = [&](const Expectation& rule) {
        return rule.permitted == std::set{Verdict::accepted} && rule.cases.size() == cases.size() &&
               rule.marks != Expectation::Marks::partial;
    };
    std::vector<fs::path> paths;
    for (const Submission& each : submissions) {
        if (std::ranges::any_of(each.expectations, permits_only_accepted)) {
            paths.push_back(each.path);
        }
    }
    // The package's own choice comes first, and then those that start and run fastest.
    std::ranges::stable_sort(paths, {}, [&](const fs::path& path) {
        return std::pair(path != model_solution,
                         !is_among(path.extension().native(), {".c", ".cc", ".cpp"}));
    });
    return paths;
}

const Submission* Problem::submission_at(const fs::path& path) const {
    // By its own spelling first, since one submission may be a link to another.
    auto own = std::ranges::find(submissions, path, &Submission::path);
    if (own != submissions.end()) return &*own;
    own = std::ranges::find_if(submissions, [&](const Submission& each) {
        std::error_code missing;
        return fs::equivalent(each.path, path, missing);
    });
    return own != submissions.end() ? &*own : nullptr;
}

Problem as_its_judge_takes(Problem problem) {
    problem.is_judges_view = true;
    // The reading has reported any submission that is too large.
    problem.rules.code_bytes.reset();
    for (TestCase& test : problem.cases) {
        if (problem.judge.refuses_stray_scores && test.score.need == ScoreRule::Need::ignored) {
            test.score.need = ScoreRule::Need::forbidden;
        }
        if (!problem.judge.keeps_exact_bytes) continue;
        test.input = {.file = test.input.file, .as_is = true};
        // Where the form of an answer would trip the default comparison, a finding says so.
        test.answer.as_is = !problem.checkers.programs.empty();
    }
    return problem;
}

}  // namespace grader
