#include "grader/input/ctd/pattern.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <cctype>
#include <limits>

#include "grader/os/text.h"

namespace grader::ctd {

constexpr std::size_t unbounded = std::numeric_limits<std::size_t>::max();

struct Count {
    std::size_t least = 0;
    std::size_t most = unbounded;
};

namespace {

// Of a rewritten pattern. RE2 gives up at a million nodes, and a group makes up to three.
constexpr std::size_t most_groups = 250'000;
constexpr std::size_t most_rewritten_bytes = 4 << 20;
constexpr std::size_t most_choices = 50'000;  // Compiling can take time in their square.

std::size_t groups_in(std::string_view pattern) {
    return std::ranges::count(pattern, '(');
}

std::size_t choices_in(std::string_view pattern) {
    return std::ranges::count_if(pattern, [](char c) { return c == '?' || c == '*' || c == '|'; });
}

// Puts a pattern into RE2's terms. RE2 takes no count above 1,000, even as the product of nested
// ones, so counts are written out. It also reads a backslash in brackets as an escape.
class Rewriter {
public:
    // Each atom gets `tail` as its ending.
    Rewriter(std::string_view pattern, std::string_view tail) : rest_(pattern), tail_(tail) {}

    std::string whole() {
        std::string text = alternatives(0);
        if (!rest_.empty()) throw Fault("a ) has no (");
        return text;
    }

    // If the pattern is one byte or class with a count, as in [a-z]{1,1000000}.
    std::optional<std::pair<std::string, Count>> as_run() {
        if (rest_.empty() || contains("()|^$", rest_.substr(0, 1))) return std::nullopt;
        const std::string unit = atom();
        const std::optional<Count> times = count();
        if (!times || !rest_.empty()) return std::nullopt;
        return std::pair(unit, *times);
    }

private:
    bool take(std::string_view start) {
        if (!rest_.starts_with(start)) return false;
        rest_.remove_prefix(start.size());
        return true;
    }

    char next(const char* fault_at_end) {
        if (rest_.empty()) throw Fault(fault_at_end);
        const char byte = rest_.front();
        rest_.remove_prefix(1);
        return byte;
    }

    void append(std::string& text, std::string_view more) {
        // Text is counted again at each level, so this bounds the work as well as the result.
        written_ += more.size();
        text += more;
        if (text.size() > most_rewritten_bytes || written_ > 16 * most_rewritten_bytes) {
            throw Fault("it is too large");
        }
    }

    std::string alternatives(int depth) {
        if (depth > 100) throw Fault("it has more than 100 levels of parentheses");
        std::string text;
        while (!rest_.empty() && !rest_.starts_with(')')) {
            if (take("|")) {
                append(text, "()|");  // The group makes an empty branch count towards the size.
            } else if (take("(")) {
                const std::string group = alternatives(depth + 1);
                if (!take(")")) throw Fault("a ( has no )");
                append_repeated(text, '(' + group + ')');
            } else {
                append_repeated(text, fmt::format("({}{})", atom(), tail_));
            }
        }
        return text;
    }

    // x{1,8} becomes x(xxxx)?(xx)?(x)?. RE2 takes quadratic time to compile many ? in a row.
    void append_repeated(std::string& text, const std::string& unit) {
        const Count times = count().value_or(Count{1, 1});
        for (std::size_t i = 0; i < times.least; ++i) append(text, unit);
        if (times.most == 0) return append(text, unit + "{0}");
        if (times.most == unbounded) return append(text, unit + '*');
        for (std::size_t left = times.most - times.least; left > 0; left /= 2) {
            append(text, "(");
            for (std::size_t i = left / 2; i < left; ++i) append(text, unit);
            append(text, ")?");
        }
    }

    std::string atom() {
        if (take("[")) return brackets();
        const bool escaped = take("\\");
        const unsigned char byte = next("it ends with a backslash");
        std::string text(1, byte);
        if (escaped && std::isalnum(byte)) throw Fault("POSIX patterns have no \\" + text);
        if (!escaped && contains("*+?{", text)) throw Fault(text + " has nothing to repeat");
        return !escaped && contains(".^$", text) ? text : RE2::QuoteMeta(text);
    }

