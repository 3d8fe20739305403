// The rules for what files hold: their form as text, their size, and that cases differ.
#include <fmt/format.h>
#include <xxhash.h>

#include <tuple>

#include "grader/formats/reader.h"
#include "grader/os/interrupt.h"
#include "grader/os/text.h"

namespace grader {
namespace {

constexpr std::size_t block_bytes = 256 * kib;
constexpr std::size_t most_advised_bytes = 100 * mib;

bool is_text(const std::string& path) {
    static const std::vector<std::string> endings = pieces_of(
        ".in .ans .out .interaction .statement .download .hint .desc .tex .md .ctd .viva "
        ".c .cc .cpp .cxx .c++ .C .h .hpp .py .java .js .kt .rs .go .cs .hs .rb .sh",
        " ");
    // The last three hold faults on purpose.
    for (const char* folder :
         {"attachments/", "generators/", "data/invalid_", "data/valid_", "data/bad/"}) {
        if (path.starts_with(folder)) return false;
    }
    const bool is_in_folder = path.find('/') != std::string::npos;
    return path == "problem.yaml" ||
           (is_in_folder &&
            (path.ends_with(".yaml") || is_among(fs::path(path).extension().native(), endings)));
}

// Takes a file in blocks, and notes where it first breaks each rule.
struct TextScan {
    Position next{1, 1};
    std::optional<Position> crlf;
    std::optional<Position> lone_cr;
    std::optional<Position> not_utf8;

    // Returns the bytes at the end that cannot be read until more follow.
    std::string_view take(std::string_view bytes, bool is_last) {
        // A character takes up to four bytes, and so may end in the next block.
        const std::size_t reserve = is_last ? 0 : 3;
        // Nearly every block is plain ASCII, and a test for that is many times faster.
        unsigned char all_bits = 0;
        for (const char byte : bytes) all_bits |= byte;
        if (const std::size_t last = bytes.rfind('\n');
            all_bits < 0x80 && last != bytes.npos && !contains(bytes, "\r")) {
            for (auto at = bytes.find('\n'); at != bytes.npos; at = bytes.find('\n', at + 1)) {
                ++next.line;
            }
            next.column = 1;
            bytes.remove_prefix(last + 1);
        }
        while (bytes.size() > reserve) {
            std::size_t length = 1;
            if (bytes[0] == '\n') {
                next = {next.line + 1, 0};
            } else if (bytes[0] == '\r') {
                std::optional<Position>& first = bytes.starts_with("\r\n") ? crlf : lone_cr;
                if (!first) first = next;
            } else if (bytes[0] & 0x80) {
                const Character character = first_character(bytes);
                if (!character.valid && !not_utf8) not_utf8 = next;
                length = character.length;
            }
            ++next.column;
            bytes.remove_prefix(length);
        }
        return bytes;
    }
};

void check_text(PackageReader& reader, const std::string& path) {
    const fs::path file = reader.path_of(path);
    const Fd fd = open_to_read(file);
    const auto read_block = [&] { return read_up_to(fd.get(), block_bytes, file.native()); };
    const auto warn = [&](FindingCode code, std::optional<Position> at, const char* message) {
        if (at) reader.report(Harm::warning, code, {path, *at}, message);
    };

    std::string block = read_block();
    if (is_utf16(block)) {
        const bool is_judged = path.ends_with(".in") || path.ends_with(".ans");
        reader.report_utf16(is_judged ? Harm::fatal : Harm::error, path);
        return;
    }
    if (block.starts_with(byte_order_mark)) {
        warn("bom", Position{1, 1}, "starts with a byte order mark");
        block.erase(0, byte_order_mark.size());
    }
    TextScan scan;
    for (std::string more = read_block(); !more.empty(); more = read_block()) {
        throw_if_interrupted();
        const std::size_t unread = scan.take(block, false).size();
        block.erase(0, block.size() - unread).append(more);
    }
    scan.take(block, true);
    warn("crlf", scan.crlf, "lines end in CRLF");
    warn("cr", scan.lone_cr, "holds a CR with no LF after it");
    warn("not-utf-8", scan.not_utf8, "holds bytes that are not UTF-8");
    if (scan.next.column > 1) warn("no-final-newline", scan.next, "the last line has no LF");
}

std::uint64_t digest_of(const fs::path& file) {
    const Fd fd = open_to_read(file);
    std::uint64_t digest = 0;
    for (std::string block; !(block = read_up_to(fd.get(), block_bytes, file.native())).empty();) {
        throw_if_interrupted();
        digest = XXH3_64bits_withSeed(block.data(), block.size(), digest);
    }
    return digest;
}

// Whether it is a link to a file that is checked under its own name.
bool leads_to_text(const PackageReader& reader, const std::string& path) {
    if (!reader.tree.at(path).is_link) return false;
    const std::string target = fs::relative(reader.path_of(path), reader.problem.folder);
    return target.starts_with("../") || is_text(target);
}

void check_cases(PackageReader& reader) {
    const Problem& package = reader.problem;
    const std::size_t output_mib = package.stated.output_mib.value_or(Limits().output_bytes / mib);

    std::map<std::tuple<std::uint64_t, Words, Words>, std::string> first_names;
    for (const TestCase& test : package.cases) {
        const std::string input = test.input.file.lexically_relative(package.folder);
        if (fs::file_size(test.answer.file) > output_mib * mib) {
            // The package's own validator may want other output than the answer.
            reader.report(package.checkers.programs.empty() ? Harm::error : Harm::warning,
                          "answer-too-large", {input},
                          fmt::format("its answer is over the output limit of {} MiB", output_mib),
                          "Raise limits.output.");
        }
        // A link is how a package reuses a case on purpose.
        const TreeEntry& entry = reader.tree.at(input);
        if (entry.is_link || entry.bytes > max_test_file_bytes) continue;
        const auto [first, is_new] = first_names.emplace(
            std::tuple(digest_of(test.input.file), test.arguments, test.checker_arguments),
            test.name);
        if (is_new) continue;
        reader.report(Harm::warning, "duplicate-case", {input},
                      fmt::format("the same input as {}", first->second));
    }
}

}  // namespace

void check_contents(PackageReader& reader) {
    for (const std::string& path : reader.files_in("")) {
        throw_if_interrupted();
        const std::uintmax_t bytes = reader.tree.at(path).bytes;
        if (bytes > max_test_file_bytes && path.starts_with("data/")) {
            reader.report(
                Harm::fatal, "large-file", {path},
                fmt::format("larger than the limit of {} MiB", max_test_file_bytes / mib));
        } else if (bytes > most_advised_bytes) {
            reader.report(Harm::warning, "large-file", {path},
                          fmt::format("larger than the advised {} MiB", most_advised_bytes / mib),
                          "Make it smaller: git hosts and judges may refuse it.");
        }
        const std::size_t most = path.ends_with(".yaml") ? max_yaml_bytes : max_test_file_bytes;
        if (is_text(path) && bytes <= most && !leads_to_text(reader, path) &&
            (path.starts_with("data/") || !is_compiled(reader.path_of(path)))) {
            check_text(reader, path);
        }
    }
    check_cases(reader);
}

}  // namespace grader
