// The tables from which the catalogue is made.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "generator/faults/catalogue.h"
#include "reference/simulate.h"

namespace generator::faults {

using Conditions = std::initializer_list<Condition>;
using Faults = std::vector<Fault>;

inline std::string_view heading_name(int index) {
    return name_of(static_cast<snake::Heading>(index));
}

// Adds the members of one family to a list. Sentences have no full stop.
class Family {
public:
    Family(std::vector<Fault>& faults, std::string_view name, Defect defect)
        : faults_(faults), name_(name), defect_(defect) {}

    // The member that has the family's name.
    Family& plain(std::string_view sentence, int amount = 0, const Condition& condition = {});

    // The plain member again, once under each condition.
    Family& only(std::initializer_list<Conditions> groups);

    // A member with an amount or a condition of its own.
    Family& variant(std::string_view suffix, std::string_view sentence, int amount,
                    const Condition& condition = {});

    // Sets the sentence and amount that only() uses, without adding a member.
    Family& described(std::string_view sentence, int amount = 0);

private:
    std::vector<Fault>& faults_;
    std::string_view name_;
    Defect defect_;
    std::string sentence_;
    int amount_ = 0;
};

// A defect is paired only with conditions under which it can change the answer, and in a way of
// its own. For instance, a bite needs length 4 and three turns, the only corner that can be bitten
// is the start cell, and a snake that skips its turns when heading right never turns at all.
void add_body_families(Faults& all);
void add_course_families(Faults& all);

}  // namespace generator::faults
