// What check and export do alike with a package.
#pragma once

#include <fmt/format.h>
#include <unistd.h>

#include "cli/snake/builtin.h"
#include "grader/report/progress_line.h"

namespace cli {

// With what is known of the built-in problem, and a line of progress.
inline grader::CheckReport check_package(const grader::PackageReading& reading,
                                         grader::CheckSettings settings, grader::Pool& pool) {
    settings.inspection = builtin::inspect(reading.package, !settings.data_only, pool);
    grader::Progress progress;
    const grader::ProgressLine line(STDERR_FILENO, [&] {
        return fmt::format("{}: {}/{}", progress.stage.load(), progress.settled_cases.load(),
                           progress.total.load());
    });
    return grader::check_package(reading, settings, pool, progress);
}

}  // namespace cli
