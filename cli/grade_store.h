// The flags of the grade command for long runs and many machines.
#pragma once

#include <optional>

#include "cli/flags.h"
#include "grader/store/shard.h"

namespace cli {

Flag store_flag();
Flag shard_flag();

// Throws UsageError if --store or --shard is unfit, or does not go with the other flags.
std::optional<grader::Shard> shard_from(const Arguments& arguments);

}  // namespace cli
