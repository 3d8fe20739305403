#include "grader/report/findings_json.h"

#include <cmath>

#include "grader/report/json_tree.h"

namespace grader {
namespace {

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
              {"submissions", std::move(submissions)}};
    if (package.strength) json["strength"] = describe(*package.strength);
    return json;
}

}  // namespace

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

}  // namespace grader
