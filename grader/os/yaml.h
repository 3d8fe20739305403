// Users' YAML as a plain tree in which every value knows its place, and a reader that checks the
// values.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "grader/os/files.h"

namespace grader {

inline constexpr std::size_t max_yaml_bytes = mib;
inline constexpr std::size_t max_yaml_depth = 20;
// Counted with every alias written out, as the bytes are.
inline constexpr std::size_t max_yaml_values = 100'000;

// From 1. Both are 0 for the whole file.
struct Position {
    int line = 0;
    int column = 0;
};

struct YamlNode {
    enum class Kind { null, scalar, list, map } kind = Kind::null;
    std::string text;
    Position position;
    // A list's items or a map's values, in the file's order.
    std::vector<YamlNode> children;

    // Of a map's value.
    std::string key;
    Position key_position;
    // The keys that lead here, as in "limits.memory".
    std::string path;
    // Of a scalar: whether it has neither quotes nor a tag, so that its looks decide its type.
    bool is_plain = false;

    // The key's value, or null if this is no map or lacks the key. The last of duplicates stands.
    const YamlNode& operator[](std::string_view name) const;
    bool is_null() const { return kind == Kind::null; }
    bool is_scalar() const { return kind == Kind::scalar; }
    bool is_list() const { return kind == Kind::list; }
    bool is_map() const { return kind == Kind::map; }
};

struct YamlFault {
    // Stable, such as "duplicate-key".
    std::string code;
    Position position;
    // Of the value concerned, or of the key that a misspelt one is nearest to. Empty if the whole
    // file is of no use.
    std::string path;
    std::string message;
    std::string remedy;
    // Whether what was meant is clear all the same.
    bool is_understood = false;
};

// Null if the bytes are not one YAML document within the limits. That fault, and duplicate keys,
// are added to `faults`. A byte order mark and CRLF make no difference.
YamlNode parse_yaml(std::string_view bytes, std::vector<YamlFault>& faults);

// Takes typed values from a YAML document, and gathers every fault rather than stop at the first.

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
