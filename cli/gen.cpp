// The gen command: one game on stdout, a folder of test cases, or a package's data.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "cli/command.h"
#include "cli/options.h"
#include "cli/output.h"
#include "generator/order/order.h"
#include "generator/order/rules.h"
#include "generator/strategies.h"
#include "generator/suite.h"
#include "grader/gen/suite.h"
#include "grader/os/interrupt.h"
#include "grader/os/listing.h"
#include "grader/os/text.h"
#include "grader/problem/case_files.h"
#include "grader/problem/test_writer.h"
#include "reference/read.h"
#include "reference/simulate.h"

namespace cli {
namespace {

constexpr int most_cases = 1'000'000;

const generator::Strategy& strategy_from(const Arguments& arguments) {
    const std::string name =
        arguments.text("strategy").value_or(std::string(generator::default_strategy));
    if (const generator::Strategy* strategy = generator::find_strategy(name)) return *strategy;
    std::vector<std::string> names;
    for (const generator::Strategy& known : generator::strategies()) names.emplace_back(known.name);
    throw UsageError(fmt::format("--strategy: expected one of {}; found '{}'{}",
                                 fmt::join(names, ", "), name, did_you_mean(name, names)));
}

std::optional<snake::Ending> ending_from(const Arguments& arguments) {
    const auto name = arguments.text("ending");
    if (!name) return std::nullopt;
    for (const snake::Ending ending : generator::all_endings) {
        if (name_of(ending) == *name) return ending;
    }
    throw UsageError(fmt::format("--ending: expected wall, body or tail, found '{}'", *name));
}

generator::Order order_from(const Arguments& arguments) {
    const auto within = [&](std::string_view flag, snake::Range range) {
        return arguments.integer(flag, range.min, range.max);
    };
    return {.size = within("size", snake::limits.size),
            .apples = within("apples", snake::limits.apples),
            .turns = within("turns", snake::limits.turns),
            .ending = ending_from(arguments),
            .answer = within("answer", generator::possible_answers)};
}

snake::Game ordered_game(const generator::Order& order, const generator::Strategy& strategy,
                         generator::Random random) {
    const generator::Delivery delivery = generator::make_to_order(order, strategy, random);
    if (delivery.game) return *delivery.game;
    if (!delivery.impossibility.empty()) {
        throw std::runtime_error("impossible: " + delivery.impossibility);
    }
    if (strategy.name == generator::default_strategy) {
        throw std::runtime_error(
            "the search found no such game, though one may exist; try another --seed, or leave "
            "out a flag");
    }
    throw std::runtime_error(
        fmt::format("the search found no such game among those of --strategy {}, though one may "
                    "exist; leave out --strategy to search every route",
                    strategy.name));
}

grader::NewCase case_of(const std::string& name, const snake::Game& game) {
    return {name, snake::write_game(game), fmt::format("{}\n", snake::solve(game).time)};
}

void write_cases(const std::string& folder, std::size_t count,
                 const std::function<grader::NewCase(std::size_t)>& make_case) {
    if (folder == standard_stream) throw UsageError("--out: expected a folder, found '-'");
    grader::write_tests(folder, count, make_case);
    complain(fmt::format("Wrote {} of Snake to {}", grader::counted(count, "case"), folder));
}

// Grading takes every input below a folder, so these would pass for part of the suite.
void warn_of_other_cases(const grader::fs::path& folder,
                         const std::vector<generator::SuiteCase>& suite) {
    std::set<grader::fs::path> others;
    for (const auto& file : grader::files_below(folder, grader::UnreadableFolder::list)) {
        if (grader::is_input_file(file)) others.insert(folder / file);
    }
    for (const generator::SuiteCase& test : suite) others.erase(folder / (test.name + ".in"));
    if (others.empty()) return;
    warn(fmt::format("{} also holds {} not of this suite, such as {}", folder.native(),
                     grader::counted(others.size(), "case"), others.begin()->native()));
}

std::vector<generator::SuiteCase> choose_suite(std::uint64_t seed, int most) {
    const grader::NothingToCleanUp meanwhile;
    return generator::make_suite(seed, most);
}

Exit run_suite(const Arguments& arguments) {
    for (const char* flag : {"strategy", "size", "apples", "turns", "ending", "answer"}) {
        if (arguments.has(flag)) {
            throw UsageError(fmt::format("--suite chooses its own cases; leave out --{}", flag));
        }
    }
    const auto folder = arguments.text("out");
    if (!folder) throw UsageError("--suite needs --out DIR, since each case is a file of its own");
    const int most =
        arguments.integer("count", 1, most_cases).value_or(generator::default_suite_cases);

    const auto suite = choose_suite(seed_from(arguments), most);
    write_cases(*folder, suite.size(), [&](std::size_t index) {
        grader::NewCase test = case_of(suite[index].name, suite[index].game);
        test.description = suite[index].description;
        return test;
    });
    warn_of_other_cases(*folder, suite);
    return Exit::passed;
}

Exit run_gen(const Arguments& arguments) {
    if (!arguments.operands.empty()) return run_gen_package(arguments);
    const bool has_own_flag = std::ranges::any_of(arguments.flags, [](const auto& flag) {
        return flag.first != "jobs" && flag.first != "languages";
    });
    if (const auto package = has_own_flag ? std::nullopt : implied_package()) {
        return run_gen_package({arguments.flags, {*package}});
    }
    if (arguments.has("suite")) return run_suite(arguments);
    const std::uint64_t seed = seed_from(arguments);
    const generator::Strategy& strategy = strategy_from(arguments);
    const generator::Order order = order_from(arguments);
    const int count = arguments.integer("count", 1, most_cases).value_or(1);

    const auto make_case = [&](std::size_t index) {
        const std::string name = generator::case_name(index, strategy, order);
        return case_of(name, ordered_game(order, strategy, generator::Random(seed, name)));
    };
    if (const auto folder = arguments.text("out")) {
        // A search can fail for any one case, and must do so before the first is written.
        const bool needs_search = order != generator::Order{.size = order.size};
        for (int index = 0; needs_search && index < count; ++index) {
            grader::throw_if_interrupted();
            make_case(index);
        }
        write_cases(*folder, count, make_case);
    } else if (count == 1) {
        print(make_case(0).input);
    } else {
        throw UsageError("--count needs --out DIR, since each case is a file of its own");
    }
    return Exit::passed;
}

std::string with_range(std::string_view help, snake::Range range) {
    return fmt::format("{}, {} to {}", help, range.min, range.max);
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
        .operands = "[PACKAGE]",
        .summary = "Build a package's data, or generate games of Snake with answers",
        .flags = {seed_flag(),
                  {"strategy", "NAME",
                   fmt::format("how to plan the game (default {})", generator::default_strategy)},
                  {"size", "N", with_range("the side of the board", snake::limits.size)},
                  {"apples", "K", with_range("how many apples are listed", snake::limits.apples)},
                  {"turns", "L", with_range("how many turns are listed", snake::limits.turns)},
                  {"ending", "NAME", "what the head runs into: wall, body or tail"},
                  {"answer", "T",
                   with_range("the second in which it does", generator::possible_answers)},
                  {"suite", "", "choose cases for a judge, to catch wrong and slow solutions"},
                  {"count", "C",
                   fmt::format("how many (default 1; --suite: {}, or {} for Snake)",
                               grader::default_suite_size, generator::default_suite_cases)},
                  {"out", "DIR", "write NAME.in and NAME.ans there; never overwrites"},
                  languages_flag(),
                  jobs_flag()},
        .notes = "A PACKAGE gets the cases of its generators.yaml, and each missing answer.\n" +
                 list_strategies(),
        .examples = {{"hello", "build the package's data"},
                     {"hello --suite", "add the cases that it lacks"},
                     {"--suite --out suite", "a full set of tests for Snake"},
                     {"--ending tail --answer 500", "one such game on standard output"}},
        .run = run_gen,
    };
}

}  // namespace cli
