// GitHub Actions reads workflow commands from all that a step prints.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "grader/check/check_report.h"

namespace grader {

// GitHub shows only a few of them, and the rest would bury the log.
inline constexpr std::size_t max_annotations = 50;

// An ::error or ::warning line for each finding, errors first. Files below `workspace` are named
// from there, as GitHub needs them. It may be empty.
std::string render_annotations(const std::vector<Finding>& findings,
                               const std::filesystem::path& workspace);

// The same lines, with one character of each would-be command written as in \x3a. A command is
// "::" at the start of a line, or "##[" anywhere.
std::string without_workflow_commands(std::string_view text);

}  // namespace grader
