#include "grader/compile/program.h"

#include <fnmatch.h>

#include "grader/os/text.h"

namespace grader {

bool Program::ran_out_of_memory(std::string_view errors) const {
    for (const std::string& line : pieces_of(errors, "\r\n")) {
        for (const std::string& sign : out_of_memory_signs) {
            if (::fnmatch(sign.c_str(), line.c_str(), 0) == 0) return true;
        }
    }
    return false;
}

std::string Program::in_authors_terms(std::string errors) const {
    for (const auto& [path, shown] : aliases) errors = replaced(errors, path, shown);
    return errors;
}

}  // namespace grader
