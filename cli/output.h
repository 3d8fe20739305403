// Standard output, standard error and report files.
#pragma once

#include <string>
#include <string_view>

namespace cli {

// The file name that stands for standard input or output.
inline constexpr std::string_view standard_stream = "-";

// Throws if the text cannot be written, so that lost output never passes for success.
void print(std::string_view text);

// For text that people read and that quotes users' files or output: GitHub Actions would obey a
// workflow command in it.
void print_for_people(std::string_view text);

// Writes whole lines to stderr, made safe for a terminal.
void complain(std::string_view message);

// Throws now what write_report would throw after all the work.
void require_writable(const std::string& destination);

// How to tell that a file is a report of one kind.
struct ReportFormat {
    std::string_view extension;
    // What each of our reports starts with.
    std::string_view opening;
};

inline constexpr ReportFormat json_format{".json", "{\n  \"schema\": "};
inline constexpr ReportFormat csv_format{".csv", "\xef\xbb\xbfpath,language,verdict,"};
// The comment tells our pages from the user's own.
inline constexpr ReportFormat html_format{".html", "<!DOCTYPE html>\n<!-- snakejudge -->"};
inline constexpr ReportFormat junit_format{
    ".xml", "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<!-- snakejudge -->"};

// As require_writable, and refuses to replace a file that holds anything but such a report:
// `--json a.cpp b.cpp` is an easy slip, and would destroy a.cpp.
void require_report_file(const std::string& destination, const ReportFormat& format);

void write_report(const std::string& destination, std::string_view report);

}  // namespace cli
