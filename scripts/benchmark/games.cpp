// usage: games COUNT
// Generates and solves that many games of the default mix, and prints the sum of their answers.
#include <iostream>
#include <string>

#include "generator/strategies.h"
#include "reference/simulate.h"

int main(int count, char** words) {
    if (count != 2) return 2;
    const generator::Strategy& mix = *generator::find_strategy(generator::default_strategy);
    long long sum = 0;
    for (int left = std::stoi(words[1]); left > 0; --left) {
        generator::Random random(1, left);
        sum += snake::solve(generator::generate(mix, random)).time;
    }
    std::cout << sum << '\n';
}
