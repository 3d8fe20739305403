// Reports as people and programs get them.
#include <gmock/gmock.h>

#include "grader/os/text.h"
#include "grader/report/json.h"
#include "grader/report/progress_line.h"
#include "grader/report/summary.h"

namespace grader {
namespace {

using testing::HasSubstr;
using testing::Not;

const CaseResult passed{"1", {}, {.cpu_ms = 0.61234, .wall_ms = 0.8, .memory_kib = 1434}};
const CaseResult wrong{"2",
                       {Verdict::wrong_answer, "expected 4, found 5"},
                       {.cpu_ms = 25, .memory_kib = 1024},
                       Excerpts{"2\n0\n1\n1 D\n", "4\n", "5\n", ""}};
const CaseResult crashed{"3", {Verdict::run_time_error, "exit code 1\nIndexError"}};

TEST(Summary, AlignsRowsAndExplainsFailures) {
    const Report report{.case_count = 3,
                        .submissions = {{"right.cpp", "cpp", {}, {passed, passed, passed}},
                                        {"뱀풀이.py", "python", {}, {passed, wrong, crashed}},
                                        {"b.py", "python", {}, {crashed}},
                                        {"c.c", "c", "c.c:1:1: error: no\nint x"}}};
    EXPECT_EQ(render_summary(report, {}),
              "     Solution     Passed     Time     Memory\n"
              "AC   right.cpp       3/3   0.6 ms    1.4 MiB\n"
              "WA   뱀풀이.py       1/3    25 ms    1.4 MiB\n"
              "     2: expected 4, found 5\n"
              "     input: 2 / 0 / 1 / 1 D\n"
              "     also fails 3 (RTE)\n"
              "RTE  b.py            0/3   0.0 ms    0.0 MiB\n"
              "     3: exit code 1\n"
              "       IndexError\n"
              "CE   c.c               -        -          -\n"
              "     c.c:1:1: error: no\n"
              "       int x\n"
              "\n"
              "1 of 4 solutions accepted, 1 WA, 1 RTE, 1 CE (3 cases, 1 s, 128 MiB)\n");
}

TEST(Summary, FitsATerminalAndKeepsWholePathsInAPipe) {
    const std::string folder = "2026/algorithms/week-3/submissions/";
    const std::string korean = "가나다라마바사아자차카타파하가나다라마바사아자차카타파하.py";
    const Report report{.case_count = 3,
                        .submissions = {{folder + "a.cpp", "cpp", {}, {passed}},
                                        {folder + korean, "python", {}, {wrong}}},
                        .passed_over = {"notes.txt"}};
    for (std::size_t width = 50; width <= 100; ++width) {
        const std::string text = render_summary(report, {}, width);
        for (const std::string_view line : lines_of(text)) {
            if (line.find("accepted") == std::string_view::npos) {
                EXPECT_LE(width_of(line), width) << line;
            }
            EXPECT_EQ(printable(line), line);
        }
    }
    EXPECT_THAT(render_summary(report, {}, 80),
                testing::AllOf(HasSubstr("In " + folder), HasSubstr("AC   a.cpp "),
                               HasSubstr("WA   가나"), HasSubstr("..."), HasSubstr("하.py "),
                               HasSubstr("1 other file passed over")));
    EXPECT_THAT(render_summary(report, {}), HasSubstr(folder + korean));
}

TEST(Summary, UsersBytesStayText) {
    const std::string bad = "\x1b[2J\xff\r.";
    const CaseResult run{bad, {Verdict::wrong_answer, bad}, {}, Excerpts{bad, bad, bad, bad}};
    const Report report{.submissions = {{bad, "c", {}, {run, run}}, {bad, "c", bad}}};
    EXPECT_EQ(render_summary(report, {}).find_first_of("\x1b\xff\r"), std::string::npos);
}

TEST(Report, AFaultOfTheJudgeOutranksAnEarlierFailure) {
    const Submission submission{"a", "c", {}, {wrong, {"3", {Verdict::judge_error}}}};
    EXPECT_EQ(submission.verdict(), Verdict::judge_error);
}

TEST(Json, HasTheDocumentedShape) {
    const Report report{.warnings = {"no Landlock"}, .submissions = {{"a.c", "c", {}, {passed}}}};
    EXPECT_EQ(render_json(report), R"({
  "schema": 1,
  "ok": true,
  "warnings": [
    "no Landlock"
  ],
  "passed_over": [],
  "submissions": [
    {
      "path": "a.c",
      "language": "c",
      "verdict": "AC",
      "message": "",
      "cases": [
        {
          "name": "1",
          "verdict": "AC",
          "cpu_ms": 0.612,
          "wall_ms": 0.8,
          "memory_kib": 1434,
          "message": ""
        }
      ]
    }
  ]
}
)");
}

TEST(Json, ReplacesInvalidUtf8AndEscapesControlBytes) {
    const std::string json = render_json({.submissions = {{"\xff\x1b\".c", "c", "bad"}}});
    EXPECT_THAT(json, HasSubstr("\"path\": \"\ufffd\\u001b\\\".c\""));
    EXPECT_THAT(json, HasSubstr(R"("ok": false)"));
    EXPECT_THAT(json, HasSubstr(R"("message": "bad")"));
    EXPECT_THAT(json, Not(HasSubstr("\xff")));
}

TEST(Progress, SaysHowFarAndWhatIsRunning) {
    const Progress progress{10, 1, 1, 1};
    EXPECT_EQ(describe_progress(progress, {"x/a.c", "x/b.c"}, 10),
              "[==========          ]  50%  1/2 solutions, 1 failed  b.c");
}

}  // namespace
}  // namespace grader
