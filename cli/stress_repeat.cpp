#include "cli/stress_repeat.h"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>

#include "cli/options.h"
#include "cli/output.h"
#include "grader/os/shell.h"
#include "grader/os/text.h"

namespace cli {
namespace {

// So that it cannot pass for a flag.
std::string unambiguous(const std::string& path) {
    return grader::shell_word(path.starts_with('-') ? "./" + path : path);
}

}  // namespace

std::string repeat_command(const Arguments& arguments, const grader::StressResult& result) {
    std::string command = fmt::format("{} stress {}", grader::shell_word(program_invocation_name),
                                      unambiguous(result.path));
    if (const auto file = arguments.text("from")) {
        command += " --from " + (*file == standard_stream ? *file : unambiguous(*file));
    } else {
        command += fmt::format(" --seed {} --count {}", seed_from(arguments),
                               std::max<std::size_t>(result.cases_tried, 1));
    }
    for (const char* flag :
         {"tests", "checker", "generator", "reference", "validator", "time-limit", "memory-limit",
          "output-limit", "sanitize", "languages"}) {
        const auto value = arguments.text(flag);
        if (!value) continue;
        command += fmt::format(" --{}", flag);
        if (!value->empty()) command += ' ' + unambiguous(*value);
    }
    // A group's folder chooses the arguments that new inputs must be valid under.
    if (const auto out = arguments.text("out"); out && grader::contains('/' + *out, "/data/")) {
        command += " --out " + unambiguous(*out);
    }
    return command;
}

}  // namespace cli
