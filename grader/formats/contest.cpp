// A folder that holds packages, in the order of its problems.yaml.
#include <fmt/format.h>

#include <algorithm>

#include "grader/formats/formats.h"
#include "grader/os/yaml.h"

namespace grader {

std::vector<ContestProblem> contest_in(const fs::path& folder) {
    std::vector<fs::path> unlisted = problems_below(folder);
    std::vector<ContestProblem> problems;
    const fs::path list = folder / "problems.yaml";
    if (!unlisted.empty() && fs::exists(list)) {
        YamlReader yaml(read_file(list, max_yaml_bytes));
        for (const YamlNode& entry : YamlReader::one_or_many(yaml.root())) {
            const std::string id = yaml.text(entry["id"]).value_or("");
            if (id.empty()) yaml.reject(entry, "a map with the key id");
            const auto own = std::ranges::find(
                unlisted, id, [](const fs::path& path) { return path.stem().string(); });
            // One that is missing stays, so that it is reported.
            problems.push_back({own != unlisted.end() ? *own : folder / id,
                                yaml.text(entry["label"]).value_or("")});
            if (own != unlisted.end()) unlisted.erase(own);
        }
        for (const YamlFault& fault : yaml.faults()) {
            throw std::runtime_error(
                fmt::format("{}:{}: {}", list.native(), fault.position.line, fault.message));
        }
    }
    for (const fs::path& path : unlisted) problems.push_back({path});
    return problems;
}

}  // namespace grader
