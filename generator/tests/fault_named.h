// Looks up a fault of the catalogue.
#pragma once

#include <algorithm>
#include <stdexcept>
#include <string>
#include <string_view>

#include "generator/faults/catalogue.h"

namespace generator {

inline const Fault& fault_named(std::string_view name) {
    const auto found = std::ranges::find(fault_catalogue(), name, &Fault::name);
    if (found == fault_catalogue().end()) throw std::invalid_argument(std::string(name));
    return *found;
}

}  // namespace generator
