// The values under one name. A value without an index is one more element of the array.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <unordered_map>
#include <variant>
#include <vector>

#include "grader/input/ctd/budget.h"
#include "grader/input/ctd/value.h"

namespace grader::ctd {

// None, one integer of 64 bits, or any other as its text, such as "3,4".
using Index = std::variant<std::monostate, std::int64_t, std::string>;

// Such as "a[3,4]".
std::string element_name(const std::string& name, const Index& index);

class Variable {
public:
    const Value* find(const Index& index) const;
    std::vector<Index> indices() const;
    std::size_t size() const { return size_; }

    void set(const Index& index, const Value& value, Budget& budget);
    void clear(Budget& budget);
    bool contains(const Value& value, Budget& budget);

private:
    struct Hash {
        std::size_t operator()(const Index& index) const;
        std::size_t operator()(const Value& value) const { return hash_of(value); }
    };
    struct Same {
        bool operator()(const Value& left, const Value& right) const { return same(left, right); }
    };

    void hold(std::size_t bytes, Budget& budget);
    void release(std::size_t bytes, Budget& budget);
    void count(const Value& value, Budget& budget);

    // Most arrays are filled in order from 0 or 1, and need no hash table.
    std::optional<Value> plain_;
    std::vector<std::optional<Value>> row_;
    std::unordered_map<Index, Value, Hash> others_;

    // How often each value occurs. Kept from the first call of contains() on.
    std::unordered_map<Value, std::size_t, Hash, Same> counts_;
    std::size_t size_ = 0;
    std::size_t held_ = 0;
};

}  // namespace grader::ctd
