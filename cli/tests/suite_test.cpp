// `gen --suite` on a package, and what `check` says of weak data.
#include "cli/tests/check_package_fixture.h"

namespace cli {
namespace suite_test {

using namespace check_package_test;
using testing::HasSubstr;
using testing::IsEmpty;

// The problem is whether a list is sorted. The validator's argument bounds its length.
struct Suite : Fixture {
    static std::string sorted(const std::string& quirk) {
        return program(R"(int n, a, b = 0, rises = 1; scanf("%d", &n);
            for (int i = 0; i < n; ++i, b = a) scanf("%d", &a), rises &= a >= b;)" +
                       quirk + R"(puts(rises ? "YES" : "NO");)");
    }

    void make(const std::string& yaml = "") const {
        make_new("limits: {time_limit: 1}\n" + yaml);
        fs::remove_all(folder.path() / "p/data");
        add_case("sample/1", "3\n5 1 4\n", "NO\n");
        put("submissions/accepted/right.c", sorted(""));
        put("input_validators/v.c", program(R"(
            static char text[9999], own[9999]; int n, a, at, end;
            fread(text, 1, 9000, stdin);
            if (sscanf(text, "%d%n", &n, &at) != 1 || n < 1 || n > (argc > 1 ? atoi(argv[1]) : 200)) return 43;
            for (end = sprintf(own, "%d\n", n); n--; at = end) {
                if (sscanf(text + at, "%d", &a) != 1 || a < 1 || a > 999) return 43;
                end += sprintf(own + end, n ? "%d " : "%d\n", a);
            }
            return strcmp(text, own) ? 43 : 42;)"));
    }

    std::string gen(int exit_code, const std::string& count = "20") const {
        const Reply reply = run({"gen", "p", "--suite", "--count", count});
        EXPECT_EQ(reply.exit_code, exit_code) << reply.out << reply.err;
        return reply.out;
    }
};

TEST_F(Suite, AddsWhatTheSearchMissesToTheListAndThenNoMore) {
    make();
    const std::string list =
        "# Mine.\ndata:\n  secret:\n    data:\n      - a: {in: \"2\\n2 1\\n\"}\n      - b: {in: "
        "\"2\\n3 1\\n\"}\n      - c: {in: \"2\\n4 1\\n\"}\n";
    put("generators/generators.yaml", list);
    put("submissions/wrong_answer/rare.c", sorted("if (n == 7 && a == 1) rises = !rises;"));
    run({"gen", "p"});
    EXPECT_THAT(findings(1, {"p", "--search", "10"}),
                testing::IsSupersetOf({"warning constant-answer data", "warning shape-missing data",
                                       "warning bounds-not-reached data"}));

    EXPECT_THAT(gen(0),
                testing::AllOf(HasSubstr("sorted-n200"), HasSubstr("fails wrong_answer/rare.c")));
    EXPECT_THAT(folder.read("p/generators/generators.yaml"), testing::StartsWith(list));
    EXPECT_THAT(findings(0, {"p", "--strict", "--search", "10"}), IsEmpty());
    EXPECT_THAT(run({"gen", "p"}).out, HasSubstr("0 cases written"));
    EXPECT_EQ(graded(sorted("rises &= n < 200;"))["verdict"], "WA");
    gen(0);
    EXPECT_THAT(gen(0), HasSubstr("\n0 cases added"));
}

TEST_F(Suite, LeavesOutWhatTheAcceptedSolutionsDisagreeOn) {
    make();
    put("submissions/accepted/weak.c", sorted("rises &= n > 1;"));
    EXPECT_THAT(gen(1), HasSubstr("[accepted-disagree]"));
    findings(0);
}

TEST_F(Suite, AnswersThatAreFreeTextLeaveRoomForLargeCases) {
    make();
    add_case("sample/1", "3\n5 1 4\n", "fbe\n");
    put("submissions/accepted/right.c", program(R"(int n, a; scanf("%d", &n);
        for (int i = 0; i < n && i < 6; ++i) scanf("%d", &a), putchar(97 + a % 26);
        puts("");)"));
    EXPECT_THAT(gen(0), testing::AllOf(HasSubstr("sorted-n200"), HasSubstr("reversed-n200")));
}

TEST_F(Suite, GivesEachSubtaskCasesUpToItsOwnBounds) {
    make("type: scoring\n");
    put("data/secret/g1/test_group.yaml", "max_score: 30\ninput_validator_args: ['2']\n");
    put("data/secret/g2/test_group.yaml", "max_score: 70\ninput_validator_args: ['150']\n");
    gen(0);
    findings(0);
    const Json result = graded(sorted("if (n == 150) return 1;"));
    EXPECT_EQ(result["score"], 30);
    EXPECT_EQ(graded(sorted("if (n == 2) return 1;"))["groups"][2]["verdict"], "RTE");
}

TEST_F(Suite, GivesAnInteractorItsInputs) {
    make_new("type: interactive\nlimits: {time_limit: 1}\n");
    put("output_validator/i.c", program(R"(int n, found; fscanf(fopen(argv[1], "r"), "%d", &n);
        printf("%d\n", n); fflush(stdout);
        return scanf("%d", &found) == 1 && found == 2 * n ? 42 : 43;)"));
    gen(0);
    EXPECT_EQ(graded(solution("n += n == 9;"))["verdict"], "WA");
}

}  // namespace suite_test
}  // namespace cli
