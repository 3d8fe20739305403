// File descriptors, and system calls that fail as exceptions.
#pragma once

#include <unistd.h>

#include <cerrno>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

namespace grader {

// Returns a system call's result, or throws "`what`: cause" if the call failed.
template <typename Result>
Result checked(Result result, std::string_view what) {
    if (result >= 0) return result;
    const int cause = errno;
    throw std::system_error(cause, std::generic_category(), std::string(what));
}

// Owns a descriptor, or none.
class Fd {
public:
    Fd() = default;
    explicit Fd(int fd) : fd_(fd) {}
    Fd(Fd&& other) noexcept : fd_(std::exchange(other.fd_, -1)) {}
    Fd& operator=(Fd other) noexcept {
        std::swap(fd_, other.fd_);
        return *this;
    }
    ~Fd() {
        if (fd_ >= 0) ::close(fd_);
    }

    int get() const { return fd_; }
    explicit operator bool() const { return fd_ >= 0; }

private:
    int fd_ = -1;
};

}  // namespace grader
