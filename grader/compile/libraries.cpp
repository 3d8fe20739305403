#include "grader/compile/libraries.h"

#include <elf.h>

#include <array>
#include <climits>
#include <cstring>

#include "grader/os/text.h"

namespace grader {
namespace {

// Zeros stand for whatever lies past the end of the file.
template <typename Record>
Record record_at(const Fd& file, std::uint64_t offset) {
    Record record{};
    [[maybe_unused]] const auto count =
        ::pread(file.get(), &record, sizeof record, static_cast<off_t>(offset));
    return record;
}

// The folders with colons between them, or nothing.
std::string rpath_of(const Fd& file) {
    const auto header = record_at<Elf64_Ehdr>(file, 0);
    if (std::memcmp(header.e_ident, ELFMAG, SELFMAG) != 0) return "";
    if (header.e_ident[EI_CLASS] != ELFCLASS64) return "";
    const auto section_at = [&](std::size_t index) {
        return record_at<Elf64_Shdr>(file, header.e_shoff + index * sizeof(Elf64_Shdr));
    };
    for (std::size_t index = 0; index < header.e_shnum; ++index) {
        const Elf64_Shdr section = section_at(index);
        if (section.sh_type != SHT_DYNAMIC) continue;
        for (std::uint64_t at = section.sh_offset;; at += sizeof(Elf64_Dyn)) {
            const auto entry = record_at<Elf64_Dyn>(file, at);
            if (entry.d_tag == DT_NULL) return "";
            if (entry.d_tag != DT_RUNPATH && entry.d_tag != DT_RPATH) continue;
            const auto text = record_at<std::array<char, PATH_MAX>>(
                file, section_at(section.sh_link).sh_offset + entry.d_un.d_val);
            return {text.data(), ::strnlen(text.data(), text.size())};
        }
    }
    return "";
}

bool is_library(const fs::path& file) {
    return is_named_as_library(file) && is_file_with(file, R_OK) &&
           first_bytes(file, elf_magic.size()) == elf_magic;
}

}  // namespace

bool is_named_as_library(const fs::path& file) {
    return contains(file.filename().native() + '.', ".so.");
}

std::vector<fs::path> libraries_on_rpath(const fs::path& binary) {
    const std::string origin = fs::canonical(binary).parent_path();
    std::vector<fs::path> libraries;
    for (const std::string& written : pieces_of(rpath_of(open_to_read(binary)), ":")) {
        const std::string folder =
            replaced(replaced(written, "${ORIGIN}", "$ORIGIN"), "$ORIGIN", origin);
        std::error_code ignored;
        for (const auto& entry : fs::directory_iterator(folder, ignored)) {
            if (is_library(entry)) libraries.push_back(entry);
        }
    }
    return libraries;
}

}  // namespace grader
