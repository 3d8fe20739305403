// Jobs that stay ready between batches of work, each with its Runner.
#pragma once

#include <condition_variable>
#include <cstddef>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

#include "grader/run/runner.h"

namespace grader {

struct Job {
    // From 0 to the crew's size - 1, for whoever keeps something for each job.
    std::size_t number = 0;
    Runner runner;
};

// Shrinking is hundreds of small batches, so a batch starts no thread and no spawner. The calling
// thread is job 0, and one thread at a time may call.
class Crew {
public:
    enum class Next { go_on, stop };
    using Work = std::function<Next(std::size_t index, Job& job)>;

    explicit Crew(int jobs);

    std::size_t size() const { return jobs_.size(); }
    // The calling thread's, for use between scans.
    Runner& own_runner() { return jobs_.front().runner; }

    // Calls `work` for 0, 1, 2 and so on, below `count`, until a call stops or throws. The outcome
    // is that of one job: it returns how many calls that would have made, or throws what that would
    // have thrown. Other jobs may have made a few calls beyond.
    std::size_t scan(std::size_t count, const Work& work);

private:
    struct Batch;

    void serve(const std::stop_token& stop, Job& job);

    std::vector<Job> jobs_;
    std::mutex mutex_;
    std::condition_variable_any posted_;
    std::condition_variable left_;
    Batch* batch_ = nullptr;
    int helping_ = 0;
    // Last, so that the threads end before all that they use.
    std::vector<std::jthread> threads_;
};

}  // namespace grader
