#include "grader/os/yaml.h"

#include <fmt/format.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <map>
#include <sstream>
#include <utility>

#include "grader/os/text.h"

namespace grader {
namespace {

using Kind = YamlNode::Kind;

constexpr std::string_view no_break_space = "\u00a0";
constexpr const char* odd_space = "a no-break space (U+00A0) stands where a space must";

struct Refusal {
    YamlFault fault;
};

[[noreturn]] void refuse_syntax(Position position, const std::string& cause) {
    throw Refusal{{"yaml-syntax", position, "", "not valid YAML: " + cause,
                   "Indent with spaces, close quotes and brackets, and quote any value that holds "
                   "\": \" or starts with a sign such as * or {."}};
}

[[noreturn]] void refuse_size(Position position, const std::string& cause) {
    throw Refusal{{"yaml-too-large", position, "", cause, "Keep only settings in this file."}};
}

Position position_of(const YAML::Mark& mark) {
    return {mark.line + 1, mark.column + 1};
}

// `<<: *other` gives a map the other's keys, unless it has them itself.
void merge_into(YamlNode& map) {
    std::vector<YamlNode> sources;
    std::map<std::string, bool> has;
    std::vector<YamlNode> entries;
    for (YamlNode& entry : map.children) {
        if (entry.key == "<<" && entry.is_map()) {
            sources.push_back(std::move(entry));
        } else if (entry.key == "<<" && entry.is_list()) {
            sources.insert(sources.end(), entry.children.begin(), entry.children.end());
        } else {
            has[entry.key] = true;
            entries.push_back(std::move(entry));
        }
    }
    for (YamlNode& source : sources) {
        for (YamlNode& entry : source.children) {
            if (!std::exchange(has[entry.key], true)) entries.push_back(std::move(entry));
        }
    }
    map.children = std::move(entries);
}

// Builds from the parser's events, since yaml-cpp's own tree has no limits.
class Builder : public YAML::EventHandler {
public:
    YamlNode root;

    void OnDocumentStart(const YAML::Mark&) override {}
    void OnDocumentEnd() override {}

    void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        add(node_at(mark, Kind::null), anchor);
    }

    void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  const std::string& text) override {
        YamlNode node = node_at(mark, Kind::scalar);
        node.text = text;
        node.is_plain = tag == "?";
        add(std::move(node), anchor);
    }

    void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        const auto found = anchors_.find(anchor);
        if (found == anchors_.end()) refuse_syntax(position_of(mark), "an alias holds itself");
        count_copy(found->second, open_.size(), position_of(mark));
        add(found->second, YAML::NullAnchor);
    }

    void OnSequenceStart(const YAML::Mark& mark, const std::string&, YAML::anchor_t anchor,
                         YAML::EmitterStyle::value) override {
        open_.push_back({node_at(mark, Kind::list), anchor});
    }

    void OnMapStart(const YAML::Mark& mark, const std::string&, YAML::anchor_t anchor,
                    YAML::EmitterStyle::value) override {
        open_.push_back({node_at(mark, Kind::map), anchor});
    }

    void OnSequenceEnd() override { close(); }
    void OnMapEnd() override { close(); }

private:
    struct Open {
        YamlNode node;
        YAML::anchor_t anchor = YAML::NullAnchor;
        // Whether the map's last child has its key and not yet its value.
        bool awaits_value = false;
    };

    void count(std::size_t depth, Position position) {
        if (depth > max_yaml_depth) {
            refuse_size(position, fmt::format("nested more than {} deep", max_yaml_depth));
        }
        if (++values_ > max_yaml_values || copied_bytes_ > max_yaml_bytes) {
            refuse_size(position, fmt::format("more than {} values or {} MiB once its aliases are "
                                              "written out",
                                              max_yaml_values, max_yaml_bytes / mib));
        }
    }

    void count_copy(const YamlNode& node, std::size_t depth, Position position) {
        copied_bytes_ += node.key.size() + node.text.size();
        count(depth, position);
        for (const YamlNode& child : node.children) count_copy(child, depth + 1, position);
    }

    YamlNode node_at(const YAML::Mark& mark, Kind kind) {
        YamlNode node;
        node.kind = kind;
        node.position = position_of(mark);
        count(open_.size(), node.position);
        return node;
    }

    void close() {
        Open last = std::move(open_.back());
        open_.pop_back();
        if (last.node.is_map()) merge_into(last.node);
        add(std::move(last.node), last.anchor);
    }

    void add(YamlNode node, YAML::anchor_t anchor) {
        if (anchor != YAML::NullAnchor) anchors_[anchor] = node;
        if (open_.empty()) {
            if (node.is_null()) return;
            if (!root.is_null()) refuse_syntax(node.position, "a second document starts here");
            root = std::move(node);
            return;
        }
        Open& parent = open_.back();
        std::vector<YamlNode>& children = parent.node.children;
        if (parent.node.is_list()) {
            children.push_back(std::move(node));
        } else if (std::exchange(parent.awaits_value, !parent.awaits_value)) {
            node.key = std::move(children.back().key);
            node.key_position = children.back().key_position;
            children.back() = std::move(node);
        } else {
            if (node.is_list() || node.is_map()) {
                refuse_syntax(node.position, "a key must be plain text");
            }
            if (node.text.starts_with(no_break_space)) refuse_syntax(node.position, odd_space);
            children.emplace_back().key = std::move(node.text);
            children.back().key_position = node.position;
        }
    }

    std::vector<Open> open_;
    std::map<YAML::anchor_t, YamlNode> anchors_;
    std::size_t values_ = 0;
    std::size_t copied_bytes_ = 0;
};

