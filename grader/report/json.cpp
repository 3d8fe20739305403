#include "grader/report/json.h"

#include <cmath>
#include <nlohmann/json.hpp>

namespace grader {
namespace {

using Json = nlohmann::ordered_json;

double to_the_microsecond(double milliseconds) {
    return std::round(milliseconds * 1000) / 1000;
}

Json describe(const CaseResult& result) {
    Json json{{"name", result.name},
              {"verdict", name_of(result.ruling.verdict)},
              {"cpu_ms", to_the_microsecond(result.usage.cpu_ms)},
              {"wall_ms", to_the_microsecond(result.usage.wall_ms)},
              {"memory_kib", result.usage.memory_kib},
              {"message", result.ruling.message}};
    if (!result.judge_message.empty()) json["judge_message"] = result.judge_message;
    if (result.excerpts) {
        json["input"] = result.excerpts->input;
        json["expected"] = result.excerpts->expected;
        json["output"] = result.excerpts->output;
        json["stderr"] = result.excerpts->errors;
    }
    return json;
}

Json describe(const Submission& submission) {
    Json cases = Json::array();
    for (const CaseResult& result : submission.cases) cases.push_back(describe(result));
    return {{"path", submission.path},
            {"language", submission.language},
            {"verdict", name_of(submission.verdict())},
            {"message", submission.message()},
            {"cases", std::move(cases)}};
}

}  // namespace

std::string render_json(const Report& report) {
    Json submissions = Json::array();
    for (const Submission& each : report.submissions) submissions.push_back(describe(each));
    const Json json{{"schema", 1},
                    {"ok", report.ok()},
                    {"warnings", report.warnings},
                    {"passed_over", report.passed_over},
                    {"submissions", std::move(submissions)}};
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace grader
