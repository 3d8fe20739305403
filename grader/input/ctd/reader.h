// A place in the input, and the ways in which the input can differ from what is expected there.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "grader/input/ctd/program.h"
#include "grader/input/ctd/value.h"

namespace grader::ctd {

// Ends a check, and blames the input.
struct Mismatch {
    std::size_t offset;
    std::string expected;
    std::string found;
};

struct NumberFormat {
    Value least;
    Value most;
    bool is_float = false;
    Notation notation = Notation::any;
    std::optional<std::pair<std::size_t, std::size_t>> decimals;  // The least and the most.
};

// What reads throws Mismatch.
class Reader {
public:
    explicit Reader(std::string_view input) : size_(input.size()), rest_(input) {}

    std::string_view rest() const { return rest_; }
    std::size_t offset() const { return size_ - rest_.size(); }

    std::string_view read_bytes(std::size_t count);
    void read_text(std::string_view text);
    Value read_number(const NumberFormat& format);

    // Such as "a space", or the next word in quotes.
    std::string next_in_words() const;
    [[noreturn]] void mismatch(std::string expected, std::string_view remark = "") const;

private:
    std::size_t size_;
    std::string_view rest_;
};

}  // namespace grader::ctd
