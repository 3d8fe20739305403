#include "grader/package/read/rules.h"

#include <fmt/format.h>

#include <algorithm>

#include "grader/os/interrupt.h"
#include "grader/os/text.h"
#include "grader/package/read/glob.h"

namespace grader {
namespace {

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

std::vector<std::size_t> cases_matching(const Package& package, std::string_view pattern) {
    std::vector<std::size_t> cases;
    for (std::size_t i = 0; i < package.cases.size(); ++i) {
        throw_if_interrupted();
        if (glob_matches(pattern, package.cases[i].test.name)) cases.push_back(i);
    }
    return cases;
}

Expectation any_outcome(const Package& package, std::string_view cases) {
    Expectation expectation;
    expectation.cases = cases_matching(package, cases);
    expectation.permitted = expectation.required = any_verdict;
    return expectation;
}

std::vector<SubmissionRule> folder_rules(const PackageReader& reader) {
    std::vector<SubmissionRule> rules;
    const auto add = [&](const std::string& folder, Verdicts permitted, Verdicts required) {
        Expectation expectation = any_outcome(reader.package, "*");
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
    add("wrong_answer", {ac, wa}, {wa});
    if (reader.is_legacy()) {
        add("time_limit_exceeded", {ac, wa, tle}, {tle});
        add("run_time_error", any_verdict, {rte});
        if (reader.is_of_type("scoring")) add("partially_accepted", any_verdict, any_verdict);
    } else {
        add("time_limit_exceeded", {ac, tle}, {tle});
        add("run_time_error", {ac, rte}, {rte});
        add("rejected", any_verdict, {wa, tle, rte});
        add("brute_force", {ac, tle, rte}, {tle, rte});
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

// Gives `expectation` with the keys that `node` sets, and any that use_for_time_limit adds.
std::vector<Expectation> read_expectation(PackageReader& reader, YamlReader& yaml,
                                          const YamlNode& node, Expectation expectation) {
    expectation.file = reader.path_of(submissions_yaml);
    expectation.line = node.key_position.line;
    read_verdicts(yaml, node["permitted"], expectation.permitted);
    read_verdicts(yaml, node["required"], expectation.required);
    expectation.message = yaml.text(node["message"]).value_or("");
    if (!node["score"].is_null() && !reader.is_of_type("scoring")) {
        reader.report(Harm::warning, "scoring-only", {submissions_yaml, node["score"].key_position},
                      "score is only for scoring problems", "Remove it.");
    }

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
                  fmt::format("{} is not a valid pattern", start_of(entry.key, 80)),
                  "Use only * and {a,b}, with no braces within braces.");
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
    yaml.boolean(node["model_solution"]);
    rule.expectations = read_expectation(reader, yaml, node, rule.expectations.front());

    for (const YamlNode& entry : yaml.entries(node)) {
        if (is_among(entry.key, keys)) continue;
        // Any other key with a map is a pattern of cases.
        if (!entry.is_map()) {
            yaml.unknown_key(entry, keys);
        } else if (check_pattern(reader, entry)) {
            yaml.allow_keys(entry, case_keys);
            const std::vector<Expectation> nested =
                read_expectation(reader, yaml, entry, any_outcome(reader.package, entry.key));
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
                rule, {.pattern = entry.key, .expectations = {any_outcome(reader.package, "*")}});
        }
        read_rule(reader, yaml, entry, *rule);
    }
    reader.report_faults(submissions_yaml, yaml);
    return rules;
}

}  // namespace grader
