#include "grader/stress/crew.h"

#include <atomic>
#include <exception>

#include "grader/os/interrupt.h"

namespace grader {

struct Crew::Batch {
    const Work& work;
    // One past the lowest index that stopped or threw, or else the count.
    std::atomic<std::size_t> end;
    std::atomic<std::size_t> next = 0;
    std::mutex mutex;
    // Of the call at end - 1.
    std::exception_ptr failure;

    bool has_work() const { return next < end; }

    void stop_at(std::size_t index, std::exception_ptr thrown) {
        const std::scoped_lock lock(mutex);
        if (index >= end) return;
        end = index + 1;
        failure = std::move(thrown);
    }

    void work_as(Job& job) {
        for (std::size_t index = next++; index < end; index = next++) {
            try {
                throw_if_interrupted();
                if (work(index, job) == Next::stop) stop_at(index, nullptr);
            } catch (...) {
                stop_at(index, std::current_exception());
            }
        }
    }
};

Crew::Crew(int jobs) : jobs_(jobs) {
    for (std::size_t number = 1; number < jobs_.size(); ++number) {
        Job& job = jobs_[number];
        job.number = number;
        threads_.emplace_back([this, &job](const std::stop_token& stop) { serve(stop, job); });
    }
}

void Crew::serve(const std::stop_token& stop, Job& job) {
    std::unique_lock lock(mutex_);
    while (posted_.wait(lock, stop, [&] { return batch_ != nullptr && batch_->has_work(); })) {
        Batch& batch = *batch_;
        ++helping_;
        lock.unlock();
        // Each job wakes one more, so that a small batch does not wake them all.
        if (batch.has_work()) posted_.notify_one();
        batch.work_as(job);
        lock.lock();
        if (--helping_ == 0) left_.notify_one();
    }
}

std::size_t Crew::scan(std::size_t count, const Work& work) {
    Batch batch{work, count};
    std::unique_lock lock(mutex_);
    batch_ = &batch;
    lock.unlock();
    if (count > 1) posted_.notify_one();
    batch.work_as(jobs_.front());

    lock.lock();
    batch_ = nullptr;
    left_.wait(lock, [&] { return helping_ == 0; });
    throw_if_interrupted();
    if (batch.failure) std::rethrow_exception(batch.failure);
    return batch.end;
}

}  // namespace grader
