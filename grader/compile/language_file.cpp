#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "embedded/language_files.h"
#include "embedded/linked_files.h"
#include "grader/compile/cache.h"
#include "grader/compile/language.h"
#include "grader/compile/program.h"
#include "grader/compile/toolchain.h"
#include "grader/os/text.h"
#include "grader/os/yaml.h"

namespace grader {
namespace {

constexpr int format_version = 1;
constexpr std::string_view name_letters = "abcdefghijklmnopqrstuvwxyz0123456789_";

// A language as it is built without and with sanitizers.
struct Entry {
    Language plain;
    Language sanitized;
    // The `sanitize` maps so far. They win over the plain fields of later files too, or a changed
    // compile command would turn the sanitizers off unnoticed.
    std::vector<YamlNode> sanitize_maps;
};

// Every {name} in the word. Other braces, as in a program's text, are no placeholders.
Words placeholders_in(std::string_view word) {
    Words names;
    for (auto open = word.find('{'); open != std::string_view::npos; open = word.find('{', open)) {
        const std::size_t end = word.find_first_not_of(name_letters, ++open);
        if (end != std::string_view::npos && end > open && word[end] == '}') {
            names.emplace_back(word.substr(open, end - open));
        }
    }
    return names;
}

bool has_slot_for_flags(const Language& language) {
    const auto has_slot = [](const Words& command) { return is_among("{flags}", command); };
    return has_slot(language.run) || std::ranges::any_of(language.compile, has_slot);
}

// A file that was written before its language was built in must not get our fields among its own.
bool defines_anew(const YamlNode& node) {
    static const Words always_built_in =
        pieces_of("c cpp python pypy java javascript rust go kotlin", " ");
    return !is_among(node.key, always_built_in) && !node["extensions"].is_null() &&
           !node["tools"].is_null() && !node["run"].is_null();
}

// Applies one file to the table.
class TableReader {
public:
    TableReader(const LanguageFile& file, std::vector<Entry>& table)
        : name_(file.name), yaml_(file.text), table_(table) {}

    void read() {
        const YamlNode& version = yaml_.root()["version"];
        if (!version.is_null() && version.text != std::to_string(format_version)) {
            yaml_.reject(version, std::to_string(format_version),
                         "This snakejudge reads no other version of the format.");
        }
        for (const YamlNode& node : yaml_.entries(yaml_.root())) {
            throw_at_fault();
            if (node.key != "version") read_entry(node);
        }
        throw_at_fault();
    }

private:
    [[noreturn]] void refuse(Position at, std::string_view cause) const {
        const std::string line = at.line > 0 ? fmt::format(":{}", at.line) : "";
        throw std::runtime_error(fmt::format("{}{}: {}", name_, line, cause));
    }

    void throw_at_fault() const {
        if (yaml_.faults().empty()) return;
        const YamlFault& fault = yaml_.faults().front();
        refuse(fault.position, fmt::format("{}. {}", fault.message, fault.remedy));
    }

    Words names() const {
        Words all;
        for (const Entry& entry : table_) all.push_back(entry.plain.name);
        return all;
    }

    auto find(const std::string& name) {
        return std::ranges::find(table_, name, [](const Entry& each) { return each.plain.name; });
    }

    void read_entry(const YamlNode& node) {
        auto place = find(node.key);
        Entry entry = place != table_.end() && !defines_anew(node) ? *place : Entry{};
        if (const auto model = yaml_.one_of(node["like"], names())) {
            entry = *find(*model);
            entry.plain.extensions = place != table_.end() ? place->plain.extensions : Words{};
            entry.plain.interpreters.clear();
        }
        entry.plain.name = node.key;
        read_fields(node, entry.plain, {"like", "sanitize"});
        // Whoever chooses the command or the standard means it.
        const Words flags = words_in(node["flags"]);
        const bool chooses =
            !node["compile"].is_null() ||
            std::ranges::any_of(flags, [](const auto& flag) { return flag.starts_with("-std="); });
        if (!name_.empty() && !node["dialects"].is_null()) entry.plain.has_own_dialects = true;
        if (chooses && node["dialects"].is_null()) entry.plain.dialects.clear();
        if (!name_.empty()) add_users_files(node, entry.plain);
        entry.sanitized = entry.plain;
        entry.sanitize_maps.push_back(node["sanitize"]);
        for (const YamlNode& map : entry.sanitize_maps) read_fields(map, entry.sanitized, {});
        throw_at_fault();
        require_whole(node, entry.plain);
        require_whole(node, entry.sanitized);
        claim_extensions(node["extensions"], entry.plain);
        if (place == table_.end()) place = table_.emplace(place);
        *place = std::move(entry);
    }

