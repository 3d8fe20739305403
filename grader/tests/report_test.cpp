// Reports as people and programs get them.
#include <gmock/gmock.h>

#include "grader/grade/spill_file.h"
#include "grader/os/text.h"
#include "grader/report/csv.h"
#include "grader/report/html.h"
#include "grader/report/json.h"
#include "grader/report/summary.h"
#include "grader/report/terminal.h"

namespace grader {
namespace report_test {

using testing::HasSubstr;
using testing::Not;

const grader::Run passed{"1", {}, {.cpu_ms = 0.61234, .wall_ms = 0.8, .memory_kib = 1434}};
const grader::Run wrong{"2",
                        {Verdict::wrong_answer, "expected 4, found 5"},
                        {.cpu_ms = 25, .memory_kib = 1024},
                        Excerpts{"2\n0\n1\n1 D\n", "4\n", "5\n", ""}};
const grader::Run crashed{"3", {Verdict::run_time_error, "exit code 1\nIndexError"}};

std::string render_json(const Report& report) {
    std::string json;
    write_json(report, [&](std::string_view piece) { json += piece; });
    return json;
}

TEST(Summary, AlignsRowsAndExplainsFailures) {
    const Report report{.case_names = {"1", "2", "3"},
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
    const Report report{.case_names = {"1", "2", "3"},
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
    const grader::Run run{bad, {Verdict::wrong_answer, bad}, {}, Excerpts{bad, bad, bad, bad}};
    const Report report{.submissions = {{bad, "c", {}, {run, run}}, {bad, "c", bad}}};
    EXPECT_EQ(render_summary(report, {}).find_first_of("\x1b\xff\r"), std::string::npos);
}

TEST(Summary, ShowsTheHintAndSaysThatSanitizersWereOn) {
    const Report report{.case_names = {"2"},
                        .submissions = {{.path = "a.c", .cases = {wrong}, .hint = "no\x1b prompt"}},
                        .sanitized = true};
    EXPECT_THAT(render_summary(report, {}),
                testing::AllOf(HasSubstr("1 D\n     hint: no\\x1b prompt\n"),
                               HasSubstr("(1 case, 1 s, 128 MiB, with --sanitize)\n")));
}

TEST(Summary, GivesEachOfManyFailuresOneLineAndNamesTheHardestCases) {
    Report report{.case_names = {"1", "2", "3"}};
    report.submissions.assign(19, {"a.c", "c", {}, {passed, passed, crashed}});
    report.submissions.push_back({"b.c", "c", {}, {passed, wrong, crashed}});
    EXPECT_THAT(render_summary(report, {}), HasSubstr("IndexError"));
    report.submissions.push_back({.path = "c.c", .compile_error = "no\nint x", .hint = "why"});
    EXPECT_THAT(render_summary(report, {}),
                testing::EndsWith("     3: exit code 1: IndexError\n"
                                  "WA   b.c            1/3    25 ms    1.4 MiB\n"
                                  "     2: expected 4, found 5\n"
                                  "CE   c.c              -        -          -\n"
                                  "     no\n"
                                  "     hint: why\n"
                                  "\n"
                                  "  20 failed 3\n"
                                  "   1 failed 2\n"
                                  "--html FILE shows each failure in full.\n"
                                  "0 of 21 solutions accepted, 1 WA, 19 RTE, 1 CE "
                                  "(3 cases, 1 s, 128 MiB)\n"));
}

TEST(SpillFile, TakesTextsPastItsBudgetAndGivesThemBack) {
    Report report;
    for (const std::string& output : {std::string("a"), std::string("b\0c", 3), std::string()}) {
        grader::Run other = wrong;
        other.excerpts.output = other.excerpts.errors = other.judge_message = output;
        report.submissions.push_back({"a.c", "c", {}, {passed, wrong, other, crashed}});
    }
    const std::string whole = render_json(report);
    const auto shelf = std::make_shared<SpillFile>(60);
    for (Result& each : report.submissions) shelf->put_away(each);

    EXPECT_EQ(report.submissions[0].cases[2].excerpts.output, "a");
    EXPECT_EQ(report.submissions[1].cases[2].excerpts.output, "");
    EXPECT_EQ(report.submissions[2].cases[2].excerpts.input, "");
    EXPECT_EQ(report.submissions[2].deciding_case()->outcome.message, wrong.outcome.message);
    EXPECT_EQ(render_json(report), whole);
}

TEST(Shown, JoinsKoreanLettersIntoSyllables) {
    EXPECT_EQ(shown_line("\u1100\u1175\u11b7\u1109\u116e.c"), "김수.c");
    EXPECT_EQ(shown_line("\u1100\u1161 \u1112\u1175\u11c2"), "가 힣");
    EXPECT_EQ(shown_line("\u1161\u11a8\u1100x\u1100"), "\u1161\u11a8\u1100x\u1100");
    EXPECT_EQ(shown_text("a\tb\r\n\xe1"), "a\tb\\x0d\n\\xe1");
}

TEST(Csv, HasTheDocumentedShape) {
    const Report report{.case_names = {"1", "2", "3"},
                        .submissions = {{"뱀.py", "python", {}, {passed, wrong}, {}, "say \"5\""},
                                        {"c.c", "c", "error: no\nint x"}}};
    std::string csv;
    write_csv(report, [&](std::string_view piece) { csv += piece; });
    EXPECT_EQ(csv,
              "\ufeffpath,language,verdict,passed,cases,cpu_ms,memory_kib,failing_case,message,"
              "hint,\"case 1\",\"case 2\",\"case 3\"\r\n"
              "뱀.py,python,WA,1,3,25.0,1434,2,\"expected 4, found 5\",\"say \"\"5\"\"\",AC,WA,\r\n"
              "c.c,c,CE,0,3,,,,\"error: no / int x\",,,,\r\n");
}

TEST(Csv, NoTextBecomesAFormulaADateOrAnotherNumber) {
    for (const std::string text :
         {"=1+1",     "+x",   "-x.py", "@SUM(A1)",     "＝x",  "＋x",    "－x",     "＠x",
          "\u3000=x", "3/10", "1-2",   "12:30",        "mar1", "1-Sept", "３/１０", "3월10일",
          "007",      "1.10", "1e5",   "123456789012", "True", "#N/A"}) {
        EXPECT_EQ(csv_text(text), '\'' + text);
    }
    for (const std::string text :
         {"", "0", "12", "3/10.py", "secret/01-tail", "a-b", "may", "김"}) {
        EXPECT_EQ(csv_text(text), text);
    }
    EXPECT_EQ(csv_text("  =x"), "\"'  =x\"");
    EXPECT_EQ(csv_text("\t=x"), "\\x09=x");
    EXPECT_EQ(csv_text("\r=x\n=y"), "\\x0d=x\\x0a=y");
    EXPECT_EQ(csv_text("a;=b;c;"), "\"a;'=b;c;\"");
}

TEST(Html, StoresRepeatedTextsOnceAndBoundsTheOthers) {
    constexpr int solutions = 100;
    constexpr int cases = 100;
    Report report{.case_names = std::vector<std::string>(cases, "name")};
    for (int s = 0; s < solutions; ++s) {
        Result submission{.cases = std::vector(cases, wrong)};
        for (int c = 0; c < cases; ++c) {
            submission.cases[c].excerpts.input = "input " + std::to_string(c) + ".";
            submission.cases[c].excerpts.output =
                std::to_string(s) + "x" + std::to_string(c) + std::string(2000, '.');
        }
        report.submissions.push_back(std::move(submission));
    }
    std::string page;
    write_html(report, std::nullopt, [&](std::string_view piece) { page += piece; });
    EXPECT_LT(page.size(), page_text_bytes + mib);
    for (const char* text : {"input 7.", "expected 4, found 5", "\"99x0.", "\"99x9."}) {
        EXPECT_NE(page.find(text), std::string::npos) << text;
        EXPECT_EQ(page.find(text), page.rfind(text)) << text;
    }
}

TEST(Report, AFaultOfTheJudgeOutranksAnEarlierFailure) {
    const Result submission{"a", "c", {}, {wrong, {"3", {Verdict::judge_error}}}};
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
      "hint": "",
      "score": null,
      "max_score": null,
      "groups": [],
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

}  // namespace report_test
}  // namespace grader
