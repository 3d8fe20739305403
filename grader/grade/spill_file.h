// Keeps the texts of failures out of memory. At a few KiB each, those of 100,000 failed cases
// would take most of a gigabyte.
#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <string>
#include <utility>

#include "grader/judge/result.h"
#include "grader/os/fd.h"

namespace grader {

// For the submissions of one set of cases. One thread at a time may use it.
class SpillFile : public std::enable_shared_from_this<SpillFile> {
public:
    // Texts stay where they are until they add up to `budget` bytes.
    explicit SpillFile(std::size_t budget = 16 << 20) : budget_(budget) {}

    // Past the budget, moves the messages and excerpts of all but the deciding case to a temporary
    // file. It must be held by a shared_ptr.
    void put_away(Result& submission);

    void bring_back(Result& submission) const;

private:
    std::size_t budget_;
    Fd file_;
    std::size_t file_size_ = 0;
    // The input and the answer of a case are the same for every solution.
    std::map<std::string, std::pair<std::string, std::string>> tests_;
};

// A copy with every text in place.
Result with_texts(Result submission);

}  // namespace grader
