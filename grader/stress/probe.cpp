#include <algorithm>

#include "grader/stress/case_source.h"

namespace grader {

bool Probe::out_of_time(double share) {
    const double budget = share * limits_.budget_seconds;
    if (watch_.seconds() < std::min(gained_at_ + budget, 3 * budget)) return false;
    cut_short_ = true;
    return true;
}

Run Probe::run_case(const StressCase& test, Job& job) {
    ++runs_;
    return judge_.run(test.as_test(), job, limits_.seconds_for(test));
}

std::optional<std::size_t> Probe::first_failure(std::size_t count, const CaseMaker& make_case) {
    std::vector<std::optional<Failure>> found(count);
    const std::size_t tried = pool_.scan(count, [&](std::size_t index, Job& job) {
        if (out_of_time()) return Pool::Next::stop;
        StressCase test = make_case(index, job);
        if (test.is_void) return Pool::Next::go_on;
        Run run = run_case(test, job);
        if (run.outcome.verdict != sought_) return Pool::Next::go_on;
        found[index] = {std::move(test), std::move(run)};
        return Pool::Next::stop;
    });
    tries_ += tried;
    if (tried == 0 || !found[tried - 1]) return std::nullopt;
    failures_.push_back(std::move(*found[tried - 1]));
    if (const std::size_t bytes = failures_.back().test.input.size();
        bytes < gained_bytes_ - gained_bytes_ / 10) {
        gained_at_ = watch_.seconds();
        gained_bytes_ = bytes;
    }
    return tried - 1;
}

std::vector<Run> Probe::run_all(std::size_t count, const CaseMaker& make_case) {
    std::vector<std::optional<Run>> slots(count);
    pool_.scan(count, [&](std::size_t index, Job& job) {
        if (out_of_time()) return Pool::Next::stop;
        slots[index] = run_case(make_case(index, job), job);
        return Pool::Next::go_on;
    });
    std::vector<Run> runs;
    for (std::size_t index = 0; index < count && slots[index]; ++index) {
        runs.push_back(std::move(*slots[index]));
    }
    return runs;
}

}  // namespace grader
