// Sends reports where --json, --csv, --junit and --html say, on the same terms in every command.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "cli/flags.h"
#include "cli/output.h"

namespace cli {

// Throws now what would go wrong with the reports after all the work. Call it before any file is
// read.
void require_report_files(const Arguments& arguments);

// Throws if a report would replace a file that has been read since. write_reports asks again.
void refuse_to_replace_inputs(const Arguments& arguments);

// Then nothing else may be printed there.
bool stdout_holds_report(const Arguments& arguments);

// Holds back a failure to write, so that a full disk or a closed pipe does not cost the other
// results of a long run.
class WriteFailures {
public:
    void attempt(const std::function<void()>& write);
    // With each cause, once.
    void throw_if_any() const;

private:
    std::vector<std::string> causes_;
};

struct ReportWriter {
    ReportFormat format;
    std::function<void(const grader::Sink&)> write;
};

// Writes each report that was asked for, and then the summary unless a report takes stdout. It
// tries them all before it throws, for these and for any earlier `failures`.
void write_reports(const Arguments& arguments, const std::vector<ReportWriter>& writers,
                   const std::function<void()>& print_summary = nullptr,
                   WriteFailures failures = {});

}  // namespace cli
