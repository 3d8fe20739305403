#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <stdexcept>
#include <system_error>

#include "cli/output.h"
#include "grader/os/text.h"

namespace cli {
namespace {

namespace fs = std::filesystem;

// The same for all the names of one file.
fs::path identity_of(const std::string& destination) {
    if (destination == standard_stream) return destination;
    std::error_code error;
    const fs::path file = fs::weakly_canonical(fs::absolute(destination), error);
    return error ? fs::path(destination) : file;
}

// `--json a.cpp b.cpp` is an easy slip, and would destroy a.cpp.
void refuse_to_replace_other(const std::string& file, const ReportFormat& format) {
    if (std::error_code error; !fs::is_regular_file(file, error)) return;
    const std::string start = grader::first_bytes(file, format.opening.size());
    if (start == format.opening) return;
    grader::watch_reading(file);
    // A link is written through, so its own name says nothing.
    if (start.empty() ||
        grader::in_lower_case(fs::canonical(file).extension()) == format.extension) {
        return;
    }
    throw std::runtime_error(fmt::format(
        "{}: will not overwrite a file that is not a {} report; name another, or remove it", file,
        format.extension));
}

}  // namespace

void require_report_files(const Arguments& arguments) {
    std::map<fs::path, std::string_view> flags;
    for (const ReportFormat& format : report_formats) {
        const auto destination = arguments.text(format.flag);
        if (!destination) continue;
        const bool is_stdout = destination == standard_stream;
        const auto [earlier, is_new] = flags.emplace(identity_of(*destination), format.flag);
        if (!is_new) {
            throw UsageError(fmt::format("--{} and --{} cannot both write to {}", earlier->second,
                                         format.flag,
                                         is_stdout ? "standard output" : *destination));
        }
        if (is_stdout) continue;
        grader::require_writable(*destination);
        refuse_to_replace_other(*destination, format);
    }
}

void refuse_to_replace_inputs(const Arguments& arguments) {
    for (const ReportFormat& format : report_formats) {
        const std::string file = arguments.text(format.flag).value_or("");
        if (file == standard_stream || !grader::was_read(file)) continue;
        throw std::runtime_error(
            fmt::format("{}: will not overwrite a file that this run reads; give --{} another",
                        file, format.flag));
    }
}

bool stdout_holds_report(const Arguments& arguments) {
    return std::ranges::any_of(report_formats, [&](const ReportFormat& format) {
        return arguments.text(format.flag) == standard_stream;
    });
}

void WriteFailures::attempt(const std::function<void()>& write) {
    try {
        write();
    } catch (const std::system_error& error) {
        const std::string cause = with_advice(error);
        if (!grader::is_among(cause, causes_)) causes_.push_back(cause);
    }
}

void WriteFailures::throw_if_any() const {
    if (causes_.empty()) return;
    throw std::runtime_error(fmt::format("{}", fmt::join(causes_, "\nsnakejudge: ")));
}

void write_reports(const Arguments& arguments, const std::vector<ReportWriter>& writers,
                   const std::function<void()>& print_summary, WriteFailures failures) {
    refuse_to_replace_inputs(arguments);
    // Stdout comes last, so that the files are complete while a pager holds it up.
    std::function<void()> fill_stdout = print_summary;
    for (const ReportWriter& writer : writers) {
        const auto file = arguments.text(writer.format.flag);
        if (file == standard_stream) {
            fill_stdout = [&writer] { writer.write(print); };
        } else if (file) {
            failures.attempt([&] { grader::stream_file(*file, writer.write); });
        }
    }
    if (fill_stdout) failures.attempt(fill_stdout);
    failures.throw_if_any();
}

}  // namespace cli
