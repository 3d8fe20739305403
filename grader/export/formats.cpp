#include "grader/export/formats.h"

#include <fmt/format.h>

#include <array>

#include "grader/export/same_scores.h"
#include "grader/export/shared_files.h"
#include "grader/os/text.h"

namespace grader {
namespace {

constexpr auto formats = std::to_array<ExportFormat>({
    {"kattis", "a legacy package, for Kattis and verifyproblem", as_kattis_legacy, true},
    {"kattis-2025-09", "a 2025-09 package, for BAPCtools", as_kattis_2025_09, true},
    {"domjudge", "a problem archive for DOMjudge's importer", as_domjudge},
    {"dmoj", "init.yml and the cases", as_dmoj},
    {"flat", "1.in, 1.out, 2.in and so on", as_flat, false, true},
});

// Or the judge would give solutions other bytes than grading does.
void clean_windows_files(Export& result, const PackageReading& reading) {
    std::set<fs::path> unclean;
    for (const Finding& finding : reading.findings) {
        if (finding.code != "crlf" && finding.code != "bom") continue;
        unclean.insert(fs::weakly_canonical(finding.file));
    }
    std::size_t count = 0;
    for (auto& [path, file] : result.files) {
        if (file.data.file.empty()) continue;
        const bool is_unclean = unclean.contains(fs::weakly_canonical(file.data.file));
        // Polygon saves its cases with CRLF as a rule, so they have no findings.
        file.needs_cleaning = is_unclean || reading.package.format == PackageFormat::polygon;
        count += is_unclean ? 1 : 0;
    }
    if (count == 0) return;
    result.notes.push_back(fmt::format(
        "the export has LF line endings and no byte order mark, unlike {} of the package",
        counted(count, "file")));
}

// A folder of which nothing is carried is named once, and so is each kind of the cases' files.
void note_left_out(Export& result, const PackageReading& reading) {
    const auto top_of = [](const std::string& path) { return path.substr(0, path.find('/') + 1); };
    const auto is_carried = [&](const std::string& path) {
        return result.carried.contains(reading.package.folder / path);
    };
    std::set<std::string> used_folders{""};
    for (const std::string& path : reading.files) {
        if (is_carried(path)) used_folders.insert(top_of(path));
    }
    std::set<std::string> labels;
    for (const std::string& path : reading.files) {
        if (is_carried(path)) continue;
        if (!used_folders.contains(top_of(path))) {
            labels.insert(top_of(path));
        } else if (path.starts_with("data/sample/") || path.starts_with("data/secret/")) {
            labels.insert("the cases' *" + fs::path(path).extension().native());
        } else {
            // A whole submission, or a folder such as data/invalid_input.
            const Words names = pieces_of(path, "/");
            const std::size_t depth = names[0] == "submissions" ? 3 : 2;
            labels.insert(
                joined({names.begin(), names.begin() + std::min(depth, names.size())}, "/"));
        }
    }
    if (labels.empty()) return;
    result.notes.push_back("left out: " + some_of({labels.begin(), labels.end()}));
}

}  // namespace

std::span<const ExportFormat> export_formats() {
    return formats;
}

std::vector<Finding> obstacles_to(const ExportFormat& format, const PackageReading& reading) {
    const std::string data = reading.package.folder / "data" / "";
    std::vector<Finding> obstacles;
    for (const Finding& finding : reading.findings) {
        const bool matters = format.is_kattis || !reading.can_judge ||
                             finding.file.starts_with(data) ||
                             reading.package.format == PackageFormat::polygon;
        // What could not be checked is not known to be broken, unless it bears on the judging.
        const bool is_known =
            !finding.is_unchecked() || (!reading.can_judge && !format.is_only_data);
        if (finding.severity == Severity::error && matters && is_known)
            obstacles.push_back(finding);
    }
    return obstacles;
}

Export make_export(const ExportFormat& format, const PackageReading& reading) {
    Export result = format.make(reading);
    if (format.is_kattis) warn_of_other_scores(result, reading.package, read_back(result));
    clean_windows_files(result, reading);
    note_left_out(result, reading);
    return result;
}

}  // namespace grader
