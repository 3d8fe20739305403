// What commands write: standard output, standard error, and the kinds of report.
#pragma once

#include <array>
#include <exception>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/flags.h"
#include "grader/os/files.h"
#include "grader/os/stopwatch.h"
#include "grader/report/progress_line.h"
#include "grader/run/pool.h"

namespace cli {

using grader::standard_stream;

// Throws if the text cannot be written, so that lost output never passes for success.
void print(std::string_view text);

// For text that people read and that quotes users' files or output: GitHub Actions would obey a
// workflow command in it.
void print_for_people(std::string_view text);

// Writes whole lines to stderr, made safe for a terminal.
void complain(std::string_view message);

// As complain, with "snakejudge: warning: " before it.
void warn(std::string_view message);

// The message, and what to do where an inherited limit may be the cause.
std::string with_advice(const std::exception& error);

// A kind of report: the flag that asks for it, and how to tell that a file is one.
struct ReportFormat {
    std::string_view flag;
    std::string_view extension;
    // What each of our reports starts with.
    std::string_view opening;
};

inline constexpr ReportFormat json_format{"json", ".json", "{\n  \"schema\": "};
inline constexpr ReportFormat csv_format{"csv", ".csv", "\xef\xbb\xbfpath,language,verdict,"};
// The comment tells our pages from the user's own.
inline constexpr ReportFormat html_format{"html", ".html", "<!DOCTYPE html>\n<!-- snakejudge -->"};
inline constexpr ReportFormat junit_format{
    "junit", ".xml", "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<!-- snakejudge -->"};

inline constexpr std::array report_formats{json_format, csv_format, junit_format, html_format};

// Shows how far work in stages has come.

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

// Sends reports where --json, --csv, --junit and --html say, on the same terms in every command.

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
