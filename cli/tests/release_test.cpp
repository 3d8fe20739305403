// What scripts written against a release rely on. Nothing here may be removed.
#include <gmock/gmock.h>

#include <map>
#include <nlohmann/json.hpp>

#include "cli/tests/invoke.h"
#include "grader/os/text.h"
#include "grader/tests/scratch.h"
#include "grader/tests/tools.h"

namespace cli {
namespace release_test {

using grader::pieces_of;
using Names = std::map<std::string, std::string>;

TEST(Release, KeepsItsFlags) {
    const std::string run =
        " time-limit memory-limit output-limit sanitize languages jobs json html";
    const Names flags{
        {"gen", "seed strategy size apples turns ending answer suite count out"},
        {"solve", "trace html"},
        {"grade", "tests checker all store shard csv junit" + run},
        {"stress", "seed count seconds from out generator reference" + run},
        {"check", "fix languages jobs json junit"},
        {"export", "format out"},
    };
    for (const auto& [command, names] : flags) {
        const std::vector<std::string> words = pieces_of(invoke({{command, "--help"}}).out, " ,\n");
        for (const std::string& name : pieces_of(names, " ")) {
            EXPECT_THAT(words, testing::Contains("--" + name)) << command;
        }
    }
}

TEST(Release, KeepsItsFindingCodes) {
    const char* codes =
        "answer-rejected answer-too-large apple-on-start bad-direction bad-flags bad-group "
        "bad-link bad-pattern bad-value blank-line bom bounds-not-reached cannot-fix case-name "
        "code-too-large compile-error contradictory-rules cr crlf ctrl-z cut-short draft-version "
        "duplicate-apple duplicate-case duplicate-key extra-line-break extra-space ignored-name "
        "invalid-input invalid-input-accepted invalid-output-accepted judge-error "
        "junk-input-accepted junk-output-accepted large-file leading-space leading-zero "
        "loose-validator lower-case matches-nothing misplaced-case misplaced-key missing-answer "
        "missing-input missing-key missing-line-break missing-message missing-output missing-part "
        "missing-verdict no-final-newline no-lower-bound no-samples not-a-number not-checked "
        "not-utf-8 old-name orphan-answer other-format out-of-range package-name problem-name "
        "rights-owner scoring-only special-file statement-name survivors tab text-after-end "
        "time-limit-loose time-limit-tight time-not-increasing time-resolution too-large "
        "trailing-space two-statements two-time-limits unexpected-verdict unknown-file "
        "unknown-folder unknown-key unknown-license unknown-version unusual-space utf-16 utf-32 "
        "valid-output-rejected validation-mismatch wrong-answer yaml-syntax yaml-too-large";
    // --ignore takes only the codes that a finding can have.
    const Reply reply =
        invoke({.arguments = {"check", "-", "--ignore", grader::replaced(codes, " ", ",")},
                .input = "2\n0\n1\n5 D\n"});
    EXPECT_EQ(reply.exit_code, 0) << reply.err;
}

struct ReleasedReports : testing::Test {
    ReleasedReports() {
        scratch.write_executable("p/submissions/accepted/zero", "#!/bin/sh\necho 0\n");
        scratch.write("p/problem.yaml", "");
        scratch.write("p/data/secret/1.in", "2\r\n0\n1\n5 D\n");
        scratch.write("p/data/secret/1.ans", "2\n");
    }

    // `fields` are by the pointer to their object.
    void expect_fields(const std::string& command, const Names& fields) const {
        const Reply reply = invoke(
            {.arguments = pieces_of(command + " --json -", " "), .directory = scratch.path()});
        EXPECT_EQ(reply.exit_code, 1) << reply.err;
        const auto report = nlohmann::json::parse(reply.out);
        EXPECT_EQ(report.at("schema"), 1);
        for (const auto& [pointer, names] : fields) {
            for (const std::string& name : pieces_of(names, " ")) {
                EXPECT_TRUE(report.at(nlohmann::json::json_pointer(pointer)).contains(name))
                    << command << ": " << pointer << '/' << name;
            }
        }
    }

    void expect_all_fields() const {
        expect_fields("grade p/submissions --store store --shard 1/1",
                      {{"", "ok warnings passed_over"},
                       {"/store", "cases_run cases_from_store"},
                       {"/shard", "number count"},
                       {"/submissions/0", "path language verdict message hint"},
                       {"/submissions/0/cases/0",
                        "name verdict cpu_ms wall_ms memory_kib message judge_message input "
                        "expected output stderr"}});
        expect_fields("stress p/submissions",
                      {{"", "ok seed warnings passed_over"},
                       {"/submissions/0",
                        "path language verdict message hint cases_tried cases_per_second seconds "
                        "warm cold_reason repeat flaky"},
                       {"/submissions/0/counterexample",
                        "input expected output stderr likely_faults diagnosis_cut_short flaky "
                        "cpu_ms memory_kib shrink_tries shrink_cut_short saved_as"}});
        expect_fields(
            "check p --fix",
            {{"", "ok files findings_omitted"},
             {"/findings/0", "severity code file line column message remedy"},
             {"/fixed/0", "file codes"},
             {"/not_checked/0", "file message"},
             {"/packages/0",
              "path format cases time_limit time_limit_stated suggested_time_limit "
              "strength"},
             {"/packages/0/submissions/0", "name path verdict case cpu_ms stopped as_expected"},
             {"/strength", "cases faults caught survivors"},
             {"/strength/survivor_details/0", "name family explanation"}});
    }

    grader::Scratch scratch;
};

TEST_F(ReleasedReports, KeepTheirFields) {
    expect_all_fields();
}

}  // namespace release_test
}  // namespace cli
