// Lists users' folders in the order that people expect.
#pragma once

#include <string_view>
#include <vector>

#include "grader/os/files.h"

namespace grader {

// A total order in which runs of digits compare as numbers, so that 2 comes before 10, and a
// folder's files stay together.
bool natural_less(std::string_view a, std::string_view b);

// How the folders of a store of verdicts are named.
inline constexpr std::string_view store_folder_prefix = "snakejudge-store-v";

enum class UnreadableFolder { refuse, list };

// All but folders, at any depth, as paths relative to `folder`, in natural order. Names that start
// with a dot are passed over, and so are the logs of a store. Links are followed, except back into
// a folder above them. Throws if a folder cannot be read, unless it is below `folder` and is to be
// listed as if it were a file.
std::vector<fs::path> files_below(const fs::path& folder,
                                  UnreadableFolder unreadable = UnreadableFolder::refuse);

}  // namespace grader
