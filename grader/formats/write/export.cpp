#include "grader/formats/write/export.h"

#include <stdexcept>

#include "grader/os/interrupt.h"

namespace grader {
namespace {

constexpr std::size_t block_bytes = 256 * kib;

void add(Export& result, const std::string& path, ExportFile file) {
    if (result.files.emplace(path, std::move(file)).second) return;
    throw std::runtime_error("two of the package's files would both be exported as " + path +
                             "; rename one");
}

}  // namespace

void for_each_block(const ExportFile& file, const std::function<void(std::string_view)>& take) {
    throw_if_interrupted();
    const fs::path& source = file.data.file;
    if (file.needs_cleaning) {
        load_in_blocks(file.data, take);
    } else if (source.empty()) {
        take(file.data.bytes);
    } else {
        const Fd fd = open_to_read(source);
        const auto next = [&] { return read_up_to(fd.get(), block_bytes, source.native()); };
        for (std::string block = next(); !block.empty(); block = next()) {
            throw_if_interrupted();
            take(block);
        }
    }
}

void Export::copy(const std::string& path, const fs::path& source) {
    // Some file systems mark every file executable, and only scripts need it.
    const bool is_marked =
        (fs::status(source).permissions() & fs::perms::owner_exec) != fs::perms::none;
    const bool is_program = !source.has_extension() || first_bytes(source, 2) == "#!";
    add(*this, path, {.data = {.file = source}, .executable = is_marked && is_program});
    carried.insert(source);
}

void Export::write(const std::string& path, std::string bytes) {
    add(*this, path, {.data = {.bytes = std::move(bytes)}});
}

}  // namespace grader
