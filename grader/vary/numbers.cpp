#include "grader/vary/numbers.h"

#include <algorithm>
#include <cstdlib>
#include <set>

namespace grader::vary {

int places_of(std::string_view token) {
    const std::size_t point = token.find('.');
    return point == token.npos
               ? 0
               : static_cast<int>(std::min<std::size_t>(token.size() - point - 1, 100));
}

std::optional<Number> number_of(std::string_view token, int places) {
    const bool is_negative = token.starts_with('-');
    token.remove_prefix(is_negative ? 1 : 0);
    const std::size_t point = std::min(token.find('.'), token.size());
    int missing = places - places_of(token);
    if (point == 0 || point + 1 == token.size() || (token[0] == '0' && point > 1) || missing < 0) {
        return std::nullopt;
    }
    Number number = 0;
    for (std::size_t i = 0; i < token.size() || missing-- > 0; ++i) {
        if (i == point && i < token.size()) continue;
        const char digit = i < token.size() ? token[i] : '0';
        if (digit < '0' || digit > '9' || number > greatest_number / 10) return std::nullopt;
        number = number * 10 + (digit - '0');
    }
    if (number > greatest_number) return std::nullopt;
    return is_negative ? -number : number;
}

std::string token_of(Number number, int places, bool pads) {
    std::string token = std::to_string(std::abs(number));
    if (places > 0) {
        token.insert(0, std::max(0, places + 1 - static_cast<int>(token.size())), '0');
        token.insert(token.size() - places, ".");
        if (!pads) token.erase(token.find_last_not_of('0') + 1);
        if (token.ends_with('.')) token.pop_back();
    }
    return number < 0 ? '-' + token : token;
}

Number power_of_ten(int exponent) {
    return exponent <= 0 ? 1 : 10 * power_of_ten(exponent - 1);
}

const std::vector<Number>& round_numbers() {
    static const std::vector<Number> numbers = [] {
        std::set<Number> all{
            0, 6, 7, 8, 9, 12, 16, 18, 23, 24, 26, 59, 60, 255, 360, 2147483647, greatest_number};
        for (Number power = 1; power < greatest_number; power *= 10) {
            all.insert({power, 10 * power - 1, 2 * power});
            if (power < 10'000'000) {
                all.insert({3 * power, 4 * power, 5 * power, power * 3 / 2, power * 5 / 2});
            }
        }
        return std::vector(all.begin(), all.end());
    }();
    return numbers;
}

}  // namespace grader::vary
