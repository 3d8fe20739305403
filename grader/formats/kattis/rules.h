// What submissions must do: each folder's own rule, and those of submissions.yaml.
#pragma once

#include "grader/formats/reader.h"

namespace grader {

inline constexpr const char* submissions_yaml = "submissions/submissions.yaml";

struct SubmissionRule {
    // A glob of paths below submissions/.
    std::string pattern;
    // Where submissions.yaml states it. Line 0 for a folder's rule that the file does not touch.
    Position position;
    std::vector<Expectation> expectations;
    std::string language;
    std::string entrypoint;
    bool is_model = false;
};

// The package's cases must have been read.
std::vector<SubmissionRule> read_rules(PackageReader& reader);

}  // namespace grader
