// Runs a language's compiler, and tells the author's errors from those of the machine.
#pragma once

#include <map>
#include <mutex>
#include <set>
#include <string>

#include "grader/compile/plan.h"
#include "grader/compile/precompiled.h"

namespace grader {

// One run of the compiler.
struct CompileAttempt {
    CacheEntry entry;
    // Empty if it succeeded.
    std::string error;
    // Whether another run would give the same error.
    bool is_final = false;
    bool hit_a_limit = false;
};

// Safe for several threads.
class SourceBuilder {
public:
    explicit SourceBuilder(Cache& cache, bool precompiles = true)
        : cache_(cache), headers_(cache, precompiles) {}

    // Throws if the compiler or its sanitizers do not work.
    Build build(const SourcePlan& plan, const Limits& limits, Runner& runner);

private:
    CompileAttempt compile(const SourcePlan& plan, Runner& runner);
    CompileAttempt find_or_compile(const SourcePlan& plan, Runner& runner);
    void require_working_sanitizers(const SourcePlan& plan, Runner& runner);

    Cache& cache_;
    PrecompiledHeaders headers_;

    // For each language, the first compile command that has not failed on the probe.
    std::map<std::string, std::size_t> first_commands_;
    std::mutex mutex_;

    // The languages whose sanitizers are known to run here.
    std::set<std::string> proven_;
    std::mutex proving_;
};

}  // namespace grader
