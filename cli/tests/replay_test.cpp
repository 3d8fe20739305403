// solve --trace and --html, and the page itself in a real browser.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "cli/output.h"
#include "cli/tests/browser.h"
#include "cli/tests/invoke.h"
#include "grader/os/text.h"
#include "grader/tests/scratch.h"
#include "reference/read.h"
#include "reference/replay/picture.h"
#include "reference/simulate.h"

namespace cli {
namespace replay_test {

namespace fs = grader::fs;
using nlohmann::json;
using testing::EndsWith;
using testing::HasSubstr;
using testing::StartsWith;

const fs::path cases = SOURCE_DIR "/data/snake/data";
const std::string sample_1 = cases / "sample/1.in";
const std::string sample_2 = cases / "sample/2.in";

snake::Game game_in(const fs::path& file) {
    return snake::read_game(grader::read_file(file, grader::mib)).game.value();
}

TEST(SolveTrace, EndsEachGameWithItsAnswer) {
    const Reply reply = invoke({{"solve", "--trace", sample_1, sample_2}});
    EXPECT_EQ(reply.exit_code, 0);
    EXPECT_THAT(reply.out, HasSubstr("     5    3    4  down          2  eats\n"));
    EXPECT_THAT(reply.out, HasSubstr("\n9\n==> " + sample_2 + " <==\n"));
    EXPECT_THAT(reply.out, EndsWith("\n21\n"));
    EXPECT_THAT(reply.out, testing::Not(HasSubstr("\x1b")));
}

TEST(SolveHtml, WritesThePageToAFileOrAloneToStdout) {
    const grader::Scratch scratch;
    const Reply piped = invoke({{"solve", sample_1, "--html", "-"}});
    EXPECT_THAT(piped.out, StartsWith(std::string(html_format.opening)));
    EXPECT_THAT(piped.out, EndsWith("</html>\n"));
    // The second time, it replaces its own page.
    for (int run = 0; run < 2; ++run) {
        EXPECT_EQ(invoke({{"solve", sample_1, "--html", scratch.path() / "page"}}).out, "9\n");
        EXPECT_EQ(scratch.read("page"), piped.out);
    }
    const Reply both = invoke({{"solve", sample_1, "--trace", "--html", "-"}});
    EXPECT_EQ(both.exit_code, 2);
    EXPECT_EQ(both.out, "");
}

TEST(SolveHtml, DestroysNothing) {
    const grader::Scratch scratch;
    const fs::path input = scratch.write("mine.in", "2\n0\n1\n1 D\n");
    EXPECT_EQ(invoke({{"solve", "--html", input, sample_1}}).exit_code, 2);
    EXPECT_EQ(scratch.read("mine.in"), "2\n0\n1\n1 D\n");

    const fs::path page = scratch.write("old.html", "old");
    EXPECT_EQ(invoke({{"solve", "--html", page, sample_1, "-"}, "no game"}).exit_code, 2);
    EXPECT_EQ(scratch.read("old.html"), "old");
}

struct Browser : BrowserTest {
    json seen_in(const std::string& scenario, const std::vector<snake::Replay>& replays) const {
        return json::parse(run(snake::replay_page(replays), "replay_scenarios.js", scenario));
    }
};

TEST_F(Browser, ButtonsKeysSliderAndMarkMoveThroughTheGame) {
    const json seen = seen_in("controls", {{"early", game_in(sample_2), 12}});
    EXPECT_EQ(seen, json::parse(R"({
        "opened": 12, "marked": true, "markAt": 12, "litAtMark": "11 D",
        "next": 13, "back": 12, "start": 0, "litAtStart": null, "end": 21, "crashed": true,
        "ArrowRight": 21, "ArrowLeft": 20, "crashedBefore": false, "shifted": 10, "[": 8, "]": 10,
        "d": 12, "Home": 0, "slider": 5, "markedElsewhere": "", "mark": 12, "turn": 8, "jump": 12,
        "played": 4, "paused": 4, "stopsAtMark": 12, "stopsAtEnd": 21, "faster": "15",
        "afterChoosingSpeed": 20})"));
}

TEST_F(Browser, TellsTheReferencesStoryOfEveryCase) {
    std::vector<snake::Replay> replays;
    for (const auto& file : fs::recursive_directory_iterator(cases)) {
        if (file.path().extension() == ".in") replays.push_back({file.path(), game_in(file)});
    }
    const json seen = seen_in("stories", replays);
    ASSERT_EQ(seen.size(), replays.size()) << seen;
    for (std::size_t i = 0; i < replays.size(); ++i) {
        SCOPED_TRACE(replays[i].title);
        const snake::Playback playback = snake::play(replays[i].game);
        const snake::Step& step = playback.steps[playback.outcome.time - 2];
        EXPECT_EQ(seen[i]["opened"], playback.outcome.time);
        EXPECT_THAT(seen[i]["ending"], HasSubstr(std::string(name_of(playback.outcome.ending))));
        EXPECT_THAT(seen[i]["before"], HasSubstr("row " + std::to_string(step.head.row) +
                                                 ", column " + std::to_string(step.head.column)));
        EXPECT_EQ(seen[i]["length"], step.length);
        EXPECT_EQ(seen[i]["input"], grader::read_file(replays[i].title, grader::mib));
    }
}

TEST_F(Browser, KeysGoToTheFocusedPlayerAndTextStaysText) {
    const std::string markup = "</script><img src=x onerror=\"document.title=1\">&amp;";
    const json seen = seen_in("several", {{markup, game_in(sample_1), 50, {"뱀 \xff\x1b[0m\\"}},
                                          {"b", game_in(sample_2), -3}});
    EXPECT_EQ(seen, (json{{"title", markup},
                          {"note", "뱀 \uFFFD\\x1b[0m\\"},
                          {"images", 0},
                          {"differences",
                           {"The solution plays on to second 50.",
                            "The solution answers -3, which is before the first move."}},
                          {"unfocused", {9, 0}},
                          {"focused", {9, 1}}}));
}

TEST_F(Browser, TheLabelLeavesTheHeadInSightAtEveryWall) {
    std::vector<snake::Replay> replays;
    for (const char* input :
         {"10 0 1 4 L", "6 0 1 3 L", "10 0 1 4 D", "10 0 1 20 D", "10 0 2 4 D 5 D"}) {
        const snake::Game game = snake::read_game(input).game.value();
        replays.push_back({"labelled", game, 500});
        replays.push_back({"plain", game});
    }
    EXPECT_EQ(seen_in("heads", replays), json(std::vector(5, true)));
}

TEST_F(Browser, TheStressPageListsEverySolutionAndItsLinksLeadToThePlayers) {
    const grader::Scratch scratch;
    scratch.write("a.c", "#error unfinished\n");
    for (const std::string answer : {"7", "8", "9"}) {
        scratch.write(answer + ".py", "print(" + answer + ")\n");
    }
    const Reply reply = invoke(
        {.arguments = {"stress", "a.c", "9.py", "7.py", "8.py", "--from", sample_1, "--html", "-"},
         .directory = scratch.path()});
    const json seen = json::parse(run(reply.out, "replay_scenarios.js", "index"));
    EXPECT_THAT(seen["lines"].get<std::vector<std::string>>(),
                testing::ElementsAre(StartsWith("a.cCE: "), "9.pyAC: no failure in 1 case",
                                     StartsWith("7.pyWA: "), StartsWith("8.pyWA: ")));
    EXPECT_EQ(seen["players"], 2);
    EXPECT_EQ(seen["atStart"], (json{false, true}));
}

TEST_F(Browser, SaysSoWhenThereIsNoReplay) {
    EXPECT_EQ(seen_in("empty", {}), "There is nothing to show.");
}

}  // namespace replay_test
}  // namespace cli
