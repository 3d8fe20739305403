#include "grader/formats/write/zip.h"

#include <fmt/format.h>
#include <minizip/unzip.h>
#include <minizip/zip.h>
#include <sys/stat.h>

#include <array>
#include <memory>
#include <stdexcept>

#include "grader/os/hash.h"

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

}  // namespace grader
