#include "grader/input/ctd/variable.h"

#include <fmt/format.h>

namespace grader::ctd {
namespace {

// With what the containers and the allocator add.
constexpr std::size_t row_element_bytes = 64;
constexpr std::size_t table_element_bytes = 112;

}  // namespace

std::string element_name(const std::string& name, const Index& index) {
    if (const auto* at = std::get_if<std::int64_t>(&index)) return fmt::format("{}[{}]", name, *at);
    if (const auto* at = std::get_if<std::string>(&index)) return fmt::format("{}[{}]", name, *at);
    return name;
}

// Neighbours in an array stay neighbours in the table, which spares the processor's cache.
std::size_t Variable::Hash::operator()(const Index& index) const {
    if (const auto* at = std::get_if<std::int64_t>(&index)) return *at;
    std::size_t before = 0;
    std::size_t part = 0;
    for (const char byte : std::get<std::string>(index)) {
        if (byte == ',') before = (before + part) * 1'000'003;
        part = byte == ',' ? 0 : part * 11 + (byte == '-' ? 11 : byte - '0' + 1);
    }
    return before + part;
}

const Value* Variable::find(const Index& index) const {
    if (std::holds_alternative<std::monostate>(index)) return plain_ ? &*plain_ : nullptr;
    const auto* at = std::get_if<std::int64_t>(&index);
    if (at && *at >= 0 && *at < std::ssize(row_) && row_[*at]) return &*row_[*at];
    const auto found = others_.find(index);
    return found == others_.end() ? nullptr : &found->second;
}

std::vector<Index> Variable::indices() const {
    std::vector<Index> all;
    all.reserve(size_);
    if (plain_) all.emplace_back();
    for (std::int64_t at = 0; at < std::ssize(row_); ++at) {
        if (row_[at]) all.emplace_back(at);
    }
    for (const auto& [index, value] : others_) all.push_back(index);
    return all;
}

void Variable::set(const Index& index, const Value& value, Budget& budget) {
    hold(size_of(value), budget);
    if (!counts_.empty()) count(value, budget);
    if (auto* old = const_cast<Value*>(find(index))) {
        if (!counts_.empty() && --counts_[*old] == 0) {
            counts_.erase(*old);
            release(table_element_bytes + size_of(*old), budget);
        }
        release(size_of(*old), budget);
        *old = value;
        return;
    }
    ++size_;
    const auto* at = std::get_if<std::int64_t>(&index);
    if (std::holds_alternative<std::monostate>(index)) {
        plain_ = value;
    } else if (at && *at >= 0 && *at <= std::ssize(row_) + 1) {
        while (std::ssize(row_) <= *at) {
            hold(row_element_bytes, budget);
            row_.emplace_back();
        }
        row_[*at] = value;
    } else {
        hold(table_element_bytes + (at ? 0 : std::get<std::string>(index).size()), budget);
        others_.emplace(index, value);
    }
}

void Variable::clear(Budget& budget) {
    budget.release(held_);
    *this = {};
}

bool Variable::contains(const Value& value, Budget& budget) {
    if (counts_.empty()) {
        for (const Index& index : indices()) count(*find(index), budget);
    }
    return counts_.contains(value);
}

void Variable::hold(std::size_t bytes, Budget& budget) {
    budget.hold(bytes);
    held_ += bytes;
}

void Variable::release(std::size_t bytes, Budget& budget) {
    budget.release(bytes);
    held_ -= bytes;
}

void Variable::count(const Value& value, Budget& budget) {
    budget.spend(1 + size_of(value));
    if (++counts_[value] == 1) hold(table_element_bytes + size_of(value), budget);
}

}  // namespace grader::ctd
