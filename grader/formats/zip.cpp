// Unpacks a package's zip, so that it is read as its folder would be.
#include <fcntl.h>
#include <fmt/format.h>
#include <minizip/unzip.h>
#include <sys/stat.h>

#include "grader/formats/reader.h"
#include "grader/os/interrupt.h"
#include "grader/os/text.h"

namespace grader {
namespace {

constexpr std::size_t most_zip_entries = 200'000;
constexpr std::uintmax_t most_unpacked_bytes = std::uintmax_t{8192} * mib;

struct ZipEntry {
    fs::path path;
    std::uintmax_t bytes = 0;
    mode_t mode = 0;
};

using Zip = std::unique_ptr<void, decltype(&unzClose)>;

// Calls `visit` with the zip standing at each entry. Returns false if it is damaged.
bool for_each_entry(const fs::path& file,
                    const std::function<void(unzFile, const ZipEntry&)>& visit) {
    const Zip zip(unzOpen64(file.c_str()), unzClose);
    int status = zip ? unzGoToFirstFile(zip.get()) : UNZ_BADZIPFILE;
    for (; status == UNZ_OK; status = unzGoToNextFile(zip.get())) {
        throw_if_interrupted();
        unz_file_info64 info{};
        std::array<char, 4 * kib> name{};
        if (unzGetCurrentFileInfo64(zip.get(), &info, name.data(), name.size() - 1, nullptr, 0,
                                    nullptr, 0) != UNZ_OK) {
            return false;
        }
        const std::string path = replaced(name.data(), "\\", "/");
        if (!path.ends_with('/') && !path.starts_with("__MACOSX/")) {
            visit(zip.get(), {fs::path(path).lexically_normal(), info.uncompressed_size,
                              static_cast<mode_t>(info.external_fa >> 16)});
        }
    }
    return status == UNZ_END_OF_LIST_OF_FILE;
}

// minizip gives no more bytes than the entry declares.
void copy_entry(unzFile zip, const std::string& name,
                const std::function<void(std::string_view)>& take) {
    std::string block(256 * kib, '\0');
    int count = unzOpenCurrentFile(zip) == UNZ_OK ? 1 : -1;
    while (count > 0 && (count = unzReadCurrentFile(zip, block.data(), block.size())) > 0) {
        throw_if_interrupted();
        take(std::string_view(block).substr(0, count));
    }
    if (count < 0 || unzCloseCurrentFile(zip) != UNZ_OK) {
        throw std::runtime_error(name + ": damaged or encrypted");
    }
}

}  // namespace

bool is_zip_file(const fs::path& file) {
    return is_among(in_lower_case(file.extension()), {".zip", ".kpp"}) && is_file_with(file, F_OK);
}

ZipContents contents_of_zip(const fs::path& zip) {
    bool holds = false;
    const bool is_whole = for_each_entry(zip, [&](unzFile, const ZipEntry& entry) {
        holds |= std::distance(entry.path.begin(), entry.path.end()) <= 2 &&
                 is_among(entry.path.filename().native(),
                          {"problem.yaml", "problem.xml", "domjudge-problem.ini"});
    });
    return holds ? ZipContents::package : is_whole ? ZipContents::other : ZipContents::damaged;
}

fs::path unpack_zip(const fs::path& file, const fs::path& parent) {
    const auto refuse = [&](const std::string& why) {
        throw std::runtime_error(file.native() + ": " + why);
    };
    std::uintmax_t bytes = 0;
    std::size_t count = 0;
    std::set<fs::path> tops;
    const bool is_whole = for_each_entry(file, [&](unzFile, const ZipEntry& entry) {
        if (entry.path.empty() || entry.path.is_absolute() || *entry.path.begin() == "..") {
            refuse(entry.path.native() + " lies outside the zip");
        }
        bytes += entry.bytes;
        if (entry.bytes > max_test_file_bytes || bytes > most_unpacked_bytes ||
            ++count > most_zip_entries) {
            refuse(fmt::format(
                "holds more than the limit of {} files, {} MiB in one or {} MiB in all",
                most_zip_entries, max_test_file_bytes / mib, most_unpacked_bytes / mib));
        }
        tops.insert(entry.path.has_parent_path() ? *entry.path.begin() : "");
    });
    if (!is_whole) refuse("not a zip, or a damaged one");
    const fs::path folder = parent / file.stem();
    // Links are made last, so that nothing is written through one.
    std::map<fs::path, std::string> links;
    for_each_entry(file, [&](unzFile zip, const ZipEntry& entry) {
        const fs::path path = folder / entry.path;
        const std::string name = file / entry.path;
        fs::create_directories(path.parent_path());
        if (S_ISLNK(entry.mode) && entry.bytes < 4 * kib) {
            return copy_entry(zip, name, [&](std::string_view part) { links[path] += part; });
        }
        const Fd fd(checked(::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                                   (entry.mode & S_IXUSR) != 0 ? 0700 : 0600),
                            name));
        copy_entry(zip, name, [&](std::string_view part) { write_all(fd.get(), part, name); });
    });
    for (const auto& [path, target] : links) fs::create_symlink(target, path);
    for (const auto& [path, target] : links) {
        if (!is_inside(fs::weakly_canonical(path), fs::canonical(folder))) {
            refuse(path.lexically_relative(folder).native() +
                   " is a link that leads outside the zip");
        }
    }
    return tops.size() == 1 ? folder / *tops.begin() : folder;
}

}  // namespace grader
