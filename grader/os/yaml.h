// Users' YAML as a plain tree in which every value knows its place. yaml_reader.h checks the
// values.
#pragma once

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

}  // namespace grader
