// The line with which a server ends a case. server.h gives the protocol.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace grader {

struct ServerReport {
    std::int64_t exit_code = 0;
    std::int64_t signal = 0;
    std::int64_t cpu_microseconds = 0;
    std::int64_t peak_kib = 0;
    std::int64_t reusable = 0;
};

// Takes the line with its break. Empty if it is anything else.
std::optional<ServerReport> parse_server_report(std::string_view line);

}  // namespace grader