    std::string brackets() {
        std::string text = take("^") ? "[^" : "[";
        do {
            const std::size_t name_end = rest_.substr(0, 10).find(":]");
            if (rest_.starts_with("[:") && name_end != std::string_view::npos) {
                text += rest_.substr(0, name_end + 2);
                rest_.remove_prefix(name_end + 2);
            } else {
                const char byte = next("a [ has no ]");
                if (byte == '\\' || byte == '[') text += '\\';
                text += byte;
            }
        } while (!take("]"));
        return text + ']';
    }

    std::optional<Count> count() {
        if (take("*")) return Count{0, unbounded};
        if (take("+")) return Count{1, unbounded};
        if (take("?")) return Count{0, 1};
        if (!take("{")) return std::nullopt;
        const std::optional<std::size_t> least = number();
        const std::optional<std::size_t> most = take(",") ? number().value_or(unbounded) : least;
        if (!take("}") || !most || least > most) throw Fault("a count is not like {2} or {2,5}");
        return Count{least.value_or(0), *most};
    }

    std::optional<std::size_t> number() {
        std::optional<std::size_t> value;
        for (; !rest_.empty() && rest_[0] >= '0' && rest_[0] <= '9'; rest_.remove_prefix(1)) {
            value = std::min(value.value_or(0) * 10 + (rest_[0] - '0'), unbounded / 16);
        }
        return value;
    }

    std::string_view rest_;
    std::string_view tail_;
    std::size_t written_ = 0;
};

// In proportion to the memory that RE2 may use for it.
std::size_t weight_of(std::string_view rewritten) {
    return 1000 + groups_in(rewritten) + rewritten.size() / 32;
}

std::unique_ptr<RE2> compile_rewritten(const std::string& text) {
    if (groups_in(text) > most_groups) throw Fault("it is too large");
    RE2::Options options(RE2::POSIX);
    options.set_encoding(RE2::Options::EncodingLatin1);
    options.set_dot_nl(true);
    options.set_one_line(true);
    options.set_never_capture(true);
    options.set_log_errors(false);
    options.set_max_mem(512 * weight_of(text));
    auto compiled = std::make_unique<RE2>(text, options);
    if (!compiled->ok()) throw Fault(printable(start_of(compiled->error(), 80)));
    return compiled;
}

std::optional<std::size_t> longest_match(const RE2& compiled, std::string_view text) {
    re2::StringPiece found;
    if (!compiled.Match({text.data(), text.size()}, 0, text.size(), RE2::ANCHOR_START, &found, 1)) {
        return std::nullopt;
    }
    return found.size();
}

}  // namespace

// RE2 cannot be interrupted, so it is shown a window of the text, which doubles while the match may
// go on. `open` tells: it is the pattern, but its every atom also matches the window's end.
struct Pattern {
    std::unique_ptr<RE2> exact;
    std::unique_ptr<RE2> open;
    Count length;
};

std::optional<std::size_t> match(const Pattern& pattern, std::string_view text, Budget& budget) {
    text = text.substr(0, pattern.length.most);
    for (std::size_t window = 128;; window *= 2) {
        budget.spend(window / 32 * pattern.open->ProgramSize());
        const bool is_all = window >= text.size();
        const std::optional<std::size_t> length =
            longest_match(is_all ? *pattern.exact : *pattern.open, text.substr(0, window));
        if (is_all || length != window) {
            return length < pattern.length.least ? std::nullopt : length;
        }
    }
}

const Pattern& Patterns::compiled(std::string_view text) {
    if (const auto found = known_.find(text); found != known_.end()) return *found->second;
    auto pattern = std::make_shared<Pattern>();
    try {
        if (text.size() > most_rewritten_bytes) throw Fault("it is too large");
        if (const auto run = Rewriter(text, "").as_run()) {
            pattern->open = compile_rewritten(run->first + '*');
            pattern->exact = compile_rewritten(run->first + '*');
            pattern->length = run->second;
        } else {
            const std::string exact = Rewriter(text, "").whole();
            if (choices_in(exact) > most_choices) throw Fault("it is too large");
            pattern->open = compile_rewritten(Rewriter(text, "|$").whole());
            pattern->exact = compile_rewritten(exact);
        }
    } catch (const Fault& fault) {
        throw Fault(fmt::format("the pattern {} cannot be used: {}", text_of(text), fault.what()));
    }
    weight_ += weight_of(pattern->open->pattern());
    return *(known_[std::string(text)] = pattern);
}

bool Patterns::is_full() const {
    return weight_ > 2 * most_groups;
}

}  // namespace grader::ctd
