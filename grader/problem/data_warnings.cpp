#include <fmt/format.h>

#include <stdexcept>

#include "grader/os/interrupt.h"
#include "grader/os/text.h"
#include "grader/problem/test_set.h"

namespace grader {
namespace {

struct Traits {
    bool blank = true;
    // A byte order mark or CRLF.
    bool windows_form = false;
    bool no_break_space = false;
    // These may be meant, as in binary data, so they are left as they are.
    bool unmarked_utf16 = false;
    bool has_cr = false;
    bool has_lf = false;
    bool ends_in_ctrl_z = false;
};

[[noreturn]] void refuse(const fs::path& file, std::string_view cause) {
    throw std::runtime_error(fmt::format("{}: {}", file.native(), cause));
}

// Reads in blocks, so that a large file is never held whole. `room` is what may still be kept.
Traits traits_of(TestData& data, std::size_t& room) {
    constexpr std::size_t block_bytes = 64 * kib;
    const fs::path& file = data.file;
    refuse_special_file(file);
    const Fd fd = open_to_read(file);
    std::string block = read_up_to(fd.get(), block_bytes, file.native());
    // Most files end within the first block, and need no further system call.
    const bool is_long = block.size() == block_bytes;
    if (is_long && fs::file_size(file) > max_test_file_bytes) {
        refuse(file, fmt::format("larger than the limit of {} MiB", max_test_file_bytes / mib));
    }
    // Two bytes are enough for a byte order mark, and too few for any other sign.
    if (is_utf16(block.substr(0, 2))) refuse(file, "saved as UTF-16; save it as UTF-8");

    if (!is_long && block.size() <= room) {
        room -= block.size();
        data.bytes = block;
    }

    Traits traits{.windows_form = block.starts_with(byte_order_mark),
                  .unmarked_utf16 = is_utf16(block)};
    if (traits.windows_form) block.erase(0, byte_order_mark.size());
    for (char previous = ' '; !block.empty();
         block = is_long ? read_up_to(fd.get(), block_bytes, file.native()) : "") {
        throw_if_interrupted();
        const auto holds = [&](std::string_view pair) {
            return (previous == pair[0] && block[0] == pair[1]) || contains(block, pair);
        };
        traits.blank = traits.blank && block.find_first_not_of(" \t\n\v\f\r") == std::string::npos;
        traits.windows_form = traits.windows_form || holds("\r\n");
        traits.no_break_space = traits.no_break_space || holds("\u00a0");
        traits.has_cr = traits.has_cr || contains(block, "\r");
        traits.has_lf = traits.has_lf || contains(block, "\n");
        previous = block.back();
        traits.ends_in_ctrl_z = previous == '\x1a';
    }
    return traits;
}

}  // namespace

std::vector<std::string> data_warnings(std::vector<TestCase>& cases, EmptyAnswer empty) {
    std::vector<fs::path> blank_inputs;
    std::vector<fs::path> blank_answers;
    std::vector<fs::path> windows_files;
    std::vector<fs::path> spaced_inputs;
    std::vector<fs::path> spaced_answers;
    std::vector<fs::path> utf16_files;
    std::vector<fs::path> cr_inputs;
    std::vector<fs::path> ctrl_z_files;
    std::size_t room = 8 * mib;
    for (TestCase& test : cases) {
        const auto note = [&](TestData& data) {
            const Traits traits = traits_of(data, room);
            if (traits.windows_form) windows_files.push_back(data.file);
            if (traits.unmarked_utf16) utf16_files.push_back(data.file);
            if (traits.ends_in_ctrl_z) ctrl_z_files.push_back(data.file);
            return traits;
        };
        const Traits input = note(test.input);
        const Traits answer = note(test.answer);
        if (input.blank) blank_inputs.push_back(test.input.file);
        if (input.has_cr && !input.has_lf) cr_inputs.push_back(test.input.file);
        if (answer.blank && empty != EmptyAnswer::allow) blank_answers.push_back(test.answer.file);
        if (input.no_break_space) spaced_inputs.push_back(test.input.file);
        if (answer.no_break_space) spaced_answers.push_back(test.answer.file);
    }
    // Only a whole set of them looks meant.
    const bool all_blank = blank_answers.size() == cases.size() && cases.size() > 1;
    if (empty == EmptyAnswer::refuse && !blank_answers.empty() && !all_blank) {
        refuse(blank_answers.front(),
               "the answer is empty, so a program that prints nothing would pass");
    }

    std::vector<std::string> warnings;
    const auto warn = [&](const std::vector<fs::path>& files, std::string_view what) {
        if (files.empty()) return;
        warnings.push_back(fmt::format("{} ({}, starting with {})", what,
                                       counted(files.size(), "file"), files.front().native()));
    };
    warn(blank_inputs, "an input is empty");
    warn(blank_answers, all_blank ? "every answer is empty, so a program that prints nothing passes"
                                  : "an answer is empty");
    warn(windows_files, "reading CRLF as LF, and dropping any byte order mark");
    warn(spaced_inputs,
         "an input holds a no-break space (U+00A0), which solutions do not read as a space");
    warn(spaced_answers, "an answer holds a no-break space (U+00A0), which the output must match");
    warn(utf16_files, "a file looks like UTF-16, and is used as it is; save it as UTF-8");
    warn(cr_inputs, "an input ends its lines with CR alone, which most solutions misread; use LF");
    warn(ctrl_z_files, "a file ends in Ctrl-Z (0x1a), which counts as text; remove it");
    return warnings;
}

}  // namespace grader
