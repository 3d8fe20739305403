// Finding and loading cases and solutions.
#include "grader/problem/test_set.h"

#include <gmock/gmock.h>
#include <sys/stat.h>

#include <array>

#include "grader/grade/grade.h"
#include "grader/os/listing.h"
#include "grader/tests/outcomes.h"
#include "grader/tests/scratch.h"

namespace grader {
namespace test_set_test {

using testing::ElementsAre;
using testing::HasSubstr;

std::string refusal_of(const fs::path& folder) {
    return failure_of([&] { tests_in_folder(folder); });
}

TEST(Listing, NaturalOrderIsTotal) {
    const std::vector<std::string> sorted{"",
                                          "01",
                                          "1",
                                          "1a",
                                          "2",
                                          "10",
                                          "99999999999999999999",
                                          "100000000000000000000",
                                          "a",
                                          "a/2",
                                          "a/b",
                                          "a-1",
                                          "a2",
                                          "a10",
                                          "뱀"};
    for (std::size_t i = 0; i < sorted.size(); ++i) {
        for (std::size_t j = 0; j < sorted.size(); ++j) {
            EXPECT_EQ(natural_less(sorted[i], sorted[j]), i < j) << sorted[i] << ' ' << sorted[j];
        }
    }
}

TEST(Listing, FollowsLinksButNotLoops) {
    const Scratch scratch;
    scratch.write("top/a", "");
    scratch.write("top/.git/b", "");
    scratch.write("other/c", "");
    fs::create_directory_symlink("../other", scratch.path() / "top/link");
    fs::create_directory_symlink("../top", scratch.path() / "other/back");
    EXPECT_THAT(files_below(scratch.path() / "top"), ElementsAre("a", "link/c"));
}

TEST(TestSet, PairsInputsWithAnswersInNaturalOrder) {
    const Scratch scratch;
    for (const char* name : {"10.in", "10.out", "2.in", "2.ans", "2.out", "2-b.in", "2-b.ans",
                             "x/1.5.in", "x/1.5.ans", "._2.in", "notes.txt", "lost.ans"}) {
        scratch.write(name, name);
    }
    const TestSet tests = tests_in_folder(scratch.path());
    std::vector<std::string> found;
    found.reserve(tests.cases.size());
    for (const TestCase& test : tests.cases) {
        found.push_back(test.name + ' ' + load(test.input) + ' ' + load(test.answer));
    }
    EXPECT_THAT(found, ElementsAre("2 2.in 2.ans", "2-b 2-b.in 2-b.ans", "10 10.in 10.out",
                                   "x/1.5 x/1.5.in x/1.5.ans"));
    EXPECT_THAT(tests.warnings, ElementsAre(HasSubstr("lost.ans")));
}

TEST(TestSet, DropsAByteOrderMark) {
    const TestSet tests = tests_in_memory({{"1.in", "\ufeff6\n"}, {"1.ans", "\ufeff9\n"}});
    EXPECT_EQ(load(tests.cases.at(0).input), "6\n");
    EXPECT_EQ(load(tests.cases.at(0).answer), "9\n");
}

TEST(TestSet, WindowsFilesLoadAsCleanOnesWithOneWarning) {
    const Scratch scratch;
    // This CRLF lies across two blocks of the survey.
    const std::string line(64 * kib - 1, '1');
    scratch.write("1.in", line + "\r\n");
    scratch.write("1.ans", "9\n");
    scratch.write("2.in", "\ufeffa\rb\r\n\r\r\n");
    scratch.write("2.ans", "\ufeff9");
    const TestSet tests = tests_in_folder(scratch.path());
    EXPECT_EQ(load(tests.cases.at(0).input), line + '\n');
    EXPECT_EQ(load(tests.cases.at(1).input), "a\rb\n\n");
    EXPECT_THAT(tests.warnings, ElementsAre(testing::ContainsRegex("CRLF.*3 files.*/1.in")));
}

TEST(TestSet, EmptyFilesAndNoBreakSpacesNeverPassSilently) {
    const Scratch scratch;
    const auto warnings = [&] { return tests_in_folder(scratch.path()).warnings; };
    scratch.write("1.in", "");
    scratch.write("1.ans", "Hello World!\n");
    EXPECT_THAT(warnings(), ElementsAre(testing::ContainsRegex("input is empty.*/1.in")));
    scratch.write("1.in", "6\n");
    scratch.write("1.ans", "9\u00a0\n");
    EXPECT_THAT(warnings(), ElementsAre(testing::ContainsRegex("no-break space.*/1.ans")));
    for (const char* blank : {"", " \n", "\ufeff\r\n"}) {
        scratch.write("1.ans", blank);
        EXPECT_THAT(refusal_of(scratch.path()), HasSubstr("1.ans: the answer is empty"));
    }
    scratch.write("2.in", "6\n");
    scratch.write("2.ans", "9\n");
    EXPECT_THAT(refusal_of(scratch.path()), HasSubstr("1.ans: the answer is empty"));
    scratch.write("2.ans", "");
    EXPECT_THAT(warnings(), testing::Contains(HasSubstr("every answer is empty")));
}

TEST(TestSet, FormsThatWouldFailARightSolutionAreNamed) {
    using namespace std::string_literals;
    const std::vector<std::array<std::string, 3>> forms{{"1.in", "6\r0\r", "CR alone"},
                                                        {"1.in", "6\0\n\0"s, "UTF-16"},
                                                        {"1.ans", "\0x\0\n"s, "UTF-16"},
                                                        {"1.ans", "9\n\x1a", "Ctrl-Z"}};
    for (const auto& [name, bytes, cause] : forms) {
        const Scratch scratch;
        for (const char* file : {"1.in", "1.ans"}) scratch.write(file, "9\n");
        scratch.write(name, bytes);
        EXPECT_THAT(tests_in_folder(scratch.path()).warnings,
                    ElementsAre(testing::AllOf(HasSubstr(cause), HasSubstr(name))));
    }
}

TEST(TestSet, ExtensionsMatchInEitherCaseAndNearMissesAreNamed) {
    const Scratch scratch;
    for (const char* name : {"1.in", "1.IN", "1.Out", "2.IN", "2.ANS", "3.in.txt", "3.out"}) {
        scratch.write(name, name);
    }
    const TestSet tests = tests_in_folder(scratch.path());
    ASSERT_EQ(tests.cases.size(), 2U);
    EXPECT_EQ(load(tests.cases[0].input) + load(tests.cases[1].answer), "1.in2.ANS");
    EXPECT_THAT(tests.warnings, ElementsAre(HasSubstr("3.out"), HasSubstr("2 files not named")));
}

TEST(TestSet, RefusesUnfitDataWithTheCause) {
    const Scratch scratch;
    const fs::path answer = scratch.path() / "1.ans";
    EXPECT_THAT(refusal_of(scratch.path() / "absent"), HasSubstr("No such file"));
    EXPECT_THAT(refusal_of(scratch.path()), HasSubstr("no test cases"));
    scratch.write("1.in", "6\n");
    EXPECT_THAT(refusal_of(scratch.path()), HasSubstr("1.in: no answer file"));
    fs::create_symlink("nowhere", answer);
    EXPECT_THAT(refusal_of(scratch.path()), HasSubstr("1.ans: cannot read"));
    fs::remove(answer);
    ASSERT_EQ(mkfifo(answer.c_str(), 0600), 0);
    EXPECT_THAT(refusal_of(scratch.path()), HasSubstr("1.ans: not a regular file"));
    fs::remove(answer);
    scratch.write("1.ans", "\xff\xfe");
    EXPECT_THAT(refusal_of(scratch.path()), HasSubstr("1.ans: saved as UTF-16"));
    scratch.write("1.ans", "9");
    fs::resize_file(answer, max_test_file_bytes + 1);
    EXPECT_THAT(refusal_of(scratch.path()), HasSubstr("1.ans: larger than the limit"));
}

TEST(CaseLoader, KeepsSmallCasesAndSharesLargeOnesWhileInUse) {
    const std::vector<TestCase> cases{{"small", {.bytes = "1"}},
                                      {"large", {.bytes = std::string(mib, '1')}}};
    CaseLoader loader(cases);
    const std::weak_ptr small = loader.get(0);
    EXPECT_FALSE(small.expired());

    auto held = loader.get(1);
    EXPECT_EQ(loader.get(1), held);
    EXPECT_LT(held->input_excerpt.size(), 2 * excerpt_bytes);
    const std::weak_ptr large = held;
    held.reset();
    EXPECT_TRUE(large.expired());
}

TEST(Solutions, AFolderStandsForWhatIsRecognisedBelowIt) {
    const Scratch scratch;
    const fs::path tenth = scratch.write("all/10/a.py", "");
    const fs::path second = scratch.write("all/2/a.cpp", "");
    const fs::path notes = scratch.write("all/docs/notes.txt", "");
    const Compiler compiler;
    EXPECT_THAT(find_solutions({tenth, scratch.path() / "all"}, compiler).files,
                ElementsAre(tenth, second, tenth));
    EXPECT_THAT(failure_of([&] { find_solutions({notes.parent_path()}, compiler); }),
                HasSubstr("docs: holds no"));
    EXPECT_THAT(failure_of([&] { find_solutions({scratch.path() / "b.py"}, compiler); }),
                HasSubstr("b.py: cannot read: No such file"));
}

}  // namespace test_set_test
}  // namespace grader
