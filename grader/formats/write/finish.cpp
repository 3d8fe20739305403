#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <random>

#include "grader/formats/formats.h"
#include "grader/formats/write/shared_files.h"
#include "grader/formats/write/subtasks.h"
#include "grader/judge/scoring.h"
#include "grader/os/text.h"

namespace grader {
namespace {

// The verdicts of the cases that fail, by their names.
using Failures = std::map<std::string, Verdict>;

// In each folder nothing fails, or one case, or about half, or all. Early rounds spoil few folders.
Failures made_up_failures(const Problem& package, std::size_t round) {
    constexpr std::array verdicts{Verdict::wrong_answer, Verdict::time_limit,
                                  Verdict::run_time_error};
    std::map<fs::path, Words> folders;
    for (const TestCase& each : package.cases) {
        folders[fs::path(each.name).parent_path()].push_back(each.name);
    }
    std::mt19937 random(round);
    Failures failures;
    std::size_t number = 0;
    for (const auto& [folder, names] : folders) {
        const bool is_spoilt =
            round <= folders.size() ? ++number == round : random() % 4 <= round % 4;
        const std::size_t style = round <= folders.size() ? 0 : random() % 3;
        const std::size_t chosen = random() % names.size();
        for (std::size_t i = 0; is_spoilt && i < names.size(); ++i) {
            if (i == chosen || style == 2 || (style == 1 && random() % 2 == 0)) {
                failures[names[i]] = verdicts.at(random() % verdicts.size());
            }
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

// Or the judge would give solutions other bytes than grading does.
void clean_windows_files(Export& result, const Reading& reading) {
    std::set<fs::path> unclean;
    for (const Finding& finding : reading.findings) {
        if (finding.code != "crlf" && finding.code != "bom") continue;
        unclean.insert(fs::weakly_canonical(finding.file));
    }
    std::size_t count = 0;
    for (auto& [path, file] : result.files) {
        if (file.data.file.empty()) continue;
        const bool is_unclean = unclean.contains(fs::weakly_canonical(file.data.file));
        // Where the judge cleans the cases itself, CRLF is no finding.
        file.needs_cleaning =
            (is_unclean || !reading.problem.judge.keeps_exact_bytes) && !path.ends_with(".pdf");
        count += is_unclean ? 1 : 0;
    }
    if (count == 0) return;
    result.notes.push_back(fmt::format(
        "the export has LF line endings and no byte order mark, unlike {} of the package",
        counted(count, "file")));
}

// A folder of which nothing is carried is named once, and so is each kind of the cases' files.
void note_left_out(Export& result, const Reading& reading) {
    const auto top_of = [](const std::string& path) { return path.substr(0, path.find('/') + 1); };
    const auto is_carried = [&](const std::string& path) {
        return result.carried.contains(reading.problem.folder / path);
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
        std::ranges::any_of(before.groups, &TestGroup::has_custom_grader)) {
        return;
    }
    constexpr std::size_t random_rounds = 400;
    Pool pool(1);
    for (std::size_t round = 0; round < before.groups.size() + random_rounds; ++round) {
        const Failures failures = made_up_failures(before, round);
        const std::string old = outcome_of(before, failures, compares_verdicts, pool);
        const std::string now = outcome_of(after, failures, compares_verdicts, pool);
        if (old == now) continue;
        Words cases;
        for (const auto& [name, verdict] : failures) {
            cases.push_back(fmt::format("{} ({})", name, name_of(verdict)));
        }
        result.warnings.push_back(fmt::format("a solution that fails {} gets {}, and would get {}",
                                              cases.empty() ? "nothing" : some_of(cases), old,
                                              now));
        return;
    }
}

std::vector<Finding> obstacles_to(const Format& format, const Reading& reading) {
    const std::string data = reading.problem.data_folder / "";
    std::vector<Finding> obstacles;
    for (const Finding& finding : reading.findings) {
        const bool matters = format.holds == Format::Holds::whole_package || !reading.can_judge ||
                             finding.file.starts_with(data) || !reading.is_kattis();
        // What could not be checked is not known to be broken, unless it bears on the judging.
        const bool is_known = !finding.is_unchecked() ||
                              (!reading.can_judge && format.holds != Format::Holds::bare_data);
        if (finding.severity == Severity::error && matters && is_known) {
            obstacles.push_back(finding);
        }
    }
    return obstacles;
}

Export make_export(const Format& format, const Reading& given) {
    const Reading reading =
        given.is_kattis() || format.keeps_case_names ? given : with_kattis_names(given);
    Export result = format.write(reading);
    const Problem& problem = reading.problem;
    const bool is_whole = format.holds == Format::Holds::whole_package;
    const Problem written = is_whole && !problem.groups.empty() ? read_back(result) : Problem();
    warn_of_other_scores(result, problem, written);
    if (!problem.type.scoring && !problem.groups.empty() && written.groups.empty()) {
        result.warnings.emplace_back(
            "the grader flags that choose the verdict of a group are left out");
    }
    clean_windows_files(result, reading);
    note_left_out(result, reading);
    return result;
}

}  // namespace grader
