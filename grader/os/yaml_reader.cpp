#include <fmt/format.h>
#include <fmt/ranges.h>
#include <re2/re2.h>

#include <charconv>
#include <cmath>

#include "grader/os/text.h"
#include "grader/os/yaml.h"

namespace grader {
namespace {

std::string shown(const YamlNode& node) {
    if (node.is_scalar()) return fmt::format("\"{}\"", start_of(node.text, 60));
    return node.is_null() ? "nothing" : node.is_list() ? "a list" : "a map";
}

// Whether a plain value is a number, a date or a truth value.
bool is_typed(const std::string& text, YamlTypes types) {
    static const std::string both =
        R"(true|True|TRUE|false|False|FALSE|[-+]?\.(inf|Inf|INF)|\.(nan|NaN|NAN)|)"
        R"([-+]?0(x[\da-fA-F_]+|b[01_]+)|\d{4}-\d\d-\d\d|\d{4}-\d\d?-\d\d?[Tt ]\d\d?:\d\d:\d\d.*|)";
    static const RE2 v1_1(
        both + R"(yes|Yes|YES|no|No|NO|on|On|ON|off|Off|OFF|[-+]?0[0-7_]*|)"
               R"([-+]?[1-9][\d_]*(:[0-5]?\d)*|([-+]?\d[\d_]*\.[\d_]*|\.\d[\d_]*)([eE][-+]\d+)?)");
    static const RE2 v1_2(both +
                          R"([-+]?0o[0-7_]+|[-+]?(\d[\d_]*(\.[\d_]*)?|\.\d[\d_]*)([eE][-+]?\d+)?)");
    return types != YamlTypes::none && RE2::FullMatch(text, types == YamlTypes::v1_1 ? v1_1 : v1_2);
}

}  // namespace

std::optional<double> decimal_number(std::string_view text) {
    if (text.starts_with('+')) text.remove_prefix(1);
    if (text.size() > 1 && text[0] == '0' && '0' <= text[1] && text[1] <= '9') return {};
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(value)) {
        return {};
    }
    return value;
}

std::optional<std::string> YamlReader::text(const YamlNode& node) {
    if (node.is_plain && is_typed(node.text, types_)) {
        frown_on(node, "text",
                 "Put it in quotes, or YAML takes it for a number, a date or a truth value.");
    }
    if (node.is_scalar()) return node.text;
    if (!node.is_null()) reject(node, "text");
    return {};
}

std::optional<std::string> YamlReader::one_of(const YamlNode& node,
                                              const std::vector<std::string>& words) {
    if (node.is_null()) return {};
    if (node.is_scalar() && is_among(node.text, words)) return node.text;
    const std::string nearest = nearest_match(node.text, words);
    reject(node, "one of " + joined(words, ", "),
           nearest.empty() ? "" : "Did you mean " + nearest + "?");
    return {};
}

std::optional<bool> YamlReader::boolean(const YamlNode& node) {
    const std::string word = in_lower_case(node.text);
    if (is_among(word, {"true", "yes", "on"})) return true;
    if (is_among(word, {"false", "no", "off"})) return false;
    if (!node.is_null()) reject(node, "true or false");
    return {};
}

std::optional<double> YamlReader::number_in(const YamlNode& node) const {
    if (!node.is_plain || !is_typed(node.text, types_)) return decimal_number(node.text);
    std::string digits = replaced(node.text, "_", "");
    if (digits.starts_with('+')) digits.erase(0, 1);
    int base = types_ == YamlTypes::v1_1 && digits.starts_with('0') ? 8 : 10;
    for (const auto& [prefix, named] : {std::pair{"0x", 16}, {"0o", 8}, {"0b", 2}}) {
        if (!digits.starts_with(prefix)) continue;
        digits.erase(0, 2);
        base = named;
        break;
    }
    std::int64_t whole = 0;
    const char* end = digits.data() + digits.size();
    const auto [stop, error] = std::from_chars(digits.data(), end, whole, base);
    return stop == end && error == std::errc() ? whole : decimal_number(digits);
}

std::optional<double> YamlReader::number(const YamlNode& node, double least, double most) {
    const std::optional<double> value = number_in(node);
    if (value && least <= *value && *value <= most) return value;
    if (!node.is_null()) {
        reject(node, fmt::format("a number from {} to {}", least, most),
               "Write it in decimal, with no unit.");
    }
    return {};
}

std::optional<int> YamlReader::integer(const YamlNode& node, int least, int most) {
    const std::optional<double> value = number_in(node);
    if (value && least <= *value && *value <= most && *value == std::floor(*value)) {
        return static_cast<int>(*value);
    }
    if (!node.is_null()) {
        reject(node, fmt::format("a whole number from {} to {}", least, most),
               "Write only digits, with no unit.");
    }
    return {};
}

std::optional<std::vector<std::string>> YamlReader::texts(const YamlNode& node) {
    if (!node.is_list()) {
        if (!node.is_null()) reject(node, "a list", "Write it as [first, second].");
        return {};
    }
    std::vector<std::string> items;
    for (const YamlNode& item : node.children) {
        if (item.is_scalar()) {
            items.push_back(*text(item));
        } else {
            reject(item, "text", "Put the item in quotes.");
        }
    }
    return items;
}

std::span<const YamlNode> YamlReader::entries(const YamlNode& node) {
    if (node.is_map()) return node.children;
    if (!node.is_null()) {
        reject(node, "a map", "Write lines of \"key: value\", with a space after the colon.");
    }
    return {};
}

std::span<const YamlNode> YamlReader::one_or_many(const YamlNode& node) {
    if (node.is_list()) return node.children;
    return {&node, node.is_null() ? 0U : 1U};
}

void YamlReader::allow_keys(const YamlNode& node, const std::vector<std::string>& keys) {
    for (const YamlNode& entry : entries(node)) {
        if (!is_among(entry.key, keys)) unknown_key(entry, keys);
    }
}

void YamlReader::unknown_key(const YamlNode& entry, const std::vector<std::string>& keys) {
    YamlFault fault{"unknown-key", entry.key_position, entry.path, "unknown key " + entry.path,
                    fmt::format("The keys here are {}.", joined(keys, ", "))};
    if (const std::string nearest = nearest_match(entry.key, keys); !nearest.empty()) {
        if (fault.path.ends_with(entry.key)) {
            fault.path.replace(fault.path.size() - entry.key.size(), entry.key.size(), nearest);
        }
        fault.remedy = fmt::format("Did you mean {}?", nearest);
    }
    faults_.push_back(std::move(fault));
}

void YamlReader::frown_on(const YamlNode& node, std::string_view expected, std::string remedy) {
    reject(node, expected, std::move(remedy));
    faults_.back().is_understood = true;
}

void YamlReader::reject(const YamlNode& node, std::string_view expected, std::string remedy) {
    if (remedy.empty()) remedy = fmt::format("Give {}.", expected);
    faults_.push_back({"bad-value", node.position, node.path,
                       fmt::format("{}{}expected {}, found {}", node.path,
                                   node.path.empty() ? "" : ": ", expected, shown(node)),
                       std::move(remedy)});
}

}  // namespace grader
