// How the programs that are judged by a package are built.
#include "cli/tests/check_package_fixture.h"
#include "grader/tests/tools.h"

namespace cli {
namespace package_builds_test {

using namespace check_package_test;
using testing::ElementsAre;
using testing::HasSubstr;

using PackageBuilds = Fixture;

TEST_F(PackageBuilds, EachDialectOfCAndCppCompiles) {
    make_new();
    for (const auto& [name, source] : std::vector<std::pair<std::string, std::string>>{
             {"new.cpp", "#include <set>\n" + solution("n += std::set<int>().contains(n);")},
             {"old.cpp", "#include <iostream>\n" + solution("char s[9]; std::cin >> s + 1;")},
             {"old.c", R"(main() { int n; scanf("%d", &n); printf("%d\n", 2 * n); })"}}) {
        EXPECT_EQ(judged({"grade", folder.write(name, source), "--tests", "p"})["verdict"], "AC")
            << name;
    }
}

TEST_F(PackageBuilds, ACondaWrapperGetsItsPrefixAndACompilerItsTimeLimit) {
    make_new("limits: {compilation_time: 1}\n");
    fs::create_directories(folder.path() / "env/conda-meta");
    folder.write_executable("env/bin/wrapped", R"(#!/bin/sh
test -n "$CONDA_PREFIX" || exit 1
if grep -q slow "$1"; then exec sleep 20; fi
)");
    folder.write("languages.yaml",
                 "own:\n  extensions: [.own]\n  tools: [wrapped]\n  probe: x\n  compile: '{tool} "
                 "{source}'\n  run: /bin/sh {folder}/{source}\n");
    const std::string path = (folder.path() / "env/bin:").native() + std::getenv("PATH");
    const auto summary_of = [&](const std::string& source) {
        return invoke({.arguments = {"grade", folder.write("a.own", source), "--tests", "p",
                                     "--languages", "languages.yaml"},
                       .environment = {"PATH=" + path},
                       .directory = folder.path()})
            .out;
    };
    EXPECT_THAT(summary_of("read n; echo $((2 * n))\n"), HasSubstr("1 of 1 solution accepted"));
    EXPECT_THAT(summary_of("# slow\n"), HasSubstr("limit of 1 s"));
}

TEST_F(PackageBuilds, TheEntryPointAndTheLanguageThatAPackageNamesDecide) {
    REQUIRE_TOOL("javac");
    make_new("languages: [c, java]\nlimits: {time_limit: 5}\n");
    const auto main_of = [](const std::string& name, const std::string& factor) {
        return "public class " + name +
               " { public static void main(String[] a) { System.out.println(" + factor +
               " * new java.util.Scanner(System.in).nextInt()); } }\n";
    };
    put("submissions/accepted/two/A.java", main_of("A", "3"));
    put("submissions/accepted/two/B.java", main_of("B", "2"));
    put("submissions/accepted/plain.cpp", solution(""));
    put("submissions/submissions.yaml",
        "accepted/two: {entrypoint: B}\naccepted/plain.cpp: {language: c}\n");
    findings(0);
    EXPECT_THAT(verdicts(), ElementsAre("AC", "AC", "AC"));
}

}  // namespace package_builds_test
}  // namespace cli
