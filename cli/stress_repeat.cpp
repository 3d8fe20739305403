#include "cli/stress_repeat.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cerrno>

#include "cli/options.h"
#include "cli/output.h"
#include "grader/os/text.h"

namespace cli {
namespace {

bool is_plain(unsigned char byte) {
    return std::isalnum(byte) != 0 || std::string_view("+,-./:@_").find(byte) != std::string::npos;
}

std::string shell_word(const std::string& word) {
    if (std::ranges::all_of(word, is_plain)) return word;
    if (grader::printable(word) == word) return "'" + grader::replaced(word, "'", "'\\''") + "'";
    // Only this form can spell bytes that must not reach the terminal.
    std::string text = "$'";
    for (const unsigned char byte : word) {
        text += is_plain(byte) ? std::string(1, byte) : fmt::format("\\x{:02x}", byte);
    }
    return text + "'";
}

// So that it cannot pass for a flag.
std::string unambiguous(const std::string& path) {
    return shell_word(path.starts_with('-') ? "./" + path : path);
}

}  // namespace

std::string repeat_command(const Arguments& arguments, const grader::StressResult& result) {
    std::string command =
        fmt::format("{} stress {}", shell_word(program_invocation_name), unambiguous(result.path));
    if (const auto file = arguments.text("from")) {
        command += " --from " + (*file == standard_stream ? *file : unambiguous(*file));
    } else {
        command += fmt::format(" --seed {} --count {}", seed_from(arguments),
                               std::max<std::size_t>(result.cases_tried, 1));
    }
    for (const char* flag : {"generator", "reference", "time-limit", "memory-limit", "output-limit",
                             "sanitize", "languages"}) {
        const auto value = arguments.text(flag);
        if (!value) continue;
        command += fmt::format(" --{}", flag);
        if (!value->empty()) command += ' ' + unambiguous(*value);
    }
    return command;
}

}  // namespace cli
