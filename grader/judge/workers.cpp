#include "grader/judge/workers.h"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <thread>
#include <vector>

#include "grader/os/interrupt.h"

namespace grader {

int available_cores() {
    cpu_set_t cores;
    if (sched_getaffinity(0, sizeof cores, &cores) == 0) return CPU_COUNT(&cores);
    return static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
}

void run_workers(int count, const std::function<void(const std::stop_token&)>& work) {
    std::stop_source stop;
    std::exception_ptr first_failure;
    const auto attempt = [&](const auto& action) {
        try {
            action();
        } catch (...) {
            // Only the first request returns true.
            if (stop.request_stop()) first_failure = std::current_exception();
        }
    };

    std::vector<std::thread> threads;
    attempt([&] {
        for (int i = 0; i < count; ++i) {
            threads.emplace_back([&] { attempt([&] { work(stop.get_token()); }); });
        }
    });
    for (std::thread& thread : threads) thread.join();
    if (first_failure) std::rethrow_exception(first_failure);
}

void for_each_index(std::size_t count, int jobs, const std::function<void(std::size_t)>& work) {
    std::vector<std::exception_ptr> failures(count);
    std::atomic<std::size_t> next = 0;
    const auto take_indices = [&](const std::stop_token& /*stop*/) {
        for (std::size_t index = next++; index < count; index = next++) {
            try {
                throw_if_interrupted();
                work(index);
            } catch (...) {
                failures[index] = std::current_exception();
                next = count;
            }
        }
    };
    // A lone job stays on this thread, where Ctrl-C can break off a blocked read.
    if (jobs == 1 || count <= 1) {
        take_indices({});
    } else {
        run_workers(static_cast<int>(std::min<std::size_t>(jobs, count)), take_indices);
    }
    for (const std::exception_ptr& failure : failures) {
        if (failure) std::rethrow_exception(failure);
    }
}

}  // namespace grader
