#include "grader/model/numbers.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace grader::model {

int places_of(std::string_view token) {
    const std::size_t point = token.find('.');
    return point == token.npos ? 0 : static_cast<int>(token.size() - point - 1);
}

std::optional<Number> number_of(std::string_view token, int places) {
    const bool is_negative = token.starts_with('-');
    token.remove_prefix(is_negative ? 1 : 0);
    const std::size_t point = std::min(token.find('.'), token.size());
    const int own_places = places_of(token);
    if (point == 0 || (token[0] == '0' && point > 1) || token.ends_with('.') ||
        own_places > places || point + places > 37) {
        return std::nullopt;
    }
    Number number = 0;
    for (std::size_t i = 0; i < token.size(); ++i) {
        if (i == point) continue;
        if (token[i] < '0' || token[i] > '9') return std::nullopt;
        number = 10 * number + (token[i] - '0');
    }
    number *= power_of(10, places - own_places);
    if (number > greatest_number || (is_negative && number == 0)) return std::nullopt;
    return is_negative ? -number : number;
}

std::string token_of(Number number, int places, bool pads) {
    if (places == 0 && number == static_cast<long long>(number)) {
        return fmt::format_int(static_cast<long long>(number)).str();
    }
    std::string token = fmt::format("{:0{}}", number < 0 ? -number : number, places + 1);
    if (places > 0) token.insert(token.size() - places, ".");
    if (places > 0 && !pads) {
        token.erase(token.find_last_not_of('0') + 1);
        if (token.ends_with('.')) token.pop_back();
    }
    return number < 0 ? '-' + token : token;
}

const std::vector<Number>& round_numbers() {
    static const std::vector<Number> all = [] {
        std::set<Number> numbers{0, 998'244'352, 1'000'000'006};
        for (int exponent = 0; exponent < 18; ++exponent) {
            const Number unit = power_of(10, exponent);
            for (const int digits : {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 15, 25}) {
                numbers.insert(digits * unit);
            }
            numbers.insert({10 * unit - 1, power_of(10, exponent + 19)});
        }
        for (const int bits : {4, 5, 6, 7, 8, 10, 15, 16, 17, 18, 19, 20, 30, 31, 32, 60, 63, 64}) {
            numbers.insert({power_of(2, bits) - 1, power_of(2, bits)});
        }
        return std::vector(numbers.begin(), numbers.end());
    }();
    return all;
}

Number Chance::between(Number least, Number most) {
    if (most <= least) return least;
    const Number count = most - least + 1;
    if (count < power_of(2, 60)) return least + engine_() % static_cast<std::uint64_t>(count);
    const Number high = engine_() >> 1;
    return least + (high << 64 | engine_()) % count;
}

}  // namespace grader::model
