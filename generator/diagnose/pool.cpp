#include "generator/diagnose/pool.h"

#include <array>

#include "generator/random.h"
#include "generator/shapes.h"
#include "generator/strategies.h"
#include "generator/suite/staged.h"
#include "reference/read.h"
#include "reference/simulate.h"

namespace generator::diagnosis {
namespace {

using snake::Game;
using snake::limits;
using snake::Side;

enum class Kind { tiny, mixed, staged, varied, bare };

constexpr std::array kinds{Kind::tiny,   Kind::staged, Kind::mixed,  Kind::varied,
                           Kind::staged, Kind::tiny,   Kind::mixed,  Kind::staged,
                           Kind::bare,   Kind::mixed,  Kind::staged, Kind::varied};

snake::Cell pick_cell(int size, Random& random) {
    const int row = random.mostly_small(1, size);
    return {row, random.mostly_small(1, size)};
}

// The result may be invalid.
void edit(Game& game, Random& random) {
    const int turn = random.below(static_cast<int>(game.turns.size()));
    const int step = random.pick(std::array{-1, 1, 1, 2});
    switch (random.below(6)) {
        case 0:
            game.size += step;
            break;
        case 1:
            game.apples.push_back(pick_cell(game.size, random));
            break;
        case 2:
            random.shuffle(game.apples);
            if (!game.apples.empty()) game.apples.pop_back();
            break;
        case 3: {
            const int time = game.turns.back().time + random.mostly_small(1, game.size);
            game.turns.push_back({time, pick_side(random)});
            break;
        }
        case 4:
            game.turns[turn].side = pick_side(random);
            break;
        default:
            for (snake::Turn& later : std::span(game.turns).subspan(turn)) later.time += step;
    }
}

Game vary(Game game, Random& random) {
    for (int edits = random.between(1, 4); edits > 0; --edits) {
        Game edited = game;
        edit(edited, random);
        if (snake::is_valid(edited)) game = std::move(edited);
    }
    return game;
}

// One turn, with values from the ends of their ranges, which planned games seldom have.
Game bare_game(Random& random) {
    const int any_size = random.mostly_small(limits.size.min, limits.size.max);
    const int size = random.pick(std::array{limits.size.min, any_size, any_size, limits.size.max});
    const int time = random.pick(
        std::array{1, size - 1, size, 100, 101, 1000, 1001, 9999, limits.turn_time.max});
    Game game{size, {}, {{time, pick_side(random)}}};
    if (random.one_in(2)) game.apples.push_back({random.between(1, size), size});
    return game;
}

// The head enters the tail's cell, curls round and meets that cell again. This tells apart two
// common ways of moving the tail first, and hardly any generated game does.
Game twice_through_tail() {
    constexpr Side left = Side::left;
    constexpr Side right = Side::right;
    return {5,
            {{1, 2}, {3, 4}, {3, 5}, {4, 5}, {4, 4}},
            {{1, right},
             {3, left},
             {6, right},
             {7, right},
             {9, right},
             {11, left},
             {12, left},
             {13, left}}};
}

Game make_game(Kind kind, std::span<const Game> failing, Random& random) {
    const Strategy& mix = *find_strategy(default_strategy);
    if (kind == Kind::tiny) return generate(mix, random, random.between(limits.size.min, 5));
    if (kind == Kind::mixed) return generate(mix, random);
    if (kind == Kind::staged) return stage_game(random);
    if (kind == Kind::varied) return vary(random.pick(failing), random);
    return bare_game(random);
}

}  // namespace

const Question& Pool::operator[](int number) {
    while (std::ssize(questions_) <= number) {
        Random random(0, questions_.size());
        const Kind kind = kinds[questions_.size() % kinds.size()];
        Game game = questions_.empty() ? twice_through_tail() : make_game(kind, failing_, random);
        const snake::Outcome outcome = snake::solve(game);
        const bool bite = outcome.ending != snake::Ending::wall;
        questions_.push_back({std::move(game), outcome.time, bite, kind == Kind::varied});
    }
    return questions_[number];
}

}  // namespace generator::diagnosis
