#include <algorithm>
#include <map>

#include "grader/os/stopwatch.h"
#include "grader/stress/steps.h"

namespace grader {

Search search(const Judge& judge, const CaseMaker& make_case, const SearchBounds& bounds,
              Pool& pool, std::atomic<std::size_t>& runs) {
    const Stopwatch watch;
    std::mutex mutex;
    std::map<std::size_t, Failure> failures;
    std::vector<std::optional<double>> light_seconds(pool.size());

    Search found;
    found.tried = pool.scan(bounds.count, [&](std::size_t index, Job& job) {
        StressCase test = make_case(index, job);
        Run run = judge.run(test.as_test(), job);
        ++runs;
        if (run.failed()) {
            const std::scoped_lock lock(mutex);
            failures[index] = {std::move(test), std::move(run)};
            return Pool::Next::stop;
        }
        std::optional<double>& most = light_seconds[job.number];
        if (test.light) most = std::max(most.value_or(0), run.usage.cpu_ms / 1000);
        const bool in_time = index + 1 < bounds.fewest || watch.seconds() < bounds.seconds;
        return in_time ? Pool::Next::go_on : Pool::Next::stop;
    });

    if (!failures.empty()) {
        // It counts even if time ran out on an earlier case while it was running.
        found.tried = failures.begin()->first + 1;
        found.failure = std::move(failures.begin()->second);
    }
    found.light_seconds = *std::ranges::max_element(light_seconds);
    return found;
}

}  // namespace grader
