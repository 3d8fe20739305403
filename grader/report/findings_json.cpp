// A check's report for programs.
#include "grader/report/findings_json.h"

#include <nlohmann/json.hpp>

namespace grader {
namespace {

using Json = nlohmann::ordered_json;

Json describe(const Finding& finding) {
    return {{"severity", name_of(finding.severity)},
            {"code", finding.code},
            {"file", finding.file},
            {"line", finding.line},
            {"column", finding.column},
            {"message", finding.message},
            {"remedy", finding.remedy}};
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

}  // namespace

std::string render_json(const CheckReport& report) {
    const std::size_t listed = std::min(report.findings.size(), max_json_findings);
    Json findings = Json::array();
    for (std::size_t i = 0; i < listed; ++i) findings.push_back(describe(report.findings[i]));
    Json fixed = Json::array();
    for (const Fix& fix : report.fixes) fixed.push_back({{"file", fix.file}, {"codes", fix.codes}});

    Json json{{"schema", 1},
              {"ok", report.ok()},
              {"files", report.file_count},
              {"findings", std::move(findings)},
              {"findings_omitted", report.findings.size() - listed},
              {"fixed", std::move(fixed)}};
    if (report.strength) json["strength"] = describe(*report.strength);
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace grader
