// How the folders of cases add up to a verdict and a score, in both of Kattis' formats.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <limits>

#include "grader/formats/kattis/settings.h"
#include "grader/formats/reader.h"
#include "grader/judge/result.h"
#include "grader/os/text.h"

namespace grader {
namespace {

using Scores = TestGroup::Scores;
using Need = ScoreRule::Need;

constexpr double unbounded = std::numeric_limits<double>::infinity();

// Makes a group of each folder that `is_group` takes, with parents before their children.
void gather_groups(Problem& package, const std::function<bool(const std::string&)>& is_group) {
    std::vector<TestGroup>& groups = package.groups = {TestGroup()};
    std::map<std::string, std::size_t> indices;
    for (std::size_t i = 0; i < package.cases.size(); ++i) {
        const std::string& name = package.cases[i].name;
        std::size_t parent = 0;
        for (auto end = name.find('/'); end != name.npos; end = name.find('/', end + 1)) {
            if (!is_group(name.substr(0, end))) continue;
            const auto [known, is_new] = indices.emplace(name.substr(0, end), groups.size());
            if (is_new) {
                groups[parent].items.push_back({groups.size(), true});
                groups.push_back({known->first});
            }
            parent = known->second;
        }
        groups[parent].items.push_back({i, false});
    }
}

std::string settings_file_of(const PackageReader& reader, const TestGroup& group) {
    return settings_file_of(reader, group.name.empty() ? "data" : "data/" + group.name);
}

// Numbers such as "0 100" or "-inf +inf", which may also be in quotes.
void read_numbers(YamlReader& yaml, const YamlNode& node, const std::vector<double*>& targets) {
    if (node.is_null()) return;
    const std::vector<std::string> words = pieces_of(node.text, " \t");
    bool is_sound = words.size() == targets.size();
    for (std::size_t i = 0; is_sound && i < words.size(); ++i) {
        char* end = nullptr;
        *targets[i] = std::strtod(words[i].c_str(), &end);
        is_sound = *end == '\0' && *targets[0] <= *targets[i] &&
                   (words.size() > 1 || std::isfinite(*targets[i]));
    }
    if (!is_sound) {
        yaml.reject(node, targets.size() == 1 ? "a number" : "the least and the most, as in 0 100");
    }
}

void read_legacy_scores(YamlReader& yaml, const YamlNode& node, TestGroup& group) {
    read_numbers(yaml, node["accept_score"], {&group.accept_score});
    read_numbers(yaml, node["reject_score"], {&group.reject_score});
    read_numbers(yaml, node["range"], {&group.least, &group.most});
}

void apply_grader_flags(YamlReader& yaml, const YamlNode& node, TestGroup& group) {
    using Verdicts = TestGroup::Verdicts;
    const std::map<std::string, Scores> scores{
        {"sum", Scores::sum}, {"avg", Scores::avg}, {"min", Scores::min}, {"max", Scores::max}};
    const std::map<std::string, Verdicts> verdicts{{"worst_error", Verdicts::worst_error},
                                                   {"no_errors", Verdicts::worst_error},
                                                   {"first_error", Verdicts::first_error},
                                                   {"always_accept", Verdicts::always_accept}};
    group.scores = Scores::sum;
    group.verdicts = Verdicts::worst_error;
    group.ignores_sample = group.name.empty() && is_among("ignore_sample", group.grader_flags);
    group.accepts_if_any_accepted = is_among("accept_if_any_accepted", group.grader_flags);
    for (const std::string& flag : group.grader_flags) {
        if (scores.contains(flag)) {
            group.scores = scores.at(flag);
        } else if (verdicts.contains(flag)) {
            group.verdicts = verdicts.at(flag);
        } else if (!node.is_null() && !group.has_custom_grader &&
                   !is_among(flag, {"ignore_sample", "accept_if_any_accepted"})) {
            yaml.reject(node, "flags of the default grader, such as min or first_error");
        }
    }
}

// Each key comes from the nearest folder that sets it. `group` starts as a copy of its parent.
void read_legacy_group(PackageReader& reader, YamlReader& problem, std::size_t index,
                       TestGroup group) {
    Problem& package = reader.problem;
    group.name = package.groups[index].name;
    group.items = package.groups[index].items;
    const std::string file = settings_file_of(reader, group);
    YamlReader yaml = reader.open_yaml(file);
    const YamlNode& root = yaml.root();
    if (const auto word = yaml.one_of(root["on_reject"], {"break", "continue"})) {
        group.stops_at_rejection = word == "break";
    }
    if (const auto word = yaml.one_of(root["grading"], {"default", "custom"})) {
        group.has_custom_grader = word == "custom";
    }
    if (const auto flags = yaml.text(root["grader_flags"])) {
        group.grader_flags = pieces_of(*flags, " \t\n");
    }
    apply_grader_flags(yaml, root["grader_flags"], group);
    read_legacy_scores(yaml, root, group);
    // As in problemtools, the old place for these wins.
    const YamlNode& old = problem.root()["grading"];
    read_legacy_scores(problem, old, group);
    if (is_among(old["on_reject"].text, {"first_error", "grade"})) {
        group.stops_at_rejection = old["on_reject"].text != "grade";
    }
    reader.report_faults(file, yaml);
    if (!group.has_custom_grader && is_among("ignore_sample", group.grader_flags) &&
        (index > 0 || group.stops_at_rejection)) {
        reader.report(
            Harm::error, "bad-group", {reader.has_file(file) ? file : "data/" + group.name},
            index > 0
                ? "the grader flag ignore_sample is only for data itself, and reaches this group"
                : "with on_reject: break, a failed sample ends the judging in spite of "
                  "ignore_sample",
            index > 0 ? "Give the group grader_flags of its own." : "Add \"on_reject: continue\".");
    }
    if (group.has_custom_grader) package.checkers.grader = reader.grader;
    if (root["grading"].text == "custom" && reader.grader.empty()) {
        reader.report(Harm::fatal, "missing-part", {file, root["grading"].position},
                      "grading is custom, but graders holds no program",
                      "Add the grader, or remove the key.");
    }
    package.groups[index] = group;
    for (const TestGroup::Item item : group.items) {
        if (item.is_group) {
            read_legacy_group(reader, problem, item.index, group);
        } else if (reader.validator_gives_scores) {
            package.cases[item.index].score = {.need = Need::required, .may_be_negative = true};
        }
    }
}

void read_legacy_groups(PackageReader& reader) {
    Problem& package = reader.problem;
    gather_groups(package, [](const std::string&) { return true; });
    YamlReader problem = reader.open_yaml("problem.yaml");
    read_legacy_group(reader, problem, 0, {.scores_only_if_accepted = true});
    reader.report_faults("problem.yaml", problem);
    const auto bends_verdicts = [](const TestGroup& group) {
        return group.has_custom_grader || group.accepts_if_any_accepted || group.ignores_sample ||
               group.verdicts == TestGroup::Verdicts::always_accept ||
               (group.verdicts == TestGroup::Verdicts::worst_error && !group.stops_at_rejection);
    };
    if (!package.type.scoring && std::ranges::none_of(package.groups, bends_verdicts)) {
        package.groups.clear();
    }
}

void read_dependencies(YamlReader& yaml, const YamlNode& node, std::vector<TestGroup>& groups,
                       std::size_t index) {
    for (const YamlNode& item : YamlReader::one_or_many(node)) {
        const auto is_named = [&](const TestGroup& other) {
            return (other.name == item.text || other.name == "secret/" + item.text) &&
                   other.scores == Scores::all_or_nothing;
        };
        const std::size_t other = std::ranges::find_if(groups, is_named) - groups.begin();
        if (other < index && groups[other].name != "secret") {
            groups[index].required.push_back(other);
        } else if (item.text != "sample") {
            yaml.reject(item, "sample, or a pass-fail group whose name sorts before this one's");
        }
    }
}

// For secret and the groups in it. The drafts kept these keys, under other names, in `scoring`.
void read_scored_group(PackageReader& reader, std::size_t index) {
    Problem& package = reader.problem;
    TestGroup& group = package.groups[index];
    const bool is_secret = group.name == "secret";
    const std::string file = settings_file_of(reader, group);
    YamlReader yaml = reader.open_yaml(file);
    const auto value_of = [&](const char* key, const char* in_drafts) -> const YamlNode& {
        return yaml.root()[key].is_null() ? yaml.root()["scoring"][in_drafts] : yaml.root()[key];
    };
    const std::string mode =
        yaml.one_of(value_of("score_aggregation", "aggregation"), {"pass-fail", "sum", "min"})
            .value_or(is_secret ? "sum" : "pass-fail");
    group.scores = mode == "sum"   ? Scores::sum
                   : mode == "min" ? Scores::min
                                   : Scores::all_or_nothing;
    // A rejected case leaves nothing of a minimum, but a rejected group may still have points.
    group.stops_at_rejection = mode == "pass-fail" || (mode == "min" && !group.items[0].is_group);
    // A solution gets a score in place of a verdict, so one solved part is enough to accept it.
    group.accepts_if_any_accepted = mode == "sum";
    group.verdicts = TestGroup::Verdicts::first_error;
    group.least = 0;
    if (const YamlNode& most = value_of("max_score", "score"); most.text != "unbounded") {
        const std::optional<int> stated = yaml.integer(most, 0, 1'000'000'000);
        group.most = stated ? *stated : is_secret ? 100 : unbounded;
    }
    read_dependencies(yaml, value_of("require_pass", "require_pass"), package.groups, index);
    reader.report_faults(file, yaml);

    ScoreRule rule{Need::forbidden};
    if (mode != "pass-fail" && std::isinf(group.most)) rule = {Need::required};
    if (mode != "pass-fail" && std::isfinite(group.most)) {
        rule = {Need::optional, group.most / (mode == "sum" ? group.items.size() : 1)};
    }
    if (std::isinf(group.most) &&
        (mode == "pass-fail" || (package.checkers.programs.empty() && !group.items[0].is_group))) {
        reader.report(Harm::fatal, "missing-key", {file}, "nothing says what this group is worth",
                      "Give it a max_score.");
    }
    for (const TestGroup::Item item : group.items) {
        if (!item.is_group) package.cases[item.index].score = rule;
    }
}

void check_groups_fit_secret(PackageReader& reader, const TestGroup& secret) {
    double sum = 0;
    for (const TestGroup::Item item : secret.items) {
        if (!item.is_group) continue;
        const TestGroup& group = reader.problem.groups[item.index];
        sum += group.most;
        const Place place{settings_file_of(reader, group)};
        if (secret.scores == Scores::all_or_nothing && group.scores != secret.scores) {
            reader.report(Harm::error, "bad-group", place,
                          "secret is pass-fail, so each of its groups must be",
                          "Remove score_aggregation here, or change that of secret.");
        }
        if (std::isinf(group.most) && std::isfinite(secret.most)) {
            reader.report(Harm::error, "bad-group", place,
                          "only an unbounded secret may have an unbounded group",
                          "Give it a max_score.");
        }
    }
    if (secret.scores != Scores::sum || sum == 0 || std::isinf(sum + secret.most) ||
        sum == secret.most) {
        return;
    }
    reader.report(sum > secret.most ? Harm::error : Harm::warning, "bad-group", {"data/secret"},
                  fmt::format("its groups are worth {}, and its max_score is {}", shown_score(sum),
                              shown_score(secret.most)),
                  "Make them agree.");
}

void read_scored_groups(PackageReader& reader) {
    Problem& package = reader.problem;
    gather_groups(package, [&](const std::string& name) {
        const std::size_t depth = pieces_of(name, "/").size();
        return depth == 1 || (depth == 2 && name.starts_with("secret/") &&
                              reader.has_file(settings_file_of(reader, "data/" + name)));
    });
    std::vector<TestGroup>& groups = package.groups;
    groups[0].stops_at_rejection = false;
    groups[0].ignores_sample = true;
    for (std::size_t i = 1; i < groups.size(); ++i) {
        if (groups[i].name == "sample") {
            groups[i].scores = Scores::all_or_nothing;
            groups[i].most = 0;
        } else {
            read_scored_group(reader, i);
        }
    }
    const auto secret = std::ranges::find(groups, "secret", &TestGroup::name);
    if (secret == groups.end()) return;
    groups[0].most = secret->most;
    check_groups_fit_secret(reader, *secret);
}

}  // namespace

void read_groups(PackageReader& reader) {
    const auto has_legacy_flags = [&](const char* folder) {
        return !reader.open_yaml(settings_file_of(reader, folder)).root()["grader_flags"].is_null();
    };
    if (reader.is_legacy() || has_legacy_flags("data") || has_legacy_flags("data/secret")) {
        read_legacy_groups(reader);
    } else if (reader.problem.type.scoring) {
        read_scored_groups(reader);
    }
}

}  // namespace grader
