// The parts of the compile stage that start no compiler.
#include <gmock/gmock.h>

#include <random>

#include "grader/compile/diagnostics.h"
#include "grader/compile/java.h"
#include "grader/compile/language.h"
#include "grader/compile/sources.h"
#include "grader/tests/scratch.h"

namespace grader {
namespace compile_parts_test {

using namespace std::literals;
using testing::ElementsAre;
using testing::Key;

TEST(Language, MatchesExactExtensionsBeforeUpperCaseOnes) {
    const Languages languages = languages_with({});
    const auto name = [&](const char* file) {
        const Language* language = language_of(languages, file);
        return language != nullptr ? language->name : "none";
    };
    EXPECT_EQ(name("a.c"), "c");
    EXPECT_EQ(name("a.C"), "cpp");
    EXPECT_EQ(name("a.CPP"), "cpp");
    EXPECT_EQ(name("3190. 뱀.Py"), "python");
    EXPECT_EQ(name("a.cpp.txt"), "none");
    EXPECT_EQ(name("py"), "none");
}

TEST(Language, ExpandsKnownPlaceholdersOnce) {
    EXPECT_EQ(expand("{{a}} {b} {c} {", {{"a", "{b}"}, {"b", "x y"}}), "{{b}} x y {c} {");
}

TEST(Encoding, ConvertsOnlyWhatTheLanguageCannotRead) {
    EXPECT_EQ(recoded("\xEF\xBB\xBFx", Encoding::bytes), "x");
    EXPECT_EQ(recoded("\xFF\xFEx\0\x40\xBC"s, Encoding::bytes), "x뱀");
    EXPECT_EQ(recoded("\0x\xBC\x40"s, Encoding::utf8), "x뱀");
    EXPECT_EQ(recoded("뱀", Encoding::utf8), "뱀");
    EXPECT_EQ(recoded("\xB9\xEC", Encoding::utf8), "뱀");
    EXPECT_EQ(recoded("\xB9\xEC", Encoding::bytes), "\xB9\xEC");
    EXPECT_EQ(recoded("caf\xE9\n", Encoding::utf8), "café\n");
    // Shaped like UTF-8, but beyond the last character.
    EXPECT_EQ(recoded("\xF7\xB0\xB0\xBD\n", Encoding::utf8), "耽갹\n");
    EXPECT_EQ(recoded("# coding: cp949\n\xB9\xEC", Encoding::declared),
              "# coding: cp949\n\xB9\xEC");
    EXPECT_EQ(recoded("# coding: UTF-8\n\xB9\xEC", Encoding::declared), "# coding: UTF-8\n뱀");
    EXPECT_EQ(recoded("", Encoding::declared), "");
}

TEST(JavaNames, AreFoundByTokens) {
    const auto names = [](std::string source) {
        for (std::size_t at = 0; (at = source.find("MAIN")) != std::string::npos;) {
            source.replace(at, 4, "public static void main(String[] a) {}");
        }
        const JavaNames found = java_names(source);
        return found.public_class + ' ' + found.main_class;
    };
    EXPECT_EQ(names("package a . b; public final class 뱀_3190 { MAIN }"), "뱀_3190 a.b.뱀_3190");
    EXPECT_EQ(names("class A {} public class B { public class D {} } class C { MAIN }"), "B C");
    EXPECT_EQ(names("public class A { static class B { enum C { X; MAIN } } }"), "A A$B$C");
    EXPECT_EQ(names("// public class X { MAIN }\r/*/ class Y { MAIN } */ class A { MAIN }"),
              "Main A");
    EXPECT_EQ(names(R"(class A { char c = '"', d = '{'; String s = "\" MAIN"; } class B { MAIN })"),
              "Main B");
    EXPECT_EQ(names("class A { String s = \"\"\"\n\" MAIN \"\"\"; } class B { MAIN }"), "Main B");
    EXPECT_EQ(names(R"(public @SuppressWarnings({"a"}) class A<T> extends B { MAIN })"), "A A");
    EXPECT_EQ(names("class A { MAIN } public class B { MAIN } class C { MAIN }"), "B B");
    EXPECT_EQ(names("class A { MAIN } class Main { MAIN }"), "Main Main");
    EXPECT_EQ(names("class Main { void main(int n) {} } record R(int x) { MAIN }"), "Main R");
    EXPECT_EQ(names("class A { void record(int x) { class L { MAIN } } Object o = A.class; }"),
              "Main ");
}

TEST(JavaNames, AlwaysGiveAPlainFileName) {
    const Words parts{"public ", "class ", "A", "{", "}",  "(",  ")",          "\"",     "'",
                      "\\",      "/",      "*", ";", "..", "\n", "void main(", "record "};
    std::mt19937 random(1);
    for (int round = 0; round < 5000; ++round) {
        std::string source = "public class ";
        for (int i = random() % 12; i > 0; --i) source += parts[random() % parts.size()];
        const std::string name = java_names(source).public_class;
        ASSERT_TRUE(!name.empty() && name.find_first_of("/. ") == std::string::npos) << source;
    }
}

TEST(Sources, HoldHeadersAndNothingElse) {
    const Scratch scratch;
    scratch.write("outside.h", "");
    scratch.write("in/1.ans", "9");
    scratch.write("in/unused.h", "");
    scratch.write("in/top.h", "#include \"lib/a.hpp\"");
    scratch.write("in/lib/a.hpp", "#include \"../top.h\"");
    fs::create_symlink("1.ans", scratch.path() / "in/link.h");
    const fs::path file = scratch.write("in/a.cpp",
                                        " # include\"lib/a.hpp\"\r\n#include \"1.ans\"\n"
                                        "#include \"link.h\"\n#include \"../outside.h\"\n");
    const Languages languages = languages_with({});
    EXPECT_THAT(read_sources(file, *language_of(languages, file))->files,
                ElementsAre(Key("lib/a.hpp"), Key("solution.cpp"), Key("top.h")));
}

TEST(FirstError, SaysWhichLimitWasExceeded) {
    const auto error = [](Usage usage) {
        return first_error({usage}, {30, 64 * mib}, {}, {"/build", "solution.c", "a.c"});
    };
    EXPECT_EQ(error({Exceeded::cpu_time}), "a.c: the compiler took longer than its limit of 30 s");
    EXPECT_EQ(error({Exceeded::memory}),
              "a.c: the compiler needed more than its limit of 64 MiB of memory");
    EXPECT_EQ(error({.signal = 11}), "a.c: the compiler ended with signal 11 and no message");
}

TEST(FirstError, TracesAnErrorInATemplateToTheSource) {
    const auto error = [](const std::string& printed) {
        return first_error({.errors = printed}, {}, {": error: "}, {"/b", "solution.cc", "a.cc"});
    };
    const std::string start = "In file included from solution.cc:1:\n";
    const std::string fault = "algo.h:45:2: error: no match\n";
    EXPECT_EQ(error(start + "solution.cc:5:9:   required from here\n" + fault),
              "a.cc:5: algo.h:45:2: error: no match");
    EXPECT_EQ(error(start + fault + "solution.cc:5:9: note: in instantiation requested here\n"),
              "a.cc:5: algo.h:45:2: error: no match");
}

}  // namespace compile_parts_test
}  // namespace grader
