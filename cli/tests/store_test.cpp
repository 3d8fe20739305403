// grade --store: what is kept, and what is run again.
#include "grader/store/store.h"

#include <sys/resource.h>

#include <csignal>
#include <thread>

#include "cli/tests/stored.h"
#include "grader/os/text.h"

namespace cli {
namespace store_test {

using testing::HasSubstr;

TEST_F(Stored, GivesTheSameReportWithNothingRunOrCompiled) {
    scratch.write("class/broken.c", "#include <time.h>\nint time;");
    scratch.write("class/wrong.c", "int main() { puts(\"\\t\\\\n\\xff\"); }");
    const Json first = report({"--all"});
    EXPECT_EQ(first["store"], (Json{{"cases_run", 12}, {"cases_from_store", 0}}));

    Call again = call({"--all", "--json", "-"});
    again.environment = {"XDG_CACHE_HOME=" + at("cache").native()};
    const Json second = Json::parse(invoke(again).out);
    EXPECT_EQ(second["store"], (Json{{"cases_run", 0}, {"cases_from_store", 12}}));
    EXPECT_EQ(second["submissions"], first["submissions"]);
    EXPECT_THAT(second["submissions"][0]["hint"].dump(), HasSubstr("rename it"));
    for (const auto& file : fs::recursive_directory_iterator(at("cache"))) {
        EXPECT_NE(file.path().filename(), "solution.c");
    }
    EXPECT_EQ(logs().size(), 4);
    EXPECT_THAT(invoke(call({})).out, HasSubstr("0 cases run, 8 from the store"));
}

TEST_F(Stored, RunsAgainOnlyWhatAChangeConcerns) {
    EXPECT_EQ(cases_run({"-j1"}), 7);
    EXPECT_EQ(cases_run({"--all"}), 1);
    add_case(5);
    EXPECT_EQ(cases_run({"--all"}), 2);
    scratch.write("tests/5.ans", "6\n");
    EXPECT_EQ(cases_run({"--all"}), 2);
    scratch.write("class/right", std::string(echo) + "# edited\n");
    EXPECT_EQ(cases_run({"--all"}), 5);
    for (const char* limit : {"--time-limit=2", "--memory-limit=99", "--output-limit=2"}) {
        EXPECT_EQ(cases_run({"--all", limit}), 10) << limit;
    }
    for (const char* checker : {"#!/bin/sh\nexit 0\n", "#!/bin/sh\nexit 1\n"}) {
        scratch.write_executable("checker", checker);
        EXPECT_EQ(cases_run({"--all", "--checker=checker"}), 10);
        EXPECT_EQ(cases_run({"--all", "--checker=checker"}), 0);
    }
}

TEST_F(Stored, FollowsHeadersAndInterpreters) {
    scratch.write("class/main.c", "#include \"n.h\"\nint main() { return N; }");
    scratch.write("class/n.h", "#define N 0");
    scratch.write_executable("shell", grader::read_file("/bin/sh", 64 * grader::mib));
    scratch.write_executable("class/own", "#!" + at("shell").native() + "\necho 1\n");
    EXPECT_EQ(cases_run({"--all"}), 16);
    scratch.write("class/n.h", "#define N 1");
    EXPECT_EQ(cases_run({"--all"}), 4);
    scratch.write("shell", scratch.read("shell") + "another build");
    EXPECT_EQ(cases_run({"--all"}), 4);
}

TEST_F(Stored, FollowsTheLanguageFileForSolutionsAndCheckers) {
    scratch.write("class/main.c", "int main() { return 0; }");
    scratch.write("checker.c", "int main() { return 0; }");
    EXPECT_EQ(cases_run({"--all"}), 12);
    for (const std::string field : {"flags: -O1", "time_factor: 2", "extra_memory_mib: 1"}) {
        scratch.write("mine.yaml", "c:\n  " + field + '\n');
        EXPECT_EQ(cases_run({"--all", "--languages=mine.yaml"}), 4) << field;
        EXPECT_EQ(cases_run({"--all", "--languages=mine.yaml", "--checker=checker.c"}), 12);
    }
    scratch.write("mine.yaml", "java:\n  time_factor: 2\n");
    EXPECT_EQ(cases_run({"--all", "--languages=mine.yaml"}), 0);
}

TEST_F(Stored, ShowsTodaysNamesAfterAMove) {
    scratch.write("class/broken.c", "int main( {");
    scratch.write_executable("checker", "#!/bin/sh\necho read $1 >&2\n");
    const std::string before = report({"--checker=checker"})["submissions"].dump();
    EXPECT_THAT(before, testing::AllOf(HasSubstr("crash: "), HasSubstr("\"broken.c:1"),
                                       HasSubstr("tests/4.in")));
    fs::rename(at("class/broken.c"), at("class/bad.c"));
    fs::rename(at("class/crash"), at("class/moved"));
    fs::rename(at("tests/4.in"), at("tests/last.in"));
    fs::rename(at("tests/4.ans"), at("tests/last.ans"));

    const Json after = report({"--checker=checker"});
    EXPECT_EQ(after["store"]["cases_run"], 0);
    std::string expected = grader::replaced(before, "broken.c", "bad.c");
    expected = grader::replaced(grader::replaced(expected, "crash", "moved"), "4.in", "last.in");
    EXPECT_EQ(after["submissions"].dump(),
              grader::replaced(expected, R"("name":"4")", R"("name":"last")"));
}

TEST_F(Stored, RunsACopyOfASolutionOnlyOnce) {
    scratch.write_executable("class/same", echo);
    EXPECT_EQ(report({"--all"})["store"], (Json{{"cases_run", 8}, {"cases_from_store", 4}}));
}

TEST_F(Stored, NeverKeepsAJudgeError) {
    scratch.write_executable("checker", "#!/bin/sh\nexit 3\n");
    EXPECT_EQ(cases_run({"--all", "--checker=checker"}), 8);
    EXPECT_EQ(cases_run({"--all", "--checker=checker"}), 7);
}

TEST_F(Stored, NeverKeepsADeathThatMayComeFromOutside) {
    scratch.write("class/crash", "#!/bin/sh\nread n; echo $n; [ $n != 3 ] || kill -TERM $$\n");
    scratch.write("class/a.odd", "kill -TERM $$");
    scratch.write("mine.yaml",
                  "odd:\n  extensions: .odd\n  tools: sh\n  compile: '{tool} {source}'\n"
                  "  probe: 'true'\n  run: '{tool} {folder}/{source}'\n");
    const Json first = report({"--all", "--languages=mine.yaml"});
    EXPECT_EQ(first["submissions"][0]["verdict"], "CE");
    EXPECT_EQ(first["submissions"][1]["verdict"], "RTE");
    EXPECT_EQ(logs().size(), 2) << "none is for the compile error";
    EXPECT_EQ(cases_run({"--all"}), 1);
}

TEST_F(Stored, ResumesAfterSigkill) {
    fs::remove(at("class/crash"));
    scratch.write("class/right", "#!/bin/sh\nread n; [ $n != 3 ] || sleep 2; echo $n\n");
    Process process(call({"-j1", "--time-limit=5"}));
    const auto lines = [&] {
        return logs().empty() ? 0 : std::ranges::count(scratch.read(logs().front()), '\n');
    };
    for (int i = 0; i < 3000 && lines() < 2; ++i) {
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    process.send(SIGKILL);
    process.wait();
    const auto kept = lines();
    EXPECT_GE(kept, 2);
    EXPECT_EQ(cases_run({"--time-limit=5"}), 4 - kept);
}

TEST_F(Stored, RunsWhatIsDamagedAgainWithAWarning) {
    fs::remove(at("class/crash"));
    using Damage = std::function<void(const fs::path&)>;
    const std::vector<std::pair<Damage, int>> damages{
        {[](const fs::path& log) { fs::resize_file(log, fs::file_size(log) - 1); }, 1},
        {[](const fs::path& log) { fs::resize_file(log, 0); }, 4},
        {[&](const fs::path& log) { scratch.write(log, std::string(grader::mib, '\xfe')); }, 4},
        {[](const fs::path& log) { fs::remove(log), fs::create_directory(log); }, 4},
        {[&](const fs::path& log) {
             std::string bytes = scratch.read(log);
             bytes[bytes.find("AC")] ^= 1;
             scratch.write(log, bytes);
         },
         1}};
    for (const auto& [damage, lost] : damages) {
        fs::remove_all(at("verdicts"));
        const Json clean = report();
        damage(logs().at(0));
        const Json repaired = report();
        EXPECT_EQ(repaired["store"]["cases_run"], lost);
        EXPECT_THAT(repaired["warnings"].dump(), HasSubstr(".log: damaged"));
        EXPECT_TRUE(repaired["ok"]);
        EXPECT_EQ(report()["warnings"], clean["warnings"]);
    }
}

TEST_F(Stored, RefusesAStoreThatItCannotUse) {
    fs::create_directories(at("newer/snakejudge-store-v3"));
    for (const auto& [store, cause] : {std::pair{"newer", "newer: the store has version 3"},
                                       {"tests/1.in", "tests/1.in: cannot make the store"},
                                       {"", "--store"}}) {
        const Reply reply = invoke(call({}, store));
        EXPECT_EQ(reply.exit_code, 2);
        EXPECT_THAT(reply.err, HasSubstr(cause));
    }
}

// A limit on the size of files stands in for a full disk.
TEST_F(Stored, KeepsWhatFittedOnAFullDisk) {
    grader::Store store(at("verdicts"));
    grader::Store::Log log(store, "key");
    log.append({"first"});
    rlimit old{};
    getrlimit(RLIMIT_FSIZE, &old);
    const rlimit tight{fs::file_size(logs().at(0)) + 5, old.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &tight);
    std::string error;
    try {
        log.append({"second"});
    } catch (const std::system_error& thrown) {
        error = thrown.what();
    }
    setrlimit(RLIMIT_FSIZE, &old);
    std::signal(SIGXFSZ, handler);
    EXPECT_THAT(error, HasSubstr("snakejudge-store-v2: cannot write"));
    EXPECT_THAT(store.read("key").by_case_key, testing::ElementsAre(testing::Key("first")));
}

TEST_F(Stored, MayLieAmongTheSolutions) {
    for (const char* store : {"class", "class/verdicts", "tests"}) {
        const Json first = report({}, store);
        const Json second = report({}, store);
        EXPECT_EQ(second["submissions"], first["submissions"]);
        EXPECT_EQ(second["submissions"].size(), 2);
        EXPECT_EQ(second["passed_over"], Json::array());
    }
}

// The solutions need no tool, so their keys are the same on every machine.
TEST_F(Stored, OpensAStoreOfVersion1) {
    fs::remove_all(at("class"));
    scratch.write_executable("class/damaged", "\177ELF and no more");
    fs::copy(SOURCE_DIR "/cli/tests/store_v1", at("verdicts"), fs::copy_options::recursive);
    const Json json = report({"--all"});
    EXPECT_EQ(json["store"], (Json{{"cases_run", 0}, {"cases_from_store", 4}}));
    EXPECT_EQ(json["submissions"][0]["cases"][3]["message"],
              "cannot start: damaged, or built for another machine");
}

}  // namespace store_test
}  // namespace cli
