#include "grader/compile/sources.h"

#include <utility>
#include <vector>

#include "grader/compile/java.h"
#include "grader/os/text.h"

namespace grader {
namespace {

// Answers may lie beside a source, so only files named as headers are copied, and a link counts
// as what it leads to.
bool is_header(const fs::path& folder, const fs::path& name, const Language& language) {
    if (name.empty() || name.is_absolute() || *name.begin() == "..") return false;
    std::error_code error;
    const fs::path real = fs::canonical(folder / name, error);
    return !error && fs::is_regular_file(real, error) &&
           is_among(in_lower_case(name.extension()), language.headers) &&
           is_among(in_lower_case(real.extension()), language.headers);
}

}  // namespace

std::string with_constants(std::string_view text, const Constants& constants, std::size_t most) {
    std::string result;
    // From the closing braces back, so that {{{n}}} is an initialiser list that holds n.
    for (std::size_t close = text.find("}}"); close != text.npos && result.size() <= most;
         close = text.find("}}")) {
        const std::size_t open = text.rfind("{{", close);
        auto found = constants.end();
        if (open != std::string_view::npos) {
            std::string name(text.substr(open + 2, close - open - 2));
            if (name.ends_with(".value") && !constants.contains(name)) name.erase(name.rfind('.'));
            found = constants.find(name);
        }
        if (found != constants.end()) {
            result.append(text.substr(0, open)).append(found->second);
        } else {
            result.append(text.substr(0, close + 2));
        }
        text.remove_prefix(close + 2);
    }
    return result.append(text);
}

Words includes_in(std::string_view text, std::string_view openers) {
    Words names;
    for (const std::string& line : pieces_of(text, "\r\n")) {
        const std::size_t open = line.find_first_of(openers);
        if (open == std::string::npos) continue;
        const std::size_t close = line.find_first_of("\">", open + 1);
        std::string directive = line.substr(0, open);
        std::erase_if(directive, [](char letter) { return letter == ' ' || letter == '\t'; });
        if (directive == "#include" && close != std::string::npos) {
            names.push_back(line.substr(open + 1, close - open - 1));
        }
    }
    return names;
}

Sources sources_from_text(std::string text, const Language& language) {
    Sources sources{.main_file = language.source};
    if (language.is_run_by_class()) {
        const JavaNames names = java_names(text);
        sources.main_file = expand(language.source, {{"public_class", names.public_class}});
        sources.main_class = names.main_class;
    }
    sources.units = {sources.main_file};
    sources.files[sources.main_file] = std::move(text);
    return sources;
}

std::optional<Sources> read_sources(const fs::path& file, const Language& language,
                                    const Constants& constants) {
    std::size_t room = max_source_bytes;
    const auto read = [&](const fs::path& path) -> std::optional<std::string> {
        std::string bytes = first_bytes(path, room + 1);
        if (bytes.size() > room) return std::nullopt;
        bytes = with_constants(recoded(std::move(bytes), language.encoding), constants, room);
        if (bytes.size() > room) return std::nullopt;
        room -= bytes.size();
        return bytes;
    };
    std::optional<std::string> text = read(file);
    if (!text) return std::nullopt;
    Sources sources = sources_from_text(std::move(*text), language);
    if (language.keeps_file_name) {
        const std::string name = file.filename();
        return Sources{{{name, sources.files.begin()->second}}, name, {name}, file.stem()};
    }
    if (language.headers.empty()) return sources;

    const fs::path folder = fs::absolute(file).parent_path();
    std::vector<fs::path> unscanned{sources.main_file};
    while (!unscanned.empty()) {
        const fs::path includer = std::move(unscanned.back());
        unscanned.pop_back();
        for (const std::string& included : includes_in(sources.files.at(includer), "\"")) {
            const fs::path name = (includer.parent_path() / included).lexically_normal();
            if (sources.files.contains(name) || !is_header(folder, name, language)) continue;
            text = read(folder / name);
            if (!text) return std::nullopt;
            sources.files[name] = std::move(*text);
            unscanned.push_back(name);
        }
    }
    return sources;
}

}  // namespace grader
