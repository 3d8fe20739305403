// How the results of cases add up to a score. Both package formats and Polygon are read into this.
#pragma once

#include <limits>
#include <string>
#include <vector>

namespace grader {

struct TestGroup {
    // An index of the problem's cases, or of its groups.
    struct Item {
        std::size_t index = 0;
        bool is_group = false;
    };

    enum class Scores { sum, avg, min, max, all_or_nothing };
    enum class Verdicts { worst_error, first_error, always_accept };

    // As in "secret/small". Empty for the root.
    std::string name;
    std::vector<Item> items;
    // Indices of earlier groups that must be accepted, or this one is not run.
    std::vector<std::size_t> required;
    // Whether the items after a rejected one are left out.
    bool stops_at_rejection = true;

    // What a case is worth if neither its checker nor its own rule says.
    double accept_score = 1;
    double reject_score = 0;
    Scores scores = Scores::sum;
    Verdicts verdicts = Verdicts::worst_error;
    bool accepts_if_any_accepted = false;
    bool ignores_sample = false;
    // For the root: whether a solution that is not accepted scores nothing, as in the legacy
    // format.
    bool scores_only_if_accepted = false;
    // If set, the problem's grader gets these flags, and the fields from `scores` to
    // `ignores_sample` mean nothing.
    bool has_custom_grader = false;
    std::vector<std::string> grader_flags;
    // A score outside these is a judge error. `all_or_nothing` gives the second.
    double least = -std::numeric_limits<double>::infinity();
    double most = std::numeric_limits<double>::infinity();
};

}  // namespace grader
