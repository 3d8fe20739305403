// The table of formats, which detects, reads and writes problems.
//
// Outside this folder, no code asks which format a problem has. A reader turns a folder into a
// Reading: the Problem, and the Findings on its files. It runs no program, and reports through the
// PackageReader of reader.h. A writer turns a Reading into an Export, a list of files that
// write/save.h puts on disk. A new format is one file with those functions, and a row in
// formats.cpp.
#pragma once

#include <optional>
#include <span>

#include "grader/formats/write/export.h"
#include "grader/problem/problem.h"

namespace grader {

// As problem.yaml spells the two formats of Kattis.
inline constexpr std::string_view legacy_format = "legacy";
inline constexpr std::string_view newer_format = "2025-09";

// The legacy format, as DOMjudge and older BAPCtools take it.
inline constexpr std::string_view domjudge_format = "DOMjudge";

struct Reading {
    // As much as could be read.
    Problem problem;
    // For reports, and for the writers, which copy what is in their format already.
    std::string_view format;
    // Of layout, names, text rules and settings.
    std::vector<Finding> findings;
    // False if a finding leaves in doubt how solutions are to be judged.
    bool can_judge = true;
    // The files that count as part of the package, relative to its folder and in order.
    std::vector<std::string> files;

    bool is_domjudge() const { return format == domjudge_format; }
    bool is_legacy() const { return format == legacy_format || is_domjudge(); }
    bool is_kattis() const { return is_legacy() || format == newer_format; }
};

struct PackageReader;

// Each function may be null.
struct Format {
    // For --format, and one line for --help or for the message that it is not read.
    std::string_view name;
    std::string_view description;
    bool (*detect)(const fs::path& folder) = nullptr;
    void (*read)(PackageReader& reader) = nullptr;
    Export (*write)(const Reading& reading) = nullptr;
    // A whole package must have no error, and its zip holds one folder with the zip's base name.
    // Bare data makes no claim to carry the way of judging, so no loss refuses it.
    enum class Holds { whole_package, judging, bare_data } holds = Holds::judging;
    // Otherwise they must lie in data/sample and data/secret.
    bool keeps_case_names = false;
};

std::span<const Format> formats();

// Whether the folder is in a format that we read. Throws, naming the format, if it is in another.
bool is_package(const fs::path& folder);

// Whether a judge takes this as the name of a package's folder or zip.
bool is_package_name(std::string_view name);

using PathTest = bool (*)(const fs::path&);

// The problems in any format that lie up to three levels below the folder, as in a contest.
std::vector<fs::path> problems_below(const fs::path& folder, PathTest is_wanted_too = nullptr);

struct ContestProblem {
    fs::path path;
    std::string label;
    // An unlisted zip with the name of one of the folders. It is checked, but not built or
    // exported.
    bool may_be_export = false;
};

// Those problems, in the order and with the labels of the folder's problems.yaml if it has one. One
// that is missing or damaged is among them, so that reading it reports that.
std::vector<ContestProblem> contest_in(const fs::path& folder);

// Whether it is named as the zip of a package is. Such a package is read from a temporary folder.
bool is_zip_file(const fs::path& file);

// The nearest problem in any format above the file or folder, if there is one.
std::optional<fs::path> package_holding(const fs::path& path);

// Throws only if a file or folder cannot be read, or is past a limit. The rules for contents take
// reading every file.
Reading read_package(const fs::path& folder, bool checks_contents = true);

// A package, or else a folder of cases, whose answers may be empty if the caller has a checker.
// Throws, with the place and the cause, if solutions cannot be graded by it.
Problem read_for_grading(const fs::path& path, bool has_checker = false);

// The package whose data holds this case or group, if there is one.
std::optional<fs::path> package_with_data(const fs::path& path);

// With only the cases at or below that path, each judged by itself. Throws if there is none.
Problem narrowed_to(Problem problem, const fs::path& path);

// The reading's errors that would make this export a broken one.
std::vector<Finding> obstacles_to(const Format& format, const Reading& reading);

// Calls the format's writer, and adds what all exports share. Needs a reading without obstacles.
Export make_export(const Format& format, const Reading& given);

}  // namespace grader
