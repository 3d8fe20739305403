#include "grader/run/input.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/mman.h>

#include "grader/os/files.h"

namespace grader {

Input::Input(std::string_view bytes)
    : Input([&](int fd) { write_all(fd, bytes, "a program's input"); }) {}

Input::Input(const std::function<void(int fd)>& fill)
    : file_(checked(memfd_create("input", MFD_CLOEXEC | MFD_ALLOW_SEALING), "memfd_create")) {
    fill(file_.get());
    checked(fcntl(file_.get(), F_ADD_SEALS, F_SEAL_WRITE | F_SEAL_GROW | F_SEAL_SHRINK),
            "cannot seal a program's input");
}

Fd Input::open() const {
    return open_to_read(fmt::format("/proc/self/fd/{}", file_.get()));
}

}  // namespace grader
