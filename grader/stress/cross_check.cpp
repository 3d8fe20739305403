#include <fmt/format.h>

#include "grader/stress/steps.h"

namespace grader {
namespace {

// The first, and then ever fewer: 0, 7, 63, 511 and so on.
std::vector<std::size_t> sample_of(std::size_t count) {
    std::vector<std::size_t> indices;
    for (std::size_t number = 1; number <= count; number *= 8) indices.push_back(number - 1);
    return indices;
}

}  // namespace

std::optional<ColdRerun> cross_check(const Judge& judge, const CaseSource& source,
                                     const StressResult& result, Find find, Pool& pool) {
    if (result.counterexample && result.counterexample->flaky) {
        return ColdRerun{"a case that failed warm did not fail alike when run cold"};
    }
    if (result.outcome.verdict != Verdict::accepted) return std::nullopt;

    const std::vector<std::size_t> indices = sample_of(result.cases_tried);
    const bool with_heaviest = source.heaviest && result.cases_tried >= source.essential_cases;
    std::vector<std::optional<Failure>> failures(indices.size() + (with_heaviest ? 1 : 0));
    const std::size_t made = pool.scan(failures.size(), [&](std::size_t at, Job& job) {
        const bool was_tried = at < indices.size();
        StressCase test = was_tried ? source.make_case(indices[at], job) : *source.heaviest;
        Run run = judge.run_cold(test.as_test(), job);
        if (!is_sought(find, test, run) ||
            (source.confirm_input && !source.confirm_input(test, job))) {
            return Pool::Next::go_on;
        }
        // It fails warm too, so warm runs are not in doubt, and it lies beyond the count asked for.
        if (!was_tried && judge.run(test.as_test(), job).failed()) {
            return Pool::Next::go_on;
        }
        failures[at] = {std::move(test), std::move(run)};
        return Pool::Next::stop;
    });
    if (made == 0 || !failures[made - 1]) return std::nullopt;
    const Failure& failure = *failures[made - 1];
    return ColdRerun{fmt::format("a case that passed warm got {} when run cold",
                                 name_of(failure.run.outcome.verdict)),
                     failure};
}

}  // namespace grader
