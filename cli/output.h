// What commands write: standard output, standard error, and the kinds of report.
#pragma once

#include <array>
#include <exception>
#include <string>
#include <string_view>

#include "grader/os/files.h"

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

}  // namespace cli
