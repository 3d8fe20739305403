#include <fcntl.h>
#include <fmt/format.h>
#include <minizip/unzip.h>
#include <minizip/zip.h>
#include <sys/stat.h>

#include <array>
#include <memory>
#include <stdexcept>

#include "grader/formats/write/export.h"
#include "grader/os/hash.h"
#include "grader/os/interrupt.h"
#include "grader/os/text.h"

namespace grader {
namespace {

// More need the Zip64 extension, which not every minizip writes for their sake.
constexpr std::size_t max_entries = 65534;
constexpr uLong made_on_unix = (3 << 8) | 20;
constexpr uLong names_are_utf8 = 1 << 11;

// The zip's comment. Zip tools keep it when they change the entries, so it vouches for those.
class Seal {
public:
    void add(std::string_view path, uLong crc) { entries_ += fmt::format("{} {}\n", crc, path); }
    std::string text() const { return "snakejudge export 1 " + hash_of({entries_}); }

private:
    std::string entries_;
};

void require(bool succeeded, const std::string& name) {
    checked(succeeded ? 0 : -1, name + ": cannot write");
}

// Returns the CRC of its bytes.
uLong write_entry(zipFile zip, const std::string& path, const ExportFile& file,
                  const std::string& name) {
    zip_fileinfo info{};
    info.tmz_date.tm_year = 1980;
    info.tmz_date.tm_mday = 1;
    info.external_fa =
        static_cast<uLong>(path.ends_with('/') ? S_IFDIR | 0755
                                               : S_IFREG | (file.executable ? 0755 : 0644))
        << 16;
    const bool is_huge = !file.data.file.empty() && fs::file_size(file.data.file) >= 4000 * mib;
    require(zipOpenNewFileInZip4_64(zip, path.c_str(), &info, nullptr, 0, nullptr, 0, nullptr,
                                    Z_DEFLATED, Z_DEFAULT_COMPRESSION, 0, -MAX_WBITS, DEF_MEM_LEVEL,
                                    Z_DEFAULT_STRATEGY, nullptr, 0, made_on_unix, names_are_utf8,
                                    is_huge ? 1 : 0) == ZIP_OK,
            name);
    uLong crc = 0;
    for_each_block(file, [&](std::string_view block) {
        crc = crc32(crc, reinterpret_cast<const Bytef*>(block.data()), block.size());
        require(zipWriteInFileInZip(zip, block.data(), block.size()) == ZIP_OK, name);
    });
    require(zipCloseFileInZip(zip) == ZIP_OK, name);
    return crc;
}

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

void write_zip(const Export& contents, const std::string& prefix, const fs::path& file,
               const std::string& name) {
    if (contents.files.size() + contents.listed_folders.size() > max_entries) {
        throw std::runtime_error(fmt::format(
            "{}: more than the limit of {} files in a zip; export to a folder", name, max_entries));
    }
    const auto abandon = [](zipFile open) { zipClose(open, nullptr); };
    std::unique_ptr<void, decltype(abandon)> zip(zipOpen64(file.c_str(), APPEND_STATUS_CREATE));
    require(zip != nullptr, name);
    Seal seal;
    for (const std::string& folder : contents.listed_folders) {
        seal.add(prefix + folder, write_entry(zip.get(), prefix + folder, {}, name));
    }
    for (const auto& [path, entry] : contents.files) {
        seal.add(prefix + path, write_entry(zip.get(), prefix + path, entry, name));
    }
    require(zipClose(zip.release(), seal.text().c_str()) == ZIP_OK, name);
}

bool is_our_zip(const fs::path& file) {
    if (!fs::is_regular_file(file)) return false;
    const std::unique_ptr<void, decltype(&unzClose)> zip(unzOpen64(file.c_str()), unzClose);
    if (!zip) return false;
    Seal seal;
    for (int status = unzGoToFirstFile(zip.get()); status != UNZ_END_OF_LIST_OF_FILE;
         status = unzGoToNextFile(zip.get())) {
        unz_file_info64 info{};
        std::array<char, 8 * kib> path{};
        if (status != UNZ_OK ||
            unzGetCurrentFileInfo64(zip.get(), &info, path.data(), path.size() - 1, nullptr, 0,
                                    nullptr, 0) != UNZ_OK) {
            return false;
        }
        seal.add(path.data(), info.crc);
    }
    std::array<char, kib> comment{};
    unzGetGlobalComment(zip.get(), comment.data(), comment.size() - 1);
    return seal.text() == comment.data();
}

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
