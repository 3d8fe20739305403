#include "grader/os/memory_file.h"

#include <sys/mman.h>
#include <sys/stat.h>

#include <algorithm>

namespace grader {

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
