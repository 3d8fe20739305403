#include "grader/judge/workers.h"

#include <sched.h>

#include <algorithm>
#include <exception>
#include <thread>
#include <vector>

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

}  // namespace grader
