// What the commands know of the built-in problem, Snake. This is their only way to it, apart from
// `gen` and `solve`. Any other problem gets what grader/ can do with its files and programs alone.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "grader/check/check.h"
#include "grader/report/html.h"
#include "grader/report/report.h"
#include "grader/report/terminal.h"
#include "grader/stress/case_source.h"

namespace cli::builtin {

// With the suite as its cases.
grader::Problem problem();

// The codes of the findings that only its data can have.
std::vector<std::string> finding_codes();

// Writes its package below `parent`, and returns the package's folder.
grader::fs::path unpack_package(const grader::fs::path& parent);

// Whether the file holds one of its inputs.
bool is_input(const std::string& file);

// Files, and folders that are not packages. All are read before `fix` rewrites any.
grader::CheckReport check_files(const std::vector<std::string>& paths, bool fix,
                                grader::Pool& pool);

// Cleans the form of a package's cases, and says what was rewritten and what could not be.
grader::CheckReport fix_package(const grader::Problem& package, grader::Pool& pool);

// Whether the package is for this problem.
bool is_own(const grader::Problem& package, grader::Pool& pool);

// Empty for a package of another problem. A full check adds duplicates, bounds and strength.
grader::Inspection inspect(const grader::Problem& package, const grader::CheckSettings& settings,
                           grader::Pool& pool);

// The problem's cases and then generated games, or only the game in the file `from`. They shrink,
// and a failure gets a likely cause.
grader::CaseSource case_source(const grader::Problem& problem, std::uint64_t seed,
                               const std::optional<std::string>& from);

// Of a counterexample from that source, in whole lines. Empty where a picture would tell nothing.
std::string picture_of(const grader::StressResult& result, const grader::Palette& palette,
                       std::size_t width);

// A page that gives each solution its outcome, and replays each of those counterexamples.
std::string page_of(const grader::StressReport& report);

// Replays those of the cases that are its own, in the report of `grade`.
grader::Widget widget_for(const std::vector<grader::TestCase>& cases);

}  // namespace cli::builtin
