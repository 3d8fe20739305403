#include "grader/input/ctd/reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "grader/os/text.h"

namespace grader::ctd {
namespace {

std::string in_words(std::string_view bytes) {
    if (bytes.empty()) return "the end of the input";
    if (bytes == " ") return "a space";
    if (bytes == "\t") return "a tab";
    if (bytes == "\n") return "a line break";
    if (bytes == "\r") return "a carriage return, as in Windows line endings";
    if (bytes.starts_with(byte_order_mark)) return "a byte order mark";
    return text_of(bytes);
}

std::string in_words(const NumberFormat& format) {
    std::string text =
        fmt::format("{} from {} to {}", format.is_float ? "a number" : "an integer",
                    start_of(text_of(format.least), 60), start_of(text_of(format.most), 60));
    if (const auto& range = format.decimals) {
        text += range->first == range->second
                    ? " with " + counted(range->first, "decimal")
                    : fmt::format(" with {} to {} decimals", range->first, range->second);
    }
    return format.notation == Notation::scientific ? text + " in scientific notation" : text;
}

bool take_either(std::string_view& text, char one, char other) {
    if (!text.starts_with(one) && !text.starts_with(other)) return false;
    text.remove_prefix(1);
    return true;
}

bool has_leading_zero(std::string_view digits) {
    return digits.size() > 1 && digits[0] == '0';
}

// Fills in the numeral. If it is badly written, returns a remark on how, which may be empty.
std::optional<std::string_view> take_numeral(std::string_view& text, const NumberFormat& format,
                                             Numeral& numeral) {
    numeral.is_float = format.is_float;
    numeral.negative = take_either(text, '-', '-');
    numeral.whole = take_digits(text);
    if (numeral.whole.empty()) return "";
    if (has_leading_zero(numeral.whole)) return ", which has a leading zero";
    if (!format.is_float) {
        if (numeral.negative && numeral.whole == "0") return ", but zero takes no sign";
        return std::nullopt;
    }
    if (take_either(text, '.', '.')) {
        numeral.decimals = take_digits(text);
        if (numeral.decimals.empty()) return ", which has no digit after the point";
    }
    if (format.notation != Notation::fixed && take_either(text, 'e', 'E')) {
        const std::string_view from_sign = text;
        take_either(text, '+', '-');
        const std::string_view digits = take_digits(text);
        if (digits.empty() || has_leading_zero(digits)) return ", whose exponent is badly written";
        numeral.exponent = from_sign.substr(0, from_sign.size() - text.size());
        if (format.decimals && (numeral.whole.size() > 1 || numeral.whole == "0")) {
            return ", which needs one digit from 1 to 9 before the point";
        }
    }
    if (format.notation == Notation::scientific && numeral.exponent.empty()) return "";
    const std::size_t count = numeral.decimals.size();
    if (format.decimals && (count < format.decimals->first || count > format.decimals->second)) {
        return "";
    }
    return std::nullopt;
}

}  // namespace

std::string_view Reader::read_bytes(std::size_t count) {
    const std::string_view bytes = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return bytes;
}

void Reader::read_text(std::string_view text) {
    if (!rest_.starts_with(text)) mismatch(in_words(text));
    rest_.remove_prefix(text.size());
}

Value Reader::read_number(const NumberFormat& format) {
    std::string_view after = rest_;
    Numeral numeral;
    if (const auto remark = take_numeral(after, format, numeral)) {
        mismatch(in_words(format), *remark);
    }
    if (is_beyond_values(numeral)) mismatch(in_words(format));
    Value value = value_of(numeral);
    if (compare(value, format.least) < 0 || compare(value, format.most) > 0) {
        mismatch(in_words(format));
    }
    rest_ = after;
    return value;
}

std::string Reader::next_in_words() const {
    return in_words(rest_.substr(0, std::max<std::size_t>(rest_.find_first_of(" \t\r\n"), 1)));
}

void Reader::mismatch(std::string expected, std::string_view remark) const {
    throw Mismatch{offset(), std::move(expected), next_in_words().append(remark)};
}

}  // namespace grader::ctd
