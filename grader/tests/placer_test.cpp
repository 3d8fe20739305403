// Whose files `gen` may replace and remove. No program is run.
#include "grader/gen/placer.h"

#include <gmock/gmock.h>

#include "grader/os/hash.h"
#include "grader/tests/scratch.h"

namespace grader {
namespace placer_test {

using testing::ElementsAre;

struct Placing : testing::Test {
    void place(const std::string& path, const std::string& bytes) const {
        Placer(package.path()).place({{path, {bytes, hash_of({bytes})}}});
    }

    std::vector<std::string> remove_all() const {
        return Placer(package.path()).finish([](const std::string&) { return false; });
    }

    Scratch package;
};

TEST_F(Placing, ReplacesAndRemovesOnlyWhatItWroteAndNobodyEdited) {
    package.write("data/found.in", "1\n");
    package.write("data/own.in", "mine\n");
    for (const char* name : {"checked-out", "edited", "found", "own", "plain"}) {
        place("data/" + std::string(name) + ".in", "1\n");
    }
    package.write("data/edited.in", "mine\n");
    package.write("data/checked-out.in", "1\r\n");
    for (const char* name : {"edited", "found", "own", "plain"}) {
        place("data/" + std::string(name) + ".in", "2\n");
    }
    EXPECT_EQ(package.read("data/plain.in"), "2\n");
    EXPECT_THAT(remove_all(), ElementsAre("data/checked-out.in", "data/plain.in"));
    EXPECT_EQ(package.read("data/found.in"), "2\n");
    EXPECT_EQ(package.read("data/edited.in"), "mine\n");
    EXPECT_EQ(package.read("data/own.in"), "mine\n");
}

TEST_F(Placing, AFrozenCaseIsTheUsersWithItsAnswer) {
    place("data/a.in", "1\n");
    place("data/a.ans", "1\n");
    place("data/ab.in", "1\n");
    Placer placer(package.path());
    placer.disown("data/a.in");
    EXPECT_THAT(placer.finish([](const std::string&) { return false; }), ElementsAre("data/ab.in"));
}

TEST_F(Placing, AKeptFileIsNotCalledFresh) {
    package.write("data/a.in", "mine\n");
    place("data/a.in", "1\n");
    EXPECT_FALSE(Ledger(package.path()).has_recipe("data/a.in", hash_of({"1\n"})));
}

}  // namespace placer_test
}  // namespace grader
