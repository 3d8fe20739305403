// What the steps of reading a package share. Paths here are relative to the package's folder.
//
// A YamlReader notes a fault for each value of the wrong kind. So a step that takes a value and
// drops it is checking a key for which we have no use.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "grader/formats/formats.h"
#include "grader/os/yaml.h"
#include "grader/problem/finding.h"
#include "grader/problem/problem.h"

namespace grader {

// A fatal fault is an error that leaves in doubt how solutions are to be judged. After a lost case,
// `check` can go on with the others, and `grade` cannot.
enum class Harm { warning, error, lost_case, fatal };

struct TreeEntry {
    bool is_folder = false;
    bool is_link = false;
    std::uintmax_t bytes = 0;
};

struct PackageReader : Reading {
    // The rules for contents take reading every file.
    bool checks_contents = false;
    // Whether problem.yaml names a draft of 2025-09.
    bool is_draft = false;
    // What counts as part of the package. Links are followed.
    std::map<std::string, TreeEntry> tree;
    // Settings that are yet to be written, by their paths.
    std::map<std::string, std::string> unwritten;
    // The output validator's flags from problem.yaml, which come before a group's.
    std::vector<std::string> validator_flags;
    Place validator_flags_place;
    // Where problem.yaml asks for the package's own output validator, and whether it declines it.
    std::optional<Place> custom_validation;
    bool asks_for_default_validation = false;
    // Legacy: whether that validator gives scores.
    bool validator_gives_scores = false;

    // The program in graders, which only some groups may use.
    fs::path grader;

    // The findings that `grade` tells of, and the first that stops it.
    std::vector<Finding> findings_for_grading;
    std::optional<Finding> obstacle_to_grading;
    // Each with the index of its finding.
    std::vector<std::pair<std::string, std::size_t>> unknown_keys;

    // The path as the user would write it.
    fs::path path_of(const std::string& path) const;
    bool has_file(const std::string& path) const;
    bool has_folder(const std::string& path) const;
    // Each gives paths in order. The package's own folder is "".
    std::vector<std::string> children_of(const std::string& folder) const;
    std::vector<std::string> files_in(const std::string& file_or_folder) const;

    // With no remedy, the finding has that of its kind.
    void report(Harm harm, FindingCode code, const Place& place, std::string message,
                std::string remedy = "");
    void report(Harm harm, const std::string& path, Finding finding);
    // An error, but for DOMjudge, which needs no such part, only something that goes unchecked.
    void report_missing(const std::string& message, std::string remedy);
    // Notes a feature, such as "submit-answer", with which no solution can be judged here.
    void cannot_judge(const std::string& feature, const Place& place);
    // Notes a name that belongs to the format which the package is not in.
    void other_format(Harm harm, const Place& place, std::string_view name,
                      std::string_view instead);
    void report_utf16(Harm harm, const std::string& path);

    // An absent file reads as an empty one. Once the values are taken, pass it to report_faults.
    YamlReader open_yaml(const std::string& path) const;
    void report_faults(const std::string& path, const YamlReader& yaml);
};

std::string last_name(const std::string& path);

// Whether a fault in this file or folder can change the verdict of anyone's solution.
bool is_needed_for_grading(const std::string& path);

// Whether the file was made by a compiler. Judges build from sources, and pass over these.
bool is_compiled(const fs::path& file);

// Whether the file or folder holds more than headers, notes and the .template files of BAPCtools.
bool is_program(const PackageReader& reader, const std::string& path);

// The steps, in their order. Each reports its faults, and fills its part of the package.
void list_tree(PackageReader& reader);
// False if the format is not known, so that nothing more can be read.
bool read_problem_yaml(PackageReader& reader);
void read_output_validators(PackageReader& reader);
void read_input_validators(PackageReader& reader);
void read_cases(PackageReader& reader);
void read_groups(PackageReader& reader);
void check_unused_programs(PackageReader& reader);
void read_statements(PackageReader& reader);
void read_submissions(PackageReader& reader);
void check_layout(PackageReader& reader);
void check_contents(PackageReader& reader);

// Parts of read_problem_yaml.
void read_limits(PackageReader& reader, YamlReader& yaml);
void read_metadata(PackageReader& reader, YamlReader& yaml);

// One person or a list of them, each as "Name" or "Name <email>".
std::vector<std::string> read_persons(YamlReader& yaml, const YamlNode& node);

// Of programming languages, as the formats name them.
const std::vector<std::string>& language_codes();
// Such as en, fil and pt-BR.
bool is_language_code(std::string_view code);

// DOMjudge's dialect. The last returns whether there are cases in its oldest layout.
inline constexpr const char* domjudge_ini = "domjudge-problem.ini";
bool is_domjudge_package(const fs::path& folder);
void note_dialect(PackageReader& reader, const YamlNode& settings);
bool read_cases_at_root(PackageReader& reader);

// The C++ files of a program that includes testlib.h, and the header that it is to get.
std::vector<fs::path> testlib_sources_of(const fs::path& program);
fs::path testlib_for(const fs::path& program, const fs::path& package);
void read_testlib_programs(PackageReader& reader);

enum class ZipContents { package, other, damaged };
ZipContents contents_of_zip(const fs::path& zip);

// Returns the package's folder, which is below `parent`. It throws past a limit, and for an entry
// or a link that would lie outside.
fs::path unpack_zip(const fs::path& file, const fs::path& parent);

// Samples in the forms of contestants' tools, if the path is such a file or a folder that has no
// other cases. Throws if they are unfit.
std::optional<Problem> read_samples(const fs::path& path);

}  // namespace grader
