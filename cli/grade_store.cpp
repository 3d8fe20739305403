#include "cli/grade_store.h"

#include <fmt/core.h>

#include <charconv>

namespace cli {
namespace {

constexpr std::size_t most_shards = 1'000'000;

// 0 unless the text is all digits.
std::size_t number_in(std::string_view text) {
    std::size_t number = 0;
    return std::from_chars(text.begin(), text.end(), number).ptr == text.end() ? number : 0;
}

}  // namespace

Flag store_flag() {
    return {"store", "DIR", "keep verdicts here, and run only what is missing"};
}

Flag shard_flag() {
    return {"shard", "I/N", "do only share I of N, into the store"};
}

std::optional<grader::Shard> shard_from(const Arguments& arguments) {
    if (arguments.text("store") == "") throw UsageError("--store needs the name of a folder");
    const auto text = arguments.text("shard");
    if (!text) return std::nullopt;
    const std::size_t slash = text->find('/');
    const grader::Shard shard{number_in(text->substr(0, slash)),
                              slash == std::string::npos ? 0 : number_in(text->substr(slash + 1))};
    if (shard.number == 0 || shard.number > shard.count || shard.count > most_shards) {
        throw UsageError(fmt::format(
            "--shard needs I/N with 1 <= I <= N <= {}, as in 2/8, not '{}'", most_shards, *text));
    }
    if (!arguments.has("store")) throw UsageError("--shard needs --store, to keep its verdicts");
    // These would pass for a report of the whole.
    for (const char* report : {"csv", "html"}) {
        if (!arguments.has(report)) continue;
        throw UsageError(
            fmt::format("--{} needs all shares; give it to a last run without --shard", report));
    }
    return shard;
}

}  // namespace cli
