// Snake as a source of cases for stress.
#include <fmt/format.h>

#include <stdexcept>

#include "cli/output.h"
#include "cli/snake/builtin.h"
#include "cli/snake/game_file.h"
#include "generator/diagnose.h"
#include "generator/shrink.h"
#include "generator/strategies.h"
#include "generator/suite/staged.h"
#include "reference/read.h"
#include "reference/simulate.h"

namespace cli::builtin {
namespace {

using grader::StressCase;
using Games = std::span<const snake::Game>;

// In seconds of the game. Even a quadratic solution plays these in no time.
constexpr int longest_light_game = 300;

StressCase case_of(const snake::Game& game, std::string origin = "") {
    const int answer = snake::solve(game).time;
    return {snake::write_game(game), fmt::format("{}\n", answer), std::move(origin),
            answer <= longest_light_game};
}

grader::CaseMaker cases_of(Games games) {
    return [games](std::size_t index, grader::Job&) { return case_of(games[index]); };
}

StressCase shrink(const grader::Failure& failure, std::size_t /*tried*/, grader::Probe& probe) {
    const generator::Subject subject{
        [&](Games games) { return probe.first_failure(games.size(), cases_of(games)); },
        [&] { return probe.out_of_time(); }, number_printed(failure.run)};
    const snake::Game failing = game_in(failure.test.input);
    const snake::Game shrunk = generator::shrink(failing, subject).game;
    return shrunk == failing ? failure.test : case_of(shrunk);
}

std::vector<snake::Game> failing_games(const grader::Counterexample& found) {
    std::vector<snake::Game> failing{game_in(found.test.input)};
    if (found.first.input != found.test.input) failing.push_back(game_in(found.first.input));
    return failing;
}

generator::Answers answers_of(grader::Probe& probe) {
    return [&probe](Games games) {
        std::vector<std::optional<int>> numbers;
        for (const grader::Run& run : probe.run_all(games.size(), cases_of(games))) {
            numbers.push_back(number_printed(run));
        }
        return numbers;
    };
}

std::vector<std::string> observe(const grader::Counterexample& found, grader::Probe& probe) {
    const bool is_slow =
        found.run.outcome.verdict == grader::Verdict::time_limit && !found.test.light;
    return generator::observe(failing_games(found), answers_of(probe), is_slow);
}

std::vector<grader::Cause> diagnose(const grader::Counterexample& found, grader::Probe& probe) {
    generator::Diagnosis diagnosis = generator::diagnose(failing_games(found), answers_of(probe));
    if (diagnosis.likely.empty() && !probe.cut_short()) {
        diagnosis = generator::diagnose(failing_games(found), answers_of(probe),
                                        generator::faults_off_by_one());
    }
    std::vector<grader::Cause> causes;
    causes.reserve(diagnosis.likely.size());
    for (const generator::Fault* fault : diagnosis.likely) {
        causes.push_back({fault->name, fault->explanation});
    }
    return causes;
}

}  // namespace

grader::CaseSource case_source(const grader::Problem& problem, std::uint64_t seed,
                               const std::optional<std::string>& from) {
    std::vector<StressCase> first;
    if (from) {
        const std::optional<snake::Game> game = load_game(*from);
        if (!game) throw std::runtime_error("--from needs a valid game");
        first.push_back(case_of(*game, from == standard_stream ? "" : *from));
    } else {
        for (const grader::TestCase& test : problem.cases) {
            const std::optional<snake::Game> game = snake::read_game(load(test.input)).game;
            if (game) {
                first.push_back(case_of(
                    *game, (problem.folder.empty() ? "built-in test " : "test ") + test.name));
            }
        }
    }
    const auto make_case = [first, seed](std::size_t index, grader::Job&) {
        return index < first.size() ? first[index] : case_of(generator::stress_game(seed, index));
    };
    grader::CaseSource source{make_case, first.size(), std::nullopt, shrink, diagnose};
    source.observe = observe;
    if (from) {
        source.count = 1;
    } else {
        source.heaviest = case_of(generator::heaviest_game(), "the heaviest game");
    }
    return source;
}

}  // namespace cli::builtin
