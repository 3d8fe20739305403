#include "grader/problem/test_data.h"

#include <fmt/format.h>

#include <stdexcept>

#include "grader/os/text.h"

namespace grader {
namespace {

// Turns CRLF into LF in a text that comes in blocks. A file converted twice has CR CR LF.
class LineEndings {
public:
    explicit LineEndings(const std::function<void(std::string_view)>& take) : take_(take) {}

    void add(std::string_view block) {
        if (returns_ == 0 && block.find('\r') == std::string_view::npos) return take_(block);
        std::string clean;
        for (const char byte : block) {
            if (byte == '\r') {
                ++returns_;
                continue;
            }
            if (byte != '\n' && returns_ > 0) clean.append(returns_, '\r');
            returns_ = 0;
            clean += byte;
        }
        take_(clean);
    }

    void finish() {
        if (returns_ > 0) take_(std::string(returns_, '\r'));
    }

private:
    const std::function<void(std::string_view)>& take_;
    // Held back until it is known whether LF follows.
    std::size_t returns_ = 0;
};

}  // namespace

std::string load(const TestData& data) {
    std::string bytes;
    if (!data.is_in_memory()) {
        // At once, since growing would hold a large file twice.
        std::error_code no_size;
        const std::uintmax_t size = fs::file_size(data.file, no_size);
        if (!no_size && size <= max_test_file_bytes) bytes.reserve(size);
    }
    load_in_blocks(data, [&](std::string_view block) { bytes += block; });
    return bytes;
}

void load_in_blocks(const TestData& data, const std::function<void(std::string_view)>& take) {
    constexpr std::size_t block_bytes = 64 * kib;
    LineEndings endings(take);
    std::size_t size = 0;
    const auto add = [&](std::string_view block) {
        const bool has_mark = size == 0 && block.starts_with(byte_order_mark);
        size += block.size();
        if (data.as_is) {
            take(block);
        } else {
            endings.add(block.substr(has_mark ? byte_order_mark.size() : 0));
        }
        // Only the last block is short.
        return block.size() == block_bytes;
    };
    if (data.is_in_memory()) {
        add(data.bytes);
    } else {
        const Fd fd = open_to_read(data.file);
        for (bool more = true; more;) {
            more = add(read_up_to(fd.get(), block_bytes, data.file.native()));
            if (size <= max_test_file_bytes) continue;
            throw std::runtime_error(fmt::format("{}: larger than the limit of {} MiB",
                                                 data.file.native(), max_test_file_bytes / mib));
        }
    }
    endings.finish();
}

}  // namespace grader
