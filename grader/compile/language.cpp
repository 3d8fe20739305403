#include "grader/compile/language.h"

#include <iconv.h>

#include <cmath>
#include <cstdint>

#include "grader/os/text.h"

namespace grader {
namespace {

// Empty if the text is not in that encoding.
std::optional<std::string> to_utf8(std::string text, const char* encoding) {
    std::string result(3 * text.size(), '\0');
    iconv_t converter = ::iconv_open("UTF-8", encoding);
    if (reinterpret_cast<std::intptr_t>(converter) == -1) return std::nullopt;
    char* from = text.data();
    char* to = result.data();
    std::size_t unread = text.size();
    std::size_t room = result.size();
    ::iconv(converter, &from, &unread, &to, &room);
    ::iconv_close(converter);
    if (unread > 0) return std::nullopt;
    result.resize(result.size() - room);
    return result;
}

// iconv cannot tell, since it lets codes beyond Unicode pass.
bool declares_other_than_utf8(std::string_view text) {
    const std::size_t end = text.find('\n', text.find('\n') + 1);
    for (const std::string& line :
         pieces_of(in_lower_case(std::string(text.substr(0, end))), "\r\n")) {
        const std::size_t at = std::min(line.find("coding:"), line.find("coding="));
        if (at != std::string::npos && line[line.find_first_not_of(" \t")] == '#') {
            return line.find("utf", at) == std::string::npos;
        }
    }
    return false;
}

}  // namespace

std::string recoded(std::string text, Encoding accepted) {
    if (const char* order = utf16_order(text)) text = to_utf8(text, order).value_or(text);
    if (text.starts_with(byte_order_mark)) text.erase(0, byte_order_mark.size());
    if (accepted == Encoding::bytes || is_utf8(text)) return text;
    if (accepted == Encoding::declared && declares_other_than_utf8(text)) return text;
    for (const char* encoding : {"CP949", "ISO-8859-1"}) {
        if (auto converted = to_utf8(text, encoding)) return *converted;
    }
    return text;
}

const Language* language_of(const Languages& languages, const fs::path& file) {
    const std::string written = file.extension();
    for (const std::string& extension : {written, in_lower_case(written)}) {
        for (const Language& language : languages) {
            if (is_among(extension, language.extensions)) return &language;
        }
    }
    return nullptr;
}

bool is_in_unsupported_language(const fs::path& file) {
    static const Words extensions = pieces_of(
        ".d .dart .f90 .fs .jl .kts .lua .mjs .nim .py2 .pyw .r .swift .ts .vb .zig", " ");
    return is_among(in_lower_case(file.extension()), extensions);
}

const Language* language_run_by(const Languages& languages, const fs::path& interpreter) {
    std::string name = interpreter.filename();
    name.erase(name.find_last_not_of("0123456789.") + 1);
    for (const Language& language : languages) {
        if (is_among(name, language.interpreters)) return &language;
    }
    return nullptr;
}

Words codes_of(const std::string& language) {
    if (language == "python" || language == "pypy") return {"python3", "python3numpy"};
    if (language == "c" || language == "cpp") return {language, language + "gmp"};
    return language == "java" ? Words{"java", "javaalgs4"} : Words{language};
}

Limits with_allowances(Limits limits, const Language& language) {
    limits.cpu_seconds = limits.cpu_seconds * language.time_factor + language.extra_seconds;
    limits.memory_bytes = std::llround(limits.memory_bytes * language.memory_factor +
                                       language.extra_memory_mib * mib);
    // So that endless recursion overflows the stack, and is reported, before it fills the memory.
    if (language.is_sanitized()) limits.stack_bytes = limits.memory_bytes / 2;
    return limits;
}

std::string expand(std::string_view pattern, const Placeholders& values) {
    std::string text;
    while (!pattern.empty()) {
        const std::size_t close = pattern[0] == '{' ? pattern.find('}') : std::string_view::npos;
        const auto value = close == std::string_view::npos
                               ? values.end()
                               : values.find(std::string(pattern.substr(1, close - 1)));
        const bool known = value != values.end();
        text += known ? std::string_view(value->second) : pattern.substr(0, 1);
        pattern.remove_prefix(known ? close + 1 : 1);
    }
    return text;
}

Words expand(const Words& patterns, const Placeholders& values) {
    Words words;
    for (const std::string& pattern : patterns) words.push_back(expand(pattern, values));
    return words;
}

Words spliced(const Words& command, std::string_view slot, const Words& words) {
    Words result;
    for (const std::string& word : command) {
        if (word == slot) {
            result.insert(result.end(), words.begin(), words.end());
        } else {
            result.push_back(word);
        }
    }
    return result;
}

}  // namespace grader
