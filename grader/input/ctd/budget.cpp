#include "grader/input/ctd/budget.h"

#include <fmt/format.h>

#include <ctime>

#include "grader/os/interrupt.h"

namespace grader::ctd {
namespace {

constexpr std::size_t most_mebibytes = 512;

double thread_seconds() {
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return now.tv_sec + now.tv_nsec / 1e9;
}

}  // namespace

Budget::Budget(double cpu_seconds) : seconds_(cpu_seconds), start_(thread_seconds()) {}

void Budget::hold(std::size_t bytes) {
    held_ += bytes;
    if (held_ > most_mebibytes << 20) {
        throw Fault(fmt::format("the variables take more than {} MiB", most_mebibytes));
    }
}

void Budget::check_clock() {
    steps_ = 0;
    throw_if_interrupted();
    if (thread_seconds() - start_ > seconds_) {
        throw Fault(fmt::format("the check takes more than {:g} s of CPU time", seconds_));
    }
}

}  // namespace grader::ctd
