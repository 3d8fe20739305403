// `new`, and `gen` on a package.
#include <random>

#include "cli/tests/check_package_fixture.h"
#include "grader/os/listing.h"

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

TEST_F(GenPackage, AMisspeltKeyStopsEverythingAndAnyOtherIsAWarning) {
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

TEST_F(GenPackage, AListThatHasLostItsCasesRemovesNothing) {
    list("      a: echo.c 2\n");
    gen();
    for (const char* text : {"", "Data: {secret: {data: {a: echo.c 2}}}",
                             "data: {sample: {data: {one: echo.c 1}}, secret: {a: echo.c 2}}"}) {
        put("generators/generators.yaml", text);
        run({"gen", "p"});
        EXPECT_EQ(data("secret/a.in"), "2\n") << text;
    }
}

TEST_F(GenPackage, ACaseThatATightenedValidatorRejectsIsAnError) {
    list("      a: echo.c 7\n");
    gen();
    put("input_validators/small.ctd", "INT(1, 5) NEWLINE\n");
    EXPECT_THAT(gen(1), HasSubstr("invalid-input"));
}

TEST_F(GenPackage, AListThatMultipliesItsCasesIsRefused) {
    std::string groups = "      a:\n        data:\n";
    for (int i = 0; i < 50; ++i) {
        groups += "          c" + std::to_string(i) + ": {generate: echo.c 1, count: 100}\n";
    }
    for (int i = 0; i < 30; ++i) groups += "      g" + std::to_string(i) + ": {include: a}\n";
    list(groups);
    EXPECT_THAT(run({"gen", "p"}).err, HasSubstr("the limit of 100000 cases"));
}

TEST_F(GenPackage, ASavedCounterexampleEntersTheListInAnyStyle) {
    folder.write("mine.c", solution("n += n == 9;"));
    for (const std::string cases :
         {"      a: echo.c 2  # Mine.\n\n# The end.\n", "    - a: echo.c 2",
          "      - a: {generate: echo.c 2, count: 9}\n    include: [one]\n",
          "      {a: echo.c 2}\n", "      [a: echo.c 2,\n      ]\n"}) {
        list(cases);
        gen();
        const std::string before = folder.read("p/generators/generators.yaml");
        const Json saved = judged({"stress", "mine.c", "--tests", "p", "--count", "300", "--out",
                                   "p/data/secret"})["counterexample"]["saved_as"];
        const std::string after = folder.read("p/generators/generators.yaml");
        EXPECT_THAT(after, HasSubstr("{copy: stress/stress-")) << cases;
        const std::size_t same = std::ranges::mismatch(before, after).in1 - before.begin();
        EXPECT_THAT(after, testing::EndsWith(before.substr(same)));
        EXPECT_THAT(gen(), testing::StartsWith("0 cases written")) << after;
        EXPECT_EQ(folder.read(saved.get<std::string>()), "9\n");
    }
}

TEST_F(GenPackage, ASavedCounterexampleKeepsItsArgumentsAndFiles) {
    put("submissions/accepted/right.c", solution(R"(if (argc > 1 && fopen("k", "r")) n += 10;)"));
    add_case("secret/a", "7\n", "34\n");
    put("data/secret/a.files/k", "");
    put("data/secret/a.yaml", "args: ['9']\n");
    folder.write("mine.c", solution("n += 10 * (n > 6);"));
    EXPECT_EQ(run({"stress", "mine.c", "--tests", "p", "--count", "99", "--out", "p/data/secret"})
                  .exit_code,
              1);
    EXPECT_EQ(grader::files_below(folder.path() / "p/data").size(), 8);
    findings(0);
}

// A user who edits a package at random, and knows which files are their own.
struct GenEditor : GenPackage {
    std::mt19937 random;
    // Each listed case's recipe, by its name. An empty one means that the case is frozen.
    std::map<std::string, std::string> recipes;
    std::map<std::string, std::string> own_files;
    bool is_numbered = false;

    std::string digit() { return std::to_string(1 + random() % 9); }

    void write_own(const std::string& path, const std::string& bytes) {
        put(path, own_files[path] = bytes);
    }

    void edit() {
        const std::string name(1, static_cast<char>('a' + random() % 4));
        const std::string base = "data/secret/" + name;
        const std::string own = "own" + digit();
        const bool is_owned = own_files.contains(base + ".in");
        switch (random() % 10) {
            case 0:
                recipes.erase(name);
                break;
            case 1:
                if (is_numbered || !recipes.contains(name) || !has("secret/" + name + ".in")) break;
                recipes[name] = "";
                for (const auto& [path, bytes] : data_of("p")) {
                    if (path == base + ".in" || path == base + ".yaml") own_files[path] = bytes;
                }
                break;
            case 2:
                if (!has("secret/" + own + ".in")) {
                    write_own("data/secret/" + own + ".in", digit() + '\n');
                }
                if (!is_owned) recipes[name] = "{copy: /data/secret/" + own + "}";
                break;
            case 3:
                put("include/c/k.h", "#define K " + digit() + '\n');
                break;
            case 4:
                put("generators/echo.c",
                    program(random() % 2 == 0 ? "puts(argv[1]);"
                                              : "puts(argv[1][0] < '5' ? \"1\" : \"9\");"));
                break;
            case 5:
                if (!is_numbered) write_own(base + ".files/k", digit());
                break;
            case 6:
                // What a checkout on Windows does.
                for (const fs::path& file : grader::files_below(folder.path() / "p/data")) {
                    if (!own_files.contains("data" / file)) {
                        put("data" / file,
                            grader::replaced(grader::replaced(data(file), "\r", ""), "\n", "\r\n"));
                    }
                }
                break;
            default:
                if (!is_owned) {
                    recipes[name] = random() % 2 == 0
                                        ? "echo.c " + digit()
                                        : "{in: '" + digit() + "', yaml: {args: ['9']}}";
                }
        }
        std::string text = is_numbered ? "      - first: echo.c 1\n" : "      first: echo.c 1\n";
        for (const auto& [key, recipe] : recipes) {
            text.append(is_numbered ? "      - " : "      ")
                .append(key)
                .append(": ")
                .append(recipe) += '\n';
        }
        list(text);
    }

    std::map<std::string, std::string> data_of(const std::string& package) const {
        std::map<std::string, std::string> files;
        for (const fs::path& file : grader::files_below(folder.path() / package / "data")) {
            files["data" / file] =
                grader::replaced(folder.read(package / ("data" / file)), "\r", "");
        }
        return files;
    }
};

TEST_F(GenEditor, AfterAnyEditsTheUsersFilesAreWholeAndTheDataIsThatOfAFreshBuild) {
    put("include/c/k.h", "#define K 0\n");
    put("submissions/accepted/right.c",
        "#include \"k.h\"\n" +
            solution(R"(FILE* k = fopen("k", "r"); n += K + argc + (k ? fgetc(k) : 0);)"));
    for (int step = 0; step < 60; ++step) {
        SCOPED_TRACE(step);
        is_numbered = step < 15;
        edit();
        gen();
        const auto built = data_of("p");
        fs::remove_all(folder.path() / "fresh");
        fs::copy(folder.path() / "p", folder.path() / "fresh", fs::copy_options::recursive);
        fs::remove_all(folder.path() / "fresh/data");
        fs::remove(folder.path() / "fresh/.snakejudge-gen");
        for (const auto& [path, bytes] : own_files) {
            ASSERT_THAT(built, Contains(std::pair{path, bytes}));
            folder.write("fresh/" + path, bytes);
        }
        ASSERT_EQ(run({"gen", "fresh"}).exit_code, 0);
        ASSERT_EQ(built, data_of("fresh")) << folder.read("p/generators/generators.yaml");
    }
}

TEST_F(GenPackage, TwoRunsAtOnceBothSucceed) {
    list("      - a: {generate: 'echo.c {count}', count: 9}\n");
    cli::Process other({.arguments = {"gen", "p"}, .directory = folder.path()});
    EXPECT_THAT(gen(), testing::Not(HasSubstr("kept-file")));
    EXPECT_EQ(other.wait().exit_code, 0);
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

TEST_F(GenPackage, AFrozenCaseIsNotRenumberedIntoAnothersInput) {
    list("      - '': echo.c 5\n      - '': echo.c 6\n      - '': echo.c 7\n");
    gen();
    list("      - '': echo.c 6\n      - '':\n");
    EXPECT_THAT(gen(1), HasSubstr("kept-file"));
    EXPECT_EQ(data("secret/3.in"), "7\n");
}

TEST_F(GenPackage, KeepsAFileThatTheUsersLinkLeadsTo) {
    list("      a: echo.c 5\n      b: echo.c 6\n");
    gen();
    fs::create_symlink("b.in", folder.path() / "p/data/secret/mine.in");
    list("      a: echo.c 5\n");
    gen();
    EXPECT_EQ(data("secret/mine.in"), "6\n");
}

TEST_F(GenPackage, AListThatCannotBeReadPassesNoStrictCheck) {
    list("      a: echo.c 5\n");
    gen();
    list("      a: [\n");
    EXPECT_THAT(findings(2, {"p", "--strict"}), Contains("error not-checked generators.yaml"));
}

}  // namespace gen_package_test
}  // namespace cli
