// grade --shard: the shares, their reports, and merging their stores.
#include "cli/tests/stored.h"
#include "grader/grade/grade.h"
#include "grader/os/text.h"
#include "grader/tests/tools.h"

namespace cli {
namespace shard_test {

using testing::HasSubstr;
using testing::Not;

TEST_F(Stored, MergesShardsByCopying) {
    for (const Words& flags : {Words{}, Words{"--all"}}) {
        fs::remove_all(at("verdicts"));
        for (int number = 3; number >= 1; --number) {
            Words words = flags;
            words.push_back(fmt::format("--shard={}/3", number));
            const Json json = report(words, "part");
            for (const Json& each : json["submissions"]) EXPECT_NE(each["verdict"], "AC");
            fs::copy(at("part"), at("verdicts"), fs::copy_options::recursive);
            fs::remove_all(at("part"));
        }
        const Json whole = report(flags);
        EXPECT_EQ(whole["store"],
                  (Json{{"cases_run", 0}, {"cases_from_store", flags.empty() ? 7 : 8}}));
        EXPECT_EQ(whole["submissions"][0]["verdict"], "RTE");
        EXPECT_EQ(whole["submissions"][1]["verdict"], "AC");
    }
}

TEST_F(Stored, SaysWhatAShardCovers) {
    const Reply passing = invoke(call({"--shard=2/2"}));
    EXPECT_EQ(passing.exit_code, 0);
    EXPECT_THAT(passing.out, testing::AllOf(HasSubstr("PART class/right"), Not(HasSubstr("AC ")),
                                            HasSubstr("only shard 2 of 2")));
    EXPECT_EQ(invoke(call({"--shard=1/2"})).exit_code, 1);
    EXPECT_EQ(invoke(call({"--shard=99/99"})).exit_code, 0);
    EXPECT_EQ(report({"--shard=99/99"})["submissions"], Json::array());
}

TEST_F(Stored, NamesEachCaseInTheJunitOfOneShard) {
    const std::string both = invoke(call({"--all", "--shard=1/2", "--junit=-"})).out +
                             invoke(call({"--all", "--shard=2/2", "--junit=-"})).out;
    const auto count = [&](std::string_view part) {
        return (both.size() - grader::replaced(both, part, "").size()) / part.size();
    };
    for (const char* name : {"1", "2", "3", "4"}) {
        EXPECT_EQ(count(fmt::format(" name=\"{}\"", name)), 2) << both;
    }
    EXPECT_EQ(count("<failure"), 1);
    EXPECT_EQ(count("<skipped"), 0);
    EXPECT_THAT(invoke(call({"--shard=1/2", "--csv=-"})).err, HasSubstr("needs all shares"));
}

TEST_F(Stored, RefusesAnUnfitShard) {
    for (const char* shard : {"0/2", "3/2", "1", "1/", "/2", "1/0", "-1/2", "1/2/3", "a/b", "1/2 ",
                              "1/99999999999999999999"}) {
        const Reply reply = invoke(call({std::string("--shard=") + shard}));
        EXPECT_EQ(reply.exit_code, 2) << shard;
        EXPECT_THAT(reply.err, HasSubstr("--shard needs I/N")) << shard;
    }
    EXPECT_THAT(invoke({.arguments = {"grade", "x", "--shard=1/2"}}).err,
                HasSubstr("--shard needs --store"));
    EXPECT_FALSE(fs::exists(at("verdicts")));
}

TEST(Share, IsDisjointCompleteAndBalanced) {
    for (const std::size_t solutions : {1, 2, 7, 25, 100}) {
        std::vector<fs::path> paths;
        for (std::size_t i = 0; i < solutions; ++i) paths.emplace_back(std::to_string(i));
        for (const std::size_t cases : {1, 6, 35}) {
            for (const std::size_t count : {1, 3, 12, 50}) {
                std::vector<int> owners(solutions * cases);
                for (std::size_t number = 1; number <= count; ++number) {
                    const grader::ShardPlan share({number, count}, paths, cases);
                    std::size_t size = 0;
                    for (std::size_t i = 0; i < solutions; ++i) {
                        for (const std::size_t index : share.cases_of(i)) {
                            ++owners[i * cases + index];
                            ++size;
                        }
                    }
                    EXPECT_LE(size - owners.size() / count, 1);
                }
                EXPECT_THAT(owners, testing::Each(1));
            }
        }
    }
}

TEST_F(Stored, WorksByTheRecipeForGnuParallel) {
    REQUIRE_TOOL("parallel");
    const std::string page = grader::read_file(SOURCE_DIR "/docs/large-runs.md", grader::mib);
    const std::size_t start = page.find("```sh\n", page.find("### GNU parallel")) + 6;
    const std::string recipe = page.substr(start, page.find("```", start) - start);
    const Reply reply = invoke(
        {.arguments = {"-c", recipe},
         .environment = {fmt::format("PATH={}:{}", fs::path(SNAKEJUDGE).parent_path().native(),
                                     std::getenv("PATH")),
                         "HOME=" + scratch.path().native()},
         .directory = scratch.path(),
         .program = {"/bin/sh"}});
    EXPECT_EQ(reply.exit_code, 1) << reply.err;
    EXPECT_EQ(Json::parse(scratch.read("report.json"))["store"],
              (Json{{"cases_run", 0}, {"cases_from_store", 7}}));
}

}  // namespace shard_test
}  // namespace cli
