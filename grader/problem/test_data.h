// One input or answer, read as a clean file however it was saved.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "grader/os/files.h"

namespace grader {

inline constexpr std::size_t max_test_file_bytes = 1024 * mib;

// The contents of `file`, or `bytes` where no file is named or it has been read already.
struct TestData {
    fs::path file;
    std::string bytes;
    // Then it is not cleaned, since a judge passes on the bytes as they are.
    bool as_is = false;

    bool is_in_memory() const { return file.empty() || !bytes.empty(); }
};

// The bytes, with LF for CRLF and without the byte order mark that some editors put first.
std::string load(const TestData& data);

// The same bytes, a block at a time.
void load_in_blocks(const TestData& data, const std::function<void(std::string_view)>& take);

}  // namespace grader
