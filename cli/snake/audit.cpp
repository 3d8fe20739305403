#include "cli/snake/audit.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <atomic>

#include "grader/os/text.h"
#include "grader/report/progress_line.h"

namespace cli {
namespace {

using generator::SolvedGame;

grader::Strength measure_strength(const std::vector<SolvedGame>& tests, grader::Pool& pool) {
    const std::vector<generator::Fault>& faults = generator::fault_catalogue();
    const std::vector<SolvedGame> games = generator::cheapest_first(tests);
    // A survivor plays every game, which takes a while if they are many and long.
    std::atomic<std::size_t> tried = 0;
    const grader::ProgressLine line(STDERR_FILENO, [&] {
        return fmt::format("Measuring strength: {}/{} faults", tried.load(), faults.size());
    });
    // Not vector<bool>, whose elements threads cannot write apart.
    std::vector<char> caught(faults.size());
    pool.for_each(faults.size(), [&](std::size_t i, grader::Job&) {
        caught[i] = static_cast<char>(generator::is_caught(faults[i], games));
        ++tried;
    });

    grader::Strength strength{tests.size(), faults.size()};
    for (std::size_t i = 0; i < faults.size(); ++i) {
        if (caught[i] != 0) continue;
        strength.survivors.push_back(
            {faults[i].name, std::string(faults[i].family), faults[i].explanation});
    }
    return strength;
}

}  // namespace

grader::Strength audit(std::vector<grader::Finding>& findings, const std::vector<SolvedGame>& tests,
                       const std::string& place, grader::Pool& pool) {
    for (const generator::Duplicate& each : generator::find_duplicates(tests)) {
        findings.push_back(
            {.severity = grader::Severity::warning,
             .code = "duplicate-case",
             .file = tests[each.copy].name,
             .message = fmt::format("the same game as {}{}", tests[each.original].name,
                                    each.apples_reordered ? ", with the apples reordered" : ""),
             .remedy = "Delete one of the two."});
    }
    if (const auto missing = generator::bounds_not_reached(tests); !missing.empty()) {
        findings.push_back(
            {.severity = grader::Severity::warning,
             .code = "bounds-not-reached",
             .file = place,
             .message = fmt::format("no case has {}", fmt::join(missing, ", ")),
             .remedy = "'snakejudge gen --suite --out DIR' writes cases that reach every bound."});
    }
    grader::Strength strength = measure_strength(tests, pool);
    if (const std::size_t count = strength.survivors.size(); count > 0) {
        findings.push_back(
            {.code = "survivors",
             .file = place,
             .message =
                 fmt::format("{} would be accepted", grader::counted(count, "wrong solution")),
             .remedy = "'snakejudge gen --suite --out DIR' writes cases that close the gap."});
    }
    return strength;
}

}  // namespace cli
