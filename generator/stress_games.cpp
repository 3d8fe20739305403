#include "generator/stress_games.h"

#include "generator/strategies.h"
#include "generator/suite/staged.h"

namespace generator {

snake::Game stress_game(std::uint64_t seed, std::uint64_t index) {
    static const Strategy& mix = *find_strategy(default_strategy);
    static const Strategy& uniform = *find_strategy("uniform");
    Random random(seed, index);
    const int roll = random.below(100);
    if (roll < 10) return stage_game(random);
    if (roll < 20) return generate(mix, random, random.between(snake::limits.size.min, 4));
    // Inputs that no plan would make, though their games are short.
    if (roll < 22) return generate(uniform, random);
    return generate(mix, random);
}

}  // namespace generator
