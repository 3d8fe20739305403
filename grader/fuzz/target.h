// What the grader's fuzz targets share. Each is a program that includes this and defines fuzz().
#pragma once

#include <algorithm>
#include <cassert>
#include <cstdint>
#include <string_view>

#include "grader/os/text.h"

namespace grader {

// Aborts if a parser breaks a promise on these bytes.
void fuzz(std::string_view bytes);

// For a parser with several inputs: removes the bytes up to the next "@@" and returns them.
inline std::string_view take_part(std::string_view& bytes) {
    const std::string_view part = bytes.substr(0, bytes.find("@@"));
    bytes.remove_prefix(std::min(part.size() + 2, bytes.size()));
    return part;
}

inline bool is_printable(std::string_view text) {
    return printable(text) == text;
}

}  // namespace grader

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    grader::fuzz({reinterpret_cast<const char*>(data), size});
    return 0;
}
