// The folder submissions: each program, with the rules that match it.
#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "grader/formats/kattis/rules.h"
#include "grader/os/files.h"
#include "grader/os/text.h"

namespace grader {
namespace {

using Rules = std::vector<SubmissionRule>;

// DOMjudge's tag lists the verdicts that the whole may get. It does not count in the four folders
// that DOMjudge knows.
std::optional<Expectation> expected_results_of(PackageReader& reader, const std::string& path) {
    using enum Verdict;
    const std::map<std::string, Verdict> verdicts{
        {"accepted", accepted},           {"correct", accepted},
        {"wrong-answer", wrong_answer},   {"no-output", wrong_answer},
        {"output-limit", wrong_answer},   {"time-limit-exceeded", time_limit},
        {"timelimit", time_limit},        {"run-time-error", run_time_error},
        {"run-error", run_time_error},    {"memory-limit", run_time_error},
        {"compiler-error", compile_error}};
    constexpr std::string_view tag = "@expected_results@:";
    if (is_among(pieces_of(path, "/")[1],
                 {"accepted", "wrong_answer", "time_limit_exceeded", "run_time_error"})) {
        return std::nullopt;
    }
    for (const std::string& file : reader.files_in(path)) {
        const std::string text = in_lower_case(first_bytes(reader.path_of(file), mib));
        const std::size_t at = text.find(tag);
        if (at == text.npos) continue;
        Expectation rule{
            .file = reader.path_of(file),
            .line = 1 + static_cast<int>(std::count(text.begin(), text.begin() + at, '\n')),
            .cases = std::vector<std::size_t>(reader.problem.cases.size()),
            .required = any_verdict,
            .is_overall = true};
        std::iota(rule.cases.begin(), rule.cases.end(), 0);
        const std::string list =
            text.substr(at + tag.size(), text.find('\n', at) - at - tag.size());
        for (const std::string& word : pieces_of(replaced(list, "_", "-"), ", \t\r*/")) {
            if (verdicts.contains(word)) {
                rule.permitted.insert(verdicts.at(word));
            } else {
                reader.report(
                    Harm::error, "bad-value", {file, {rule.line, 1}},
                    fmt::format("{} is no verdict that can be expected", start_of(word, 40)),
                    "Write CORRECT, WRONG-ANSWER, TIMELIMIT or RUN-ERROR.");
            }
        }
        if (!rule.permitted.empty()) return rule;
    }
    return std::nullopt;
}

void check_size(PackageReader& reader, const std::string& path) {
    std::uintmax_t bytes = 0;
    for (const std::string& file : reader.files_in(path)) {
        if (!is_compiled(reader.path_of(file))) bytes += reader.tree.at(file).bytes;
    }
    const int limit = reader.problem.stated.code_kib;
    if (bytes <= limit * kib) return;
    reader.report(Harm::error, "code-too-large", {path},
                  fmt::format("its {} bytes are over the code limit of {} KiB", bytes, limit));
}

// Whether some verdicts could satisfy all of the submission's rules at once.
void check_consistency(PackageReader& reader, const Submission& submission) {
    const auto report = [&](const Expectation& expectation, const std::string& fault) {
        // A folder's own rule has no line, so blame the last that has.
        int line = expectation.line;
        for (const Expectation& other : submission.expectations) {
            if (expectation.line == 0) line = std::max(line, other.line);
        }
        reader.report(Harm::error, "contradictory-rules", {submissions_yaml, {line, 1}},
                      fmt::format("the rules for {} {}", submission.name, fault));
    };
    std::map<std::size_t, std::set<Verdict>> permitted;
    for (const Expectation& expectation : submission.expectations) {
        if (expectation.is_overall) continue;
        for (const std::size_t i : expectation.cases) {
            std::set<Verdict>& left = permitted.try_emplace(i, expectation.permitted).first->second;
            std::erase_if(left,
                          [&](Verdict each) { return !expectation.permitted.contains(each); });
            if (!left.empty()) continue;
            report(expectation, "permit no verdict on " + reader.problem.cases[i].name);
            return;
        }
    }
    for (const Expectation& expectation : submission.expectations) {
        bool can_hold = expectation.cases.empty() || expectation.is_overall;
        for (const std::size_t i : expectation.cases) {
            for (const Verdict each : expectation.required) can_hold |= permitted[i].contains(each);
        }
        if (!can_hold) report(expectation, "require a verdict that they do not permit");
    }
}

// Returns whether any rule matches it, and adds the patterns of those to `used`.
bool read_submission(PackageReader& reader, const std::string& path, const Rules& rules,
                     std::set<std::string>& used) {
    Submission submission;
    submission.path = reader.path_of(path);
    submission.name = path.substr(path.find('/') + 1);
    for (const SubmissionRule& rule : rules) {
        if (!glob_matches(rule.pattern, submission.name)) continue;
        used.insert(rule.pattern);
        submission.expectations.insert(submission.expectations.end(), rule.expectations.begin(),
                                       rule.expectations.end());
        if (!rule.language.empty()) {
            reader.problem.rules.choices[submission.path].language = rule.language;
        }
        if (!rule.entrypoint.empty()) {
            reader.problem.rules.choices[submission.path].entry_point = rule.entrypoint;
        }
        if (rule.is_model) reader.problem.model_solution = submission.path;
    }
    if (const auto tagged = expected_results_of(reader, path)) {
        submission.expectations.push_back(*tagged);
    }
    if (submission.expectations.empty()) return false;
    check_size(reader, path);
    check_consistency(reader, submission);
    reader.problem.submissions.push_back(std::move(submission));
    return true;
}

void report_no_rule(PackageReader& reader, const std::string& path, const Rules& rules) {
    const std::string folder = pieces_of(path, "/")[1];
    std::vector<std::string> folders;
    for (const SubmissionRule& rule : rules) folders.push_back(rule.pattern);
    const std::string nearest = nearest_match(folder, folders);
    std::string remedy = reader.is_legacy()
                             ? "Move it to accepted, wrong_answer, time_limit_exceeded or "
                               "run_time_error."
                             : "Give it a rule in submissions.yaml.";
    if (!nearest.empty()) remedy = fmt::format("Did you mean {}?", nearest);
    if (reader.is_legacy() && is_among(folder, {"rejected", "brute_force"})) {
        remedy += " Only the 2025-09 format has this folder.";
    }
    reader.report(Harm::error, not_checked_code, {path},
                  fmt::format("not run, since no rule says what {} must get", folder), remedy);
}

void check_required(PackageReader& reader) {
    bool has_accepted = false;
    bool has_lower_bound = false;
    for (const Submission& submission : reader.problem.submissions) {
        has_accepted |= submission.name.starts_with("accepted/");
        for (const Expectation& expectation : submission.expectations) {
            has_lower_bound |= expectation.time_bound == Expectation::Bound::lower;
        }
    }
    if (!has_accepted) {
        reader.report_missing("there is no accepted submission",
                              "Add a correct solution to submissions/accepted.");
    } else if (!has_lower_bound) {
        reader.report(reader.problem.stated.seconds ? Harm::warning : Harm::error, "no-lower-bound",
                      {submissions_yaml}, "no submission bounds the time limit from below",
                      "Let an accepted submission count for the time limit.");
    }
}

}  // namespace

void read_submissions(PackageReader& reader) {
    const Rules rules = read_rules(reader);
    std::set<std::string> used;
    const auto is_submission = [&](const std::string& path) {
        const bool is_source = is_program(reader, path) && !is_compiled(reader.path_of(path));
        if (!is_source && reader.has_file(path) &&
            (is_program(reader, path) || path.ends_with(".txt")) &&
            !last_name(path).starts_with("README")) {
            reader.report(Harm::warning, "unknown-file", {path},
                          "left out, as on a judge, since it is no source file", "Remove it.");
        }
        return is_source;
    };
    for (const std::string& folder : reader.children_of("submissions")) {
        if (reader.has_file(folder) && is_submission(folder)) {
            reader.report(Harm::error, not_checked_code, {folder},
                          "not run, since it is in no folder",
                          "Move it to a folder such as submissions/accepted.");
        }
        for (const std::string& path : reader.children_of(folder)) {
            if (!is_submission(path)) continue;
            if (!read_submission(reader, path, rules, used)) report_no_rule(reader, path, rules);
        }
    }
    for (const SubmissionRule& rule : rules) {
        if (rule.position.line == 0 || used.contains(rule.pattern)) continue;
        reader.report(Harm::warning, "matches-nothing", {submissions_yaml, rule.position},
                      fmt::format("{} matches no submission", start_of(rule.pattern, 80)),
                      "Give a path below submissions, as in accepted/*.py.");
    }
    check_required(reader);
}

}  // namespace grader
