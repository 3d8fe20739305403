// Takes typed values from a YAML document, and gathers every fault rather than stop at the first.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "grader/os/yaml.h"

namespace grader {

// A finite number in decimal, such as 2, +0.5 or 1e-3. Not 010, which some read as 8.
std::optional<double> decimal_number(std::string_view text);

// Which plain values are not text. verifyproblem reads YAML 1.1, where `no` is false and 010 is 8,
// and BAPCtools reads 1.2. With `none`, any scalar is text and a number is decimal.
enum class YamlTypes { none, v1_1, v1_2 };

// Each getter gives nothing for null, which stands for an absent key. For a value of the wrong
// kind it gives nothing and notes a fault.
class YamlReader {
public:
    explicit YamlReader(std::string_view bytes, YamlTypes types = YamlTypes::none)
        : root_(parse_yaml(bytes, faults_)), types_(types) {}

    const YamlNode& root() const { return root_; }
    const std::vector<YamlFault>& faults() const { return faults_; }

    std::optional<std::string> text(const YamlNode& node);
    std::optional<std::string> one_of(const YamlNode& node, const std::vector<std::string>& words);
    std::optional<bool> boolean(const YamlNode& node);
    std::optional<double> number(const YamlNode& node, double least, double most);
    std::optional<int> integer(const YamlNode& node, int least, int most);
    std::optional<std::vector<std::string>> texts(const YamlNode& node);

    // A map's values.
    std::span<const YamlNode> entries(const YamlNode& node);
    // A list's items, or else the one value.
    static std::span<const YamlNode> one_or_many(const YamlNode& node);

    // The node must be a map with no other keys.
    void allow_keys(const YamlNode& node, const std::vector<std::string>& keys);
    void unknown_key(const YamlNode& entry, const std::vector<std::string>& keys);

    // Notes that the value should have been `expected`, as in "a date".
    void reject(const YamlNode& node, std::string_view expected, std::string remedy = "");

    // The same, where the value can be used all the same.
    void frown_on(const YamlNode& node, std::string_view expected, std::string remedy);

private:
    std::optional<double> number_in(const YamlNode& node) const;

    std::vector<YamlFault> faults_;
    YamlNode root_;
    YamlTypes types_;
};

}  // namespace grader
