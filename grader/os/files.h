// Files: bounded reads, and writes that leave nothing half-written. Errors name the file.
//
// This folder is what every other stands on. fd.h owns descriptors, listing.h walks folders, text.h
// makes users' bytes fit to show, and yaml.h reads their settings. interrupt.h turns Ctrl-C into an
// exception, so that the temporary files made here are removed.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "grader/os/fd.h"

namespace grader {

namespace fs = std::filesystem;

inline constexpr std::size_t kib = 1024;
inline constexpr std::size_t mib = 1024 * kib;

// The file name that stands for standard input or output.
inline constexpr std::string_view standard_stream = "-";

// Whether it is a regular file that we may use so. `permissions` are as for access(2).
bool is_file_with(const fs::path& file, int permissions);

// Throws for a pipe or a device, since opening one could block for ever.
void refuse_special_file(const fs::path& file);

// Whether the path is the folder or lies below it, by their names alone.
bool is_inside(const fs::path& path, const fs::path& folder);

// The last name of a file or a folder, also where the path is "." or ends in a slash.
std::string last_name_of(const fs::path& path);

Fd open_to_read(const fs::path& file);

// Reads to the end or to `most` bytes, whichever is first. `name` is for errors.
std::string read_up_to(int fd, std::size_t most, std::string_view name);

// At most `most` bytes from the start of the file.
std::string first_bytes(const fs::path& file, std::size_t most);

// The same of a file that a sandboxed program may have made. Nothing for a link or a pipe, which we
// would follow from outside the sandbox.
std::optional<std::string> bytes_left_in(const fs::path& file, std::size_t most);

// Refuses a file of more than `limit` bytes.
std::string read_file(const fs::path& file, std::size_t limit);

void write_all(int fd, std::string_view bytes, std::string_view name);

// Writes under a temporary name and renames. A file that is replaced keeps its permissions, a
// symbolic link is followed, and a device or pipe is written in place.
void write_file(const fs::path& file, std::string_view bytes);

// For a small file that is to keep its owner, attributes and hard links. A copy is written beside
// it first, so that a full disk or a limit shows before the file is touched.
void rewrite_in_place(const fs::path& file, std::string_view bytes);

// Notes from now on whether this process reads the file, under any name.
void watch_reading(const fs::path& file);
bool was_read(const fs::path& file);

// Throws now what write_file would throw after all the work, as far as permissions show it.
void require_writable(const fs::path& file);

// Takes the next piece of a file.
using Sink = std::function<void(std::string_view)>;

// As write_file, with the pieces that `produce` gives to the sink, so that no one holds them all.
void stream_file(const fs::path& file, const std::function<void(const Sink&)>& produce);

// A fresh private folder, removed with all that it holds.
class TemporaryFolder {
public:
    TemporaryFolder();
    explicit TemporaryFolder(const fs::path& parent);
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder();

    const fs::path& path() const { return path_; }

private:
    fs::path path_;
};

// Files that live in memory and have no name, for what a program prints.

// `label` appears only in /proc.
Fd memory_file(const char* label);

// At most `most` bytes from the start. The offset, which a program may share, stays where it is.
std::string contents_of(const Fd& file, std::size_t most);

}  // namespace grader
