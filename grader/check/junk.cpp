#include <random>

#include "grader/check/package_check.h"
#include "grader/os/text.h"

namespace grader {
namespace {

// The standard fixes this engine's numbers, though not its distributions'.
std::string random_bytes(std::size_t count, unsigned first, unsigned last) {
    std::minstd_rand engine(count);
    std::string bytes(count, '\0');
    for (char& byte : bytes) byte = static_cast<char>(first + engine() % (last - first + 1));
    return bytes;
}

std::optional<std::string> with_each(std::string_view input, std::string_view from,
                                     std::string_view to) {
    if (input.find(from) == std::string_view::npos) return std::nullopt;
    return replaced(input, from, to);
}

// Before each token that is a whole number. Enough of them that no string of digits fits either.
std::optional<std::string> with_leading_zeros(std::string_view input) {
    std::string spoilt;
    for (std::size_t start = 0; start < input.size();) {
        const std::size_t end = std::min(input.find_first_of(" \n", start), input.size());
        const std::string_view token = input.substr(start, end - start);
        if (!token.empty() && token.find_first_not_of("0123456789") == std::string_view::npos) {
            spoilt += "0000000000";
        }
        spoilt += input.substr(start, end + 1 - start);
        start = end + 1;
    }
    if (spoilt.size() == input.size()) return std::nullopt;
    return spoilt;
}

}  // namespace

std::vector<Junk> plain_junk() {
    return {{"an empty file", ""},
            {"random bytes", random_bytes(1000, 0, 255)},
            {"random text", random_bytes(300, ' ', '~') + '\n'}};
}

std::vector<Junk> awkward_outputs() {
    std::vector<Junk> outputs;
    for (const std::string text :
         {"-1", "0", "1.5", "2147483648", "99999999999999999999", "nan", "x", "2 -1"}) {
        outputs.push_back({'\'' + text + '\'', text + '\n'});
    }
    return outputs;
}

std::vector<Blemish> blemishes() {
    return {
        {"doubled spaces", [](std::string_view input) { return with_each(input, " ", "  "); }},
        {"trailing spaces", [](std::string_view input) { return with_each(input, "\n", " \n"); }},
        {"blank lines", [](std::string_view input) { return with_each(input, "\n", "\n\n"); }},
        {"leading zeros", with_leading_zeros},
        {"junk after the end",
         [](std::string_view input) {
             return std::optional(std::string(input) + random_bytes(100, '!', '~') + '\n');
         }},
    };
}

}  // namespace grader
