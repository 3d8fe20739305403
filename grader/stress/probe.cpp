#include <algorithm>

#include "grader/stress/case_source.h"

namespace grader {

bool Probe::out_of_time(double share) {
    if (watch_.seconds() < share * limits_.budget_seconds) return false;
    cut_short_ = true;
    return true;
}

Trial Probe::run(const StressCase& test, Job& job) {
    ++runs_;
    return judge_.run(test.as_test(), job, limits_.seconds_for(test));
}

std::optional<std::size_t> Probe::first_failure(std::size_t count, const CaseMaker& make_case) {
    std::vector<std::optional<Failure>> found(count);
    const std::size_t tried = pool_.scan(count, [&](std::size_t index, Job& job) {
        if (out_of_time()) return Pool::Next::stop;
        StressCase test = make_case(index, job);
        if (test.is_void) return Pool::Next::go_on;
        Trial trial = run(test, job);
        if (trial.ruling.verdict != sought_) return Pool::Next::go_on;
        found[index] = {std::move(test), std::move(trial)};
        return Pool::Next::stop;
    });
    tries_ += tried;
    if (tried == 0 || !found[tried - 1]) return std::nullopt;
    failures_.push_back(std::move(*found[tried - 1]));
    return tried - 1;
}

std::vector<Trial> Probe::run_all(std::size_t count, const CaseMaker& make_case) {
    std::vector<std::optional<Trial>> slots(count);
    pool_.scan(count, [&](std::size_t index, Job& job) {
        if (out_of_time()) return Pool::Next::stop;
        slots[index] = run(make_case(index, job), job);
        return Pool::Next::go_on;
    });
    std::vector<Trial> trials;
    for (std::size_t index = 0; index < count && slots[index]; ++index) {
        trials.push_back(std::move(*slots[index]));
    }
    return trials;
}

}  // namespace grader
