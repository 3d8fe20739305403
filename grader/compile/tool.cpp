#include "grader/compile/tool.h"

#include <fmt/format.h>

#include <algorithm>

#include "grader/os/text.h"

namespace grader {

void start_among(Command& command, const fs::path& folder, const fs::path& files,
                 const Words& written) {
    if (!files.empty()) fs::copy(files, folder, fs::copy_options::recursive);
    if (command.directory != Command().directory) {
        for (const fs::path& own : fs::directory_iterator(command.directory)) {
            if (is_among(own.filename().native(), written)) continue;
            std::error_code taken;
            fs::create_symlink(own, folder / own.filename(), taken);
        }
    }
    command.directory = folder;
    command.readable.push_back(folder);
}

Command Tool::command_for(const ToolCall& call) const {
    Command command = build.program->command;
    command.arguments.insert(command.arguments.end(), call.arguments.begin(), call.arguments.end());
    command.readable.insert(command.readable.end(), call.readable.begin(), call.readable.end());
    command.writable = {call.scratch};
    command.environment.push_back("TMPDIR=" + call.scratch.native());
    start_among(command, call.scratch, call.files, call.written);
    return command;
}

Execution Tool::run(ToolCall call, const Input& input, Runner& runner) const {
    // A fresh one for each run, so that no run finds what another left.
    std::optional<TemporaryFolder> own;
    if (call.scratch.empty()) call.scratch = own.emplace().path();
    Limits limits = build.program->limits;
    if (call.most_seconds) limits.cpu_seconds = std::min(limits.cpu_seconds, *call.most_seconds);
    return runner.run(command_for(call), input, limits);
}

std::string gist_of(std::string_view message) {
    constexpr std::size_t most_lines = 2;
    std::vector<std::string_view> lines;
    for (const std::string_view line : lines_of(message)) {
        if (line.find_first_not_of(" \t^~") == std::string_view::npos) continue;
        lines.push_back(line.substr(line.find_first_not_of(" \t")));
    }
    if (contains(message, "File \"") && lines.size() > most_lines) {
        // A bare "AssertionError" says nothing without the line of source above it.
        const bool has_text = contains(lines.back(), ": ");
        lines.erase(lines.begin(), lines.end() - (has_text ? 1 : 2));
    }
    lines.resize(std::min(lines.size(), most_lines));
    std::string gist;
    for (const std::string_view line : lines) {
        gist += (gist.empty() ? "" : "; ") + start_of(line, 200);
    }
    return gist;
}

}  // namespace grader
