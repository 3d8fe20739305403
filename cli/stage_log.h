// Shows how far work in stages has come.
#pragma once

#include <string>

#include "grader/os/stopwatch.h"
#include "grader/report/progress_line.h"
#include "grader/run/progress.h"

namespace cli {

// On a terminal, one line that is redrawn. Elsewhere, a line as each stage ends, if the variable CI
// is set or the work has taken two seconds.
class StageLog {
public:
    explicit StageLog(std::string subject);
    StageLog(const StageLog&) = delete;
    StageLog& operator=(const StageLog&) = delete;
    ~StageLog() { end_stage(); }

    grader::Progress& progress() { return progress_; }

private:
    std::string describe() const;
    void end_stage();

    std::string subject_;
    grader::Stopwatch whole_;
    grader::Stopwatch stage_;
    grader::Progress progress_;
    grader::ProgressLine line_;
};

}  // namespace cli
