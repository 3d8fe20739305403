// JUnit XML, which CI systems show as a list of tests.
#pragma once

#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "grader/check/check_report.h"
#include "grader/os/files.h"
#include "grader/report/report.h"

namespace grader {

// The texts may hold any bytes. Those that XML cannot hold are written as in \x1b.
struct JunitCase {
    // A failure is the fault of what was tested, and an error that of the test.
    enum class Status { passed, failure, error, skipped };

    std::string name;
    Status status = Status::passed;
    // Unless it passed: a word such as "WA", one line, and any number of lines.
    std::string type;
    std::string message;
    std::string details;
    // Lines to show whatever the status.
    std::string output;
    double seconds = 0;
};

struct JunitSuite {
    std::string name;
    std::vector<JunitCase> cases;
    // Names and values.
    std::vector<std::pair<std::string, std::string>> properties;
};

// Holds one suite at a time. It asks for each twice, since the totals come first.
void write_junit(std::size_t suite_count, const std::function<JunitSuite(std::size_t)>& suite_at,
                 const Sink& sink);

std::string render_junit(const std::vector<JunitSuite>& suites);

// The report for CI systems: a suite for each solution, and a test for each case.

void write_junit(const Report& report, const Sink& sink);

// A check's report for CI systems.

// A test for each file or folder that was checked or has a finding, which any error fails, and a
// skipped one for each part that was not checked.
std::string render_junit(const CheckReport& report);

}  // namespace grader
