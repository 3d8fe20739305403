// A contest as the unit of work, packages as contests keep them, and the setter's daily commands.
#include "cli/tests/check_package_fixture.h"

namespace cli {
namespace contest_test {

using namespace check_package_test;
using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

struct Contest : Fixture {
    void copy_to(const std::string& name) const {
        fs::create_directories((folder.path() / name).parent_path());
        fs::copy(folder.path() / "p", folder.path() / name, fs::copy_options::recursive);
    }

    // Each entry is a name, its bytes and whether it is a link.
    void write_zip(const std::string& entries) const {
        const Reply reply = invoke({.arguments = {"-c", R"(import zipfile
with zipfile.ZipFile("z.zip", "w") as z:
    for name, text, is_link in [("problem.yaml", "", 0), )" +
                                                            entries + R"(]:
        entry = zipfile.ZipInfo(name)
        entry.external_attr = (0o120777 if is_link else 0o100644) << 16
        z.writestr(entry, text))"},
                                    .directory = folder.path(),
                                    .program = {"/usr/bin/env", "python3"}});
        ASSERT_EQ(reply.exit_code, 0) << reply.err;
    }
};

TEST_F(Contest, KeepsItsOrderAndLabelsAndOneBrokenPackageStopsNoOther) {
    make_new();
    for (const char* name : {"c/apple", "c/pear", "c/plum"}) copy_to(name);
    folder.write("c/problems.yaml",
                 "- {id: plum, label: A}\n- {id: gone, label: B}\n- {id: apple, label: C}\n");
    folder.write("c/apple/data/secret/3.ans", "7\n");
    findings(1, {"c"});
    Words rows;
    for (const Json& each : json["packages"]) {
        rows.push_back(each["label"].dump() + each.value("path", ""));
    }
    EXPECT_THAT(rows, ElementsAre("\"A\"c/plum", "\"B\"c/gone", "\"C\"c/apple", "nullc/pear"));
    const std::string summary = check({"c", "-j", "1"}).out;
    EXPECT_THAT(summary, AllOf(HasSubstr("ok   A c/plum"), HasSubstr("FAIL B c/gone"),
                               HasSubstr("FAIL C c/apple")));

    fs::remove(folder.path() / "c/pear/data/secret/2.ans");
    EXPECT_EQ(run({"gen", "c"}).exit_code, 2);
    EXPECT_EQ(folder.read("c/pear/data/secret/2.ans"), "4\n");
    EXPECT_EQ(run({"export", "c", "--format", "domjudge", "--out", "zips"}).exit_code, 2);
    for (const char* name : {"plum.zip", "pear.zip"}) {
        EXPECT_TRUE(fs::exists(folder.path() / "zips" / name));
    }
}

TEST_F(Contest, AnIdNamesOnlyItsOwnFolderAndEachListCounts) {
    make_new();
    for (const char* name : {"c/archive/pear", "c/pear", "c/plum.old", "c/day/fig"}) copy_to(name);
    folder.write("c/problems.yaml", "- {id: pear, label: A}\n- {id: plum, label: B}\n");
    folder.write("c/day/problems.yaml", "- {id: gone, label: C}\n- {id: fig, label: D}\n");
    const Reply reply = check({"c/"});
    EXPECT_NE(reply.exit_code, 0);
    EXPECT_THAT(reply.out, AllOf(HasSubstr("ok   A c/pear "), HasSubstr("FAIL B c/plum "),
                                 HasSubstr("FAIL C c/day/gone "), HasSubstr("ok   D c/day/fig ")));

    for (const char* twice :
         {"- id: pear\n- id: pear\n", "- {id: a, label: A}\n- {id: b, label: A}\n"}) {
        folder.write("c/problems.yaml", twice);
        EXPECT_THAT(check({"c"}).err, HasSubstr("c/problems.yaml:2: "));
    }
}

TEST_F(Contest, NoProblemThatIsThereOrListedIsPassedOver) {
    make_legacy();
    copy_to("c/one/apple");
    ASSERT_EQ(run({"export", "p", "--format", "kattis", "--out", "c/two/apple.zip"}).exit_code, 0);
    folder.write("c/one/notes/ideas.txt", "");
    findings(0, {"c"});
    EXPECT_EQ(json["packages"].size(), 2U);
    EXPECT_EQ(run({"gen", "c"}).exit_code, 0);

    const auto expect_unread = [&](const fs::path& path) {
        EXPECT_THAT(findings(2, {"c", "--ignore", "not-checked"}),
                    Contains(HasSubstr("error unread-package")))
            << path;
        EXPECT_THAT(check({"c", "--ignore", "unread-package"}).out, HasSubstr("not read")) << path;
        fs::remove_all(folder.path() / path);
    };
    const std::string zip = folder.read("c/two/apple.zip");
    for (const fs::path day : {"c", "c/one", "c/empty", "c/one/notes"}) {
        for (const auto& [name, bytes] :
             std::map<fs::path, std::string>{{"cut.zip", zip.substr(0, zip.size() / 2)},
                                             {"apple.zip", ""},
                                             {"bare/submissions/accepted/a.c", ""},
                                             {"bare/data/secret/1.in", ""},
                                             {"problems.yaml", "- id: gone\n"}}) {
            folder.write(day / name, bytes);
            expect_unread(day / *name.begin());
        }
        fs::create_symlink("nowhere", folder.path() / day / "link");
        expect_unread(day / "link");
    }
}

TEST_F(Contest, AFileThatIsNoSubmissionDoesNotPassForOne) {
    make_new("limits: {time_limit: 1}\n");
    put("submissions/README.md", "");
    put("submissions/submissions.yaml",
        "accepted/right.c: {required: [WA], permitted: [WA, AC]}\n");
    EXPECT_THAT(findings(2, {"p/submissions/README.md"}), Contains("error not-checked README.md"));
    findings(1, {"p/submissions/submissions.yaml"});
}

TEST_F(Contest, AFaultInItsListNamesTheLine) {
    make_new();
    copy_to("c/apple");
    folder.write("c/problems.yaml", "- id: apple\n- label: B\n");
    const Reply reply = check({"c"});
    EXPECT_EQ(reply.exit_code, 2);
    EXPECT_THAT(reply.err, HasSubstr("c/problems.yaml:2: "));
}

TEST_F(Contest, AZipIsReadAsItsFolderAndHasTheInferredLimit) {
    make_legacy();
    put("submissions/wrong_answer/odd.c", solution("n += n == 3;"));
    for (const std::string format : {"kattis", "kattis-2025-09", "domjudge"}) {
        ASSERT_EQ(run({"export", "p", "--format", format, "--out", format + "/p.zip"}).exit_code,
                  0);
        findings(0, {format + "/p.zip"});
        EXPECT_THAT(verdicts(), ElementsAre("AC", "WA"));
        EXPECT_EQ(json["packages"][0]["submissions"][0]["path"],
                  format + "/p.zip/submissions/accepted/right.c");
    }
    EXPECT_EQ(json["packages"][0]["time_limit_stated"], true);
    EXPECT_EQ(judged({"grade", "p/submissions/wrong_answer/odd.c", "--tests",
                      "domjudge/p.zip"})["verdict"],
              "WA");
}

TEST_F(Contest, NothingInAZipReachesOutsideIt) {
    const std::string outside = folder.path() / "outside";
    for (const std::string& entries :
         Words{R"(("../outside", "x", 0))", "('" + outside + "', 'x', 0)",
               "('data', '" + folder.path().native() + "', 1), ('data/outside', 'x', 0)",
               "('data', '../..', 1)"}) {
        write_zip(entries);
        EXPECT_EQ(check({"z.zip"}).exit_code, 2) << entries;
        EXPECT_FALSE(fs::exists(outside));
    }
    folder.write("z.zip", folder.read("z.zip").substr(0, 50));
    EXPECT_THAT(check({"z.zip"}).err, HasSubstr("z.zip: not a zip, or a damaged one"));
}

TEST_F(Contest, WhatDomjudgeAcceptsIsNoError) {
    put("domjudge-problem.ini", "timelimit = '2'\n");
    put("problem.pdf", "%PDF");
    put("1.in", "1\n");
    put("1.out", "2\n");
    put("submissions/accepted/right.c", solution(""));
    put("submissions/rejected/wrong.c", solution("++n;"));
    findings(0);
    EXPECT_THAT(verdicts(), ElementsAre("AC", "WA"));
    EXPECT_EQ(json["packages"][0]["format"], "DOMjudge");
    EXPECT_EQ(json["packages"][0]["time_limit"], 2);
}

// The header stands for testlib, whose protocol the programs keep.
TEST_F(Contest, TestlibProgramsJudgeTheSameBeforeAndAfterExport) {
    make_new("limits: {time_limit: 1}\n");
    folder.write("testlib.h", "#include <cstdio>\n");
    fs::remove(folder.path() / "p/input_validators/v.c");
    put("input_validators/v.cpp", R"(#include "testlib.h"
int main() { int c = getchar(); return c < '1' || c > '9' || getchar() != '\n' || getchar() != EOF ? 3 : 0; }
)");
    put("output_validator/check.cpp", R"(#include <testlib.h>
int main(int, char** files) { int found, answer; char rest; fscanf(fopen(files[3], "r"), "%d", &answer);
    return fscanf(fopen(files[2], "r"), "%d %c", &found, &rest) != 1 || found * found != answer * answer; }
)");
    put("submissions/accepted/negative.c", solution("n = -n;"));
    put("submissions/wrong_answer/odd.c", solution("n += n == 3;"));
    EXPECT_THAT(findings(0), Contains("warning program-form v.cpp"));
    EXPECT_THAT(verdicts(), ElementsAre("AC", "AC", "WA"));

    ASSERT_EQ(run({"export", "p", "--format", "domjudge", "--out", "out"}).exit_code, 0);
    EXPECT_THAT(findings(0, {"out"}), Not(Contains(HasSubstr("program-form"))));
    EXPECT_THAT(verdicts(), ElementsAre("AC", "AC", "WA"));
    ASSERT_EQ(run({"export", "p", "--format", "dmoj", "--out", "dmoj"}).exit_code, 0);
    EXPECT_THAT(folder.read("dmoj/init.yml"), HasSubstr("checker: {name: bridged"));
}

TEST_F(Contest, OneSubmissionIsCheckedAloneAndUnderAnyLimit) {
    make_new("limits: {time_limit: 2}\n");
    put("submissions/accepted/slow.c", solution("if (n == 3) spin(0.2);"));
    put("submissions/wrong_answer/right.c", solution(""));
    findings(0, {"p/submissions/accepted/slow.c"});
    EXPECT_THAT(verdicts(), ElementsAre("AC"));
    EXPECT_EQ(json["packages"][0]["submissions"][0]["slowest_case"], "secret/3");
    findings(1, {"p/submissions/accepted/slow.c", "--time-limit", "0.1"});
    EXPECT_THAT(verdicts(), ElementsAre("TLE"));
    findings(1);
    EXPECT_EQ(json["packages"][0]["time_limit_range"], Json::parse("[1, null]"));
}

TEST_F(Contest, ThePageNamesTheCaseThatAloneCatchesASubmissionAndKeepsTextAsText) {
    make_new();
    put("submissions/wrong_answer/odd.c", solution("n += n == 2;"));
    put("data/secret/<b>.c", "");
    check({"p", "--html", "page.html"});
    EXPECT_THAT(folder.read("page.html"),
                AllOf(HasSubstr("secret/2</code> alone catches wrong_answer/odd.c"),
                      HasSubstr("&lt;b>.c"), Not(HasSubstr("<b>.c"))));
}

TEST_F(Contest, EqualCasesAndEqualOutputsAreJudgedOnce) {
    make_new("type: scoring\nlimits: {time_limit: 1}\n");
    add_case("secret/4", "3\n", "6\n");
    // No two runs of it give the same message.
    put("output_validator/v.c", program(R"(struct timespec now; timespec_get(&now, TIME_UTC);
        fprintf(fopen(strcat(strcpy(malloc(999), argv[3]), "/judgemessage.txt"), "w"), "%ld", now.tv_nsec);
        return 42;)"));
    const Reply reply =
        run({"grade", folder.write("a.c", solution("")), folder.write("b.c", solution(";")),
             "--tests", "p", "-j", "1", "--json", "-"});
    const Json results = Json::parse(reply.out)["submissions"];
    const auto message = [&](int solution, int index) {
        return results[solution]["cases"][index]["judge_message"];
    };
    EXPECT_NE(message(0, 1), message(0, 2));
    EXPECT_EQ(message(0, 2), message(0, 3));
    EXPECT_EQ(message(0, 1), message(1, 1));
}

TEST_F(Contest, EachStarterIsSound) {
    for (const std::string type : {"checker", "scoring", "interactive"}) {
        ASSERT_EQ(run({"new", "c/" + type, "--type", type}).exit_code, 0);
    }
    EXPECT_EQ(run({"new", "other", "--type", "checkers"}).exit_code, 2);
    ASSERT_EQ(run({"gen", "c"}).exit_code, 0);
    EXPECT_THAT(findings(0, {"c", "--strict"}), ElementsAre());
    EXPECT_EQ(json["packages"][2]["submissions"][1]["score"], 30);

    const std::string sample = "c/interactive/data/sample/1-small";
    EXPECT_THAT(folder.read(sample + ".interaction"), testing::EndsWith(">? 3\n<-4\n>! -1\n"));
    const Reply shown = run({"grade", "c/interactive/submissions/accepted/sum.cpp", "--tests",
                             sample + ".in", "--show"});
    EXPECT_THAT(shown.out, AllOf(HasSubstr("! -1\n"), HasSubstr("1/1")));
    ASSERT_EQ(run({"export", "c/interactive", "--format", "domjudge", "--out", "out"}).exit_code,
              0);
    EXPECT_FALSE(fs::exists(folder.path() / "out/data/sample/1-small.in"));
}

TEST_F(Contest, RenumberedCasesAreReportedAsRenamed) {
    make_new();
    fs::remove_all(folder.path() / "p/data/secret");
    const std::string head = "data:\n  secret:\n    data:\n";
    put("generators/generators.yaml", head + "      - b: {in: \"5\\n\"}\n");
    ASSERT_EQ(run({"gen", "p"}).exit_code, 0);
    put("generators/generators.yaml",
        head + "      - a: {in: \"4\\n\"}\n      - b: {in: \"5\\n\"}\n");
    EXPECT_THAT(run({"gen", "p"}).out, AllOf(testing::ContainsRegex("Renamed .*1-b.* to .*2-b"),
                                             Not(HasSubstr("Removed"))));
}

}  // namespace contest_test
}  // namespace cli
