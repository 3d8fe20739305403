// The optional languages, and the language file.
#include "cli/tests/classroom.h"

namespace cli {
namespace languages_test {

using testing::HasSubstr;
using testing::StartsWith;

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

TEST_F(Classroom, CSharpAndRuby) {
    REQUIRE_TOOL("mcs");
    REQUIRE_TOOL("ruby");
    struct Row {
        std::string extension, start, end, right, wrong, typo, crash, cause;
    };
    const std::vector<Row> rows{
        {".cs", "using System; class A { static void Main() {\n", "}}",
         "Console.WriteLine(int.Parse(Console.ReadLine()) + 3);", "Console.WriteLine(8);", "x();",
         "int.Parse(\"x\");", "System.FormatException"},
        {".rb", "require 'set'\n", "\n", "puts gets.to_i + 3", "puts 8", "puts )",
         "def f(n) = n == 0 ? 1 / n : f(n - 1)\nf(20)", "ZeroDivisionError"}};
    for (const Row& row : rows) {
        const auto sample = [&](const char* verdict, const std::string& body) {
            return Sample{verdict + row.extension, row.start + body + row.end, verdict};
        };
        auto results = expect({sample("AC", row.right), sample("WA", row.wrong),
                               sample("CE", row.typo), sample("RTE", row.crash)});
        EXPECT_THAT(results["CE" + row.extension].dump(), HasSubstr("CE" + row.extension + ":2:"));
        EXPECT_THAT(results["RTE" + row.extension].at("cases").at(0).value("message", ""),
                    HasSubstr(row.cause));
    }
}

TEST_F(Classroom, AUsersOwnRubyGetsNothingOfTheBuiltInOne) {
    scratch.write("mine.yaml",
                  "version: 1\nruby:\n  extensions: [.rb]\n  tools: [sh]\n"
                  "  run: '{tool} {folder}/{source}'\n");
    expect({{"a.rb", "echo 9"}}, {"--languages", "mine.yaml"});
}

TEST_F(Classroom, APerlScriptIsNotTakenForProlog) {
    REQUIRE_TOOL("perl");
    scratch.write_executable("a.pl", "#!/usr/bin/env perl\nprint 9");
    EXPECT_EQ(graded({"a.pl"}).at(0).at("verdict"), "AC");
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
        {"lua:\n  extensions: .lua", "1: lua: tools is missing"},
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

}  // namespace languages_test
}  // namespace cli
