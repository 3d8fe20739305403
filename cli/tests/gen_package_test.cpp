// `new`, and `gen` on a package.
#include "cli/tests/check_package_fixture.h"

namespace cli {
namespace gen_package_test {

using namespace check_package_test;
using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;

struct GenPackage : Fixture {
    void SetUp() override {
        make_new("limits: {time_limit: 1}\n");
        fs::remove_all(folder.path() / "p/data");
        put("generators/echo.c", program("puts(argv[1]);"));
    }

    void list(const std::string& cases) const {
        put("generators/generators.yaml",
            "data:\n  sample:\n    data: {one: echo.c 1}\n  secret:\n    data:\n" + cases);
    }

    std::string gen(int exit_code = 0) const {
        const Reply reply = run({"gen", "p"});
        EXPECT_EQ(reply.exit_code, exit_code) << reply.out << reply.err;
        return reply.out;
    }

    bool has(const std::string& name) const { return fs::exists(folder.path() / "p/data" / name); }
    std::string data(const std::string& name) const { return folder.read("p/data/" + name); }
};

TEST_F(GenPackage, ANewPackagePassesAsItStandsAndIsNeverOverwritten) {
    ASSERT_EQ(run({"new", "fresh"}).exit_code, 0);
    EXPECT_THAT(folder.read("fresh/problem.yaml"), HasSubstr("name: \"fresh\""));
    EXPECT_EQ(run({"gen", "fresh"}).exit_code, 0);
    EXPECT_THAT(findings(0, {"fresh", "--strict"}), IsEmpty());
    folder.write("fresh/problem.yaml", "mine");
    EXPECT_EQ(run({"new", "fresh"}).exit_code, 2);
    EXPECT_EQ(folder.read("fresh/problem.yaml"), "mine");
}

TEST_F(GenPackage, BuildsEachKindOfEntry) {
    put("generators/kept.in", "7\n");
    list(
        "      - a: {generate: 'echo.c {count}', count: 2}\n      - b: {in: '5'}\n      - c: "
        "{copy: kept}\n    include: [one]\n");
    gen();
    EXPECT_EQ(data("secret/2-a-2.ans"), "4\n");
    EXPECT_EQ(data("secret/3-b.in"), "5\n");
    EXPECT_EQ(data("secret/4-c.ans"), "14\n");
    EXPECT_EQ(data("secret/one.ans"), "2\n");
}

TEST_F(GenPackage, TheSeedIsTheEndOfTheCommandsSha512) {
    put("input_validators/v.c", program("return 42;"));
    list("      a: echo.c {seed}\n");
    gen();
    EXPECT_EQ(data("secret/a.in"), "457077427\n");
}

TEST_F(GenPackage, ASecondRunDoesOnlyWhatChanged) {
    list("      a: echo.c 2\n      b: echo.c 3\n");
    EXPECT_THAT(findings(1), Contains("error missing-data generators.yaml"));
    EXPECT_THAT(gen(), HasSubstr("3 cases written"));
    EXPECT_THAT(gen(), HasSubstr("0 cases written, 3 up to date"));
    list("      a: echo.c 4\n");
    EXPECT_THAT(findings(1), Contains("error stale-data generators.yaml"));
    EXPECT_THAT(gen(), HasSubstr("Removed data/secret/b.in"));
    EXPECT_EQ(data("secret/a.ans"), "8\n");
    EXPECT_THAT(findings(0), IsEmpty());
}

TEST_F(GenPackage, KeepsWhatTheUserWroteOrEdited) {
    list("      a: echo.c 2\n      b: echo.c 3\n");
    put("data/secret/own.in", "9\n");
    gen();
    EXPECT_EQ(data("secret/own.ans"), "18\n");
    add_case("secret/a", "5\n", "10\n");
    add_case("secret/b", "6\n", "12\n");
    list("      a: echo.c 4\n");
    EXPECT_THAT(gen(), HasSubstr("kept-file"));
    EXPECT_EQ(
        data("secret/a.in") + data("secret/a.ans") + data("secret/b.in") + data("secret/own.in"),
        "5\n10\n6\n9\n");
}

TEST_F(GenPackage, NamesAnEditedFileThatHasLeftTheList) {
    list("      a: echo.c 2\n      b: echo.c 3\n");
    gen();
    put("data/secret/b.ans", "7\n");
    list("      a: echo.c 2\n");
    EXPECT_THAT(gen(), HasSubstr("b.ans: warning: kept, since it was edited"));
}

TEST_F(GenPackage, WarnsOfAnIncludeThatCouldMeanALaterGroup) {
    list("      large: {include: [one]}\n      one: {data: {b: echo.c 2}}\n");
    EXPECT_THAT(gen(), HasSubstr("an include names one"));
}

TEST_F(GenPackage, ArgumentsThatNoValidatorTakesAreNotChecked) {
    list("      a: echo.c 2\n    test_group.yaml: {input_validator_args: ['5']}\n");
    put("input_validators/form.ctd", "INT(1, 9) NEWLINE\n");
    gen();
    findings(0, {"p", "--strict"});
    fs::remove(folder.path() / "p/input_validators/v.c");
    EXPECT_THAT(findings(2, {"p", "--strict"}), Contains(HasSubstr("not-checked a.in")));
}

TEST_F(GenPackage, ABadCaseIsNamedWithItsLineAndNotWritten) {
    put("generators/fails.c", program("return 1;"));
    put("generators/drifts.c",
        program(R"(struct timespec t; timespec_get(&t, TIME_UTC); printf("%ld\n", t.tv_nsec);)"));
    for (const auto& [command, code] : {std::pair{"echo.c 10", "invalid-input"},
                                        {"fails.c", "generator-failed"},
                                        {"drifts.c", "unstable-generator"}}) {
        list(std::string("      a: ") + command + '\n');
        EXPECT_THAT(gen(1), testing::AllOf(HasSubstr("generators.yaml:6"), HasSubstr(code)));
        EXPECT_FALSE(has("secret/a.in"));
    }
}

TEST_F(GenPackage, AnUnknownKeyStopsEverythingUnlessItIsAtTheTop) {
    list("      a: {generate: echo.c 2, cuont: 3}\n");
    EXPECT_THAT(gen(1), HasSubstr("cuont"));
    EXPECT_FALSE(has("sample/one.in"));
    list("      a: *mine\n");
    put("generators/generators.yaml",
        "anchors: &mine echo.c 2\n" + folder.read("p/generators/generators.yaml"));
    EXPECT_THAT(gen(), HasSubstr("anchors is not known"));
}

TEST_F(GenPackage, AGeneratorCanTellItsRoleFromItsPathAndBackupsAreNoValidators) {
    put("generators/either.cpp", program(R"(puts(strstr(argv[0], "generat") ? "5" : "");)"));
    put("input_validators/old.py.bak", "exit(43)\n");
    list("      a: either.cpp\n");
    gen();
    EXPECT_EQ(data("secret/a.in"), "5\n");
}

TEST_F(GenPackage, AFailedRunRemovesNothingAndGradeSaysThatDataIsMissing) {
    list("      - a: echo.c 2\n");
    gen();
    list("      - bad: echo.c 10\n      - a: echo.c 20\n");
    gen(1);
    EXPECT_EQ(data("secret/1-a.in"), "2\n");
    EXPECT_THAT(run({"grade", "p/submissions/accepted", "--tests", "p"}).err,
                HasSubstr("missing from the data"));
}

TEST_F(GenPackage, NeitherACasesNameNorAGeneratorsWordsTurnACheckOff) {
    put("generators/fussy.c",
        program(R"(if (atoi(argv[1]) % 4) return fputs("no luck this time\n", stderr), 1;
        puts("4");)"));
    list("      a: {generate: 'fussy.c {seed}', retries: 4}\n      invalid_input: echo.c 0\n");
    EXPECT_THAT(gen(1), HasSubstr("invalid_input.in"));
    EXPECT_EQ(data("secret/a.in"), "4\n");
    EXPECT_FALSE(has("secret/invalid_input.in"));
}

}  // namespace gen_package_test
}  // namespace cli
