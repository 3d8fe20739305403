// The one pool of workers. All work that runs on several cores is a scan of it.
#pragma once

#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

#include "grader/run/runner.h"

namespace grader {

// The cores that this process may use.
int available_cores();

struct Job {
    // From 0 to the pool's size - 1, for whoever keeps something for each job.
    std::size_t number = 0;
    Runner runner;
};

// Shrinking is hundreds of small scans, so the jobs stay ready between them. One thread at a time
// may call from outside, and it works as job 0.
class Pool {
public:
    enum class Next { go_on, stop };
    using Work = std::function<Next(std::size_t index, Job& job)>;

    explicit Pool(int jobs);

    std::size_t size() const { return jobs_.size(); }

    // The calling thread's.
    Job& own_job();
    Runner& own_runner() { return own_job().runner; }

    // Calls `work` for 0, 1, 2 and so on, below `count`, until a call stops or throws. The outcome
    // is that of one job: it returns how many calls that would have made, or throws what that would
    // have thrown. Other jobs may have made a few calls beyond.
    //
    // The work may scan too, as over the cases of each solution. A job helps with another's inner
    // scan once the outer one has nothing left to hand out.
    std::size_t scan(std::size_t count, const Work& work);

    // A scan that never stops early.
    void for_each(std::size_t count, const std::function<void(std::size_t, Job&)>& work);

private:
    struct Scan;
    using Lock = std::unique_lock<std::mutex>;

    Scan* oldest_open_scan(int least_depth) const;
    void make_call(Scan& scan, Job& job, Lock& lock);

    std::vector<Job> jobs_;
    // For each job, the depth of any scan that it would start.
    std::vector<int> depths_;
    std::mutex mutex_;
    std::condition_variable_any changed_;
    std::vector<Scan*> scans_;
    // Last, so that the threads end before all that they use.
    std::vector<std::jthread> threads_;
};

// How far a command has come. Jobs write it, and any thread may read it meanwhile.

struct Progress {
    // In this stage: the cases that were run or will not have to be, or other such steps.
    std::atomic<std::size_t> settled_cases = 0;
    std::atomic<std::size_t> finished_solutions = 0;
    std::atomic<std::size_t> failed_solutions = 0;
    // The index of the solution that a job last turned to.
    std::atomic<std::size_t> current_solution = 0;
    std::atomic<const char*> stage = "reading";
    // How many steps the stage has, or 0 if that is not known.
    std::atomic<std::size_t> total = 0;

    // If set, it is called as each stage ends.
    std::function<void()> at_end_of_stage;

    void begin(const char* name, std::size_t steps = 0) {
        if (at_end_of_stage) at_end_of_stage();
        settled_cases = 0;
        total = steps;
        stage = name;
    }
};

}  // namespace grader
