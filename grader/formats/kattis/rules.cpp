#include "grader/formats/kattis/rules.h"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "grader/os/interrupt.h"
#include "grader/os/text.h"

namespace grader {
namespace {

// For each length, whether the pattern so far can match that much of the path. Keeping them all
// avoids backtracking, which takes exponential time.
using Reach = std::vector<char>;

// `pattern` has no braces.
Reach advance(Reach reach, std::string_view pattern, std::string_view path) {
    for (const char c : pattern) {
        if (c == '*') {
            for (std::size_t i = 0; i < path.size(); ++i) {
                reach[i + 1] |= reach[i] && path[i] != '/';
            }
        } else {
            for (std::size_t i = path.size(); i > 0; --i) {
                reach[i] = reach[i - 1] && path[i - 1] == c;
            }
            reach[0] = false;
        }
    }
    return reach;
}

Reach advance_by_any(const Reach& reach, std::string_view choices, std::string_view path) {
    Reach any(reach.size());
    for (std::size_t start = 0; start <= choices.size();) {
        std::string_view choice = choices.substr(start, choices.find(',', start) - start);
        start += choice.size() + 1;
        while (choice.starts_with(' ')) choice.remove_prefix(1);
        while (choice.ends_with(' ')) choice.remove_suffix(1);
        const Reach one = advance(reach, choice, path);
        for (std::size_t i = 0; i < any.size(); ++i) any[i] |= one[i];
    }
    return any;
}

using Bound = Expectation::Bound;
using Verdicts = std::set<Verdict>;

constexpr Verdict ac = Verdict::accepted;
constexpr Verdict wa = Verdict::wrong_answer;
constexpr Verdict tle = Verdict::time_limit;
constexpr Verdict rte = Verdict::run_time_error;

Bound implied_bound(const Expectation& expectation) {
    if (!expectation.permitted.contains(tle)) return Bound::lower;
    return expectation.required == Verdicts{tle} ? Bound::upper : Bound::none;
}

std::vector<std::size_t> cases_matching(const Problem& package, std::string_view pattern) {
    std::vector<std::size_t> cases;
    for (std::size_t i = 0; i < package.cases.size(); ++i) {
        throw_if_interrupted();
        if (glob_matches(pattern, package.cases[i].name)) cases.push_back(i);
    }
    return cases;
}

// Without the groups within one that matches.
std::vector<std::string> groups_matching(const Problem& package, std::string_view pattern) {
    std::vector<std::string> names;
    for (const TestGroup& group : package.groups) {
        const bool is_within = !names.empty() && group.name.starts_with(names.back() + '/');
        if (!group.name.empty() && !is_within && glob_matches(pattern, group.name)) {
            names.push_back(group.name);
        }
    }
    return names;
}

Expectation any_outcome(const Problem& package, std::string_view cases) {
    Expectation expectation;
    expectation.cases = cases_matching(package, cases);
    expectation.permitted = expectation.required = any_verdict;
    return expectation;
}

// Where groups decide, a legacy folder names the verdict of the whole, as in verifyproblem.
std::vector<SubmissionRule> overall_folder_rules(const PackageReader& reader) {
    using Marks = Expectation::Marks;
    std::vector<SubmissionRule> rules;
    const auto add = [&](const std::string& folder, Verdict verdict, Bound bound, Marks marks) {
        Expectation expectation = any_outcome(reader.problem, "*");
        expectation.file = reader.path_of("submissions/" + folder);
        expectation.permitted = {verdict};
        expectation.time_bound = bound;
        expectation.is_overall = true;
        expectation.marks = reader.problem.type.scoring ? marks : Marks::any;
        rules.push_back({.pattern = folder, .expectations = {expectation}});
    };
    add("accepted", ac, Bound::lower, Marks::full);
    add("wrong_answer", wa, Bound::none, Marks::any);
    add("time_limit_exceeded", tle, Bound::upper, Marks::any);
    add("run_time_error", rte, Bound::none, Marks::any);
    if (reader.problem.type.scoring) add("partially_accepted", ac, Bound::none, Marks::partial);
    return rules;
}

std::vector<SubmissionRule> folder_rules(const PackageReader& reader) {
    if (reader.is_legacy() && !reader.problem.groups.empty()) return overall_folder_rules(reader);
    std::vector<SubmissionRule> rules;
    const auto add = [&](const std::string& folder, Verdicts permitted, Verdicts required) {
        Expectation expectation = any_outcome(reader.problem, "*");
        expectation.file = reader.path_of("submissions/" + folder);
        expectation.permitted = std::move(permitted);
        expectation.required = std::move(required);
        // In the legacy format, only the accepted set the limit.
        if (!reader.is_legacy() || folder != "wrong_answer") {
            expectation.time_bound = implied_bound(expectation);
        }
        rules.push_back({.pattern = folder, .expectations = {expectation}});
    };
    add("accepted", {ac}, any_verdict);
    if (reader.problem.type.scoring) rules[0].expectations[0].marks = Expectation::Marks::full;
    add("wrong_answer", {ac, wa}, {wa});
    if (reader.is_legacy()) {
        add("time_limit_exceeded", {ac, wa, tle}, {tle});
        add("run_time_error", any_verdict, {rte});
        // DOMjudge takes a folder of any name.
        if (reader.is_domjudge()) add("rejected", any_verdict, {wa, tle, rte});

    } else {
        add("time_limit_exceeded", {ac, tle}, {tle});
        add("run_time_error", {ac, rte}, {rte});
        add("rejected", any_verdict, {wa, tle, rte});
        add("brute_force", {ac, tle, rte}, {tle, rte});
        // The format has dropped this folder, and contests have not.
        if (reader.problem.type.scoring) add("partially_accepted", any_verdict, any_verdict);
    }
    return rules;
}

void read_verdicts(YamlReader& yaml, const YamlNode& node, Verdicts& verdicts) {
    if (node.is_null()) return;
    if (node.is_list() && node.children.empty()) yaml.reject(node, "at least one verdict");
    Verdicts read;
    // The specification asks for a list, and BAPCtools also takes one verdict.
    for (const YamlNode& item : YamlReader::one_or_many(node)) {
        const std::optional<std::string> name = yaml.one_of(item, {"AC", "WA", "TLE", "RTE"});
        if (!name) return;
        for (const Verdict verdict : any_verdict) {
            if (name_of(verdict) == *name) read.insert(verdict);
        }
    }
    if (!read.empty()) verdicts = read;
}

// One number, or the least and the most.
void read_score(PackageReader& reader, YamlReader& yaml, const YamlNode& node,
                Expectation& expectation) {
    if (node.is_null()) return;
    const Place place{submissions_yaml, node.key_position};
    if (!reader.problem.type.scoring) {
        return reader.report(Harm::warning, "scoring-only", place,
                             "score is only for scoring problems");
    }
    if (expectation.scored_groups.empty()) {
        return reader.report(Harm::warning, not_checked_code, place,
                             "the score of a single case is not checked",
                             "State the score of its group.");
    }
    std::vector<double> bounds;
    for (const YamlNode& item : YamlReader::one_or_many(node)) {
        if (const auto bound = yaml.number(item, 0, 1e18)) bounds.push_back(*bound);
    }
    if (bounds.size() != (node.is_list() ? 2 : 1) || bounds.front() > bounds.back()) {
        return yaml.reject(node, "a number, or [least, most]");
    }
    expectation.score = {bounds.front(), bounds.back()};
    expectation.marks = Expectation::Marks::any;
}

// Gives `expectation` with the keys that `node` sets, and any that use_for_time_limit adds.
std::vector<Expectation> read_expectation(PackageReader& reader, YamlReader& yaml,
                                          const YamlNode& node, Expectation expectation) {
    expectation.file = reader.path_of(submissions_yaml);
    expectation.line = node.key_position.line;
    read_verdicts(yaml, node["permitted"], expectation.permitted);
    read_verdicts(yaml, node["required"], expectation.required);
    expectation.message = yaml.text(node["message"]).value_or("");
    read_score(reader, yaml, node["score"], expectation);
    const YamlNode& use = node["use_for_time_limit"];
    if (use.text == "lower") expectation.permitted.erase(tle);
    expectation.time_bound = implied_bound(expectation);
    if (use.text == "upper" && expectation.time_bound != Bound::upper) {
        const Expectation too_slow{.file = expectation.file,
                                   .line = expectation.line,
                                   .cases = expectation.cases,
                                   .permitted = any_verdict,
                                   .required = {tle},
                                   .time_bound = Bound::upper};
        return {expectation, too_slow};
    }
    if (is_among(in_lower_case(use.text), {"false", "no", "off"})) {
        expectation.time_bound = Bound::none;
    } else if (!is_among(in_lower_case(use.text), {"true", "yes", "on"})) {
        yaml.one_of(use, {"true", "false", "lower", "upper"});
    }
    return {expectation};
}

bool check_pattern(PackageReader& reader, const YamlNode& entry) {
    if (is_valid_glob(entry.key)) return true;
    reader.report(Harm::error, "bad-pattern", {submissions_yaml, entry.key_position},
                  fmt::format("{} is not a valid pattern", start_of(entry.key, 80)));
    return false;
}

void read_rule(PackageReader& reader, YamlReader& yaml, const YamlNode& node,
               SubmissionRule& rule) {
    const std::vector<std::string> case_keys{"permitted", "required", "score", "message",
                                             "use_for_time_limit"};
    std::vector<std::string> keys = case_keys;
    keys.insert(keys.end(), {"language", "entrypoint", "authors", "model_solution"});
    rule.position = node.key_position;
    rule.language = yaml.text(node["language"]).value_or("");
    rule.entrypoint = yaml.text(node["entrypoint"]).value_or("");
    read_persons(yaml, node["authors"]);
    rule.is_model = yaml.boolean(node["model_solution"]).value_or(false);
    rule.expectations = read_expectation(reader, yaml, node, rule.expectations.front());

    for (const YamlNode& entry : yaml.entries(node)) {
        if (is_among(entry.key, keys)) continue;
        // Any other key with a map is a pattern of cases.
        if (!entry.is_map()) {
            yaml.unknown_key(entry, keys);
        } else if (check_pattern(reader, entry)) {
            yaml.allow_keys(entry, case_keys);
            Expectation scope = any_outcome(reader.problem, entry.key);
            scope.scored_groups = groups_matching(reader.problem, entry.key);
            const std::vector<Expectation> nested = read_expectation(reader, yaml, entry, scope);
            if (!nested.front().cases.empty()) {
                rule.expectations.insert(rule.expectations.end(), nested.begin(), nested.end());
                continue;
            }
            reader.report(Harm::warning, "matches-nothing", {submissions_yaml, entry.key_position},
                          fmt::format("{} matches no case", start_of(entry.key, 80)),
                          "Give a path below data without .in, as in secret/big-*.");
        }
    }
}

}  // namespace

bool is_valid_glob(std::string_view pattern) {
    int depth = 0;
    for (const char c : pattern) {
        depth += (c == '{') - (c == '}');
        if (depth < 0 || depth > 1 || c == '[' || c == ']') return false;
    }
    return depth == 0 && pattern.find("**") == std::string_view::npos;
}

bool glob_matches(std::string_view pattern, std::string_view path) {
    if (pattern.ends_with('/')) pattern.remove_suffix(1);
    Reach reach{true};
    reach.resize(path.size() + 1);
    for (auto open = pattern.find('{'); open != pattern.npos; open = pattern.find('{')) {
        const std::size_t close = pattern.find('}');
        reach = advance_by_any(advance(reach, pattern.substr(0, open), path),
                               pattern.substr(open + 1, close - open - 1), path);
        pattern.remove_prefix(close + 1);
    }
    reach = advance(reach, pattern, path);
    for (std::size_t i = 0; i < path.size(); ++i) {
        if (reach[i] && path[i] == '/') return true;
    }
    return reach.back();
}

std::vector<SubmissionRule> read_rules(PackageReader& reader) {
    std::vector<SubmissionRule> rules = folder_rules(reader);
    if (reader.is_legacy()) {
        if (reader.has_file(submissions_yaml)) {
            reader.other_format(Harm::warning, {submissions_yaml}, "submissions.yaml",
                                "the folders alone");
        }
        return rules;
    }
    YamlReader yaml = reader.open_yaml(submissions_yaml);
    for (const YamlNode& entry : yaml.entries(yaml.root())) {
        if (!check_pattern(reader, entry)) continue;
        // A folder's bare name changes its rule. Any other pattern adds one.
        auto rule = std::find_if(rules.begin(), rules.end(), [&](const SubmissionRule& known) {
            return known.pattern == entry.key;
        });
        if (rule == rules.end()) {
            rule = rules.insert(
                rule, {.pattern = entry.key, .expectations = {any_outcome(reader.problem, "*")}});
        }
        read_rule(reader, yaml, entry, *rule);
    }
    reader.report_faults(submissions_yaml, yaml);
    return rules;
}

}  // namespace grader
