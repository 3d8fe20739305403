// The patterns of REGEX: POSIX extended, on bytes, anchored, and with the longest match.
#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "grader/input/ctd/value.h"

namespace grader::ctd {

struct Pattern;

// The length of the match at the start of the text.
std::optional<std::size_t> match(const Pattern& pattern, std::string_view text, Budget& budget);

// Compiles each pattern once.
class Patterns {
public:
    // The result lives as long as this object. Throws Fault.
    const Pattern& compiled(std::string_view text);

    // Whether they may take too much memory for more to be added.
    bool is_full() const;

private:
    std::map<std::string, std::shared_ptr<const Pattern>, std::less<>> known_;
    std::size_t weight_ = 0;
};

}  // namespace grader::ctd
