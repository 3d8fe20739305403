// The table of export formats.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "grader/export/export.h"
#include "grader/package/read.h"

namespace grader {

struct ExportFormat {
    std::string_view name;
    // One line, for --help.
    std::string_view description;
    Export (*make)(const PackageReading&) = nullptr;
    // A Kattis package must be complete, and its zip holds one folder with the zip's base name.
    bool is_kattis = false;
    // It makes no claim to carry the way of judging, so no loss refuses it.
    bool is_only_data = false;
};

std::span<const ExportFormat> export_formats();

// The reading's errors that would make this export a broken one.
std::vector<Finding> obstacles_to(const ExportFormat& format, const PackageReading& reading);

// Needs a reading without obstacles.
Export make_export(const ExportFormat& format, const PackageReading& reading);

// The table's functions. Call them through make_export, which adds what all formats share.
Export as_kattis_legacy(const PackageReading& reading);
Export as_kattis_2025_09(const PackageReading& reading);
Export as_domjudge(const PackageReading& reading);
Export as_dmoj(const PackageReading& reading);
Export as_flat(const PackageReading& reading);

}  // namespace grader
