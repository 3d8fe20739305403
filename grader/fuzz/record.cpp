// Fuzzes the store's records. The input is a line of a log, and is also tried with its checksum
// put right, which no fuzzer could guess.
#include "grader/fuzz/target.h"
#include "grader/os/hash.h"
#include "grader/store/store.h"

namespace grader {

void fuzz(std::string_view bytes) {
    constexpr std::string_view key = "solution";
    constexpr std::size_t checksum_digits = 16;
    const std::string_view line = bytes.substr(0, bytes.find('\n'));
    decode(line, key);

    const std::string fields(line.substr(line.find('\t') + 1));
    const std::optional<Record> record =
        decode(hash_of({key, fields}).substr(0, checksum_digits) + '\t' + fields, key);
    if (!record) return;
    const std::string written = encode(*record, key);
    assert(written.find('\n') == written.size() - 1);
    const std::string_view without_break(written.data(), written.size() - 1);
    const std::optional<Record> again = decode(without_break, key);
    assert(again && encode(*again, key) == written);
    assert(!decode(without_break, "another solution"));
    const Run renamed = result_of(*record, {"new.cpp", "/new/1.in", "/new/1.ans"});
    assert(renamed.outcome.verdict == record->result.outcome.verdict);
}

}  // namespace grader
