#include "grader/run/pool.h"

#include <fcntl.h>
#include <sched.h>

#include <algorithm>
#include <exception>
#include <utility>

#include "grader/os/interrupt.h"

namespace grader {

int available_cores() {
    cpu_set_t cores;
    if (sched_getaffinity(0, sizeof cores, &cores) == 0) return CPU_COUNT(&cores);
    return static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
}

struct Pool::Scan {
    const Work& work;
    // One past the lowest index that stopped or threw, or else the count.
    std::size_t end;
    // How many scans this one lies within.
    int depth;
    std::size_t next = 0;
    int running = 0;
    // Of the call at end - 1.
    std::exception_ptr failure;

    bool is_open() const { return next < end; }
};

Pool::Pool(int jobs) : jobs_(jobs), depths_(jobs) {
    // Once there are several threads, each doubling of the table of descriptors stalls for about
    // 10 ms. So it is grown now, by briefly holding a high one.
    if (jobs > 1) const Fd high(fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 1100));

    const std::scoped_lock starting(mutex_);
    for (std::size_t number = 1; number < jobs_.size(); ++number) {
        jobs_[number].number = number;
        threads_.emplace_back([this, number](const std::stop_token& stop) {
            Lock lock(mutex_);
            while (changed_.wait(lock, stop, [&] { return oldest_open_scan(0) != nullptr; })) {
                make_call(*oldest_open_scan(0), jobs_[number], lock);
            }
        });
    }
}

Job& Pool::own_job() {
    const auto own = std::ranges::find(threads_, std::this_thread::get_id(), &std::jthread::get_id);
    return own == threads_.end() ? jobs_.front() : jobs_[own - threads_.begin() + 1];
}

Pool::Scan* Pool::oldest_open_scan(int least_depth) const {
    const auto found = std::ranges::find_if(
        scans_, [&](const Scan* scan) { return scan->is_open() && scan->depth >= least_depth; });
    return found != scans_.end() ? *found : nullptr;
}

void Pool::make_call(Scan& scan, Job& job, Lock& lock) {
    const std::size_t index = scan.next++;
    ++scan.running;
    const int own_depth = std::exchange(depths_[job.number], scan.depth + 1);
    lock.unlock();
    Next next = Next::stop;
    std::exception_ptr failure;
    try {
        throw_if_interrupted();
        next = scan.work(index, job);
    } catch (...) {
        failure = std::current_exception();
    }
    lock.lock();
    depths_[job.number] = own_depth;
    if (next == Next::stop && index < scan.end) {
        scan.end = index + 1;
        scan.failure = std::move(failure);
    }
    if (--scan.running == 0 && !scan.is_open()) changed_.notify_all();
}

std::size_t Pool::scan(std::size_t count, const Work& work) {
    Job& job = own_job();
    Lock lock(mutex_);
    Scan own{work, count, depths_[job.number]};
    scans_.push_back(&own);
    if (count > 1) changed_.notify_all();
    while (own.is_open() || own.running > 0) {
        // To take up outer work here could hold this scan back for long after it is done.
        if (Scan* scan = own.is_open() ? &own : oldest_open_scan(own.depth)) {
            make_call(*scan, job, lock);
        } else {
            changed_.wait(lock);
        }
    }
    std::erase(scans_, &own);
    lock.unlock();

    throw_if_interrupted();
    if (own.failure) std::rethrow_exception(own.failure);
    return own.end;
}

void Pool::for_each(std::size_t count, const std::function<void(std::size_t, Job&)>& work) {
    scan(count, [&](std::size_t index, Job& job) {
        work(index, job);
        return Next::go_on;
    });
}

}  // namespace grader
