#include "grader/formats/write/save.h"

#include <fcntl.h>
#include <fmt/format.h>

#include <stdexcept>

#include "grader/formats/write/zip.h"
#include "grader/os/interrupt.h"
#include "grader/os/text.h"

namespace grader {
namespace {

bool is_zip(const fs::path& out) {
    return in_lower_case(out.extension()) == ".zip";
}

// Absolute, with links followed and no slash at the end.
fs::path resolved(const fs::path& path) {
    std::error_code error;
    const fs::path real = fs::weakly_canonical(fs::absolute(path), error);
    if (error) throw std::system_error(error, path.native() + ": cannot write");
    return real.has_filename() ? real : real.parent_path();
}

// A broken link counts.
bool is_taken(const fs::path& path) {
    return fs::exists(fs::symlink_status(path));
}

// Work is done here, so that one rename completes it.
fs::path nearest_folder_above(const fs::path& target) {
    fs::path folder = target.parent_path();
    while (!is_taken(folder)) folder = folder.parent_path();
    return folder;
}

void move_into_place(const fs::path& from, const fs::path& to, const fs::path& out) {
    std::error_code error;
    fs::create_directories(to.parent_path(), error);
    if (!error) fs::rename(from, to, error);
    if (error) throw std::system_error(error, out.native() + ": cannot write");
}

bool has_bytes_of(const fs::path& path, const ExportFile& file) {
    const Fd fd = open_to_read(path);
    bool same = true;
    for_each_block(file, [&](std::string_view block) {
        same = same && read_up_to(fd.get(), block.size(), path.native()) == block;
    });
    return same && read_up_to(fd.get(), 1, path.native()).empty();
}

void require_same_files(const Export& contents, const fs::path& out) {
    const auto refuse = [&](const std::string& path, std::string_view fault) {
        throw std::runtime_error(fmt::format(
            "{}: the folder holds other files ({} {}); remove it, or choose another folder",
            out.native(), path, fault));
    };
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(out)) {
        const std::string path = entry.path().lexically_relative(out);
        if (fs::is_directory(entry.symlink_status())) continue;
        if (!contents.files.contains(path)) refuse(path, "is not part of this export");
    }
    for (const auto& [path, file] : contents.files) {
        if (!fs::is_regular_file(out / path)) refuse(path, "is missing");
        if (!has_bytes_of(out / path, file)) refuse(path, "differs");
    }
}

void write_folder(const Export& contents, const fs::path& folder, const fs::path& out) {
    for (const auto& [path, file] : contents.files) {
        const std::string name = out / path;
        std::error_code error;
        fs::create_directories((folder / path).parent_path(), error);
        if (error) throw std::system_error(error, name + ": cannot write");
        const Fd fd(checked(::open((folder / path).c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                                   file.executable ? 0777 : 0666),
                            name + ": cannot write"));
        for_each_block(file, [&](std::string_view block) { write_all(fd.get(), block, name); });
    }
}

void save_folder(const Export& contents, const fs::path& out) {
    const fs::path target = resolved(out);
    const bool exists = is_taken(target);
    if (exists && !fs::is_directory(target)) {
        throw std::runtime_error(out.native() + ": exists, and is not a folder");
    }
    if (exists && !fs::is_empty(target)) {
        require_same_files(contents, out);
        return;
    }
    const TemporaryFolder work(exists ? target : nearest_folder_above(target));
    const fs::path made = work.path() / "export";
    write_folder(contents, made, out);
    throw_if_interrupted();
    if (!exists) {
        move_into_place(made, target, out);
        return;
    }
    // The empty folder itself stays: it may be a mount point, or someone's working folder.
    const std::vector<fs::path> entries(fs::directory_iterator(made), fs::directory_iterator{});
    for (const fs::path& entry : entries) move_into_place(entry, target / entry.filename(), out);
}

void save_zip(const Export& contents, const fs::path& out, const std::string& prefix) {
    const fs::path target = resolved(out);
    if (is_taken(target) && !is_our_zip(target)) {
        throw std::runtime_error(
            out.native() +
            ": exists, and is not an unchanged export; remove it, or choose another name");
    }
    const TemporaryFolder work(nearest_folder_above(target));
    const fs::path made = work.path() / "export.zip";
    write_zip(contents, prefix, made, out);
    if (is_taken(target)) fs::permissions(made, fs::status(target).permissions());
    throw_if_interrupted();
    move_into_place(made, target, out);
}

}  // namespace

std::string short_name_of(const fs::path& out) {
    return is_zip(out) ? out.stem() : resolved(out).filename();
}

void require_outside(const fs::path& out, const fs::path& package) {
    if (*resolved(out).lexically_relative(resolved(package)).begin() == "..") return;
    throw std::runtime_error(fmt::format("{}: is inside the package {}; choose a place outside it",
                                         out.native(), package.native()));
}

void save_export(const Export& contents, const fs::path& out, bool wrap_zip) {
    if (!is_zip(out)) {
        save_folder(contents, out);
        return;
    }
    const std::string name = short_name_of(out);
    if (name == "." || name == "..") {
        throw std::runtime_error(out.native() + ": expected a name before .zip");
    }
    save_zip(contents, out, wrap_zip ? name + '/' : "");
}

}  // namespace grader
