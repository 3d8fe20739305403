#include "grader/report/grade_junit.h"

#include <fmt/format.h>

#include "grader/grade/spill_file.h"
#include "grader/report/junit.h"
#include "grader/report/shown.h"

namespace grader {
namespace {

using Status = JunitCase::Status;

JunitCase test_of(std::string_view name, Verdict verdict, const std::string& message) {
    if (verdict == Verdict::accepted) return {.name = shown_line(name)};
    return {
        .name = shown_line(name),
        .status = verdict == Verdict::judge_error ? Status::error : Status::failure,
        .type = std::string(name_of(verdict)),
        .message = fmt::format("{}: {}", name_of(verdict), message.substr(0, message.find('\n'))),
        .details = message};
}

std::string section(std::string_view title, std::string_view text) {
    if (text.ends_with('\n')) text.remove_suffix(1);
    return text.empty() ? "" : fmt::format("\n\n{}:\n{}", title, text);
}

std::string sections_of(const Excerpts& excerpts) {
    const auto around = [](const Spot& spot) {
        return fmt::format("{}[[{}]]{}", spot.before, spot.marked, spot.after);
    };
    std::string text;
    if (const auto& difference = excerpts.difference;
        difference && difference->found.line + difference->found.column > 2) {
        text = section("expected, at the difference", around(difference->expected)) +
               section("found there", around(difference->found));
    }
    return text + section("input", excerpts.input) + section("expected", excerpts.expected) +
           section("found", excerpts.output) + section("stderr", excerpts.errors);
}

JunitSuite suite_of(const Result& submission, const std::vector<std::string>& case_names) {
    JunitSuite suite{shown_line(submission.path)};
    const std::string hint = section("hint", submission.hint);
    if (submission.cases.empty()) {
        suite.cases.push_back(test_of("compile", submission.verdict(), submission.message()));
        suite.cases.back().details += hint;
    }
    const Run* deciding = submission.deciding_case();
    for (const Run& result : submission.cases) {
        JunitCase test = test_of(result.name, result.outcome.verdict, result.reason());
        if (result.skipped) {
            test = {.name = test.name, .status = Status::skipped, .message = "not run"};
        }
        test.seconds = result.usage.cpu_ms / 1000;
        // Only once for each solution, since CI systems refuse large files.
        if (&result == deciding) {
            test.details += hint + sections_of(result.excerpts);
        }
        suite.cases.push_back(std::move(test));
    }
    if (const auto& score = submission.score; score && score->points) {
        suite.properties.emplace_back("score", shown_score(*score->points));
        if (score->best_points)
            suite.properties.emplace_back("max_score", shown_score(*score->best_points));
        for (const GroupResult& group : score->groups) {
            suite.properties.emplace_back("score " + group.name, shown_score(group.score));
        }
        // Every case may be accepted, and yet the score fall short.
        const Verdict verdict =
            score->is_full || submission.judge_error ? score->verdict : Verdict::wrong_answer;
        suite.cases.push_back(test_of(
            "score", verdict,
            submission.judge_error.value_or(shown_score(*score->points, score->best_points) +
                                            " is not full marks")));
    }
    // The other cases may be another shard's, whose report names them.
    if (submission.is_partial) return suite;
    for (std::size_t i = submission.cases.size(); i < case_names.size(); ++i) {
        suite.cases.push_back(
            {.name = shown_line(case_names[i]), .status = Status::skipped, .message = "not run"});
    }
    return suite;
}

}  // namespace

void write_junit(const Report& report, const Sink& sink) {
    const auto suite_at = [&](std::size_t index) {
        return suite_of(with_texts(report.submissions[index]), report.case_names);
    };
    write_junit(report.submissions.size(), suite_at, sink);
}

}  // namespace grader
