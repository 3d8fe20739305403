#include "grader/formats/reader.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>

#include "grader/compile/sources.h"
#include "grader/os/text.h"

namespace grader {
namespace {

// Whether a fault at this YAML path can change a verdict.
bool bears_on_judging(const std::string& path) {
    static const Words keys = pieces_of(
        "problem_format_version type limits validation validator_flags allow_file_writing "
        "constants args grader_flags output_validator_flags output_validator_args languages "
        "grading on_reject accept_score reject_score range scoring max_score score_aggregation "
        "require_pass",
        " ");
    return path.empty() || is_among(path.substr(0, path.find('.')), keys);
}

}  // namespace

bool is_needed_for_grading(const std::string& path) {
    static const RE2 unneeded(
        "(submissions|solution|attachments|generators|(problem_)?statement|(input|answer)_\\w+|"
        "data/(in)?valid_\\w+)(/.*)?");
    return !RE2::FullMatch(path, unneeded);
}

fs::path PackageReader::path_of(const std::string& path) const {
    return path.empty() ? problem.folder : problem.folder / path;
}

bool PackageReader::has_file(const std::string& path) const {
    return tree.contains(path) && !tree.at(path).is_folder;
}

bool PackageReader::has_folder(const std::string& path) const {
    return tree.contains(path) && tree.at(path).is_folder;
}

std::vector<std::string> PackageReader::children_of(const std::string& folder) const {
    const std::string prefix = folder.empty() ? "" : folder + "/";
    std::vector<std::string> paths;
    for (auto at = tree.lower_bound(prefix); at != tree.end() && at->first.starts_with(prefix);
         ++at) {
        if (at->first.find('/', prefix.size()) == std::string::npos) paths.push_back(at->first);
    }
    return paths;
}

std::vector<std::string> PackageReader::files_in(const std::string& file_or_folder) const {
    if (has_file(file_or_folder)) return {file_or_folder};
    std::vector<std::string> listed;
    for (const std::string& child : children_of(file_or_folder)) {
        for (std::string& file : files_in(child)) listed.push_back(std::move(file));
    }
    return listed;
}

void PackageReader::report(Harm harm, FindingCode code, const Place& place, std::string message,
                           std::string remedy) {
    report(harm, place.path,
           make_finding(code, {path_of(place.path), place.position}, std::move(message),
                        std::move(remedy)));
}

void PackageReader::report(Harm harm, const std::string& path, Finding finding) {
    // DOMjudge's importer does not look at these, and sets the x bit of scripts itself.
    if (is_domjudge() && harm <= Harm::error &&
        (is_among(finding.code, {"missing-key", "unknown-license", "package-name", "rights-owner",
                                 "problem-name", "no-samples"}) ||
         (finding.code == "program-form" && harm == Harm::error))) {
        return;
    }
    finding.severity = harm == Harm::warning ? Severity::warning : Severity::error;
    findings.push_back(finding);
    can_judge &= harm != Harm::fatal;
    if (!is_needed_for_grading(path)) return;
    if (harm >= Harm::lost_case && !obstacle_to_grading) obstacle_to_grading = finding;
    // These are for the problem's authors, and not for whoever grades by it.
    static const Words of_form = pieces_of(
        "missing-key missing-part missing-answer unknown-license rights-owner problem-name "
        "package-name case-files no-samples time-resolution matches-nothing program-form old-name "
        "unknown-folder",
        " ");
    if (!is_among(finding.code, of_form)) findings_for_grading.push_back(std::move(finding));
}

void PackageReader::report_missing(const std::string& message, std::string remedy) {
    findings.push_back(as_warning(
        make_finding(is_domjudge() ? FindingCode(not_checked_code) : FindingCode("missing-part"),
                     {problem.folder}, message, std::move(remedy)),
        is_domjudge()));
}

void PackageReader::cannot_judge(const std::string& feature, const Place& place) {
    if (is_among(feature, problem.unsupported)) return;
    problem.unsupported.push_back(feature);
    report(Harm::fatal, not_checked_code, place,
           fmt::format("solutions cannot be judged, since this is not supported: {}", feature),
           "Use verifyproblem or BAPCtools for this package.");
}

void PackageReader::other_format(Harm harm, const Place& place, std::string_view name,
                                 std::string_view instead) {
    const std::string_view other = is_legacy() ? newer_format : legacy_format;
    report(harm, "other-format", place,
           fmt::format("{} belongs to the {} format, and this package is {}", name, other, format),
           fmt::format("Use {}, or set problem_format_version to {}.", instead, other));
}

void PackageReader::report_utf16(Harm harm, const std::string& path) {
    report(harm, "utf-16", {path, {1, 1}}, "saved as UTF-16", "Save it as UTF-8.");
}

YamlReader PackageReader::open_yaml(const std::string& path) const {
    std::string bytes = unwritten.contains(path) ? unwritten.at(path)
                        : has_file(path)         ? first_bytes(path_of(path), max_yaml_bytes + 1)
                                                 : "";
    if (path.starts_with("data/") && bytes.size() <= max_yaml_bytes) {
        bytes = with_constants(bytes, problem.rules.constants, max_yaml_bytes);
    }
    return YamlReader(bytes, is_legacy() || is_draft ? YamlTypes::v1_1 : YamlTypes::v1_2);
}

void PackageReader::report_faults(const std::string& path, const YamlReader& yaml) {
    for (const YamlFault& fault : yaml.faults()) {
        Harm harm =
            bears_on_judging(fault.path) && !fault.is_understood ? Harm::fatal : Harm::error;
        // Only the newer format forbids other keys among a group's settings.
        if (harm == Harm::error && fault.code == "unknown-key" &&
            path.ends_with("/testdata.yaml")) {
            harm = Harm::warning;
        }
        if (harm == Harm::error && is_domjudge()) harm = Harm::warning;
        report(harm, path,
               {Severity::error, fault.code, path_of(path), fault.position.line,
                fault.position.column, fault.message, fault.remedy});
        if (fault.code == "unknown-key") unknown_keys.emplace_back(fault.path, findings.size() - 1);
    }
}

std::string last_name(const std::string& path) {
    return fs::path(path).filename();
}

bool is_compiled(const fs::path& file) {
    if (!is_file_with(file, R_OK)) return false;
    const std::string start = first_bytes(file, 4);
    // Linux, macOS, Java and Windows.
    return is_among(start, {"\177ELF", "\xcf\xfa\xed\xfe", "\xca\xfe\xba\xbe"}) ||
           start.starts_with("MZ\x90");
}

bool is_program(const PackageReader& reader, const std::string& path) {
    static const RE2 set_aside(
        R"((?i)\.(disabled|bak|orig|old)$|~$|\.ctd\.[\w-]+$|/__pycache__$|\.dSYM$)");
    // A name such as a.cpp.txt may well be a program.
    static const RE2 no_program(
        R"(README.*|LICENSE.*|.*\.(h|hpp|template|disabled|pyc)|(?i)[^.]*\.(txt|md|pdf|png|jpg|log|in|ans|json|ya?ml))");
    return !RE2::PartialMatch(path, set_aside) &&
           std::ranges::any_of(reader.files_in(path), [](const std::string& file) {
               return !RE2::FullMatch(last_name(file), no_program);
           });
}

}  // namespace grader
