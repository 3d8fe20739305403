#include "grader/stress/external.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <memory>
#include <stdexcept>

#include "grader/judge/tokens.h"
#include "grader/os/text.h"

namespace grader {
namespace {

// A reference is often a brute force.
Limits generous(const Limits& limits) {
    return {std::max(10.0, 2 * limits.cpu_seconds),
            std::max<std::int64_t>(1024 * mib, limits.memory_bytes),
            std::max<std::int64_t>(64 * mib, limits.output_bytes)};
}

Ruling require_some(std::string_view output) {
    if (compare_tokens("", output).verdict != Verdict::accepted) return {};
    return {Verdict::wrong_answer, "printed nothing"};
}

struct Tool {
    std::string role;
    fs::path file;
    Build build;

    void compile(Compiler& compiler, const Limits& limits, Runner& runner) {
        build = compiler.build(file, limits, runner);
        if (build.program) return;
        throw std::runtime_error(
            fmt::format("the {} {} does not compile:\n{}", role, file.native(), build.error));
    }

    std::string output_of(const Command& command, std::string_view input, std::uint64_t seed,
                          Job& job) const {
        Execution run = job.runner.run(command, Input(input), build.program->limits);
        const Ruling ruling = rule_on(build, run, require_some);
        if (ruling.verdict == Verdict::accepted) return std::move(run.output);
        std::string cause = ruling.message;
        // The message of a crash has the end of stderr already.
        if (cause.find('\n') == std::string::npos && !run.errors.empty()) {
            cause += '\n' + end_of(build.program->in_authors_terms(run.errors), kib);
        }
        throw std::runtime_error(
            fmt::format("the {} {} failed on seed {}: {}", role, file.native(), seed, cause));
    }
};

struct Tools {
    Tool generator;
    Tool reference;
    std::uint64_t seed = 0;

    std::string input_of(std::size_t index, Job& job) const {
        const std::uint64_t argument = generator_seed(seed, index);
        Command command = generator.build.program->command;
        command.arguments.push_back(std::to_string(argument));
        return generator.output_of(command, "", argument, job);
    }

    StressCase case_of(std::size_t index, Job& job) const {
        const std::uint64_t argument = generator_seed(seed, index);
        StressCase test{.input = input_of(index, job)};
        test.answer =
            reference.output_of(reference.build.program->command, test.input, argument, job);
        test.origin = fmt::format("generator seed {}", argument);
        return test;
    }

    // Measures first, and then tries from the shortest up: the first failure is the one to keep,
    // and the longer inputs cost neither the reference nor the solution a run.
    StressCase shortest_failing(const Failure& failure, std::size_t start, Probe& probe) const {
        const std::size_t to_beat = failure.test.input.size();
        std::vector<std::pair<std::size_t, std::size_t>> lengths(further_inputs, {to_beat, 0});
        probe.crew().scan(further_inputs, [&](std::size_t offset, Job& job) {
            if (probe.out_of_time(0.5)) return Crew::Next::stop;
            lengths[offset] = {input_of(start + offset, job).size(), start + offset};
            return Crew::Next::go_on;
        });
        std::erase_if(lengths, [&](const auto& each) { return each.first >= to_beat; });
        std::ranges::sort(lengths);

        const auto make_case = [&](std::size_t rank, Job& job) {
            return case_of(lengths[rank].second, job);
        };
        if (!probe.first_failure(lengths.size(), make_case)) return failure.test;
        // A generator that ignores its seed makes another input the second time.
        const StressCase& found = probe.failures().back().test;
        return found.input.size() < to_beat ? found : failure.test;
    }
};

}  // namespace

std::uint64_t generator_seed(std::uint64_t seed, std::size_t index) {
    constexpr std::uint64_t prime = (std::uint64_t{1} << 31) - 1;
    // The prime over the golden ratio, whose multiples keep furthest apart.
    constexpr std::uint64_t stride = 1'327'217'884;
    // Or 2^31 would be the same seed as 1, and 2^32 as 2.
    const std::uint64_t folded = (seed / prime % prime * stride + seed % prime) % prime;
    return 1 + ((folded + prime - 1) * stride + index) % prime;
}

StressProblem external_problem(const ExternalPrograms& programs, std::uint64_t seed,
                               const Limits& limits, Compiler& compiler, Crew& crew) {
    const auto tools = std::make_shared<Tools>(
        Tools{{"generator", programs.generator}, {"reference", programs.reference}, seed});
    const std::array both{&tools->generator, &tools->reference};
    crew.scan(both.size(), [&](std::size_t index, Job& job) {
        both[index]->compile(compiler, generous(limits), job.runner);
        return Crew::Next::go_on;
    });
    return {
        .make_case = [tools](std::size_t index, Job& job) { return tools->case_of(index, job); },
        .shrink = [tools](const Failure& failure, std::size_t tried,
                          Probe& probe) { return tools->shortest_failing(failure, tried, probe); },
    };
}

}  // namespace grader
