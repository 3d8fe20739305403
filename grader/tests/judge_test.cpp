// Finding cases and solutions, and scheduling their runs.
#include <gmock/gmock.h>
#include <sys/stat.h>

#include <set>
#include <thread>

#include "grader/judge/case_loader.h"
#include "grader/judge/grade.h"
#include "grader/judge/listing.h"
#include "grader/judge/solutions.h"
#include "grader/judge/workers.h"
#include "grader/tests/scratch.h"

namespace grader {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

template <typename Action>
std::string failure_of(Action action) {
    try {
        action();
    } catch (const std::exception& error) {
        return error.what();
    }
    return "no failure";
}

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

TEST(Workers, TheFirstExceptionStopsAllAndIsRethrown) {
    std::atomic<int> started = 0;
    std::atomic<int> stopped = 0;
    const auto work = [&](const std::stop_token& stop) {
        if (++started == 4) throw std::runtime_error("first");
        while (!stop.stop_requested()) std::this_thread::yield();
        ++stopped;
        throw std::runtime_error("later");
    };
    EXPECT_EQ(failure_of([&] { run_workers(4, work); }), "first");
    EXPECT_EQ(stopped, 3);
}

// Twelve cases that ask for their input back.
struct Grading : testing::Test {
    Grading() {
        for (int i = 1; i <= 12; ++i) {
            const std::string line = std::to_string(i) + '\n';
            cases.push_back({std::to_string(i), {.bytes = line}, {.bytes = line}});
        }
    }

    void add(const std::string& script) {
        solutions.push_back(scratch.write_executable(std::to_string(solutions.size()),
                                                     "#!/bin/sh\nread n\n" + script));
    }

    // For each solution, the first letter of each case's verdict.
    std::vector<std::string> letters(const GradeOptions& options) {
        Progress progress;
        std::vector<std::string> rows;
        for (const Submission& each : grade(solutions, cases, options, compiler, progress)) {
            rows.emplace_back();
            for (const CaseResult& run : each.cases) rows.back() += name_of(run.ruling.verdict)[0];
        }
        EXPECT_EQ(progress.settled_cases, solutions.size() * cases.size());
        EXPECT_EQ(progress.finished_solutions, solutions.size());
        return rows;
    }

    Scratch scratch;
    Compiler compiler;
    std::vector<fs::path> solutions;
    std::vector<TestCase> cases;
};

TEST_F(Grading, TheResultDoesNotDependOnJobs) {
    add("echo $n");
    // Later cases fail sooner than the first failing one.
    add("case $n in 3) sleep 0.2;; 5|6) exit 1;; *) echo $n;; esac");
    add("");
    for (const int jobs : {1, 2, 8}) {
        EXPECT_THAT(letters({.jobs = jobs}), ElementsAre("AAAAAAAAAAAA", "AAW", "W"));
        EXPECT_THAT(letters({.jobs = jobs, .all_cases = true}),
                    ElementsAre("AAAAAAAAAAAA", "AAWARRAAAAAA", "WWWWWWWWWWWW"));
    }
}

TEST_F(Grading, OneSolutionUsesEveryJob) {
    // Each job has a spawner of its own, which is the parent of its runs.
    add("sleep 0.1; echo parent$PPID");
    Progress progress;
    const auto graded = grade(solutions, cases, {.jobs = 3, .all_cases = true}, compiler, progress);
    std::set<std::string> parents;
    for (const CaseResult& run : graded.at(0).cases) parents.insert(run.excerpts.value().output);
    EXPECT_EQ(parents.size(), 3U);
}

TEST_F(Grading, OnlyExcerptsOfAFailureAreKept) {
    add("[ $n = 1 ] && echo 1 && exit; seq 100000; seq 100000 >&2");
    Progress progress;
    const auto runs = grade(solutions, cases, {}, compiler, progress).at(0).cases;
    ASSERT_EQ(runs.size(), 2U);
    EXPECT_FALSE(runs[0].excerpts);
    const Excerpts& kept = runs[1].excerpts.value();
    EXPECT_EQ(kept.input + kept.expected, "2\n2\n");
    EXPECT_THAT(kept.output, testing::StartsWith("1\n2\n"));
    EXPECT_THAT(kept.errors, testing::EndsWith("100000\n"));
    EXPECT_LT(kept.output.size() + kept.errors.size(), 3 * excerpt_bytes);
}

TEST_F(Grading, AFailureOfTheToolWakesWaitingJobs) {
    add("echo $n");
    cases[5].input = {.file = scratch.path() / "vanished"};
    EXPECT_THAT(failure_of([&] { letters({.jobs = 6}); }), HasSubstr("vanished"));
}

}  // namespace
}  // namespace grader
