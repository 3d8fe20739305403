#include "grader/run/server_report.h"

#include <charconv>

namespace grader {

std::optional<ServerReport> parse_server_report(std::string_view line) {
    ServerReport report;
    for (std::int64_t* field : {&report.exit_code, &report.signal, &report.cpu_microseconds,
                                &report.peak_kib, &report.reusable}) {
        const auto [end, error] = std::from_chars(line.data(), line.data() + line.size(), *field);
        if (error != std::errc() || *field < 0) return std::nullopt;
        line.remove_prefix(end - line.data());
        if (!line.starts_with(field == &report.reusable ? '\n' : ' ')) return std::nullopt;
        line.remove_prefix(1);
    }
    if (!line.empty() || report.exit_code > 255 || report.signal > 255) return std::nullopt;
    return report;
}

}  // namespace grader
