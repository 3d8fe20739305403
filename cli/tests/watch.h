// Watches other processes come and go.
#pragma once

#include <chrono>
#include <string>
#include <thread>
#include <vector>

#include "grader/os/files.h"

namespace cli {

// The running processes whose command line holds the text.
inline std::vector<pid_t> processes_naming(const std::string& text) {
    std::vector<pid_t> found;
    for (const auto& entry : grader::fs::directory_iterator("/proc")) {
        const pid_t id = std::atoi(entry.path().filename().c_str());
        try {
            const std::string line = grader::read_file(entry.path() / "cmdline", 4 * grader::mib);
            if (id > 0 && line.find(text) != std::string::npos) found.push_back(id);
        } catch (const std::system_error&) {
            continue;  // It is no process, or has just ended.
        }
    }
    return found;
}

template <typename Condition>
bool eventually(Condition condition) {
    for (int tries = 0; tries < 1000 && !condition(); ++tries) {
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    return condition();
}

}  // namespace cli
