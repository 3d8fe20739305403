#include <algorithm>
#include <map>

#include "grader/os/stopwatch.h"
#include "grader/stress/steps.h"

namespace grader {

bool is_sought(Find find, const StressCase& test, const Run& run) {
    using enum Verdict;
    const Verdict verdict = run.outcome.verdict;
    if (verdict == time_limit || verdict == memory_limit) return find != Find::wrong;
    if (!test.has_answer) return verdict == run_time_error && find != Find::slow;
    return verdict == judge_error || (run.failed() && find != Find::slow);
}

bool Search::note_time(const StressCase& test, const Run& run) {
    if (run.cpu_seconds() <= slowest_seconds) return false;
    slowest = test;
    slowest_seconds = run.cpu_seconds();
    return true;
}

Search search(const Judge& judge, const CaseSource& source, const SearchBounds& bounds, Pool& pool,
              std::atomic<std::size_t>& runs) {
    const Stopwatch watch;
    std::mutex mutex;
    std::map<std::size_t, Failure> failures;

    Search found;
    found.tried = pool.scan(bounds.count, [&](std::size_t index, Job& job) {
        StressCase test = source.make_case(index, job);
        Run run = judge.run(test.as_test(), job);
        ++runs;
        const bool fails = is_sought(bounds.find, test, run) &&
                           (!source.confirm_input || source.confirm_input(test, job));
        const std::scoped_lock lock(mutex);
        found.note_time(test, run);
        if (fails) {
            failures[index] = {std::move(test), std::move(run)};
            return Pool::Next::stop;
        }
        if (test.light && !run.failed()) {
            found.light_seconds = std::max(found.light_seconds.value_or(0), run.cpu_seconds());
        }
        const bool in_time = index + 1 < bounds.fewest || watch.seconds() < bounds.seconds;
        return in_time ? Pool::Next::go_on : Pool::Next::stop;
    });

    if (!failures.empty()) {
        // It counts even if time ran out on an earlier case while it was running.
        found.tried = failures.begin()->first + 1;
        found.failure = std::move(failures.begin()->second);
    }
    return found;
}

}  // namespace grader
