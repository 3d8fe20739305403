#include "grader/run/input.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/mman.h>

#include "grader/os/files.h"

namespace grader {

Input::Input(std::string_view bytes)
    : file_(checked(memfd_create("input", MFD_CLOEXEC | MFD_ALLOW_SEALING), "memfd_create")) {
    write_all(file_.get(), bytes, "a program's input");
    checked(fcntl(file_.get(), F_ADD_SEALS, F_SEAL_WRITE | F_SEAL_GROW | F_SEAL_SHRINK),
            "cannot seal a program's input");
}

Fd Input::open() const {
    return open_to_read(fmt::format("/proc/self/fd/{}", file_.get()));
}

}  // namespace grader
