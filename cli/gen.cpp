// The gen command: one game on stdout, or a folder of test cases.
#include <fmt/format.h>

#include "cli/command.h"
#include "cli/help.h"
#include "cli/options.h"
#include "cli/output.h"
#include "generator/strategies.h"
#include "grader/judge/test_writer.h"
#include "grader/os/text.h"
#include "reference/simulate.h"
#include "reference/write.h"

namespace cli {
namespace {

constexpr int most_cases = 1'000'000;

const generator::Strategy& strategy_from(const Arguments& arguments) {
    const std::string name =
        arguments.text("strategy").value_or(std::string(generator::default_strategy));
    if (const generator::Strategy* strategy = generator::find_strategy(name)) return *strategy;
    std::vector<std::string_view> names;
    for (const generator::Strategy& known : generator::strategies()) names.push_back(known.name);
    throw UsageError(
        fmt::format("--strategy: expected one of {}; found '{}'", fmt::join(names, ", "), name));
}

Exit run_gen(const Arguments& arguments) {
    const std::uint64_t seed = seed_from(arguments);
    const generator::Strategy& strategy = strategy_from(arguments);
    const auto size = arguments.integer("size", snake::limits.size.min, snake::limits.size.max);
    const int count = arguments.integer("count", 1, most_cases).value_or(1);

    const auto make_case = [&](std::size_t index) {
        const std::string name = fmt::format("{:04}-{}", index + 1, strategy.name);
        generator::Random random(seed, name);
        const snake::Game game = generator::generate(strategy, random, size);
        return grader::NewCase{name, snake::write_game(game),
                               fmt::format("{}\n", snake::solve(game).time)};
    };
    if (const auto folder = arguments.text("out")) {
        if (folder == standard_stream) throw UsageError("--out: expected a folder, found '-'");
        grader::write_tests(*folder, count, make_case);
        complain(fmt::format("Wrote {} to {}", grader::counted(count, "case"), *folder));
    } else if (count == 1) {
        print(make_case(0).input);
    } else {
        throw UsageError("--count needs --out DIR, since each case is a file of its own");
    }
    return Exit::passed;
}

std::string list_strategies() {
    std::vector<Described> rows;
    for (const generator::Strategy& strategy : generator::strategies()) {
        rows.push_back({std::string(strategy.name), std::string(strategy.description)});
    }
    return "Strategies:\n" + two_columns(rows);
}

}  // namespace

Command gen_command() {
    return {
        .name = "gen",
        .summary = "Generate a valid game, or a folder of test cases with their answers",
        .flags = {seed_flag(),
                  {"strategy", "NAME",
                   fmt::format("how to plan the game (default {})", generator::default_strategy)},
                  {"size", "N",
                   fmt::format("the side of the board, {} to {} (default: any)",
                               snake::limits.size.min, snake::limits.size.max)},
                  {"count", "C", "how many cases to write (default 1)"},
                  {"out", "DIR", "write NAME.in and NAME.ans there; never overwrites"}},
        .notes = list_strategies(),
        .examples = {{"--count 100 --out tests", "100 cases with answers"},
                     {"--seed 7 --size 10", "one game on standard output"}},
        .run = run_gen,
    };
}

}  // namespace cli
