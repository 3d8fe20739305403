// A folder of files for one test.
#pragma once

#include <string_view>

#include "grader/os/files.h"

namespace grader {

struct Scratch : TemporaryFolder {
    fs::path write(const fs::path& name, std::string_view bytes) const {
        fs::path file = path() / name;
        fs::create_directories(file.parent_path());
        write_file(file, bytes);
        return file;
    }

    fs::path write_executable(const fs::path& name, std::string_view bytes) const {
        fs::path file = write(name, bytes);
        fs::permissions(file, fs::perms::owner_exec, fs::perm_options::add);
        return file;
    }

    std::string read(const fs::path& name) const { return read_file(path() / name, 256 * mib); }
};

}  // namespace grader
