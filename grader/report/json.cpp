#include "grader/report/json.h"

#include "grader/grade/spill_file.h"
#include "grader/os/text.h"
#include "grader/report/json_tree.h"

namespace grader {
namespace {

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

}  // namespace grader
