#include "grader/formats/write/subtasks.h"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "grader/os/text.h"

namespace grader {
namespace {

[[noreturn]] void refuse_feature(const Problem& package, std::string_view feature) {
    throw std::runtime_error(
        fmt::format("{}: nothing was exported, since this format cannot carry {}",
                    package.folder.native(), feature));
}

void gather_subtasks(const Problem& package, const TestGroup& group,
                     std::vector<Subtask>& subtasks) {
    using Scores = TestGroup::Scores;
    const auto require = [&](bool holds, const char* feature) {
        if (!holds) {
            refuse_feature(package, fmt::format("{}, as in {}", feature,
                                                group.name.empty() ? "data" : group.name));
        }
    };
    require(!group.has_custom_grader, "a custom grader");
    require(group.reject_score == 0, "a score for a failed case");
    if (std::ranges::any_of(group.items, &TestGroup::Item::is_group)) {
        require(group.required.empty(), "a dependency of all groups");
        for (const TestGroup::Item item : group.items) {
            require(item.is_group, "cases beside groups");
            const TestGroup& part = package.groups[item.index];
            const bool is_sample = part.name == "sample";
            require(!group.stops_at_rejection || group.items.size() == 1 || group.name.empty(),
                    "a failure that ends the judging of other groups");
            require(group.scores == Scores::sum, "a score that is not the sum of its groups");
            require(!is_sample || group.ignores_sample || part.accept_score == 0,
                    "points for the samples");
            if (!is_sample) gather_subtasks(package, part, subtasks);
        }
        return;
    }
    double sum = 0;
    for (const TestGroup::Item item : group.items) {
        const ScoreRule& rule = package.cases[item.index].score;
        const bool checker_may_score = rule.need == ScoreRule::Need::optional &&
                                       !package.checkers.programs.empty() &&
                                       package.checkers.protocol == CheckerProtocol::kattis;
        require(rule.need != ScoreRule::Need::required && !checker_may_score,
                "scores from the output validator");
        sum += rule.most.value_or(group.accept_score);
    }
    const double mean = sum / static_cast<double>(group.items.size());
    const bool is_whole = group.scores == Scores::min || group.scores == Scores::all_or_nothing;
    require(is_whole || (group.scores != Scores::max && !group.stops_at_rejection),
            "this way of adding up cases");
    subtasks.push_back({&group,
                        group.scores == Scores::all_or_nothing ? group.most
                        : group.scores == Scores::sum          ? sum
                                                               : mean,
                        is_whole});
}

}  // namespace

std::vector<Subtask> subtasks_of(const Problem& package, bool allows_dependencies) {
    std::vector<Subtask> subtasks;
    if (!package.type.scoring || package.groups.empty()) return subtasks;
    if (package.lower_score_is_better) refuse_feature(package, "a score that is to be low");
    gather_subtasks(package, package.groups.front(), subtasks);
    for (const Subtask& each : subtasks) {
        for (const std::size_t other : each.group->required) {
            if (!allows_dependencies || package.groups[other].name == "sample") {
                refuse_feature(package, "a dependency between groups, as in " + each.group->name);
            }
        }
    }
    return subtasks;
}

std::vector<std::string> features_of(const Reading& reading) {
    const Problem& package = reading.problem;
    std::vector<std::string> features;
    const auto has_files = [](const TestCase& each) { return !each.files.empty(); };
    for (const auto& [feature, is_used] :
         {std::pair{"scoring", package.type.scoring},
          {"interaction", package.type.interactive},
          {"several passes", package.type.multi_pass},
          {"included code", !package.rules.include.empty()},
          {"the writing of files", package.allows_file_writing},
          {"a case's .files", std::ranges::any_of(package.cases, has_files)}}) {
        if (is_used) features.emplace_back(feature);
    }
    return features;
}

void refuse_all_but(const Reading& reading, const std::vector<std::string>& carried) {
    for (const std::string& feature : features_of(reading)) {
        if (!is_among(feature, carried)) refuse_feature(reading.problem, feature);
    }
}

}  // namespace grader
