#include "grader/formats/kattis/generators_yaml.h"

#include <fmt/format.h>
#include <re2/re2.h>
#include <sha2.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <array>

#include "grader/os/interrupt.h"
#include "grader/os/text.h"
#include "grader/os/yaml.h"

namespace grader {
namespace {

constexpr std::size_t most_listed_cases = 100'000;
// For the commands and contents of all cases, once `count` and the constants have multiplied them.
constexpr std::size_t most_listed_bytes = 128 * mib;

void emit(YAML::Emitter& out, const YamlNode& node) {
    if (node.is_null()) out << YAML::Null;
    if (node.is_scalar()) (node.is_plain ? out : out << YAML::DoubleQuoted) << node.text;
    if (node.is_null() || node.is_scalar()) return;
    (node.is_map() ? out : out << YAML::Flow) << (node.is_map() ? YAML::BeginMap : YAML::BeginSeq);
    for (const YamlNode& child : node.children) emit(node.is_map() ? out << child.key : out, child);
    out << (node.is_map() ? YAML::EndMap : YAML::EndSeq);
}

std::string yaml_of(const YamlNode& node) {
    YAML::Emitter out;
    emit(out, node);
    return node.is_null() ? "" : std::string(out.c_str()) + '\n';
}

// As BAPCtools has it: the last 31 bits of a SHA-512.
std::uint64_t seed_of_text(const std::string& text) {
    std::array<char, SHA512_DIGEST_STRING_LENGTH> digits{};
    const std::string hex =
        SHA512Data(reinterpret_cast<const std::uint8_t*>(text.data()), text.size(), digits.data());
    return std::stoull(hex.substr(hex.size() - 8), nullptr, 16) % (std::uint64_t{1} << 31);
}

Words case_keys() {
    Words keys = content_keys();
    keys.insert(keys.end(), {"generate", "input", "copy", "count", "match"});
    return keys;
}

bool is_case_node(const YamlNode& node) {
    return !node.is_map() || std::ranges::any_of(node.children, [](const YamlNode& entry) {
        return is_among(entry.key, case_keys());
    });
}

// What a folder hands down.
struct Inherited {
    std::optional<GeneratorCommand> solution;
    std::string salt;
    int tries = 1;
};

struct ListReader {
    const Problem& package;
    CaseList& list;
    YamlReader yaml;
    std::size_t listed_cases = 0;
    std::size_t listed_bytes = 0;
    // The generators that are lists of files, by name.
    std::map<std::string, const YamlNode*> bundles;
    // Numbered cases are counted through the whole file.
    std::size_t numbered_cases = 0;
    std::size_t next_number = 1;
    // The cases of each key, once for each time that the key was used.
    std::multimap<std::string, std::vector<std::size_t>> by_key;
    std::set<std::string> included_keys;

    void report(Severity severity, const char* code, const YamlNode& node, std::string message,
                std::string remedy) {
        list.findings.push_back({severity, code, list.file, node.key_position.line,
                                 node.key_position.column, std::move(message), std::move(remedy)});
    }

    void count_towards_limits(const YamlNode& node, std::size_t cases, std::size_t bytes) {
        throw_if_interrupted();
        listed_cases += cases;
        listed_bytes += bytes;
        if (listed_cases <= most_listed_cases && listed_bytes <= most_listed_bytes) return;
        throw std::runtime_error(fmt::format(
            "{}:{}: the list passes the limit of {} cases, those included again counted, or of {} "
            "MiB",
            list.file.native(), node.position.line, most_listed_cases, most_listed_bytes / mib));
    }

    // As in BAPCtools, a list may have keys of its own, such as those that hold anchors. One that
    // looks misspelt is an error, since data would be built without what it says.
    void check_keys(const YamlNode& node, const Words& keys) {
        for (const YamlNode& entry : node.children) {
            if (is_among(entry.key, keys)) continue;
            if (!nearest_match(entry.key, keys).empty() ||
                is_among(entry.key, {"data", "include"})) {
                yaml.unknown_key(entry, keys);
                continue;
            }
            list.may_lack_cases |= !is_case_node(node) && node["data"].is_null();
            report(Severity::warning, "unsupported-key", entry,
                   start_of(entry.key, 60) + " is not known, and is passed over",
                   "Check its spelling.");
        }
    }

