// Saves test cases in a folder.
#pragma once

#include <functional>
#include <string>

#include "grader/os/files.h"

namespace grader {

struct NewCase {
    std::string name;
    std::string input;
    std::string answer;
    // One line, without its line break. If there is one, it is saved as NAME.desc.
    std::string description;
    // If there is any, it is saved as NAME.yaml.
    std::string yaml;
};

// Whether to write the bytes under that name would replace something else.
bool holds_other_than(const fs::path& file, std::string_view bytes);

// Writes NAME.in and NAME.ans for cases 0 to count - 1, and makes the folder if need be. If one of
// those files exists with other contents, it throws before writing any. `make` may be asked for a
// case twice, which spares holding them all.
void write_tests(const fs::path& folder, std::size_t count,
                 const std::function<NewCase(std::size_t index)>& make);

}  // namespace grader
