// Runs the same work on several threads.
#pragma once

#include <cstddef>
#include <functional>
#include <stop_token>

namespace grader {

// The cores that this process may use.
int available_cores();

// Calls `work` on `count` threads and waits for all of them. The first exception asks the others
// to stop, through their token, and is rethrown.
void run_workers(int count, const std::function<void(const std::stop_token&)>& work);

// Calls `work` once for each index below `count`, on at most `jobs` threads. If calls throw, the
// exception of the lowest index is rethrown, so that the error does not depend on `jobs`.
void for_each_index(std::size_t count, int jobs, const std::function<void(std::size_t)>& work);

}  // namespace grader
