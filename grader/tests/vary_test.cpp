#include <gtest/gtest.h>

#include <random>

#include "grader/vary/shrink.h"
#include "grader/vary/variations.h"

namespace grader::vary {
namespace vary_test {

// A few short lines of mostly small numbers, so that many of them look like counts by chance.
std::string random_sample(std::mt19937& random) {
    const std::vector<std::string> tokens{
        "0", "1", "1", "2", "2", "3", "3", "4", "30", "ab", "1073741800", std::string(900, 'x')};
    Rows rows(1 + random() % 5);
    for (Row& row : rows) {
        row.resize(1 + random() % 4);
        for (std::string& token : row) token = tokens[random() % tokens.size()];
    }
    return text_of(rows);
}

TEST(Vary, GrowingEveryAxisOfRandomSamplesStaysWithinTheLimit) {
    std::mt19937 random(1);
    std::size_t largest = 0;
    for (int round = 0; round < 8; ++round) {
        const std::string wide = std::string(900, 'x') + '\n';
        const std::string sample = round == 0 ? "2\n" + wide + wide : random_sample(random);
        SCOPED_TRACE(sample);
        std::vector<Rows> examples{rows_of(sample)};
        if (round == 0) examples.push_back(rows_of("3\n" + wide + wide + wide));
        const Layout layout = layout_of(formats_of(examples, 3).front(), examples);
        Document document = read_as(layout.format, examples[0]).value();
        Chance chance(1, round);
        for (std::size_t i = 0; i < 3; ++i) {
            const std::vector<Axis> axes = axes_of(layout, document);
            if (i >= axes.size()) break;
            document = resized(layout, document, axes[i], i == 0 ? 3000 : 9000, chance);
            // The count's own digits may come on top.
            ASSERT_LE(text_of(document).size(), most_grown_bytes + 10);
        }
        largest = std::max(largest, text_of(document).size());
    }
    EXPECT_GT(largest, most_grown_bytes / 4);
}

TEST(Vary, VariationsOfRandomSamplesStayWithinTheLimitAndShrinkingNeverGrows) {
    std::mt19937 random(2);
    for (int round = 0; round < 6; ++round) {
        const std::string sample = random_sample(random);
        SCOPED_TRACE(sample);
        const auto is_valid = [](const std::string& input) {
            EXPECT_LE(input.size(), most_variation_bytes);
            return input.size() < 5000;
        };
        const Variations variations({sample}, round, is_valid, is_valid);
        for (std::size_t number = 0; number < 20; ++number) variations.make(number, is_valid);

        const std::string failing = variations.make(100, is_valid).value_or(sample);
        int tries = 0;
        const auto try_in_order = [&](std::size_t count, const Candidates& candidate) {
            for (std::size_t i = 0; i < count && ++tries < 200; ++i) {
                const std::string text = candidate(i);
                EXPECT_LE(token_count(text), token_count(failing));
                if (!text.empty() && random() % 4 == 0) return Attempt{i, true};
            }
            return Attempt{};
        };
        const Gate gate{try_in_order, [&] { return tries >= 200; }};
        EXPECT_FALSE(is_simpler(failing, shrink(failing, {sample}, gate)));
    }
}

TEST(Vary, AnInputOfTooManyTokensIsNotShrunk) {
    const std::string failing(4'000'001, '\n');
    const auto try_in_order = [](std::size_t, const Candidates&) { return Attempt{0, true}; };
    EXPECT_TRUE(shrink(failing, {}, {try_in_order, [] { return false; }}) == failing);
}

}  // namespace vary_test
}  // namespace grader::vary
