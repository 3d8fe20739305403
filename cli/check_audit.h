// Turns the audit of a set of Snake tests into findings.
#pragma once

#include <string>
#include <vector>

#include "generator/audit.h"
#include "grader/report/findings.h"

namespace cli {

// Adds duplicates, bounds never reached, and strength. `place` stands for the set as a whole.
void add_audit(grader::CheckReport& report, const std::vector<generator::SolvedGame>& tests,
               const std::string& place, int jobs);

}  // namespace cli
