// The report files of grade, as other programs read them.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "cli/tests/browser.h"
#include "cli/tests/invoke.h"
#include "grader/report/html.h"
#include "grader/tests/scratch.h"

namespace cli {
namespace reports_test {

namespace fs = grader::fs;
using grader::Verdict;
using nlohmann::json;
using testing::HasSubstr;

const std::vector<std::string> report_flags{"--json", "--csv", "--junit", "--html"};

// Three cases: a game, a game with another problem's answer, and no game.
struct Class : grader::Scratch {
    Class() {
        for (const auto& [name, input, answer] : {std::tuple("1", "2\n0\n1\n5 D\n", "2\n"),
                                                  {"2", "3\n0\n1\n5 D\n", "2\n"},
                                                  {"3", "one\n", "2\n"}}) {
            write(fs::path("tests") / name += ".in", input);
            write(fs::path("tests") / name += ".ans", answer);
        }
        write_executable("right", "#!/bin/sh\necho 2\n");
        write_executable("wrong", "#!/bin/sh\necho 1; echo oops >&2\n");
    }

    Reply grade(std::vector<std::string> words) const {
        words.insert(words.begin(), {"grade", "--tests", "tests"});
        return invoke({.arguments = words, .directory = path()});
    }

    json parsed(const std::string& name) const {
        const Reply reply =
            invoke({.arguments = {SOURCE_DIR "/cli/tests/programs/read_report.py", path() / name},
                    .program = {"/usr/bin/env", "python3"}});
        EXPECT_EQ(reply.err, "");
        return json::parse(reply.out);
    }
};

// A solution and a case with such a name, and such an input, output and stderr.
struct HostileClass : Class {
    const std::string name = "=<!--<script>]]>&amp;\"',\x1b[2J\xff\n\u1107\u1162\u11b7";
    const std::string shown_name = R"(=<!--<script>]]>&amp;"',\x1b[2J\xff\x0a뱀)";
    const std::string shown_bytes = R"(</script><img src=x>]]>\x00\x1b[0m\xff\u202e"\)";

