// The reference simulator against a naive one that shares no code with it.
#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <stdexcept>
#include <string>
#include <vector>

#include "generator/strategies.h"
#include "reference/read.h"
#include "reference/simulate.h"

namespace generator {
namespace oracle_test {

using snake::Cell;
using snake::Ending;
using snake::Game;

// The statement, word for word: a list of body cells, searched on every move.
class NaiveSnake {
public:
    explicit NaiveSnake(const Game& game) : game_(game), apples_(game.apples) {
        body.reserve(apples_.size() + 2);
    }

    // Plays one second. Returns how the game ended, if it did.
    std::optional<Ending> move() {
        ++time;
        head = {body[0].row + down_, body[0].column + right_};
        if (head.row < 1 || head.column < 1 || head.row > game_.size || head.column > game_.size) {
            return Ending::wall;
        }
        if (const int hit = find(body); hit >= 0) {
            return hit + 1 == std::ssize(body) ? Ending::tail : Ending::body;
        }
        body.insert(body.begin(), head);
        if (const int apple = find(apples_); apple >= 0) {
            apples_.erase(apples_.begin() + apple);
        } else {
            body.pop_back();
        }
        if (turns_made_ < game_.turns.size() && game_.turns[turns_made_].time == time) {
            const char letter = static_cast<char>(game_.turns[turns_made_++].side);
            std::swap(down_, right_);
            (letter == 'D' ? right_ : down_) *= -1;
        }
        return std::nullopt;
    }

    int time = 0;
    Cell head;
    std::vector<Cell> body{{1, 1}};

private:
    int find(const std::vector<Cell>& cells) const {
        const auto found = std::find(cells.begin(), cells.end(), head);
        return found == cells.end() ? -1 : static_cast<int>(found - cells.begin());
    }

    const Game& game_;
    std::vector<Cell> apples_;
    std::size_t turns_made_ = 0;
    int down_ = 0;
    int right_ = 1;
};

bool agrees(const Game& game, const snake::Outcome& outcome) {
    NaiveSnake naive(game);
    std::optional<Ending> ending;
    while (!ending) ending = naive.move();
    return outcome.time == naive.time && outcome.ending == ending && outcome.cell == naive.head &&
           outcome.length == std::ssize(naive.body);
}

// Tries every way to add turns from second `from` to `last`, up to the second in which the game
// ends. Returns the number of games. It throws, since GoogleTest's checks cost as much as a game.
int check_all_turns(Game& game, int from, int last) {
    const bool needs_turn = game.turns.empty();
    if (needs_turn) game.turns.push_back({snake::limits.turn_time.max});
    const snake::Outcome outcome = snake::solve(game);
    if (!agrees(game, outcome)) {
        throw std::logic_error("they differ on\n" + snake::write_game(game));
    }
    if (needs_turn) game.turns.pop_back();

    int count = 1;
    for (int time = from; time <= std::min(last, outcome.time); ++time) {
        for (const auto side : {snake::Side::left, snake::Side::right}) {
            game.turns.push_back({time, side});
            count += check_all_turns(game, time + 1, last);
            game.turns.pop_back();
        }
    }
    return count;
}

int check_all_games(int size, int most_apples, int last_turn) {
    int count = 0;
    for (unsigned cells = 0; cells < 1U << (size * size); cells += 2) {
        if (std::popcount(cells) > most_apples) continue;
        Game game{size};
        for (int i = 0; i < size * size; ++i) {
            if ((cells >> i & 1) != 0) game.apples.push_back({i / size + 1, i % size + 1});
        }
        count += check_all_turns(game, 1, last_turn);
    }
    return count;
}

TEST(Oracle, EveryGameOnTheSmallestBoards) {
    EXPECT_GT(check_all_games(2, 3, 100), 4'000);
    EXPECT_GT(check_all_games(3, 8, 16), 100'000);
    EXPECT_GT(check_all_games(4, 3, 10), 100'000);
}

TEST(Oracle, GeneratedGames) {
    for (std::uint64_t i = 0; i < 100'000; ++i) {
        Random random(1, i);
        const Game game = generate(*find_strategy(i % 50 == 0 ? "uniform" : "mix"), random);
        ASSERT_TRUE(agrees(game, snake::solve(game))) << snake::write_game(game);
    }
}

TEST(Oracle, EveryStepOfAPlayback) {
    for (std::uint64_t i = 0; i < 500; ++i) {
        Random random(2, i);
        const Game game = generate(*find_strategy("mix"), random);
        SCOPED_TRACE(snake::write_game(game));
        const snake::Playback playback = snake::play(game);
        ASSERT_EQ(playback.outcome, snake::solve(game));
        ASSERT_EQ(std::ssize(playback.steps), playback.outcome.time);

        NaiveSnake naive(game);
        snake::Heading heading = snake::start_heading;
        for (const snake::Step& step : playback.steps) {
            const std::vector<Cell> before = naive.body;
            const bool ended = naive.move().has_value();
            const bool grew = naive.body.size() > before.size();
            ASSERT_EQ(step.time, naive.time);
            ASSERT_EQ(step.head, naive.head);
            ASSERT_EQ(step.heading, heading);
            ASSERT_EQ(step.ate, grew);
            ASSERT_EQ(step.vacated, ended || grew ? std::nullopt : std::optional(before.back()));
            ASSERT_EQ(step.length, std::ssize(naive.body));
            ASSERT_EQ(step.tail, naive.body.back());
            ASSERT_EQ(snake::snake_at(playback, step.time), naive.body);
            if (step.turn) heading = snake::turned(heading, *step.turn);
        }
    }
}

}  // namespace oracle_test
}  // namespace generator
