// Names and orders the faults.
#include "generator/faults/catalogue.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "generator/faults/families.h"

namespace generator {
namespace faults {

Family& Family::plain(std::string_view sentence, int amount, const Condition& condition) {
    faults_.push_back(
        {std::string(name_), name_, fmt::format("{}.", sentence), {defect_, amount, condition}});
    return described(sentence, amount);
}

Family& Family::only(std::initializer_list<Conditions> groups) {
    for (const Conditions& group : groups) {
        for (const Condition& condition : group) {
            variant(condition.name, fmt::format("{}, but only {}", sentence_, condition.phrase),
                    amount_, condition);
        }
    }
    return *this;
}

Family& Family::variant(std::string_view suffix, std::string_view sentence, int amount,
                        const Condition& condition) {
    faults_.push_back({fmt::format("{}-{}", name_, suffix),
                       name_,
                       fmt::format("{}.", sentence),
                       {defect_, amount, condition}});
    return *this;
}

Family& Family::described(std::string_view sentence, int amount) {
    sentence_ = sentence;
    amount_ = amount;
    return *this;
}

}  // namespace faults

namespace {

// The commonest fault in public solutions, then the other classic mistakes.
constexpr std::array<std::string_view, 10> commonest{
    "start-cell-unmarked", "tail-cell-free",    "apple-stays",       "turn-times-relative",
    "apples-zero-based",   "apples-transposed", "apple-leaves-hole", "stops-at-last-turn",
    "answer-one-short",    "turn-early"};

// The commonest, then the other plain faults, then variants, then those with a condition.
auto rank(const Fault& fault) {
    const auto place = std::ranges::find(commonest, fault.name) - commonest.begin();
    if (fault.name == fault.family) return place;
    return place + (fault.model.when.measure == faults::Measure::nothing ? 1 : 2);
}

}  // namespace

const std::vector<Fault>& fault_catalogue() {
    static const std::vector<Fault> catalogue = [] {
        std::vector<Fault> all;
        faults::add_body_families(all);
        faults::add_course_families(all);
        std::ranges::stable_sort(all, {}, rank);
        return all;
    }();
    return catalogue;
}

}  // namespace generator
