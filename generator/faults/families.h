// The tables from which the catalogue is made.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "generator/faults/catalogue.h"

namespace generator::faults {

using Conditions = std::vector<Condition>;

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

    // Stands in for plain() where the defect makes sense only under a condition.
    Family& described(std::string_view sentence, int amount = 0);

private:
    std::vector<Fault>& faults_;
    std::string_view name_;
    Defect defect_;
    std::string sentence_;
    int amount_ = 0;
};

// Every fault, family by family.
std::vector<Fault> list_families();

}  // namespace generator::faults
