#include "grader/stress/general_source.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <memory>
#include <mutex>
#include <set>

#include "grader/compile/tool.h"
#include "grader/judge/tokens.h"
#include "grader/os/text.h"

namespace grader {
namespace {

// Enough to tell whether the generator uses its seed.
constexpr std::size_t most_remembered_inputs = 10'000;

// A reference is often a brute force.
Limits generous(const Limits& limits) {
    return {std::max(10.0, 2 * limits.cpu_seconds),
            std::max<std::int64_t>(1024 * mib, limits.memory_bytes),
            std::max<std::int64_t>(64 * mib, limits.output_bytes)};
}

// Why the run gave nothing to use. Empty if it did.
std::string fault_of(const Tool& tool, const Execution& run) {
    std::string cause = rule_on(tool.build, run, [](std::string_view output) {
                            const bool is_blank = compare_tokens("", output).message.empty();
                            return Ruling{.message = is_blank ? "printed nothing" : ""};
                        }).message;
    // The message of a crash has the end of stderr already.
    if (!cause.empty() && !contains(cause, "\n") && !run.errors.empty()) {
        cause += '\n' + end_of(tool.build.program->in_authors_terms(run.errors), kib);
    }
    return cause;
}

std::uintmax_t input_size(const TestCase* test) {
    return test->input.is_in_memory() ? test->input.bytes.size() : fs::file_size(test->input.file);
}

struct GeneralCases {
    // From small to large.
    std::vector<const TestCase*> given;
    // New cases are judged as this one is.
    const TestCase* model = nullptr;
    std::uint64_t seed = 0;
    Tool generator;
    Tool reference;

    std::mutex mutex;
    // Of the first inputs that were generated, by index.
    std::map<std::size_t, std::size_t> hashes;

    std::uint64_t seed_of(std::size_t index) const {
        return generator_seed(seed, index - given.size());
    }

    std::string generate(std::size_t index, Runner& runner) {
        Execution run = generator.run({{std::to_string(seed_of(index))}}, Input(), runner);
        if (const std::string fault = fault_of(generator, run); !fault.empty()) {
            throw std::runtime_error(fmt::format("the generator {} failed on seed {}: {}",
                                                 generator.path.native(), seed_of(index), fault));
        }
        const std::scoped_lock lock(mutex);
        if (index - given.size() < most_remembered_inputs) {
            hashes.try_emplace(index, std::hash<std::string>()(run.output));
        }
        return std::move(run.output);
    }

    StressCase case_of(std::size_t index, Job& job) {
        if (index < given.size()) {
            const TestCase& test = *given[index];
            return {load(test.input), load(test.answer), "test " + test.name, false, &test};
        }
        std::string input = generate(index, job.runner);
        Execution run =
            reference.run({model ? model->arguments : Words()}, Input(input), job.runner);
        if (const std::string fault = fault_of(reference, run); !fault.empty()) {
            throw ReferenceFailed(fmt::format("the reference {} failed on seed {}: {}",
                                              reference.path.native(), seed_of(index), fault),
                                  std::move(input));
        }
        return {std::move(input), std::move(run.output),
                fmt::format("generator seed {}", seed_of(index)), false, model};
    }

    // Measures first, and then tries from the shortest up: the first failure is the one to keep,
    // and the longer inputs cost neither the reference nor the solution a run.
    StressCase shortest_failing(const Failure& failure, std::size_t tried, Probe& probe) {
        if (!generator.build.program) return failure.test;
        const std::size_t start = std::max(tried, given.size());
        const std::size_t to_beat = failure.test.input.size();
        std::vector<std::pair<std::size_t, std::size_t>> lengths(further_inputs, {to_beat, 0});
        probe.pool().scan(further_inputs, [&](std::size_t offset, Job& job) {
            if (probe.out_of_time(0.5)) return Pool::Next::stop;
            lengths[offset] = {generate(start + offset, job.runner).size(), start + offset};
            return Pool::Next::go_on;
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

    // A seed promises the same input each time, and another seed another input.
    std::string broken_promise(const StressResult& result, Runner& runner) {
        if (result.cases_tried <= given.size()) return "";
        const std::size_t end = std::min(result.cases_tried, given.size() + most_remembered_inputs);
        std::set<std::size_t> different;
        for (std::size_t index = given.size(); index < end; ++index)
            different.insert(hashes[index]);
        if (!result.counterexample && 2 * different.size() <= end - given.size()) {
            return fmt::format("the generator gave only {} for {} seeds; does it use its seed?",
                               counted(different.size(), "different input"), end - given.size());
        }
        // Several, since a generator with few inputs may repeat one by chance.
        for (std::size_t index = given.size(); index < std::min(end, given.size() + 4); ++index) {
            if (std::hash<std::string>()(generate(index, runner)) == hashes[index]) continue;
            return fmt::format(
                "the generator gave two different inputs for seed {}, so this cannot be repeated; "
                "let it draw on its seed alone",
                seed_of(index));
        }
        return "";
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

CaseSource general_source(const Problem& problem, std::uint64_t seed, Compiler& compiler,
                          Pool& pool) {
    const auto cases = std::make_shared<GeneralCases>();
    cases->seed = seed;
    for (const TestCase& test : problem.cases) cases->given.push_back(cases->model = &test);
    std::ranges::stable_sort(cases->given, {}, input_size);

    const bool generates = !problem.generator.empty();
    pool.for_each(generates ? 2 : 0, [&](std::size_t index, Job& job) {
        const fs::path& path = index == 0 ? problem.generator : problem.reference;
        (index == 0 ? cases->generator : cases->reference) =
            build_tool(index == 0 ? "generator" : "reference", path, generous(problem.limits),
                       problem.tool_rules_for(path), compiler, job.runner);
    });
    return {.make_case = std::bind_front(&GeneralCases::case_of, cases),
            .essential_cases = cases->given.size() + (generates ? 1 : 0),
            .shrink = std::bind_front(&GeneralCases::shortest_failing, cases),
            .count = generates ? std::size_t{most_stress_cases} : cases->given.size(),
            .caveat = std::bind_front(&GeneralCases::broken_promise, cases)};
}

}  // namespace grader
