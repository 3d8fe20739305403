// What submissions must do: each folder's own rule, and those of submissions.yaml.
#pragma once

#include <string_view>

#include "grader/formats/reader.h"

namespace grader {

// The patterns of submissions.yaml: * within one name, and {a,b}.

// False if it has ** or [ ], or braces that are nested or unpaired.
bool is_valid_glob(std::string_view pattern);

// Whether a valid pattern matches the path, or a folder above it.
bool glob_matches(std::string_view pattern, std::string_view path);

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
