#include "grader/run/processes.h"

#include <dirent.h>
#include <fcntl.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <optional>
#include <string>

#include "grader/os/fd.h"

namespace grader {
namespace {

std::string folder_of(pid_t id) {
    return "/proc/" + std::to_string(id);
}

// A process may end at any moment, so a file or folder that cannot be read is simply empty.
std::string read_small_file(const std::string& path) {
    std::array<char, 2048> buffer;
    const Fd file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
    const ssize_t size = read(file.get(), buffer.data(), buffer.size());
    return {buffer.data(), static_cast<std::size_t>(std::max<ssize_t>(size, 0))};
}

std::vector<pid_t> ids_in(const std::string& folder) {
    std::vector<pid_t> ids;
    DIR* listing = opendir(folder.c_str());
    if (listing == nullptr) return ids;
    const std::unique_ptr<DIR, int (*)(DIR*)> closer(listing, closedir);
    while (const dirent* entry = readdir(listing)) {
        if (const pid_t id = std::atoi(entry->d_name); id > 0) ids.push_back(id);
    }
    return ids;
}

// The number in the given field of a line, counted from 0.
std::int64_t field(std::string_view line, int index) {
    for (; index > 0; --index) line.remove_prefix(line.find(' ') + 1);
    std::int64_t value = 0;
    std::from_chars(line.data(), line.data() + line.size(), value);
    return value;
}

// A stat file from its third field on. The second is a name that may hold spaces and brackets.
std::string read_stat(const std::string& folder) {
    const std::string line = read_small_file(folder + "/stat");
    const std::size_t name_end = line.rfind(") ");
    return name_end == std::string::npos ? "" : line.substr(name_end + 2);
}

// From a file with lines such as "Pss: 12 kB".
std::optional<std::int64_t> bytes_in(const Process& process, const char* file,
                                     std::string_view label) {
    const std::string text = read_small_file(folder_of(process.id) + file);
    const std::size_t at = text.find(label);
    if (at == std::string::npos) return std::nullopt;
    return std::atoll(&text[at + label.size()]) * 1024;
}

std::optional<Process> read_process(pid_t id) {
    static const auto ticks_per_second = static_cast<double>(sysconf(_SC_CLK_TCK));
    const std::string stat = read_stat(folder_of(id));
    if (stat.empty()) return std::nullopt;
    const auto numbered = [&](int number) { return field(stat, number - 3); };  // As in proc(5).
    return Process{.id = id,
                   .parent = static_cast<pid_t>(numbered(4)),
                   .threads = static_cast<int>(numbered(20)),
                   .cpu_seconds = (numbered(14) + numbered(15)) / ticks_per_second,
                   .children_cpu_seconds = (numbered(16) + numbered(17)) / ticks_per_second,
                   .virtual_bytes = numbered(23),
                   .resident_bytes = numbered(24) * getpagesize(),
                   .faults = numbered(10),
                   .children_faults = numbered(11)};
}

}  // namespace

// Not every kernel lists a process's children, so both of these look at all processes.
std::vector<Process> processes_in_group(pid_t group) {
    std::vector<Process> members;
    for (const pid_t id : ids_in("/proc")) {
        if (getpgid(id) != group) continue;
        if (const std::optional<Process> process = read_process(id)) members.push_back(*process);
    }
    return members;
}

std::vector<Process> own_children() {
    std::vector<Process> children;
    for (const pid_t id : ids_in("/proc")) {
        const std::optional<Process> process = read_process(id);
        if (process && process->parent == getpid()) children.push_back(*process);
    }
    return children;
}

std::int64_t proportional_bytes(const Process& process) {
    if (const auto bytes = bytes_in(process, "/smaps_rollup", "\nPss:")) return *bytes;
    // It has ended since, or hides its maps.
    return read_process(process.id).value_or(Process{}).resident_bytes;
}

std::map<std::int64_t, std::int64_t> shared_mappings_of(const Process& process) {
    std::map<std::int64_t, std::int64_t> extents;
    const std::unique_ptr<FILE, int (*)(FILE*)> maps(
        std::fopen((folder_of(process.id) + "/maps").c_str(), "re"), std::fclose);
    std::array<char, 512> line;
    while (maps && std::fgets(line.data(), line.size(), maps.get()) != nullptr) {
        if (!std::string_view(line.data()).ends_with(" /dev/zero (deleted)\n")) continue;
        unsigned long start = 0;
        unsigned long end = 0;
        unsigned long offset = 0;
        long inode = 0;
        std::sscanf(line.data(), "%lx-%lx %*s %lx %*s %ld", &start, &end, &offset, &inode);
        extents[inode] = std::max<std::int64_t>(extents[inode], offset + end - start);
    }
    return extents;
}

std::int64_t resident_shared_bytes(const Process& process) {
    return bytes_in(process, "/status", "\nRssShmem:").value_or(0);
}

Scheduling scheduling_of(const std::vector<Process>& processes) {
    Scheduling total;
    for (const Process& process : processes) {
        const std::string threads = folder_of(process.id) + "/task/";
        for (const pid_t thread : ids_in(threads)) {
            const std::string folder = threads + std::to_string(thread);
            const std::string stat = read_stat(folder);
            total.busy = total.busy || stat.starts_with('R') || stat.starts_with('D');
            total.seconds_waited_for_core += field(read_small_file(folder + "/schedstat"), 1) / 1e9;
            const std::string waits_in = read_small_file(folder + "/wchan");
            total.waits_on_pipe |= waits_in.find("pipe") != std::string::npos;
            total.naps |= waits_in.find("nanosleep") != std::string::npos;
        }
    }
    return total;
}

}  // namespace grader
