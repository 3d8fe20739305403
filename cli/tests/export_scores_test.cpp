// An export keeps every verdict and score, or is refused.
#include <fmt/format.h>

#include <random>

#include "cli/tests/check_package_fixture.h"

namespace cli {
namespace export_scores_test {

using namespace check_package_test;

struct ExportScores : Fixture {
    std::mt19937 random;

    std::string one_of(const Words& choices) { return choices[random() % choices.size()]; }

    // The groups a and b hold the inputs 4 and 5, and 6 and 7.
    void make_random_package(bool is_legacy) {
        fs::remove_all(folder.path() / "p");
        is_legacy ? make_legacy("type: scoring\n") : make_new("type: scoring\n");
        fs::remove_all(folder.path() / "p/data/secret");
        for (const int n : {4, 5, 6, 7}) {
            add_case((n < 6 ? "secret/a/" : "secret/b/") + std::to_string(n),
                     std::to_string(n) + '\n', std::to_string(2 * n) + '\n');
        }
        for (const std::string group : {"data/secret/a/", "data/secret/b/"}) {
            if (is_legacy) {
                put(group + "testdata.yaml",
                    "accept_score: 25\n" +
                        one_of({"on_reject: break\ngrader_flags: min\n",
                                "on_reject: break\ngrader_flags: min\n", "grader_flags: sum\n",
                                "grader_flags: sum first_error accept_if_any_accepted\n"}));
            } else {
                put(group + "test_group.yaml", "max_score: 50\nscore_aggregation: " +
                                                   one_of({"pass-fail\n", "sum\n", "min\n"}));
            }
        }
        if (!is_legacy) return;
        put("data/testdata.yaml", one_of({"on_reject: break\n", "on_reject: continue\n",
                                          "on_reject: continue\ngrader_flags: ignore_sample\n"}));
        put("data/sample/testdata.yaml", "accept_score: 0\ngrader_flags: sum\n");
        put("data/secret/testdata.yaml",
            "on_reject: continue\ngrader_flags: first_error " +
                one_of({"\n", "accept_if_any_accepted\n", "accept_if_any_accepted\n"}));
    }

    Words outcomes_in(const std::string& package) const {
        Words outcomes;
        const Json report = Json::parse(
            run({"grade", "class", "--tests", package, "--time-limit", "1", "--json", "-"}).out);
        for (const Json& each : report["submissions"]) {
            outcomes.push_back(each["verdict"].dump() + each["score"].dump());
        }
        return outcomes;
    }
};

TEST_F(ExportScores, RandomSolutionsFareAlikeBeforeAndAfter) {
    for (int i = 0; i < 16; ++i) {
        const std::string wrong = std::to_string(random() % 256 & random() % 256);
        const std::string crashes = std::to_string(i < 8 ? 0 : random() % 256);
        folder.write(
            "class/" + std::to_string(i) + ".c",
            solution(fmt::format("if ({} >> n & 1) return 1; n += {} >> n & 1;", crashes, wrong)));
    }
    std::map<bool, int> exported;
    for (int round = 0; round < 24; ++round) {
        const bool is_legacy = round % 4 != 0;
        make_random_package(is_legacy);
        const std::string out = "out" + std::to_string(round);
        const Reply reply =
            run({"export", "p", "--format", is_legacy ? "kattis-2025-09" : "kattis", "--out", out});
        if (reply.exit_code != 0) {
            EXPECT_TRUE(is_legacy) << reply.err;
            continue;
        }
        ++exported[is_legacy];
        EXPECT_EQ(outcomes_in("p"), outcomes_in(out)) << round;
    }
    EXPECT_GT(exported[true], 1);
    EXPECT_LT(exported[true], 18);
}

}  // namespace export_scores_test
}  // namespace cli
