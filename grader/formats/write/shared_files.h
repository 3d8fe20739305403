// What several export formats share. Paths given as strings are relative to the package.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "grader/formats/formats.h"
#include "grader/formats/write/export.h"
#include "grader/os/text.h"
#include "grader/os/yaml.h"

namespace grader {

using Words = std::vector<std::string>;

// "a, b, c", cut short if there are many.
std::string some_of(const Words& words);

// Always in quotes, so that no reader takes "no" or "1e-6" for anything but text.
std::string yaml_text(const std::string& text);
std::string yaml_list(const Words& words);

// A whole line, or nothing if the text is empty.
std::string yaml_line(std::string_view key, const std::string& text);

// Null if the package has no such file. Counts the file as carried.
YamlNode take_yaml(Export& result, const Reading& reading, const std::string& path);

bool has_file(const Reading& reading, const std::string& path);

// A file, or all that a folder holds.
Words files_in(const Reading& reading, const std::string& file_or_folder);

std::string path_in(const Problem& package, const fs::path& file);

// Each does nothing if there is no `from`. A program may be a file or a folder.
void copy_as(Export& result, const Reading& reading, const std::string& from,
             const std::string& to);
void copy_input_validators(Export& result, const Reading& reading);

// Puts the first output validator's files in `folder`, and warns of any others.
void copy_one_output_validator(Export& result, const Reading& reading, const std::string& folder);

// A case's input, answer and picture, under the same names.
void copy_case(Export& result, const Reading& reading, const TestCase& test);

// The samples that are only an .interaction. Call it after the cases are copied.
void copy_shown_dialogues(Export& result, const Reading& reading);

// To a file that the export writes itself, which is made if need be.
void add_lines(Export& result, const std::string& path, const std::string& lines);

// For a package that is in the wanted format already: these parts, byte for byte, but that
// problem.yaml names `version` if it names any.
Export same_format(const Reading& reading, const Words& parts, const std::string& version);

// The package's own, or else one that follows from its names and sources.
std::string uuid_of(const Problem& package);

// The lines below "limits:" that both Kattis formats spell alike.
std::string common_limits(const YamlNode& problem_yaml);

// The most that a file may hold once its constants are filled in.
inline constexpr std::size_t max_filled_bytes = 16 * mib;

// With the value for each {{constant}}. Throws, naming `file`, if that is over the limit.
std::string filled_in(const std::string& text, const fs::path& file, const Problem& package);

// For formats with no such thing.
void warn_of_solution_arguments(Export& result, const Problem& package);

// The statements, as the legacy format and DOMjudge have them.

// Those of a 2025-09 package lose the commands that legacy lacks, and Markdown becomes TeX.
void add_legacy_statements(Export& result, const Reading& reading);

// DOMjudge shows one statement, and makes none from TeX or Markdown. Call it after the above.
void add_domjudge_statement(Export& result, const Reading& reading);

Export as_kattis_legacy(const Reading& reading);

// Puts each program for testlib into a folder with scripts that keep Kattis' protocol.
void adapt_testlib_programs(Export& result, const Reading& reading, bool is_legacy);

// For a package of another family: names its cases, groups and language as Kattis' formats do.
Reading with_kattis_names(Reading reading);

}  // namespace grader
