// The keys of problem.yaml that describe the problem and change no verdict.
#include <fmt/format.h>

#include <algorithm>
#include <ctime>

#include "grader/formats/reader.h"
#include "grader/os/text.h"

namespace grader {
namespace {

// In a shape, 9 stands for a digit, f for a hexadecimal one, a and A for letters of that case.
bool has_shape(std::string_view text, std::string_view shape) {
    return std::equal(text.begin(), text.end(), shape.begin(), shape.end(), [](char c, char kind) {
        const auto within = [c](char first, char last) { return first <= c && c <= last; };
        if (kind == 'f') return within('0', '9') || within('a', 'f') || within('A', 'F');
        if (kind == '9') return within('0', '9');
        if (kind == 'a') return within('a', 'z');
        return kind == 'A' ? within('A', 'Z') : c == kind;
    });
}

bool is_uuid(std::string text) {
    if (text.starts_with("urn:uuid:")) text.erase(0, text.rfind(':') + 1);
    if (text.starts_with('{') && text.ends_with('}')) text = text.substr(1, text.size() - 2);
    return has_shape(text, "ffffffff-ffff-ffff-ffff-ffffffffffff") ||
           has_shape(text, std::string(32, 'f'));
}

// The name in a map that must have one, or else the text.
std::string read_name(YamlReader& yaml, const YamlNode& node,
                      const std::vector<std::string>& keys) {
    if (!node.is_map()) return yaml.text(node).value_or("");
    yaml.allow_keys(node, keys);
    for (const std::string& key : keys) yaml.text(node[key]);
    if (node["name"].is_null()) yaml.reject(node, "a map with the key name");
    return node["name"].text;
}

void read_legacy_fields(Metadata& metadata, YamlReader& yaml) {
    const YamlNode& root = yaml.root();
    if (root["name"].is_map()) {
        yaml.frown_on(root["name"], "text",
                      "Give one name; only 2025-09 takes a map of languages.");
    }
    const std::string authors = replaced(yaml.text(root["author"]).value_or(""), " and ", ",");
    for (std::string author : pieces_of(authors, ",\n")) {
        author.erase(author.find_last_not_of(' ') + 1).erase(0, author.find_first_not_of(' '));
        if (!author.empty()) metadata.authors.push_back(author);
    }
    const std::optional<std::string> url = yaml.text(root["source_url"]);
    if (const auto source = yaml.text(root["source"])) {
        metadata.sources.push_back({*source, url.value_or("")});
    } else if (url) {
        yaml.reject(root["source_url"], "no URL without a source", "Add the key source.");
    }
    if (root["keywords"].is_list()) {
        yaml.frown_on(root["keywords"], "text",
                      "Write the words on one line, with spaces between.");
    }
    for (const YamlNode& item : YamlReader::one_or_many(root["keywords"])) {
        for (std::string& word : pieces_of(yaml.text(item).value_or(""), " \t\n")) {
            metadata.keywords.push_back(std::move(word));
        }
    }
}

std::vector<std::string> read_credits(YamlReader& yaml, const YamlNode& credits) {
    if (credits.is_scalar()) return {*yaml.text(credits)};
    yaml.allow_keys(credits, {"authors", "contributors", "testers", "translators", "packagers",
                              "acknowledgements"});
    for (const char* role : {"contributors", "testers", "packagers", "acknowledgements"}) {
        read_persons(yaml, credits[role]);
    }
    for (const YamlNode& language : yaml.entries(credits["translators"])) {
        if (!is_language_code(language.key)) {
            yaml.frown_on(language, "a language's code as the key", "Write it as in en or pt-BR.");
        }
        read_persons(yaml, language);
    }
    return read_persons(yaml, credits["authors"]);
}

void read_fields(Metadata& metadata, YamlReader& yaml) {
    const YamlNode& root = yaml.root();
    metadata.authors = read_credits(yaml, root["credits"]);
    for (const YamlNode& source : YamlReader::one_or_many(root["source"])) {
        metadata.sources.push_back({read_name(yaml, source, {"name", "url"}), source["url"].text});
    }
    metadata.keywords = yaml.texts(root["keywords"]).value_or(std::vector<std::string>());
    yaml.text(root["version"]);
    const YamlNode& date = root["embargo_until"];
    std::tm parsed{};
    const bool is_date =
        (has_shape(date.text, "9999-99-99") && strptime(date.text.c_str(), "%F", &parsed)) ||
        (has_shape(date.text, "9999-99-99T99:99:99Z") &&
         strptime(date.text.c_str(), "%FT%T", &parsed));
    if (!date.is_null() && !is_date) {
        yaml.reject(root["embargo_until"], "a date as in 2030-01-31 or 2030-01-31T12:00:00Z");
    }
}

void check_identity(PackageReader& reader, YamlReader& yaml) {
    const std::string& uuid = reader.problem.metadata.uuid;
    if (uuid.empty()) {
        reader.report(reader.is_legacy() ? Harm::warning : Harm::error, "missing-key",
                      {"problem.yaml"}, "there is no uuid",
                      "Add \"uuid:\" and what uuidgen prints.");
    } else if (!is_uuid(uuid)) {
        // The specifications ask only for text, and verifyproblem for more.
        reader.report(reader.is_legacy() || reader.is_draft ? Harm::error : Harm::warning,
                      "bad-value", {"problem.yaml", yaml.root()["uuid"].position},
                      "uuid: expected 32 hexadecimal digits", "Use what uuidgen prints.");
    }
    if (!reader.is_legacy() && reader.problem.metadata.names.empty()) {
        reader.report(Harm::error, "missing-key", {"problem.yaml"}, "there is no name",
                      "Add \"name:\" and the problem's title.");
    }
}

void check_rights(PackageReader& reader, const YamlNode& root) {
    const Metadata& metadata = reader.problem.metadata;
    const Place place{"problem.yaml", root["license"].position};
    if (metadata.license == "unknown") {
        // Otherwise it is a bad value, which has its own finding.
        if (!root["license"].is_null() && root["license"].text != "unknown") return;
        reader.report(Harm::warning, "unknown-license", place,
                      "the license is unknown, so others may not use the problem");
    } else if (metadata.license == "public domain") {
        if (metadata.rights_owner.empty()) return;
        reader.report(Harm::error, "rights-owner", {place.path, root["rights_owner"].position},
                      "a problem in the public domain has no owner", "Remove rights_owner.");
    } else if (metadata.rights_owner.empty() && metadata.authors.empty() &&
               metadata.sources.empty()) {
        reader.report(Harm::error, "rights-owner", place,
                      fmt::format("the license {} needs an owner", metadata.license));
    }
}

}  // namespace

bool is_language_code(std::string_view code) {
    return has_shape(code, "aa") || has_shape(code, "aaa") || has_shape(code, "aa-AA") ||
           has_shape(code, "aaa-AA");
}

std::vector<std::string> read_persons(YamlReader& yaml, const YamlNode& node) {
    std::vector<std::string> persons;
    if (node.is_list() && node.children.empty()) yaml.frown_on(node, "a person", "Remove the key.");
    for (const YamlNode& person : YamlReader::one_or_many(node)) {
        const std::string name = read_name(yaml, person, {"name", "email", "orcid", "kattis"});
        const std::string& email = person["email"].text;
        if (name.empty()) continue;
        persons.push_back(email.empty() ? name : fmt::format("{} <{}>", name, email));
    }
    return persons;
}

void read_metadata(PackageReader& reader, YamlReader& yaml) {
    Metadata& metadata = reader.problem.metadata;
    const YamlNode& root = yaml.root();
    if (root["name"].is_scalar()) {
        metadata.names["en"] = *yaml.text(root["name"]);
    } else {
        for (const YamlNode& name : yaml.entries(root["name"])) {
            if (const auto text = yaml.text(name)) metadata.names[name.key] = *text;
        }
    }
    std::erase_if(metadata.names, [](const auto& name) { return is_blank(name.second); });
    if (reader.is_legacy()) {
        read_legacy_fields(metadata, yaml);
    } else {
        read_fields(metadata, yaml);
    }
    metadata.uuid = yaml.text(root["uuid"]).value_or("");
    metadata.rights_owner = yaml.text(root["rights_owner"]).value_or("");
    if (is_blank(metadata.rights_owner)) metadata.rights_owner.clear();
    std::erase_if(metadata.authors, is_blank);
    metadata.license = yaml.one_of(root["license"], {"unknown", "public domain", "cc0", "cc by",
                                                     "cc by-sa", "educational", "permission"})
                           .value_or("unknown");
    check_identity(reader, yaml);
    check_rights(reader, root);
}

}  // namespace grader