    GeneratorCommand command_in(const YamlNode& node, const std::string& text) {
        const Words words = shell_words(text).value_or(Words());
        if (!words.empty()) return {path_at(node, words[0]), {words.begin() + 1, words.end()}};
        yaml.reject(node, "a program and its arguments, with each quote closed");
        return {};
    }

    // From the package if it starts with a slash, and else from generators/.
    fs::path path_at(const YamlNode& node, const std::string& written) {
        const fs::path path = (written.starts_with('/') ? fs::path(written).relative_path()
                                                        : "generators" / fs::path(written))
                                  .lexically_normal();
        if (path.empty() || *path.begin() == "..") yaml.reject(node, "a path within the package");
        return package.folder / path;
    }

    Inherited read_common(const YamlNode& node, Inherited settings, Words keys) {
        if (!node.is_map()) return settings;
        keys.insert(keys.end(), {"solution", "random_salt", "retries", "type", "visualizer"});
        check_keys(node, keys);
        if (const YamlNode& solution = node["solution"]; solution.key == "solution") {
            settings.solution = solution.is_null()
                                    ? GeneratorCommand()
                                    : command_in(solution, yaml.text(solution).value_or(""));
        }
        if (!node["visualizer"].is_null()) {
            report(Severity::warning, "unsupported-key", node["visualizer"],
                   "visualizer is not supported, so no pictures are made",
                   "Make them with BAPCtools.");
        }
        settings.salt = yaml.text(node["random_salt"]).value_or(settings.salt);
        settings.tries = yaml.integer(node["retries"], 1, 10'000).value_or(settings.tries);
        return settings;
    }

    std::vector<int> counts_of(const YamlNode& node) {
        const YamlNode& count = node["count"];
        std::vector<int> counts;
        counts.reserve(count.children.size());
        for (const YamlNode& item : count.children) {
            counts.push_back(yaml.integer(item, -1'000'000'000, 1'000'000'000).value_or(1));
        }
        int first = 1;
        int last = 1;
        if (count.is_scalar() &&
            !RE2::FullMatch(count.text, R"((-?\d{1,9})\.\.=(-?\d{1,9}))", &first, &last)) {
            last = yaml.integer(count, 1, 100).value_or(1);
        }
        if (last < first || last - first >= 100) yaml.reject(count, "a range of 1 to 100 numbers");
        for (int value = first;
             count.children.empty() && value <= std::clamp(last, first, first + 99); ++value) {
            counts.push_back(value);
        }
        return counts;
    }

    std::size_t count_numbered(const YamlNode& folder) {
        std::size_t total = 0;
        for (const YamlNode& item : YamlReader::one_or_many(folder["data"])) {
            for (const YamlNode& entry : item.children) {
                total += !is_case_node(entry)       ? count_numbered(entry)
                         : folder["data"].is_list() ? counts_of(entry).size()
                                                    : 0;
            }
        }
        return total;
    }

    void read_command(const YamlNode& node, std::string text, int count, const Inherited& settings,
                      ListedCase& listed) {
        listed.command = command_in(node, text);
        if (const auto bundle = bundles.find(listed.command->program); bundle != bundles.end()) {
            for (const YamlNode& source : bundle->second->children) {
                listed.command->sources.push_back(path_at(source, source.text));
            }
        }
        // A short word takes far more memory than its bytes.
        count_towards_limits(node, 0,
                             text.size() + 32 * listed.command->arguments.size() +
                                 512 * listed.command->sources.size());
        text.erase(text.find_last_not_of(" \t\r\n") + 1)
            .erase(0, text.find_first_not_of(" \t\r\n"));
        listed.seed =
            seed_of_text(settings.salt + (count != 1 ? fmt::format(":{}", count - 1) : "") + text);
    }

    void read_contents(const YamlNode& node, ListedCase& listed) {
        for (const std::string& key : content_keys()) {
            const YamlNode& value = node[key];
            if (value.is_map() && key == "yaml") {
                listed.contents[".yaml"] = yaml_of(value);
            } else if (value.is_map()) {
                yaml.allow_keys(value, {"link"});
                if (const auto target = yaml.one_of(value["link"], content_keys())) {
                    listed.links['.' + key] = '.' + *target;
                }
            } else if (const auto text = yaml.text(value)) {
                listed.contents['.' + key] =
                    text->empty() || text->ends_with('\n') ? *text : *text + '\n';
            }
        }
        const YamlNode& match = node["match"];
        if (match.is_map()) yaml.allow_keys(match, {"in", "ans"});
        for (const YamlNode& side :
             match.is_map() ? std::span(match.children) : std::span(&match, 1)) {
            for (const YamlNode& pattern : YamlReader::one_or_many(side)) {
                if (RE2(pattern.text, RE2::Quiet).ok()) {
                    listed.matches.emplace_back(match.is_map() ? '.' + side.key : ".in",
                                                pattern.text);
                } else {
                    report(Severity::warning, "unsupported-key", match,
                           "this pattern is not supported, so it is not matched",
                           "Write it without look-around or back-references.");
                }
            }
        }
    }

    std::size_t add_case(const YamlNode& node, const std::string& base, int count,
                         const Inherited& settings) {
        ListedCase listed{base + ".in", base + ".ans", node.key_position.line};
        listed.tries = settings.tries;
        listed.solution = settings.solution;
        // Older lists say `input`, and name a file to copy as they name a command.
        const YamlNode& command =
            !node.is_map() ? node : node[node["generate"].is_null() ? "input" : "generate"];
        if (const std::string text = yaml.text(command).value_or("");
            text.ends_with(".in") && !contains(text, " ")) {
            listed.copy = path_at(command, text);
        } else if (!text.empty()) {
            std::string filled = with_constants(text, package.rules.constants, mib);
            if (!node["count"].is_null()) {
                filled = replaced(filled, "{count}", std::to_string(count));
            } else if (contains(filled, "{count}")) {
                report(Severity::warning, "unsupported-key", command,
                       "{count} stays as it is, since the case has no count", "Add the key count.");
            }
            read_command(command, filled, count, settings, listed);
        }
        if (const auto copy = yaml.text(node["copy"])) {
            listed.copy = path_at(node["copy"], copy->ends_with(".in") ? *copy : *copy + ".in");
        }
        read_contents(node, listed);
        std::size_t bytes = base.size() + listed.copy.native().size();
        for (const auto& [ending, text] : listed.contents) bytes += text.size();
        for (const auto& [ending, pattern] : listed.matches) bytes += 64 + pattern.size();
        for (const std::string& word : listed.solution ? listed.solution->arguments : Words()) {
            bytes += 32 + word.size();
        }
        count_towards_limits(node, 1, bytes);
        list.cases.push_back(std::move(listed));
        return list.cases.size() - 1;
    }

    std::vector<std::size_t> read_cases(const YamlNode& node,
                                        const std::function<std::string()>& next_path,
                                        Inherited settings) {
        settings = read_common(node, settings, case_keys());
        const std::vector<int> counts = counts_of(node);
        const auto [least, most] = std::ranges::minmax(counts);
        const std::size_t width =
            most - least + 1 == std::ssize(counts)
                ? std::max(std::to_string(least).size(), std::to_string(most).size())
                : 1;
        std::vector<std::size_t> made;
        made.reserve(counts.size());
        for (const int count : counts) {
            made.push_back(add_case(
                node,
                next_path() + (node["count"].is_null() ? "" : fmt::format("-{:0{}}", count, width)),
                count, settings));
        }
        return made;
    }

    std::vector<std::size_t> read_includes(const YamlNode& node, const std::string& folder) {
        std::vector<std::size_t> included;
        for (const YamlNode& key : YamlReader::one_or_many(node["include"])) {
            if (by_key.count(key.text) != 1) {
                yaml.reject(key,
                            "the key of exactly one earlier case or group (keys that are "
                            "not in a list count in alphabetical order)");
                continue;
            }
            included_keys.insert(key.text);
            count_towards_limits(key, by_key.find(key.text)->second.size(), 0);
            for (const std::size_t index : by_key.find(key.text)->second) {
                const auto [entry, is_new] = list.includes.emplace(
                    folder / fs::path(list.cases[index].input).filename(), index);
                if (is_new) included.push_back(index);
                if (entry->second != index) {
                    yaml.reject(key, "cases whose names differ from the others that are included");
                }
            }
        }
        return included;
    }

    // Returns its cases, at any depth and with those that it includes.
    std::vector<std::size_t> read_folder(const YamlNode& node, const std::string& folder,
                                         Inherited settings) {
        settings = read_common(node, settings,
                               {"data", "include", "test_group.yaml", "testdata.yaml", "generators",
                                "version", "gitignore_generated", "parallel"});
        for (const std::string name : {"test_group.yaml", "testdata.yaml"}) {
            if (!node[name].is_null()) list.settings[fs::path(folder) / name] = yaml_of(node[name]);
        }
        std::vector<std::size_t> all = read_includes(node, folder);
        const bool is_numbered = node["data"].is_list();
        if (!node["data"].key.empty()) list.data_keys[folder] = node["data"].key_position;
        std::vector<const YamlNode*> entries;
        for (const YamlNode& item : YamlReader::one_or_many(node["data"])) {
            if (is_numbered && item.children.size() != 1) {
                yaml.reject(item, "one name with its case or group");
            }
            for (const YamlNode& entry : yaml.entries(item)) entries.push_back(&entry);
        }
        // As in BAPCtools, since the order gives the numbers.
        const Words firsts =
            pieces_of(folder == "data"
                          ? "sample secret invalid_output invalid_answer invalid_input valid_output"
                          : "",
                      " ");
        const auto order_of = [&](const YamlNode* entry) {
            return std::pair(std::ranges::find(firsts, entry->key), entry->key);
        };
        if (!is_numbered) std::ranges::stable_sort(entries, {}, order_of);
        const std::size_t groups = std::ranges::count_if(
            entries, [](const YamlNode* entry) { return !is_case_node(*entry); });
        std::size_t next_group = 1;
        for (const YamlNode* entry : entries) {
            const bool is_case = folder != "data" && is_case_node(*entry);
            const std::string& key = entry->key;
            if (!RE2::FullMatch(key, is_numbered ? "[a-zA-Z0-9_.-]{0,200}"
                                                 : "[a-zA-Z0-9_][a-zA-Z0-9_.-]{0,200}") ||
                (is_case && (key == "test_group" || key.ends_with(".in")))) {
                report(Severity::error, "case-name", *entry,
                       fmt::format("\"{}\" cannot name a case or group", start_of(key, 60)),
                       "Use only a-z, A-Z, 0-9, _, . and -.");
                continue;
            }
            if (const std::string meant = nearest_match(key, {"sample", "secret"});
                folder == "data" && !meant.empty() && meant != key) {
                report(Severity::error, "case-name", *entry, "a judge does not look in " + key,
                       "Did you mean " + meant + "?");
            }
            const auto next_path = [&] {
                if (!is_numbered) return fmt::format("{}/{}", folder, key);
                return fmt::format("{}/{:0{}}{}{}", folder, is_case ? next_number++ : next_group++,
                                   std::to_string(is_case ? numbered_cases : groups).size(),
                                   key.empty() ? "" : "-", key);
            };
            const std::vector<std::size_t> own = is_case
                                                     ? read_cases(*entry, next_path, settings)
                                                     : read_folder(*entry, next_path(), settings);
            if (included_keys.erase(key) > 0) {
                report(Severity::warning, "case-name", *entry,
                       fmt::format("an include names {}, but takes an earlier case or group of "
                                   "that name",
                                   key),
                       "Rename one. Keys that are not in a list count in alphabetical order.");
            }
            by_key.emplace(key, own);
            all.insert(all.end(), own.begin(), own.end());
        }
        return all;
    }

    void read() {
        yaml.entries(yaml.root());
        for (const YamlNode& bundle : yaml.entries(yaml.root()["generators"])) {
            bundles[path_at(bundle, bundle.key)] = &bundle;
        }
        numbered_cases = count_numbered(yaml.root());
        read_folder(yaml.root(), "data", {});
        list.may_lack_cases |= list.cases.empty();
        std::set<std::pair<int, std::string>> told;
        for (const YamlFault& fault : yaml.faults()) {
            if (!told.emplace(fault.position.line, fault.message).second) continue;
            list.findings.push_back({Severity::error, fault.code, list.file, fault.position.line,
                                     fault.position.column, fault.message, fault.remedy});
        }
        std::set<std::string> names;
        for (const ListedCase& each : list.cases) {
            if (names.insert(each.input).second && !list.includes.contains(each.input)) continue;
            list.findings.push_back({Severity::error, "case-name", list.file, each.line, 1,
                                     each.input + " is listed twice", "Rename one."});
        }
    }
};

}  // namespace

CaseList read_generators_yaml(const Problem& package, const fs::path& file,
                              const std::string& text) {
    CaseList list{file};
    ListReader{package, list, YamlReader(text)}.read();
    return list;
}

std::string with_entry(const std::string& text, Position data_key, const std::string& entry) {
    const std::vector<std::string_view> lines = lines_of(text);
    const auto start_of_line = [&](std::size_t index) {
        return index < lines.size() ? static_cast<std::size_t>(lines[index].data() - text.data())
                                    : text.size();
    };
    const std::size_t colon = text.find(':', start_of_line(data_key.line - 1) + data_key.column);
    const std::size_t value = text.find_first_not_of(" \t\r\n", colon + 1);
    if (value != text.npos && (text[value] == '{' || text[value] == '[')) {
        // In brackets, it goes before the one that closes them.
        std::size_t close = value + 1;
        for (int depth = 1; close < text.size(); ++close) {
            depth += contains("{[", {&text[close], 1}) - contains("}]", {&text[close], 1});
            if (depth == 0) break;
        }
        const std::size_t last = text.find_last_not_of(" \t\r\n", close - 1);
        return std::string(text).insert(last + 1,
                                        (last == value || text[last] == ',' ? "" : ", ") + entry);
    }
    // Otherwise it gets a line after the last that belongs to the key, and starts as the first
    // does.
    const auto key_indent = static_cast<std::size_t>(data_key.column - 1);
    std::string opening(key_indent + 2, ' ');
    std::size_t end = data_key.line;
    for (std::size_t i = end; i < lines.size(); ++i) {
        const std::size_t indent = lines[i].find_first_not_of(" \t");
        if (indent == text.npos || lines[i][indent] == '#') continue;
        const bool is_item = lines[i][indent] == '-';
        if (indent < key_indent || (indent == key_indent && !is_item)) break;
        if (std::cmp_equal(end, data_key.line)) {
            opening = std::string(indent, ' ') + (is_item ? "- " : "");
        }
        end = i + 1;
    }
    const std::string line_break = contains(text, "\r\n") ? "\r\n" : "\n";
    const std::size_t at = start_of_line(end);
    return std::string(text).insert(
        at, (text[at - 1] == '\n' ? "" : line_break) + opening + entry + line_break);
}

std::string normal_yaml(const std::string& text) {
    std::vector<YamlFault> faults;
    const YamlNode root = parse_yaml(text, faults);
    return faults.empty() ? replaced(yaml_of(root), "\"", "") : text;
}

}  // namespace grader
