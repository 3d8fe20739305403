// What `check` makes of a submission's runs. No program is run.
#include <gmock/gmock.h>

#include "grader/check/package_check.h"
#include "grader/os/text.h"

namespace grader {
namespace check_rules_test {

using enum Verdict;
using testing::ElementsAre;
using testing::IsEmpty;

// The rule covers two cases. The limit is 1 s, with margins of 5 and 2.
Words codes_for(Expectation rule, const std::vector<std::pair<Verdict, double>>& runs,
                const std::set<std::size_t>& left_out = {}) {
    rule.cases = {0, 1};
    CheckedSubmission checked;
    for (const auto& [verdict, seconds] : runs) {
        checked.result.cases.push_back({.outcome = {verdict}, .usage = {.cpu_ms = 1000 * seconds}});
    }
    Words codes;
    for (const Finding& finding :
         apply_rules(checked, {.expectations = {rule}}, {},
                     {.time_limit = 1, .time_limit_is_stated = true}, left_out)) {
        codes.push_back(finding.code);
    }
    return codes;
}

TEST(CheckRules, AVerdictMustBePermittedAndARequiredOneMustOccur) {
    const Expectation wrong{.permitted = {accepted, wrong_answer}, .required = {wrong_answer}};
    EXPECT_THAT(codes_for(wrong, {{accepted, 0}, {wrong_answer, 0}}), IsEmpty());
    EXPECT_THAT(codes_for(wrong, {{accepted, 0}, {output_limit, 0}}), IsEmpty());
    EXPECT_THAT(codes_for(wrong, {{wrong_answer, 0}, {memory_limit, 0}}),
                ElementsAre("unexpected-verdict"));
    EXPECT_THAT(codes_for(wrong, {{accepted, 0}, {accepted, 0}}), ElementsAre("missing-verdict"));
    EXPECT_THAT(codes_for(wrong, {{accepted, 0}, {accepted, 0}}, {1}), ElementsAre("not-checked"));
    EXPECT_THAT(codes_for(wrong, {{wrong_answer, 0}, {judge_error, 0}}),
                ElementsAre("judge-error"));
}

TEST(CheckRules, TheLimitLeavesBothMargins) {
    const Expectation right{{}, 0, {}, {accepted}, any_verdict, "", Expectation::Bound::lower};
    EXPECT_THAT(codes_for(right, {{accepted, 0.1}, {accepted, 0.2}}), IsEmpty());
    EXPECT_THAT(codes_for(right, {{accepted, 0.21}, {accepted, 0}}),
                ElementsAre("time-limit-tight"));
    const Expectation slow{{}, 0, {}, any_verdict, {time_limit}, "", Expectation::Bound::upper};
    EXPECT_THAT(codes_for(slow, {{time_limit, 1.1}, {time_limit, 2}}), IsEmpty());
    EXPECT_THAT(codes_for(slow, {{time_limit, 1.9}, {accepted, 0}}),
                ElementsAre("time-limit-loose"));
}

TEST(CheckRules, TheDocsGiveEachFindingAsTheTableDoes) {
    const std::string page = read_file(SOURCE_DIR "/docs/check.md", mib);
    for (const FindingKind& kind : finding_kinds) {
        const Words severities{"error", "warning", "either"};
        EXPECT_TRUE(contains(page, joined({"| `" + std::string(kind.code) + '`',
                                           severities[static_cast<int>(kind.severity)],
                                           std::string(kind.meaning) + " |"},
                                          " | ")))
            << kind.code;
    }
}

}  // namespace check_rules_test
}  // namespace grader
