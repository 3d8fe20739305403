// Runs the same work on several threads.
#pragma once

#include <functional>
#include <stop_token>

namespace grader {

// The cores that this process may use.
int available_cores();

// Calls `work` on `count` threads and waits for all of them. The first exception asks the others
// to stop, through their token, and is rethrown.
void run_workers(int count, const std::function<void(const std::stop_token&)>& work);

}  // namespace grader
