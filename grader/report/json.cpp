#include "grader/report/json.h"

#include <cmath>
#include <nlohmann/json.hpp>
#include <optional>

#include "grader/grade/spill_file.h"
#include "grader/judge/result.h"
#include "grader/os/text.h"

namespace grader {
namespace {

// What the three JSON reports share.

// Fields keep the order in which they are added.
using Json = nlohmann::ordered_json;

// Indented, with no final newline. Bytes that are not valid UTF-8 become U+FFFD.
inline std::string text_of(const Json& json) {
    // In a CI log, "##[" would start a workflow command.
    return replaced(json.dump(2, ' ', false, Json::error_handler_t::replace), "##[", "##\\u005b");
}

inline double to_three_decimals(double value) {
    return std::round(value * 1000) / 1000;
}

inline Json null_if_empty(const std::string& text) {
    return text.empty() ? Json() : Json(text);
}

template <typename Value>
Json null_if_empty(const std::optional<Value>& value) {
    return value ? Json(*value) : Json();
}

inline Json json_of(const Difference& difference) {
    const auto side = [](const Spot& spot) {
        return Json{{"line", spot.line},
                    {"column", spot.column},
                    {"before", spot.before},
                    {"marked", spot.marked},
                    {"after", spot.after}};
    };
    return {{"line", difference.found.line},
            {"column", difference.found.column},
            {"expected", side(difference.expected)},
            {"found", side(difference.found)}};
}

// A whole one is written without a fraction.
inline Json json_of_score(const std::optional<double>& score) {
    return score && std::isfinite(*score) ? Json::parse(shown_score(*score)) : Json();
}

inline Json json_of_groups(const std::optional<Score>& score) {
    Json groups = Json::array();
    if (!score) return groups;
    for (const GroupResult& group : score->groups) {
        groups.push_back({{"name", group.name},
                          {"verdict", group.verdict ? Json(name_of(*group.verdict)) : Json()},
                          {"score", score->points ? json_of_score(group.score) : Json()}});
    }
    return groups;
}

Json describe(const Run& result) {
    // Field by field, since a braced list builds an array for each pair first.
    Json json = Json::object();
    json.get_ref<Json::object_t&>().reserve(12);
    json["name"] = result.name;
    json["verdict"] = name_of(result.outcome.verdict);
    json["cpu_ms"] = to_three_decimals(result.usage.cpu_ms);
    json["wall_ms"] = to_three_decimals(result.usage.wall_ms);
    json["memory_kib"] = result.usage.memory_kib;
    json["message"] = result.outcome.message;
    if (result.outcome.score) json["score"] = json_of_score(result.outcome.score);
    if (!result.judge_message.empty()) json["judge_message"] = result.judge_message;
    if (result.failed()) {
        json["input"] = result.excerpts.input;
        json["expected"] = result.excerpts.expected;
        json["output"] = result.excerpts.output;
        json["stderr"] = result.excerpts.errors;
        if (result.excerpts.difference) json["difference"] = json_of(*result.excerpts.difference);
    }
    return json;
}

Json describe(const Result& submission, const Report& report) {
    Json cases = Json::array();
    for (const Run& result : submission.cases) {
        if (!result.skipped) cases.push_back(describe(result));
    }
    return {{"path", submission.path},
            {"language", submission.language},
            {"verdict", name_of(submission.verdict())},
            {"message", submission.message()},
            {"hint", submission.hint},
            {"score", json_of_score(score_of(submission, report))},
            {"max_score", json_of_score(report.best_score)},
            {"groups", json_of_groups(submission.score)},
            {"cases", std::move(cases)}};
}

Json describe(const Finding& finding) {
    Json json{{"severity", name_of(finding.severity)},
              {"code", finding.code},
              {"file", finding.file},
              {"line", finding.line},
              {"column", finding.column},
              {"message", finding.message},
              {"remedy", finding.remedy}};
    if (!finding.input.empty()) json["input"] = finding.input;
    return json;
}

Json describe(const Strength& strength) {
    Json names = Json::array();
    Json details = Json::array();
    for (const Survivor& each : strength.survivors) {
        names.push_back(each.name);
        details.push_back(
            {{"name", each.name}, {"family", each.family}, {"explanation", each.explanation}});
    }
    return {{"cases", strength.cases},
            {"faults", strength.faults},
            {"caught", strength.caught()},
            {"survivors", std::move(names)},
            {"survivor_details", std::move(details)}};
}

Json describe(const CheckedSubmission& submission) {
    static const Result unjudged;
    const Result& result = submission.was_judged ? submission.result : unjudged;
    const Run* failure = result.deciding_case();
    const Run* slowest = result.slowest_case();
    const Score score = result.score.value_or(Score());
    return {
        {"name", submission.name},
        {"path", submission.result.path},
        {"language", submission.result.language},
        {"verdict", submission.was_judged ? Json(name_of(result.verdict())) : Json()},
        {"case", failure != nullptr ? Json(failure->name) : Json()},
        {"cpu_ms", slowest != nullptr ? Json(std::round(slowest->usage.cpu_ms * 10) / 10) : Json()},
        {"slowest_case", slowest != nullptr ? Json(slowest->name) : Json()},
        {"stopped", slowest != nullptr && slowest->was_stopped()},
        {"as_expected", submission.as_expected},
        {"score", json_of_score(score.points)},
        {"max_score", json_of_score(score.best_points)},
        {"groups", json_of_groups(result.score)}};
}

Json describe(const PackageFacts& package) {
    Json submissions = Json::array();
    for (const CheckedSubmission& each : package.submissions) submissions.push_back(describe(each));
    Json json{{"path", package.folder},
              {"format", package.format},
              {"cases", package.cases},
              {"time_limit", null_if_empty(package.time_limit)},
              {"time_limit_stated", package.time_limit_is_stated},
              {"suggested_time_limit", null_if_empty(package.suggested_time_limit)},
              {"time_limit_range", package.has_time_limit_range()
                                       ? Json::array({*package.suggested_time_limit,
                                                      null_if_empty(package.greatest_time_limit)})
                                       : Json()},
              {"label", null_if_empty(package.label)},
              {"submissions", std::move(submissions)}};
    if (package.strength) json["strength"] = describe(*package.strength);
    return json;
}

std::string trimmed(const std::string& text) {
    return text.substr(0, text.find_last_not_of(" \t\r\n") + 1);
}

Json describe(const Counterexample& found) {
    Json faults = Json::array();
    for (const Cause& cause : found.causes.value_or(std::vector<Cause>())) {
        faults.push_back(cause.name);
    }
    return {{"input", found.test.input},
            {"origin", found.first.origin},
            {"validated", !found.test.is_guess},
            {"smaller_guess", null_if_empty(found.smaller_guess)},
            {"expected", trimmed(found.test.answer)},
            {"output", trimmed(found.run.excerpts.output)},
            {"stderr", found.run.excerpts.errors},
            {"difference",
             found.run.excerpts.difference ? json_of(*found.run.excerpts.difference) : Json()},
            {"observations", found.observations},
            {"tool_finding", null_if_empty(found.tool_finding)},
            {"likely_faults", std::move(faults)},
            {"diagnosis_cut_short", found.diagnosis_cut_short},
            {"flaky", found.flaky},
            {"cpu_ms", to_three_decimals(found.run.usage.cpu_ms)},
            {"memory_kib", found.run.usage.memory_kib},
            {"shrink_tries", found.shrink_tries},
            {"shrink_cut_short", found.cut_short},
            {"saved_as", null_if_empty(found.saved_as)}};
}

Json describe(const StressResult& result) {
    const std::optional<Counterexample>& found = result.counterexample;
    return {{"path", result.path},
            {"language", result.language},
            {"verdict", name_of(result.outcome.verdict)},
            {"message", result.outcome.message},
            {"hint", result.hint},
            {"caveat", null_if_empty(result.caveat)},
            {"notes", result.notes},
            {"slowest", result.slowest.empty()
                            ? Json()
                            : Json{{"origin", result.slowest},
                                   {"cpu_ms", to_three_decimals(1000 * result.slowest_seconds)}}},
            {"cases_tried", result.cases_tried},
            {"cases_per_second", to_three_decimals(result.cases_per_second())},
            {"seconds", to_three_decimals(result.total_seconds)},
            {"warm", result.warm},
            {"cold_reason", null_if_empty(result.cold_reason)},
            {"repeat", result.repeat},
            {"flaky", found && found->flaky},
            {"counterexample", found ? describe(*found) : Json()}};
}

}  // namespace

void write_json(const Report& report, const Sink& sink) {
    Json head{{"schema", 1},
              {"ok", report.ok()},
              {"warnings", report.warnings},
              {"passed_over", report.passed_over}};
    if (report.has_store) {
        head["store"] = {{"cases_run", report.count_cases(false)},
                         {"cases_from_store", report.count_cases(true)}};
    }
    if (report.warm) head["warm"] = true;
    if (report.shard) {
        head["shard"] = {{"number", report.shard->number}, {"count", report.shard->count}};
    }
    head["submissions"] = Json::array();
    const std::string frame = text_of(head);
    // The submissions go between the last brackets one at a time, since a tree of them all would
    // take several times the memory of the results.
    const std::size_t end = frame.rfind(']');
    sink(frame.substr(0, end));
    for (const Result& each : report.submissions) {
        const std::string start = &each == &report.submissions.front() ? "\n" : ",\n";
        sink(replaced(start + text_of(describe(with_texts(each), report)), "\n", "\n    "));
    }
    sink((report.submissions.empty() ? "" : "\n  ") + frame.substr(end) + '\n');
}

std::string render_json(const CheckReport& report) {
    const std::size_t listed = std::min(report.findings.size(), max_json_findings);
    Json findings = Json::array();
    for (std::size_t i = 0; i < listed; ++i) findings.push_back(describe(report.findings[i]));
    Json fixed = Json::array();
    for (const Fix& fix : report.fixes) fixed.push_back({{"file", fix.file}, {"codes", fix.codes}});

    Json unchecked = Json::array();
    for (const Finding& each : report.findings) {
        if (!each.is_unchecked()) continue;
        unchecked.push_back({{"file", each.file}, {"message", each.message}});
    }
    Json packages = Json::array();
    std::optional<Strength> strength = report.strength;
    for (const PackageFacts& package : report.packages) {
        packages.push_back(describe(package));
        if (!strength) strength = package.strength;
    }

    Json json{{"schema", 1},
              {"ok", report.ok()},
              {"files", report.files.size()},
              {"findings", std::move(findings)},
              {"findings_omitted",
               report.count(Severity::error) + report.count(Severity::warning) - listed},
              {"ignored", report.ignored},
              {"fixed", std::move(fixed)},
              {"not_checked", std::move(unchecked)},
              {"packages", std::move(packages)}};
    if (strength) json["strength"] = describe(*strength);
    return text_of(json) + '\n';
}

std::string render_json(const StressReport& report) {
    Json submissions = Json::array();
    for (const StressResult& each : report.submissions) submissions.push_back(describe(each));
    const Json json{{"schema", 1},
                    {"ok", report.ok()},
                    {"seed", report.seed},
                    {"warnings", report.warnings},
                    {"passed_over", report.passed_over},
                    {"submissions", std::move(submissions)}};
    return text_of(json) + '\n';
}

}  // namespace grader
