#include "grader/compile/java.h"

#include <algorithm>
#include <cctype>
#include <span>
#include <tuple>
#include <vector>

namespace grader {
namespace {

using Tokens = std::span<const std::string_view>;

// A class's name, with those of the classes around it, has to fit in a file name.
constexpr std::size_t longest_name = 249;

bool is_in_name(unsigned char byte) {
    return byte >= 0x80 || std::isalnum(byte) != 0 || byte == '_' || byte == '$';
}

// The length of the comment or literal at the start of the text, or 0.
std::size_t skipped_length(std::string_view text) {
    if (text.starts_with("//")) return std::min(text.find_first_of("\r\n"), text.size());
    if (text.starts_with("/*")) return std::min(text.find("*/", 2), text.size() - 2) + 2;
    if (text[0] != '"' && text[0] != '\'') return 0;
    const std::string_view quote = text.substr(0, text.starts_with(R"(""")") ? 3 : 1);
    std::size_t at = quote.size();
    while (at < text.size() && !text.substr(at).starts_with(quote)) at += text[at] == '\\' ? 2 : 1;
    return std::min(at + quote.size(), text.size());
}

// Names and single punctuation marks.
std::vector<std::string_view> tokens_of(std::string_view text) {
    std::vector<std::string_view> tokens;
    while (!text.empty()) {
        std::size_t length = skipped_length(text);
        if (length == 0) {
            while (length < text.size() && is_in_name(text[length])) ++length;
            length = std::max<std::size_t>(length, 1);
            if (static_cast<unsigned char>(text[0]) > ' ') tokens.push_back(text.substr(0, length));
        }
        text.remove_prefix(length);
    }
    return tokens;
}

bool has(Tokens tokens, std::string_view token) {
    return std::find(tokens.begin(), tokens.end(), token) != tokens.end();
}

// The name of the class that the tokens before an opening brace declare, if they declare one.
std::string_view declared_class(Tokens header) {
    for (std::size_t i = 0; i + 1 < header.size(); ++i) {
        const std::string_view word = header[i];
        const std::string_view name = header[i + 1];
        // "record" is also a legal name for a method or variable.
        const bool is_record = word == "record" && i + 2 < header.size() &&
                               (header[i + 2] == "(" || header[i + 2] == "<");
        if ((word == "class" || word == "interface" || word == "enum" || is_record) &&
            is_in_name(name[0])) {
            return name;
        }
    }
    return {};
}

// What follows "void main(" in the tokens before an opening brace; empty for anything else.
Tokens main_parameters(Tokens header) {
    for (std::size_t i = 0; i + 3 < header.size(); ++i) {
        if (header[i] == "void" && header[i + 1] == "main" && header[i + 2] == "(") {
            return header.subspan(i + 3);
        }
    }
    return {};
}

class Scanner {
public:
    JavaNames scan(Tokens tokens) {
        std::size_t start = 0;
        // Braces within parentheses, as in an annotation, hold nothing that could be run.
        int parentheses = 0;
        for (std::size_t i = 0; i < tokens.size(); ++i) {
            const char mark = tokens[i][0];
            parentheses += (mark == '(') - (mark == ')');
            if (parentheses > 0 || (mark != '{' && mark != '}' && mark != ';')) continue;
            const Tokens header = tokens.subspan(start, i - start);
            start = i + 1;
            if (mark == '{') open_block(header);
            if (mark == '}') close_block();
            if (mark == ';' && !header.empty() && header[0] == "package") {
                for (const std::string_view part : header.subspan(1)) package_ += part;
                package_ += '.';
            }
        }
        return names_;
    }

private:
    void open_block(Tokens header) {
        const std::string_view name = declared_class(header);
        const std::string outer = classes_.empty() ? "" : classes_.back() + '$';
        if (other_blocks_ > 0 || name.empty() || outer.size() + name.size() > longest_name) {
            if (other_blocks_++ == 0) consider_main(header);
            return;
        }
        if (classes_.empty() && has(header, "public") && !found_public_) {
            names_.public_class = name;
            found_public_ = true;
        }
        classes_.push_back(outer + std::string(name));
    }

    void close_block() {
        if (other_blocks_ > 0) {
            --other_blocks_;
        } else if (!classes_.empty()) {
            classes_.pop_back();
        }
    }

    void consider_main(Tokens header) {
        const Tokens parameters = main_parameters(header);
        if (parameters.empty()) return;
        // Newer Java allows a main method outside any class, and names the class after the file.
        const std::string& owner = classes_.empty() ? names_.public_class : classes_.back();
        const bool is_classic = has(header, "static") && has(parameters, "String");
        const Rank rank{is_classic, owner == "Main", owner == names_.public_class};
        if (!names_.main_class.empty() && rank <= best_) return;
        best_ = rank;
        names_.main_class = package_ + owner;
    }

    using Rank = std::tuple<bool, bool, bool>;

    JavaNames names_;
    std::string package_;
    // The classes that are open, and then how many other blocks are open inside the last.
    std::vector<std::string> classes_;
    int other_blocks_ = 0;
    bool found_public_ = false;
    Rank best_;
};

}  // namespace

JavaNames java_names(std::string_view source) {
    return Scanner().scan(tokens_of(source));
}

}  // namespace grader
