// What check and export do alike with a package.
#pragma once

#include "cli/snake/builtin.h"
#include "cli/stage_log.h"

namespace cli {

// With what is known of the built-in problem, and a line of progress.
inline grader::CheckReport check_package(const grader::Reading& reading,
                                         grader::CheckSettings settings, grader::Pool& pool) {
    settings.inspection = builtin::inspect(reading.problem, settings, pool);
    StageLog log(reading.problem.folder);
    return grader::check_package(reading, settings, pool, log.progress());
}

}  // namespace cli
