#include "grader/os/files.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdlib>
#include <map>
#include <random>
#include <stdexcept>

#include "grader/os/interrupt.h"

namespace grader {
namespace {

// Repeats a call that a signal broke off, unless that signal was Ctrl-C.
template <typename Call>
auto retried(Call call, std::string_view action, std::string_view name) {
    for (;;) {
        const auto result = call();
        if (result >= 0) return result;
        const int cause = errno;
        throw_if_interrupted();
        if (cause != EINTR) {
            throw std::system_error(cause, std::generic_category(),
                                    fmt::format("{}: cannot {}", name, action));
        }
    }
}

// Whether each was read. Files are added before any other thread starts.
std::map<std::pair<dev_t, ino_t>, std::atomic<bool>>& watched() {
    static std::map<std::pair<dev_t, ino_t>, std::atomic<bool>> files;
    return files;
}

fs::path system_temporary_folder() {
    const char* folder = std::getenv("TMPDIR");
    return folder != nullptr && *folder != '\0' ? folder : "/tmp";
}

}  // namespace

bool is_file_with(const fs::path& file, int permissions) {
    std::error_code error;
    return fs::is_regular_file(file, error) && ::access(file.c_str(), permissions) == 0;
}

void refuse_special_file(const fs::path& file) {
    std::error_code error;
    if (fs::is_other(file, error)) throw std::runtime_error(file.native() + ": not a regular file");
}

bool is_inside(const fs::path& path, const fs::path& folder) {
    return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first ==
           folder.end();
}

std::string last_name_of(const fs::path& path) {
    return (fs::is_directory(path) ? fs::canonical(path) : path).filename();
}

Fd open_to_read(const fs::path& file) {
    Fd fd(
        retried([&] { return ::open(file.c_str(), O_RDONLY | O_CLOEXEC); }, "read", file.native()));
    if (struct stat status{}; !watched().empty() && ::fstat(fd.get(), &status) == 0) {
        const auto found = watched().find({status.st_dev, status.st_ino});
        if (found != watched().end()) found->second = true;
    }
    return fd;
}

std::string read_up_to(int fd, std::size_t most, std::string_view name) {
    std::string bytes;
    struct stat status {};
    if (::fstat(fd, &status) == 0) bytes.reserve(std::min<std::size_t>(status.st_size, most));
    std::array<char, 32 * kib> buffer;
    while (bytes.size() < most) {
        if (bytes.size() > 16 * mib) throw_if_interrupted();
        const std::size_t wanted = std::min(buffer.size(), most - bytes.size());
        const auto count = retried([&] { return ::read(fd, buffer.data(), wanted); }, "read", name);
        if (count == 0) break;
        bytes.append(buffer.data(), count);
    }
    return bytes;
}

std::string first_bytes(const fs::path& file, std::size_t most) {
    return read_up_to(open_to_read(file).get(), most, file.native());
}

std::optional<std::string> bytes_left_in(const fs::path& file, std::size_t most) {
    std::error_code error;
    if (!fs::is_regular_file(fs::symlink_status(file, error))) return std::nullopt;
    return first_bytes(file, most);
}

std::string read_file(const fs::path& file, std::size_t limit) {
    const Fd fd = open_to_read(file);
    struct stat status {};
    if (::fstat(fd.get(), &status) != 0 || static_cast<std::size_t>(status.st_size) <= limit) {
        std::string bytes = read_up_to(fd.get(), limit + 1, file.native());
        if (bytes.size() <= limit) return bytes;
    }
    const std::string size =
        limit >= mib ? fmt::format("{} MiB", limit / mib) : fmt::format("{} KiB", limit / kib);
    throw std::runtime_error(fmt::format("{}: larger than the limit of {}", file.native(), size));
}

void write_all(int fd, std::string_view bytes, std::string_view name) {
    while (!bytes.empty()) {
        bytes.remove_prefix(
            retried([&] { return ::write(fd, bytes.data(), bytes.size()); }, "write", name));
    }
}

void write_file(const fs::path& file, std::string_view bytes) {
    stream_file(file, [&](const Sink& sink) { sink(bytes); });
}

void rewrite_in_place(const fs::path& file, std::string_view bytes) {
    const TemporaryFolder beside(fs::canonical(file).parent_path());
    write_file(beside.path() / "copy", bytes);
    const auto attempt = [&](auto call) { return retried(call, "write", file.native()); };
    const Fd fd(attempt([&] { return ::open(file.c_str(), O_WRONLY | O_CLOEXEC); }));
    const std::scoped_lock no_forced_end(leftovers().mutex);
    write_all(fd.get(), bytes, file.native());
    attempt([&] { return ::ftruncate(fd.get(), std::ssize(bytes)); });
}

void watch_reading(const fs::path& file) {
    struct stat status {};
    if (::stat(file.c_str(), &status) == 0) watched()[{status.st_dev, status.st_ino}];
}

bool was_read(const fs::path& file) {
    struct stat status {};
    if (::stat(file.c_str(), &status) != 0) return false;
    const auto found = watched().find({status.st_dev, status.st_ino});
    return found != watched().end() && found->second;
}

void require_writable(const fs::path& file) {
    const std::string failure = file.native() + ": cannot write";
    std::error_code error;
    const fs::file_status status = fs::status(file, error);
    if (fs::is_directory(status)) throw std::system_error(EISDIR, std::generic_category(), failure);
    if (fs::exists(status)) checked(::access(file.c_str(), W_OK), failure);
    if (fs::is_other(status)) return;

    // A file is written beside its place and then renamed.
    const fs::path real = fs::weakly_canonical(fs::absolute(file), error);
    if (error) throw std::system_error(error, failure);
    checked(::access((real.parent_path() / ".").c_str(), W_OK), failure);
}

void stream_file(const fs::path& file, const std::function<void(const Sink&)>& produce) {
    const auto fill = [&](const Fd& fd) {
        produce([&](std::string_view bytes) { write_all(fd.get(), bytes, file.native()); });
    };
    const auto attempt = [&](auto call) { return retried(call, "write", file.native()); };
    struct stat old {};
    const bool exists = ::stat(file.c_str(), &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) {
        const Fd fd(attempt([&] { return ::open(file.c_str(), O_WRONLY | O_CLOEXEC); }));
        fill(fd);
        return;
    }

    const fs::path target = exists ? fs::canonical(file) : file;
    // A random name, since other machines may write to the same folder.
    thread_local std::mt19937_64 names(std::random_device{}());
    const fs::path temporary = target.parent_path() / fmt::format(".snakejudge-{:016x}", names());
    const Fd fd(attempt(
        [&] { return ::open(temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666); }));
    try {
        leftovers().add(temporary);
        if (exists) ::fchmod(fd.get(), old.st_mode & 0777);
        fill(fd);
        attempt([&] { return ::rename(temporary.c_str(), target.c_str()); });
    } catch (...) {
        ::unlink(temporary.c_str());
        leftovers().forget(temporary);
        throw;
    }
    leftovers().forget(temporary);
}

TemporaryFolder::TemporaryFolder() : TemporaryFolder(system_temporary_folder()) {}

TemporaryFolder::TemporaryFolder(const fs::path& parent) {
    std::string name = fs::absolute(parent / ".snakejudge-XXXXXX");
    retried([&] { return ::mkdtemp(name.data()) != nullptr ? 0 : -1; }, "make a temporary folder",
            parent.native());
    path_ = name;
    leftovers().add(path_);
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
    leftovers().forget(path_);
}

Fd memory_file(const char* label) {
    return Fd(checked(::memfd_create(label, MFD_CLOEXEC), "memfd_create"));
}

std::string contents_of(const Fd& file, std::size_t most) {
    if (most == 0) return {};
    struct stat status {};
    checked(::fstat(file.get(), &status), "fstat");
    std::string bytes(std::min<std::size_t>(status.st_size, most), '\0');
    std::size_t filled = 0;
    while (filled < bytes.size()) {
        const ssize_t count =
            checked(::pread(file.get(), &bytes[filled], bytes.size() - filled, filled), "pread");
        if (count == 0) break;
        filled += count;
    }
    bytes.resize(filled);
    return bytes;
}

}  // namespace grader
