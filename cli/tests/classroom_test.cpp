// A class's solutions and tests as they arrive: forms, hints, languages and the language file.
#include <gmock/gmock.h>

#include <fstream>
#include <map>
#include <nlohmann/json.hpp>

#include "cli/tests/invoke.h"
#include "grader/compile/toolchain.h"
#include "grader/tests/scratch.h"

namespace cli {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

#define REQUIRE_TOOL(name) \
    if (!grader::find_on_path(name)) GTEST_SKIP() << (name) << " is not installed"

struct Sample {
    std::string name;
    std::string text;
    std::string verdict = "AC";
    // Part of the hint, or nothing if there must be none.
    std::string hint;
};

// One case, with the input 6 and the answer 9.
struct Classroom : testing::Test {
    Classroom() {
        scratch.write("tests/1.in", "6\n");
        scratch.write("tests/1.ans", "9\n");
    }

    Reply run(const std::vector<std::string>& words) const {
        return invoke({.arguments = words,
                       .environment = {"XDG_CONFIG_HOME=" + scratch.path().native() + "/config"},
                       .directory = scratch.path()});
    }

    json graded(std::vector<std::string> words) const {
        words.insert(words.begin(), {"grade", "--tests", "tests", "--json", "-"});
        const Reply reply = run(words);
        EXPECT_LE(reply.exit_code, 1) << reply.err << reply.out;
        return json::parse(reply.out).at("submissions");
    }

    // Grades the samples as one folder, and gives their results by name.
    std::map<std::string, json> expect(const std::vector<Sample>& samples,
                                       std::vector<std::string> flags = {}) const {
        std::filesystem::remove_all(scratch.path() / "class");
        for (const Sample& sample : samples) scratch.write("class/" + sample.name, sample.text);
        flags.emplace_back("class");
        std::map<std::string, json> results;
        for (const json& each : graded(flags)) {
            results[each.at("path").get<std::string>().substr(6)] = each;
        }
        for (const Sample& sample : samples) {
            const json& result = results.at(sample.name);
            EXPECT_EQ(result.at("verdict"), sample.verdict) << result;
            const std::string hint = result.at("hint").is_string() ? result.at("hint") : "";
            EXPECT_EQ(hint.empty(), sample.hint.empty()) << result;
            EXPECT_THAT(hint, HasSubstr(sample.hint)) << result;
            EXPECT_EQ(scratch.read("class/" + sample.name), sample.text);
        }
        return results;
    }

