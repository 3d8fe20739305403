// A precompiled bits/stdc++.h for g++, kept in the cache. Parsing that header is most of the time
// that a contest solution takes to compile.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string_view>

#include "grader/compile/sources.h"
#include "grader/compile/toolchain.h"
#include "grader/run/runner.h"

namespace grader {

// Whether only blanks and comments stand before the #include, so that nothing in the source can
// change what the header means.
bool starts_with_whole_library(std::string_view source);

// Safe for several threads, and for several processes that share the cache.
class PrecompiledHeaders {
public:
    explicit PrecompiledHeaders(Cache& cache, bool may_build = true)
        : cache_(cache), may_build_(may_build) {}

    // The header for compiling these sources with that command of the language, or null.
    //
    // A build takes as long as a few compiles, so the first call that could use the header only
    // leaves a note in the cache, and the second builds. Nobody waits for another's build.
    std::shared_ptr<const CacheEntry> find_or_build(const Sources& sources,
                                                    const Language& language, const Words& pattern,
                                                    const Toolchain& toolchain, Runner& runner);

private:
    std::shared_ptr<const CacheEntry> find(const std::string& key);

    Cache& cache_;
    bool may_build_;
    std::mutex mutex_;
    // By key, so that a header is verified once. Null while it is being built, or if that failed.
    std::map<std::string, std::shared_ptr<const CacheEntry>> known_;
};

// Lets the compiler find the header. It may still pass it over.
void offer_header(const CacheEntry& header, Command& compile);

}  // namespace grader