    HostileClass() {
        using namespace std::string_literals;
        write("tests/0" + name + ".in", "</script><img src=x>]]>\0\x1b[0m\xff\u202e\"\\"s);
        write("tests/0" + name + ".ans", "2");
        write_executable(name, "#!/bin/sh\ncat; cat /dev/stdin >&2\n");
    }
};

TEST(GradeReports, EachGoesToAFileThatItMayReplaceOrAloneToStdout) {
    const Class folder;
    for (const std::string& flag : report_flags) {
        SCOPED_TRACE(flag);
        const std::string file = flag.substr(2);
        for (int run = 0; run < 2; ++run) {
            EXPECT_THAT(folder.grade({"right", flag, file}).out, HasSubstr("1 of 1 solution"));
        }
        const Reply piped = folder.grade({"wrong", flag, "-"});
        EXPECT_EQ(piped.exit_code, 1);
        EXPECT_EQ(piped.out.substr(0, 12), folder.read(file).substr(0, 12));
        EXPECT_THAT(piped.out, testing::Not(HasSubstr("0 of 1 solution")));

        EXPECT_THAT(folder.grade({flag, "wrong", "right"}).err, HasSubstr("will not overwrite"));
        EXPECT_THAT(folder.read("wrong"), HasSubstr("oops"));
    }
}

TEST(GradeReports, TwoCannotShareADestination) {
    const Class folder;
    fs::create_directory_symlink(".", folder.path() / "here");
    for (const auto& [one, other] : {std::pair("-", "-"), {"out", "./out"}, {"out", "here/out"}}) {
        const Reply reply = folder.grade({"right", "--csv", one, "--html", other});
        EXPECT_EQ(reply.exit_code, 2);
        EXPECT_THAT(reply.err, HasSubstr("--csv and --html cannot both write to"));
    }
    EXPECT_FALSE(fs::exists(folder.path() / "out"));
}

TEST(GradeReports, AFullDiskCostsNoOtherReport) {
    const Class folder;
    const Reply reply = folder.grade({"right", "--json", "/dev/full", "--csv", "r.csv"});
    EXPECT_EQ(reply.exit_code, 2);
    EXPECT_THAT(reply.err, HasSubstr("/dev/full: cannot write"));
    EXPECT_THAT(reply.out, HasSubstr("1 of 1 solution accepted"));
    EXPECT_THAT(folder.read("r.csv"), HasSubstr("right,executable,AC,3,3,"));
}

TEST(GradeReports, UsersBytesStayText) {
    const HostileClass folder;
    const Reply reply =
        folder.grade({folder.name, "--json", "r.json", "--csv", "r.csv", "--junit", "r.xml"});
    EXPECT_EQ(reply.out.find_first_of(std::string_view("\x1b\xff\0", 3)), std::string::npos);

    const json failure = json::parse(folder.read("r.json"))["submissions"][0]["cases"][0];
    EXPECT_EQ(failure["output"],
              json::parse(R"("</script><img src=x>]]>\u0000\u001b[0m\ufffd\u202e\"\\")"));

    const json rows = folder.parsed("r.csv");
    ASSERT_EQ(rows.size(), 1U);
    EXPECT_EQ(rows[0]["path"], '\'' + folder.shown_name);
    EXPECT_EQ(rows[0]["failing_case"], '0' + folder.shown_name);
    EXPECT_EQ(rows[0]["case 0" + folder.shown_name], "WA");
    EXPECT_EQ(rows[0]["case 1"], "");

    const json test = folder.parsed("r.xml")["children"][0]["children"][0];
    EXPECT_EQ(test["classname"], folder.shown_name);
    EXPECT_EQ(test["name"], '0' + folder.shown_name);
    EXPECT_THAT(test["children"][0]["text"].get<std::string>(),
                HasSubstr("found:\n" + folder.shown_bytes + "\n\nstderr:\n" + folder.shown_bytes));
}

TEST(GradeReports, JunitTellsFailuresFromErrorsAndFromCasesNotRun) {
    const Class folder;
    folder.write("class/broken.c", "int main(");
    fs::create_symlink("absent", folder.path() / "class/dangling.c");
    EXPECT_EQ(folder.grade({"right", "wrong", "class", "--junit", "r.xml"}).exit_code, 2);
    const json root = folder.parsed("r.xml");
    std::vector<std::string> seen;
    for (const json& suite : root["children"]) {
        std::string& line = seen.emplace_back(suite["name"]);
        for (const json& test : suite["children"]) {
            line += ' ' + test.value("name", "");
            for (const json& outcome : test["children"]) {
                line += ':' + outcome.value("tag", "") + outcome.value("type", "");
            }
        }
    }
    EXPECT_THAT(seen, testing::ElementsAre(
                          "right 1 2 3", "wrong 1:failureWA 2:skipped 3:skipped",
                          "class/broken.c compile:failureCE 1:skipped 2:skipped 3:skipped",
                          "class/dangling.c compile:errorJE 1:skipped 2:skipped 3:skipped"));
    EXPECT_EQ((json{root["tests"], root["failures"], root["errors"], root["skipped"]}),
              (json{"14", "2", "1", "8"}));
}

struct ReportPage : BrowserTest {
    json seen_in(const std::string& scenario, const std::string& page) const {
        return json::parse(run(page, "report_scenarios.js", scenario));
    }
};

TEST_F(ReportPage, OpensFailuresAndReplaysOnlyTrueGames) {
    const Reply reply = Class().grade({"right", "wrong", "--all", "--html", "-"});
    EXPECT_EQ(seen_in("failures", reply.out), json::parse(R"({
        "heading": "1 of 2 solutions accepted", "counts": ["1", "1", "1"], "players": 0,
        "cells": ["✓", "✓", "✓", "W", "W", "W"],
        "game": {"texts": ["2\n0\n1\n5 D\n", "2\n", "1\n", "oops\n"], "replay": ["2", "1"]},
        "otherAnswer": {"texts": ["3\n0\n1\n5 D\n", "2\n", "1\n", "oops\n"], "replay": null},
        "noGame": {"texts": ["one\n", "2\n", "1\n", "oops\n"], "replay": null},
        "passed": {"texts": [], "replay": null}})"));
}

TEST_F(ReportPage, ShowsUsersBytesAsText) {
    const HostileClass files;
    const std::string& bytes = files.shown_bytes;
    EXPECT_EQ(seen_in("hostile", files.grade({files.name, "--html", "-"}).out),
              (json{{"name", files.shown_name},
                    {"case", '0' + files.shown_name + ": failed by 1 solution"},
                    {"found", {bytes, "2", bytes, bytes}},
                    {"images", 0}}));
}

TEST_F(ReportPage, PagesSortsAndFiltersAThousandSolutionsByMouseAndKeyboard) {
    grader::Report report;
    for (int i = 0; i < 100; ++i) report.case_names.push_back("c" + std::to_string(i));
    for (int i = 0; i < 999; ++i) {
        const grader::Run passed{.usage = {.cpu_ms = i + 1.0, .memory_kib = 2048}};
        report.submissions.push_back(
            {"class/s" + std::to_string(i), "c", {}, std::vector(100, passed)});
        if (i % 3 == 0) {
            report.submissions[i].cases[98].outcome = {Verdict::wrong_answer, "found 5"};
        }
    }
    report.submissions.push_back({.path = "class/t", .compile_error = "no ;", .hint = "add one"});
    std::string page;
    grader::write_html(report, std::nullopt, [&](std::string_view piece) { page += piece; });
    EXPECT_EQ(seen_in("crowd", page), json::parse(R"({
        "rows": 50, "range": "1–50 of 1,000 solutions", "secondPage": "s50",
        "slowest": "s998", "fastest": "t", "byCase": "s0",
        "uncompiled": ["t"], "reason": ["no ;", "add one"],
        "focus": "filter", "none": "No solution matches", "filtered": ["s99", "s990", "s993", "s996"],
        "place": [2, 103], "returned": [2, 103],
        "opened": ["class/s990", "wrong answer · case c98 · 991 ms, 2.0 MiB · c"],
        "time": "997", "paged": "51–100 of 1,000 solutions"})"));
}

}  // namespace reports_test
}  // namespace cli
