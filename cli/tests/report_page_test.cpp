// The dialog and the filter of grade's page, in a window of a laptop's size.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "cli/tests/browser.h"
#include "grader/report/html.h"
#include "grader/tests/scratch.h"

namespace cli {
namespace report_page_test {

using nlohmann::json;

struct ReportWindow : BrowserTest {
    json seen_in(const std::string& scenario, const std::string& page) const {
        return json::parse(run(page, "report_scenarios.js", scenario));
    }
};

TEST_F(ReportWindow, TheDialogOpensAtItsTopAndReadyToPlay) {
    const grader::Scratch scratch;
    for (const char* name : {"a.py", "b.py"}) {
        scratch.write(name, "import sys\nprint(1)\nprint('noise\\n' * 9, file=sys.stderr)\n");
    }
    const Reply reply = invoke(
        {.arguments = {"grade", "a.py", "b.py", "--html", "-"}, .directory = scratch.path()});
    EXPECT_EQ(seen_in("dialog", reply.out), json::parse(R"({
        "playInSight": true, "spacePlays": true, "scrolls": true, "nextOpensAt": 0})"));
}

TEST_F(ReportWindow, FindsVerdictsAndLanguagesAndKeepsTheEndsOfNames) {
    using grader::Verdict;
    grader::Report report;
    report.case_names = {"1"};
    const auto add = [&](const std::string& name, const char* language, Verdict verdict) {
        report.submissions.push_back(
            {std::string(90, 'x') + name, language, {}, {{.outcome = {verdict, ""}}}});
    };
    add("swap.cpp", "cpp", Verdict::accepted);
    add("title.py", "python", Verdict::wrong_answer);
    add("slow.cpp", "cpp", Verdict::time_limit);
    std::string page;
    grader::write_html(report, std::nullopt, [&](std::string_view piece) { page += piece; });
    EXPECT_EQ(seen_in("finding", page), json::parse(R"({
        "cut": true, "endInSight": true, "WA": ["title.py"], "tle": ["slow.cpp"],
        "c++": ["swap.cpp", "slow.cpp"], "time limit": ["slow.cpp"], "restoredByBack": 0})"));
}

}  // namespace report_page_test
}  // namespace cli
