// Turns the audit of a set of Snake tests into findings.
#pragma once

#include <string>
#include <vector>

#include "generator/audit.h"
#include "grader/check/check_report.h"
#include "grader/run/pool.h"

namespace cli {

// Adds duplicates, bounds never reached, and survivors. `place` stands for the set as a whole.
grader::Strength audit(std::vector<grader::Finding>& findings,
                       const std::vector<generator::SolvedGame>& tests, const std::string& place,
                       grader::Pool& pool);

}  // namespace cli
