// Fuzzes the two small readers of numbers: a warm server's line, and a shard's I/N.
#include "grader/fuzz/target.h"
#include "grader/grade/grade.h"
#include "grader/run/server.h"

namespace grader {

void fuzz(std::string_view bytes) {
    if (const auto report = parse_server_report(bytes)) {
        assert(bytes.ends_with('\n') && pieces_of(bytes, " ").size() == 5);
        assert(0 <= report->exit_code && report->exit_code <= 255);
        assert(report->cpu_microseconds >= 0 && report->peak_kib >= 0);
    }
    if (const auto shard = parse_shard(bytes)) {
        assert(bytes.find_first_not_of("0123456789/") == bytes.npos);
        assert(1 <= shard->number && shard->number <= shard->count && shard->count <= most_shards);
    }
}

}  // namespace grader
