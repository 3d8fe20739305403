// The time and memory of one check. It runs in our own process, so no sandbox would stop it.
#pragma once

#include <cstddef>
#include <stdexcept>

namespace grader::ctd {

// Ends a check without blaming the input.
struct Fault : std::runtime_error {
    using std::runtime_error::runtime_error;
};

class Budget {
public:
    explicit Budget(double cpu_seconds);

    // A step is the work of one operation, or of one byte. Throws Fault or Interrupted.
    void spend(std::size_t steps) {
        steps_ += steps;
        if (steps_ > 20'000) check_clock();  // Reading the clock is a system call.
    }

    void hold(std::size_t bytes);  // Throws Fault.
    void release(std::size_t bytes) { held_ -= bytes; }

private:
    void check_clock();

    double seconds_;
    double start_;
    std::size_t steps_ = 0;
    std::size_t held_ = 0;
};

}  // namespace grader::ctd