    // Each absolute path in the entry's words, as in -I/lib and CLASSPATH=/a:/b.
    static void add_users_files(const YamlNode& node, Language& language) {
        if (is_among(node.key,
                     {"probe", "primer", "locate", "error_signs", "out_of_memory_signs"})) {
            return;
        }
        for (const YamlNode& child : node.children) add_users_files(child, language);
        for (const std::string& word : pieces_of(node.text, " \t\n=:,")) {
            const std::size_t start = word.starts_with('-') ? word.find('/') : 0;
            if (start == std::string::npos || word[start] != '/') continue;
            // A path with spaces is one item of a list.
            const std::string whole = node.text.substr(node.text.find(word) + start);
            std::error_code error;
            const fs::path path = fs::exists(whole, error) ? whole : word.substr(start);
            if (!is_among(path.native(), {"/", "/usr/include", "/usr/local/include"}) &&
                !is_among(std::next(path.begin())->native(), {"dev", "proc", "sys"})) {
                language.users_files.push_back(path);
            }
        }
    }

    // They are taken from any language of an earlier file.
    void claim_extensions(const YamlNode& node, const Language& claimant) {
        if (node.is_null()) return;
        for (const std::string& extension : claimant.extensions) {
            if (extension.size() < 2 || fs::path("a" + extension).extension() != extension) {
                refuse(node.position, fmt::format("{}: expected an extension such as .rb, found {}",
                                                  node.path, extension));
            }
            const auto owner = owners_.emplace(extension, claimant.name).first;
            if (owner->second != claimant.name) {
                refuse(node.position, fmt::format("{}: {} already belongs to {}", node.path,
                                                  extension, owner->second));
            }
            for (Entry& entry : table_) {
                std::erase(entry.plain.extensions, extension);
                std::erase(entry.sanitized.extensions, extension);
            }
        }
    }

    void require_whole(const YamlNode& node, const Language& language) {
        const auto require = [&](bool holds, std::string_view cause) {
            if (!holds) refuse(node.key_position, fmt::format("{}: {}", node.path, cause));
        };
        const bool is_new = find(node.key) == table_.end();
        if (is_new && language.extensions.empty()) {
            const std::string nearest = nearest_match(node.key, names());
            require(nearest.empty(), fmt::format("unknown language. Did you mean {}?", nearest));
            require(false, "unknown language. A new one needs extensions, tools and run.");
        }
        require(
            !node.key.empty() && node.key != executable_language && printable(node.key) == node.key,
            "not a possible name for a language");
        require(!language.tools.empty(), "tools is missing");
        require(!language.run.empty(), "run is missing");
        require(language.run[0].starts_with('{') || language.run[0].starts_with('/'),
                "run must start with {tool} or an absolute path, such as {folder}/solution");
        require(language.compile.empty() || language.probe.has_value(),
                "compile needs a probe: a trivial, correct program");
        require(language.flags.empty() || has_slot_for_flags(language),
                "flags is set, but neither compile nor run has the word {flags}");
    }

    // A list, or one string that is split at spaces. Splitting comes before placeholders are filled
    // in, so a path with spaces stays one word.
    Words words_in(const YamlNode& node) {
        return node.is_scalar() ? pieces_of(node.text, " \t\n")
                                : yaml_.texts(node).value_or(Words{});
    }

    Words command_in(const YamlNode& node) {
        static const Words known = pieces_of(
            "tool prefix runtime folder scratch source sources main_class memory_mib stack_kib "
            "flags sanitizer_flags",
            " ");
        Words words = words_in(node);
        if (words.empty()) yaml_.reject(node, "a command", "Put it in quotes.");
        for (const std::string& word : words) {
            for (const std::string& name : placeholders_in(word)) {
                if (is_among(name, known)) continue;
                refuse(node.position,
                       fmt::format("{}: unknown placeholder {{{}}}", node.path, name));
            }
        }
        return words;
    }

    void read_fields(const YamlNode& node, Language& language, Words other_keys) {
        // Calls `read` with the key's value, if the key is there.
        const auto field = [&](const char* key, auto&& read) {
            other_keys.emplace_back(key);
            const YamlNode& value = node[key];
            if (value.key != key) return;
            if (value.is_null()) refuse(value.key_position, value.path + " has no value");
            read(value);
        };
        const auto words = [&](const char* key, Words& target) {
            field(key, [&](const YamlNode& value) { target = words_in(value); });
        };
        const auto text = [&](const char* key, auto& target) {
            field(key, [&](const YamlNode& value) { target = yaml_.text(value).value_or(""); });
        };
        const auto number = [&](const char* key, double& target, double least, double most) {
            field(key, [&](auto& value) { target = yaml_.number(value, least, most).value_or(0); });
        };
        words("extensions", language.extensions);
        words("tools", language.tools);
        text("runtime", language.runtime);
        text("package", language.package);
        words("interpreters", language.interpreters);
        words("locate", language.locate);
        words("headers", language.headers);
        words("entry_points", language.entry_points);
        words("flags", language.flags);
        words("sanitizer_flags", language.sanitizer_flags);
        words("dialects", language.dialects);
        words("error_signs", language.error_signs);
        text("probe", language.probe);
        text("primer", language.primer);
        words("readable", language.readable);
        words("environment", language.environment);
        number("time_factor", language.time_factor, 0.01, 100);
        number("memory_factor", language.memory_factor, 0.01, 100);
        number("extra_seconds", language.extra_seconds, 0, 3600);
        number("extra_memory_mib", language.extra_memory_mib, 0, 65536);
        words("out_of_memory_signs", language.out_of_memory_signs);
        text("sanitizer_package", language.sanitizer_package);
        field("source", [&](const YamlNode& value) { language.source = file_name_in(value); });
        field("linked", [&](const YamlNode& value) { language.linked = object_in(value); });
        field("encoding", [&](const YamlNode& value) { language.encoding = encoding_in(value); });
        field("run", [&](const YamlNode& value) { language.run = command_in(value); });
        field("compile", [&](const YamlNode& value) { language.compile = commands_in(value); });
        yaml_.allow_keys(node, other_keys);
        if (language.source.empty() && !language.extensions.empty()) {
            language.source = "solution" + language.extensions.front();
        }
    }