// Gives each node its path, and finds duplicate keys.
void name_children(YamlNode& node, std::vector<YamlFault>& faults) {
    std::map<std::string_view, int> first_lines;
    for (YamlNode& child : node.children) {
        child.path = node.path;
        if (node.is_map()) {
            child.path += (node.path.empty() ? "" : ".") + start_of(child.key, 80);
            const auto [first, is_new] = first_lines.emplace(child.key, child.key_position.line);
            if (!is_new) {
                faults.push_back(
                    {"duplicate-key", child.key_position, child.path,
                     fmt::format("{} is already set on line {}", child.path, first->second),
                     "Keep one of the two."});
            }
        }
        name_children(child, faults);
    }
}

// The parser stumbles over a wrong kind of space on the line that has it, or on the next.
std::string cause_of(const YAML::Exception& error, std::string_view text) {
    if (error.msg == YAML::ErrorMsg::EOF_IN_SCALAR) return "a quote is never closed";
    const std::vector<std::string_view> lines = lines_of(text);
    for (const int index : {error.mark.line, error.mark.line - 1}) {
        if (index < 0 || index >= std::ssize(lines)) continue;
        const std::string_view line = lines[index];
        const std::size_t indent = std::min(line.find_first_not_of(" \t"), line.size());
        if (contains(line.substr(0, indent), "\t")) return error.msg + "; a tab is used to indent";
        if (line.substr(indent).starts_with(no_break_space) ||
            contains_any(line, {":\u00a0", "-\u00a0"})) {
            return error.msg + "; " + odd_space;
        }
    }
    return error.msg;
}

YamlNode build(std::string_view bytes) {
    if (is_utf16(bytes)) {
        throw Refusal{{"utf-16", {1, 1}, "", "saved as UTF-16", "Save it as UTF-8."}};
    }
    if (bytes.size() > max_yaml_bytes) {
        refuse_size({}, fmt::format("larger than the limit of {} MiB", max_yaml_bytes / mib));
    }
    if (bytes.find('\0') != std::string_view::npos) refuse_syntax({}, "it holds a NUL byte");
    // The parser reads far ahead of its events in a run of brackets, at 200 bytes for each.
    const auto is_bracket = [](char c) { return c == '[' || c == '{'; };
    if (std::size_t(std::count_if(bytes.begin(), bytes.end(), is_bracket)) > max_yaml_values) {
        refuse_size({}, fmt::format("more than {} brackets", max_yaml_values));
    }
    if (bytes.starts_with(byte_order_mark)) bytes.remove_prefix(byte_order_mark.size());
    std::string text = replaced(replaced(bytes, "\r\n", "\n"), "\r", "\n");
    if (!text.ends_with('\n')) text += '\n';
    const int lines = std::count(text.begin(), text.end(), '\n');

    // yaml-cpp lets a quote stay open if the text ends in a newline, so end it in a comment.
    std::istringstream stream(text + "#");
    Builder builder;
    try {
        YAML::Parser parser(stream);
        // Bounded, since at a stray comma the parser yields empty documents for ever.
        for (int documents = 0; parser.HandleNextDocument(builder); ++documents) {
            if (documents == 8) refuse_syntax({}, "it has a stray comma, or many documents");
        }
    } catch (const YAML::Exception& error) {
        const Position at = position_of(error.mark);
        refuse_syntax(at.line > lines ? Position{lines, 1} : at, cause_of(error, text));
    }
    return std::move(builder.root);
}

}  // namespace

const YamlNode& YamlNode::operator[](std::string_view name) const {
    static const YamlNode absent;
    const auto found = std::find_if(children.rbegin(), children.rend(),
                                    [&](const YamlNode& child) { return child.key == name; });
    return is_map() && found != children.rend() ? *found : absent;
}

YamlNode parse_yaml(std::string_view bytes, std::vector<YamlFault>& faults) {
    try {
        YamlNode root = build(bytes);
        name_children(root, faults);
        return root;
    } catch (const Refusal& refusal) {
        faults.push_back(refusal.fault);
        return {};
    }
}

}  // namespace grader
