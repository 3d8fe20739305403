#include "grader/report/stress_json.h"

#include "grader/report/json_tree.h"

namespace grader {
namespace {

std::string trimmed(const std::string& text) {
    return text.substr(0, text.find_last_not_of(" \t\r\n") + 1);
}

Json describe(const Counterexample& found) {
    Json faults = Json::array();
    for (const Cause& cause : found.causes.value_or(std::vector<Cause>())) {
        faults.push_back(cause.name);
    }
    return {{"input", found.test.input},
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
