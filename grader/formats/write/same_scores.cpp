#include "grader/formats/write/same_scores.h"

#include <fmt/format.h>

#include <algorithm>
#include <random>

#include "grader/formats/write/shared_files.h"
#include "grader/judge/scoring.h"

namespace grader {
namespace {

// The verdicts of the cases that fail, by their names.
using Failures = std::map<std::string, Verdict>;

// In each folder nothing fails, or one case, or about half, or all. Early rounds spoil few folders.
Failures made_up_failures(const Problem& package, std::size_t round) {
    constexpr std::array verdicts{Verdict::wrong_answer, Verdict::time_limit,
                                  Verdict::run_time_error};
    std::map<fs::path, Words> folders;
    for (const TestCase& each : package.cases)
        folders[fs::path(each.name).parent_path()].push_back(each.name);
    std::mt19937 random(round);
    Failures failures;
    std::size_t number = 0;
    for (const auto& [folder, names] : folders) {
        const bool is_spoilt =
            round <= folders.size() ? ++number == round : random() % 4 <= round % 4;
        const std::size_t style = round <= folders.size() ? 0 : random() % 3;
        const std::size_t chosen = random() % names.size();
        for (std::size_t i = 0; is_spoilt && i < names.size(); ++i) {
            if (i == chosen || style == 2 || (style == 1 && random() % 2 == 0))
                failures[names[i]] = verdicts.at(random() % verdicts.size());
        }
    }
    return failures;
}

std::string outcome_of(const Problem& problem, const Failures& failures, bool with_verdict,
                       Pool& pool) {
    const auto run_case = [&](std::size_t index, Job&) {
        const auto failure = failures.find(problem.cases[index].name);
        return Outcome{failure != failures.end() ? failure->second : Verdict::accepted};
    };
    std::vector<std::size_t> counted;
    const Score score = run_groups(problem, run_case, nullptr, pool, counted);
    return fmt::format("{}{}", with_verdict ? fmt::format("{} ", name_of(score.verdict)) : "",
                       shown_score(score.points.value_or(0)));
}

}  // namespace

Problem read_back(const Export& result) {
    const TemporaryFolder folder;
    for (const auto& [path, file] : result.files) {
        fs::create_directories((folder.path() / path).parent_path());
        write_file(folder.path() / path, path.ends_with(".yaml") ? load(file.data) : "");
    }
    return read_package(folder.path(), false).problem;
}

void warn_of_other_scores(Export& result, const Problem& before, const Problem& after,
                          bool compares_verdicts) {
    // A custom grader is only ever copied, along with its settings.
    if (before.groups.empty() || after.groups.empty() ||
        std::ranges::any_of(before.groups, &TestGroup::has_custom_grader))
        return;
    constexpr std::size_t random_rounds = 400;
    Pool pool(1);
    for (std::size_t round = 0; round < before.groups.size() + random_rounds; ++round) {
        const Failures failures = made_up_failures(before, round);
        const std::string old = outcome_of(before, failures, compares_verdicts, pool);
        const std::string now = outcome_of(after, failures, compares_verdicts, pool);
        if (old == now) continue;
        Words cases;
        for (const auto& [name, verdict] : failures)
            cases.push_back(fmt::format("{} ({})", name, name_of(verdict)));
        result.warnings.push_back(fmt::format("a solution that fails {} gets {}, and would get {}",
                                              cases.empty() ? "nothing" : some_of(cases), old,
                                              now));
        return;
    }
}

}  // namespace grader
