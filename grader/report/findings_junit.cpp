#include "grader/report/findings_junit.h"

#include <fmt/format.h>

#include <map>

#include "grader/os/text.h"
#include "grader/report/junit.h"

namespace grader {
namespace {

using Status = JunitCase::Status;

std::string lines_for(const Finding& finding) {
    const std::size_t more = finding.more_alike;
    return fmt::format("{}: {}: {} [{}]{}\n  {}\n", printable(place_of(finding)),
                       name_of(finding.severity), printable(finding.message), finding.code,
                       more > 0 ? fmt::format(", and {} more alike", more) : "",
                       printable(finding.remedy));
}

void add_finding(JunitCase& test, const Finding& finding) {
    if (finding.severity == Severity::warning) {
        test.output += lines_for(finding);
        return;
    }
    if (test.status == Status::passed) {
        test.status = finding.is_unchecked() ? Status::error : Status::failure;
        test.type = finding.code;
        test.message = finding.message;
    }
    test.details += lines_for(finding);
}

}  // namespace

std::string render_junit(const CheckReport& report) {
    JunitSuite checked{"check"};
    JunitSuite unchecked{"not checked"};
    std::map<std::string_view, std::size_t> indices;
    const auto test_for = [&](const std::string& file) -> JunitCase& {
        const auto [entry, is_new] = indices.emplace(file, checked.cases.size());
        if (is_new) checked.cases.push_back({.name = file});
        return checked.cases[entry->second];
    };

    for (const std::string& file : report.files) test_for(file);
    for (const PackageFacts& package : report.packages) {
        for (const CheckedSubmission& submission : package.submissions) {
            const Run* slowest = submission.result.slowest_case();
            if (submission.was_judged)
                test_for(submission.result.path).seconds =
                    slowest != nullptr ? slowest->cpu_seconds() : 0;
        }
    }
    for (const Finding& finding : report.findings) {
        if (finding.is_unchecked()) {
            unchecked.cases.push_back({.name = finding.file,
                                       .status = Status::skipped,
                                       .message = finding.message,
                                       .details = finding.remedy});
            if (finding.severity == Severity::warning) continue;
        }
        add_finding(test_for(finding.file), finding);
    }
    std::vector<JunitSuite> suites{std::move(checked)};
    if (!unchecked.cases.empty()) suites.push_back(std::move(unchecked));
    return render_junit(suites);
}

}  // namespace grader