    std::vector<Words> commands_in(const YamlNode& node) {
        std::vector<Words> commands;
        for (const YamlNode& each : YamlReader::one_or_many(node)) {
            commands.push_back(command_in(each));
            const Words& words = commands.back();
            if (words.empty() || words[0].starts_with('{') || words[0].starts_with('/')) continue;
            yaml_.reject(each, "a command that starts with {tool} or an absolute path");
        }
        return commands;
    }

    std::string file_name_in(const YamlNode& node) {
        if (node.text.empty() || node.text[0] == '.' || node.text.find('/') != std::string::npos) {
            yaml_.reject(node, "a plain file name");
        }
        return node.text;
    }

    std::string object_in(const YamlNode& node) {
        if (!node.is_scalar() || (!node.text.empty() && !linked_files().contains(node.text))) {
            yaml_.reject(node, fmt::format("{} or \"\"", linked_files().begin()->first));
        }
        return node.text;
    }

    Encoding encoding_in(const YamlNode& node) {
        const auto name = yaml_.one_of(node, {"utf-8", "bytes", "declared"});
        if (name == "bytes") return Encoding::bytes;
        return name == "declared" ? Encoding::declared : Encoding::utf8;
    }

    std::string name_;
    YamlReader yaml_;
    std::vector<Entry>& table_;
    // The language to which this file gives each extension.
    std::map<std::string, std::string> owners_;
};

void build_as_problemtools_does(std::vector<Entry>& table) {
    const bool has_pypy = find_on_path("pypy3").has_value();
    const auto make_strict = [](Words& command) {
        std::ranges::replace(command, std::string("-std=gnu++17"), std::string("-std=gnu++2b"));
        std::erase_if(command, [](const std::string& word) {
            return word == "--cfg" || contains(word, "ONLINE_JUDGE");
        });
    };
    for (Entry& entry : table) {
        Language& language = entry.plain;
        std::ranges::for_each(language.compile, make_strict);
        make_strict(language.run);
        language.dialects.clear();
        language.headers.clear();
        language.keeps_file_name = language.is_run_by_class();
        if (has_pypy && language.name == "python") language.extensions.clear();
        if (has_pypy && language.name == "pypy") {
            language.extensions.insert(language.extensions.end(), {".py", ".py3"});
            // In UTF-8 mode PyPy would read bytes on which a judge's PyPy fails.
            std::ranges::replace(language.run, std::string("utf8"), std::string("utf8=0"));
        }
    }
}

void fill_in_flags(Language& language) {
    const auto fill = [&](Words& command) {
        command = spliced(command, "{sanitizer_flags}", language.sanitizer_flags);
        command = spliced(command, "{flags}", language.flags);
    };
    std::ranges::for_each(language.compile, fill);
    fill(language.run);
}

}  // namespace

LanguageFile read_language_file(const fs::path& file) {
    LanguageFile read{file, read_file(file, max_yaml_bytes)};
    languages_with(read);
    return read;
}

LanguageFile users_language_file() {
    const fs::path base = users_folder("XDG_CONFIG_HOME", ".config");
    const fs::path file = base / "snakejudge" / "languages.yaml";
    std::error_code error;
    // A dangling link is a fault to report, since limits would differ from what the user set.
    if (base.empty() || !fs::exists(fs::symlink_status(file, error))) return {};
    return read_language_file(file);
}

Languages languages_with(const LanguageFile& changes, bool sanitize) {
    static const std::vector<Entry> built_in = [] {
        std::vector<Entry> table;
        TableReader({"", std::string(language_files().at("languages.yaml"))}, table).read();
        return table;
    }();
    std::vector<Entry> table = built_in;
    if (changes.as_judge) build_as_problemtools_does(table);
    if (!changes.text.empty()) TableReader(changes, table).read();
    Languages languages;
    for (Entry& entry : table) {
        Language& language =
            languages.emplace_back(std::move(sanitize ? entry.sanitized : entry.plain));
        fill_in_flags(language);
        if (!changes.heeds_warnings) continue;
        language.dialects.clear();
        for (Words& command : language.compile) {
            command =
                spliced(command, "-w",
                        pieces_of("-Werror=uninitialized -Werror=return-type -Werror=array-bounds "
                                  "-Werror=format -Werror=overflow -Werror=shift-count-overflow "
                                  "-Werror=div-by-zero -Werror=sequence-point",
                                  " "));
        }
    }
    return languages;
}

}  // namespace grader