    grader::Scratch scratch;
};

std::string in_main(const std::string& body, const std::string& globals = "") {
    return "#include <stdio.h>\n" + globals + "\nint main() {\n" + body + "\n}\n";
}

const std::string adds_three = R"(int n = 0; scanf("%d", &n); printf("%d\n", n + 3);)";

TEST_F(Classroom, AnyNameAndEncodingIsGraded) {
    REQUIRE_TOOL("python3");
    expect({{"[골드 4] 3190.\u2005뱀/뱀.cc", "// \xB9\xEC\r\n" + in_main(adds_three)},
            {"-o.CPP", "\ufeff" + in_main(adds_three)},
            {"-c.PY", "\ufeffprint(9)\r\nquit()\r\n"},
            {"kim/main.py", "print(9)"},
            {"lee/main.py", "print(8)", "WA"}});
    scratch.write("-a.py", "print(9)");
    EXPECT_EQ(graded({"--", "-a.py"}).at(0).at("verdict"), "AC");
}

TEST_F(Classroom, JavaHasSeveralClassesAndFalseMains) {
    REQUIRE_TOOL("javac");
    const std::string main = "public static void main(String[] a)";
    expect({{"a.JAVA", "\ufeff// class Main { " + main + " {} }\r\nclass Text { String s = \"" +
                           main + " {}\"; }\r\nclass 뱀 { " + main + " { System.out.print(9); } }"},
            {"c.java", "class C { IOException e; }", "CE", "import java.io.IOException"},
            {"b.java",
             "class B { " + main + " throws Exception {" +
                 R"(System.setIn(new java.io.FileInputStream("res/in.txt")); } })",
             "RTE", "local file \"res/in.txt\""}});
}

TEST_F(Classroom, AccidentsInCGetHints) {
    const std::string reopens = "freopen(\"input.txt\", \"r\", stdin);\n";
    const std::string library = "#include <ctime>\n#include <ios>\nusing namespace std;\n";
    expect({{"file.c", in_main(reopens + adds_three), "WA", "local file \"input.txt\""},
            {"guarded.c", in_main("#ifndef ONLINE_JUDGE\n" + reopens + "#endif\n" + adds_three)},
            {"prompt.c", in_main(R"(printf("Enter N: ");)" + adds_three), "WA", "\"Enter N:\""},
            {"debug.c", in_main(R"(printf("1 2\n3 4\n");)" + adds_three), "WA", "debug output"},
            {"status.c", in_main(adds_three + "return 1;"), "RTE", "return 0 from main"},
            {"time.cpp", in_main("", library + "int time;"), "CE", "global name 'time'"},
            {"left.cpp", in_main("left = 1;", library + "int left;"), "CE", "global name 'left'"},
            {"void.cpp", "void main() {}", "CE", "int main"},
            {"secure.cpp", in_main("scanf_s(\"\");"), "CE", "use scanf"},
            {"memset.cpp", in_main("memset(0, 0, 0);"), "CE", "<cstring>"},
            {"plus.c", "#include <queue>\n", "CE", "name it .cpp"},
            {"header.c", "#include \"stdafx.h\"\n", "CE", "stdafx.h belongs"}});
}

TEST_F(Classroom, ALookalikeGetsNoHint) {
    const std::string reopens = "freopen(\"in.txt\", \"r\", stdin);\n";
    expect({{"comment.c", in_main("// " + reopens + "/* " + reopens + "*/"), "WA"},
            {"guarded.c", in_main("#ifdef LOCAL\n" + reopens + "#endif"), "WA"},
            {"tested.c", in_main(R"(if (fopen("in.txt", "r")) {)" + reopens + "}"), "WA"},
            {"twice.c", in_main(R"(printf("7\n8\n"); printf("9\n");)"), "WA"},
            {"nineteen.c", in_main(R"(printf("N: 19");)"), "WA"},
            {"wrong.c", in_main(R"(puts("8"); return 1;)"), "RTE"},
            {"time.cpp", "int mine; void mine(); int time;", "CE"}});
}

TEST_F(Classroom, AccidentsInPythonGetHintsInStressToo) {
    REQUIRE_TOOL("python3");
    EXPECT_THAT(expect({{"exit.py", "print(9)\nexit(1)", "RTE", "exit code"}})["exit.py"].dump(),
                testing::Not(HasSubstr("main")));
    expect({{"file.py", "open('input.txt')", "RTE", "local file \"input.txt\""},
            {"prompt.py", "print(int(input('크기: ')) + 3)", "WA", "\"크기:\""},
            {"print.py", "print 9", "CE", "Python 2"},
            {"raw.py", "raw_input()", "RTE", "Python 2"},
            {"module.py", "import no_such_module", "RTE", "'no_such_module' is not"},
            {"deep.py", "def f(): f()\nf()", "RTE", "setrecursionlimit"},
            {"crash.py", "# open('input.txt')\n1 / 0", "RTE"}});
    EXPECT_THAT(run({"stress", "class/print.py", "class/file.py", "--count", "1"}).out,
                AllOf(HasSubstr("Hint: this is Python 2"), HasSubstr("Hint: it opens the local")));
}

TEST_F(Classroom, NodeReadsDevStdinButNoLocalFile) {
    REQUIRE_TOOL("node");
    expect({{"a.js", "console.log(+require('fs').readFileSync('/dev/stdin') + 3)"},
            {"b.js", "require('fs').readFileSync('./in.txt')", "RTE", "local file \"./in.txt\""}});
}

TEST_F(Classroom, Rust) {
    REQUIRE_TOOL("rustc");
    auto results =
        expect({{"3190 뱀.rs",
                 "fn main() { let mut s = String::new(); std::io::stdin().read_line("
                 "&mut s).unwrap(); print!(\"{}\", s.trim().parse::<i32>().unwrap()+3) }"},
                {"typo.rs", "fn main() {\nx; }", "CE"},
                {"panic.rs", "fn main() { panic!() }", "RTE"},
                {"hog.rs",
                 "fn main() { let v = vec![1u8; 300 << 20];"
                 "print!(\"{:p}\", v.as_ptr()) }",
                 "MLE"}});
    EXPECT_THAT(results["typo.rs"].dump(), HasSubstr("typo.rs:2:1: error[E0425]"));
}

TEST_F(Classroom, Go) {
    REQUIRE_TOOL("go");
    const std::string start = "package main\nfunc main() {";
    auto results = expect(
        {{"a_test.go",
          "package main\nimport \"fmt\"\nfunc main() { n := 0; fmt.Scan(&n); c := make(chan int);"
          "go func() { c <- n + 3 }(); fmt.Println(<-c) }"},
         {"typo.go", start + "x() }", "CE"},
         {"library.go", "package snake\nfunc main() {}", "CE"},
         {"panic.go", start + "panic(1) }", "RTE"},
         {"hog.go", start + "v := make([]byte, 300 << 20); for i := range v { v[i] = 1 } }",
          "MLE"}});
    EXPECT_THAT(results["typo.go"].dump(), HasSubstr("typo.go:2:14: undefined: x"));
}

TEST_F(Classroom, Kotlin) {
    REQUIRE_TOOL("kotlinc");
    // One program for three verdicts, since the compiler is slow.
    for (const char* name : {"0", "30"}) {
        scratch.write(std::string("tests/") + name + ".in", name);
        scratch.write(std::string("tests/") + name + ".ans", "1");
    }
    scratch.write("a.kt",
                  "package boj\nfun main() { val n = readLine()!!.toInt()\n"
                  "println(IntArray(1 shl n).size / n - 1) }");
    scratch.write("typo.kt", "fun main() {\nx() }");
    const json results = graded({"--all", "a.kt", "typo.kt"});
    std::string verdicts;
    for (const json& each : results.at(0).at("cases")) verdicts += each.value("verdict", "") + ' ';
    EXPECT_EQ(verdicts, "RTE AC MLE ");
    EXPECT_THAT(results.at(1).dump(), HasSubstr("typo.kt:2:1: error: unresolved reference"));
}

TEST_F(Classroom, PyPyIsChosenByExtensionShebangOrLanguageFile) {
    REQUIRE_TOOL("pypy3");
    REQUIRE_TOOL("python3");
    const std::string only_pypy = "import sys\nprint(9 * hasattr(sys, 'pypy_version_info'))";
    auto results = expect({{"a.pypy", only_pypy},
                           {"b.py", "#!/usr/bin/env pypy3\r\n" + only_pypy},
                           {"c.py", only_pypy, "WA"},
                           {"typo.pypy", "\n(", "CE"},
                           {"crash.pypy", "1 / 0", "RTE"},
                           {"hog.pypy", "a = [1] * (40 << 20)", "MLE"}});
    EXPECT_EQ(results["b.py"].at("language"), "pypy");
    scratch.write("mine.yaml", "pypy:\n  extensions: .py\n");
    expect({{"c.py", "#!/usr/bin/python3\n" + only_pypy}}, {"--languages", "mine.yaml"});
}

TEST_F(Classroom, TheLanguageFileChangesFlagsAndComesFromTheFlagOrTheUsersFolder) {
    const std::string text = in_main(R"(printf("%d", __cplusplus > 201703 ? 9 : 8);)");
    scratch.write("languages.yaml", "\ufeffcpp:\r\n  flags: -std=c++20\r\n");
    expect({{"a.cpp", text, "WA"}});
    expect({{"a.cpp", text}}, {"--languages", "languages.yaml"});
    scratch.write("config/snakejudge/languages.yaml", scratch.read("languages.yaml"));
    expect({{"a.cpp", text}});
    expect({{"a.cpp", text, "WA"}}, {"--languages", "/dev/null"});
}

TEST_F(Classroom, TheLanguageFileAddsALanguageWithItsAllowances) {
    scratch.write("mine.yaml",
                  "version: 1\nshell:\n  extensions: [.sh]\n  tools: [sh]\n"
                  "  run: '{tool} {folder}/{source}'\n  time_factor: 0.25\n");
    auto results = expect(
        {{"a.sh", "read n; echo $((n + 3))"}, {"b.sh", "ulimit -t 5; while :; do :; done", "TLE"}},
        {"--languages", "mine.yaml"});
    EXPECT_THAT(results["b.sh"].dump(), HasSubstr("more than 0.25 s"));
}

TEST_F(Classroom, TheLanguageFileLeavesTheSanitizersOn) {
    scratch.write("mine.yaml",
                  "c:\n  compile: '{tool} {flags} {sources} -o solution'\n  flags: -DLAST=9\n"
                  "  memory_factor: 0.01\n  extra_memory_mib: 0\n");
    const auto writing_at = [](const std::string& index) {
        return in_main("volatile int i = " + index + "; cells[i] = 1; puts(\"9\");",
                       "int cells[LAST + 1];");
    };
    expect({{"a.c", writing_at("LAST")}, {"b.c", writing_at("LAST + 1"), "RTE"}},
           {"--languages", "mine.yaml", "--sanitize"});
}

TEST_F(Classroom, AFaultInTheLanguageFileNamesItsLineAndCause) {
    scratch.write("a.c", "");
    const std::map<std::string, std::string> faults{
        {"cpp:\n  flag: -O3", "2: unknown key cpp.flag. Did you mean flags?"},
        {"pyhton:\n  time_factor: 2", "1: pyhton: unknown language. Did you mean python?"},
        {"c:\n  flags: -O1\nc:\n  flags: -O2", "3: c is already set on line 1"},
        {"c:\n  time_factor: 0", "2: c.time_factor: expected a number"},
        {"c:\n  flags:", "2: c.flags has no value"},
        {"c:\n  run: '{foldr}/solution'", "2: c.run: unknown placeholder {foldr}"},
        {"c:\n  extensions: [c]", "2: c.extensions: expected an extension"},
        {"c:\n  compile: [gcc a.c]", "2: c.compile: expected a command that starts"},
        {"c: {extensions: .x}\ncpp: {extensions: .x}", "2: cpp.extensions: .x already belongs"},
        {"ruby:\n  extensions: .rb", "1: ruby: tools is missing"},
        {"version: 2", "1: version: expected 1"},
        {"c: fast", "1: c: expected a map"}};
    for (const auto& [text, cause] : faults) {
        scratch.write("bad.yaml", text);
        for (const char* command : {"grade", "stress", "check"}) {
            const Reply reply = run({command, "a.c", "--languages", "bad.yaml"});
            EXPECT_EQ(reply.exit_code, 2);
            EXPECT_THAT(reply.err, StartsWith("snakejudge: bad.yaml:" + cause));
        }
    }
}

TEST_F(Classroom, PolygonsTestsAreGradedAndChecked) {
    for (const std::string name : {"p/tests/01", "p/tests/100"}) {
        scratch.write(name, grader::read_file(SOURCE_DIR "/data/snake/data/sample/1.in", 999));
        scratch.write(name + ".a", "9\n");
    }
    scratch.write("p/problem.xml", "<problem/>");
    scratch.write("p/files/tests/validator-tests/01", "bad");
    scratch.write_executable("right", "#!/bin/sh\necho 9\n");
    for (const char* folder : {"p", "p/tests"}) {
        const Reply reply = run({"grade", "right", "--tests", folder, "--json", "-"});
        EXPECT_EQ(reply.exit_code, 0);
        EXPECT_EQ(json::parse(reply.out).at("submissions").at(0).at("cases").size(), 2);
    }
    scratch.write("p/tests/01.a", "8\n");
    scratch.write("p/tests/02", "6\n");
    EXPECT_THAT(run({"check", "p"}).out,
                AllOf(HasSubstr("p/tests/01.a:1"), HasSubstr("expected 02.a")));
    EXPECT_THAT(run({"grade", "right", "--tests", "p"}).err, HasSubstr("expected 02.a"));
}

TEST_F(Classroom, ALargeInputIsNotChargedToTheSolution) {
    std::ofstream input(scratch.path() / "tests/1.in");
    for (int line = 0; line < 40 << 10; ++line) input << std::string(1023, 'x') << "\r\n";
    input.close();
    const std::string counts = R"(static char b[4096]; long n = 0, got;
        while ((got = fread(b, 1, sizeof b, stdin)) > 0) n += got;
        printf("%d", n == 40 << 20 ? 9 : 0);)";
    expect({{"a.c", in_main(counts)}}, {"--memory-limit", "8"});
}

TEST_F(Classroom, AFolderAmongAPackagesSubmissionsIsOneProgram) {
    scratch.write("p/problem.yaml", "name: Nine\n");
    scratch.write("p/submissions/accepted/two/main.c", in_main("nine();", "void nine();"));
    scratch.write("p/submissions/accepted/two/nine.c", "int puts(); void nine() { puts(\"9\"); }");
    for (const char* path : {"p/submissions", "p/submissions/accepted/two"}) {
        const json results = graded({path});
        ASSERT_EQ(results.size(), 1);
        EXPECT_EQ(results[0].at("path"), "p/submissions/accepted/two");
        EXPECT_EQ(results[0].at("verdict"), "AC");
    }
}

}  // namespace
}  // namespace cli
