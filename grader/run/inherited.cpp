#include "grader/run/inherited.h"

#include <fmt/format.h>
#include <sys/resource.h>

#include <algorithm>
#include <csignal>

#include "grader/os/text.h"

namespace grader {
namespace {

// The JVM, Node and Go reserve gigabytes that they never touch.
constexpr rlim_t reserved_by_runtimes = 4096 * rlim_t{mib};

rlimit limit_on(decltype(RLIMIT_AS) resource) {
    rlimit limit{RLIM_INFINITY, RLIM_INFINITY};
    getrlimit(resource, &limit);
    return limit;
}

// The spawner sets the first three as far as the hard limit lets it, and leaves the others alone.
struct Inherited {
    rlim_t file_bytes = limit_on(RLIMIT_FSIZE).rlim_max;
    rlim_t stack_bytes = limit_on(RLIMIT_STACK).rlim_max;
    rlim_t cpu_seconds = limit_on(RLIMIT_CPU).rlim_max;
    rlim_t address_bytes = limit_on(RLIMIT_AS).rlim_cur;
    rlim_t data_bytes = limit_on(RLIMIT_DATA).rlim_cur;
};

const Inherited& inherited() {
    static const Inherited limits;
    return limits;
}

std::string amount(rlim_t bytes, std::string_view what) {
    return fmt::format("{} KiB of {}", bytes / kib, what);
}

// Sanitizers and Rust catch the signal, and say what it was.
bool may_lack_stack(const Execution& execution) {
    return execution.usage.signal == SIGSEGV ||
           mentions(execution, {"stack-overflow", "overflowed its stack"});
}

bool may_lack_memory(const Execution& execution) {
    return execution.usage.signal != 0 ||
           mentions(execution, {"memory", "alloc", "reserve", "failed to map", "new thread"});
}

}  // namespace

bool mentions(const Execution& execution, std::initializer_list<const char*> signs) {
    const std::string printed =
        in_lower_case(execution.errors + end_of(execution.output, 64 * kib));
    return contains_any(printed, {signs.begin(), signs.end()});
}

std::string inherited_limit_behind(const Execution& execution, const Limits& limits,
                                   std::string_view subject) {
    const auto blame = [&](char flag, const std::string& allowance) {
        return fmt::format(
            "not judged: {} failed, and 'ulimit -{}' allows only {}; start snakejudge "
            "without that limit",
            subject, flag, allowance);
    };
    const Inherited& most = inherited();
    const Usage& usage = execution.usage;
    if (usage.exceeded != Exceeded::nothing) return "";
    // Some runtimes lose the rest of their output, and end as if all were well.
    if (most.file_bytes <= static_cast<rlim_t>(limits.output_bytes) &&
        (execution.output.size() >= most.file_bytes || usage.signal == SIGXFSZ)) {
        return blame('f', amount(most.file_bytes, "output"));
    }
    if (execution.succeeded()) return "";

    if (most.stack_bytes < static_cast<rlim_t>(limits.stack_size()) && may_lack_stack(execution)) {
        return blame('s', amount(most.stack_bytes, "stack"));
    }
    if (static_cast<double>(most.cpu_seconds) <= limits.cpu_seconds &&
        (usage.signal == SIGKILL || usage.signal == SIGXCPU)) {
        return blame('t', fmt::format("{} s of CPU time", most.cpu_seconds));
    }
    const rlim_t needed = reserved_by_runtimes + 2 * static_cast<rlim_t>(limits.memory_bytes);
    if (std::min(most.address_bytes, most.data_bytes) >= needed || !may_lack_memory(execution)) {
        return "";
    }
    if (most.address_bytes < needed) return blame('v', amount(most.address_bytes, "address space"));
    return blame('d', amount(most.data_bytes, "data"));
}

bool inherits_memory_limit() {
    return std::min(inherited().address_bytes, inherited().data_bytes) != RLIM_INFINITY;
}

}  // namespace grader
