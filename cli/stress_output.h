// Shows what stress found, with a picture of each game.
#pragma once

#include <string>

#include "grader/report/stress_report.h"
#include "grader/report/terminal.h"

namespace cli {

// Prints each solution's part as soon as it is known.
class StressPrinter {
public:
    // Only the inputs of Snake can be drawn.
    explicit StressPrinter(bool draws);

    void add(const grader::StressResult& result);
    void finish(const grader::StressReport& report) const;

private:
    bool draws_;
    grader::Palette palette_;
    std::size_t width_;
    int parts_ = 0;
    bool last_was_long_ = false;
};

// A page that replays each counterexample.
std::string page_of(const grader::StressReport& report);

}  // namespace cli
