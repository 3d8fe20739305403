// The model of an input, against descriptions in Checktestdata that stand for validators.
#include <gmock/gmock.h>

#include "grader/model/ctd.h"
#include "grader/model/inputs.h"
#include "grader/model/rules.h"
#include "grader/model/shrink.h"
#include "grader/os/text.h"

namespace grader::model {
namespace model_test {

using testing::HasSubstr;
using testing::Not;

const std::string is_tree = R"(
    REPI(k, n) SET(r[k + 1] = k + 1) END
    REPI(k, n - 1) SET(x = u[k], y = v[k])
        WHILE(r[x] != x) SET(r[x] = r[r[x]]) SET(x = r[x]) END
        WHILE(r[y] != y) SET(r[y] = r[r[y]]) SET(y = r[y]) END
        ASSERT(x != y) SET(r[x] = y)
    END)";

struct Example {
    const char* name;
    std::string validator;
    std::vector<std::string> samples;
    // Parts of what is to be learnt, and an input that shows some of it.
    std::vector<std::string> learnt;
    std::string valid;
};

const std::vector<Example> examples{
    {"List",
     "INT(1, 237, n) NEWLINE REP(n, SPACE) INT(-17, 12345) END NEWLINE",
     {"3\n1 2 5\n"},
     {"INT(1, 237, n)", "INT(-17, 12345, a)"},
     "2\n7 7\n"},
    {"EqualCounts",
     "INT(1, 50, n) SPACE INT(1, 70, q) NEWLINE REP(q) INT(1, 99) NEWLINE END REP(n, SPACE) INT(1, "
     "9) END NEWLINE",
     {"2 2\n5\n6\n3 4\n"},
     {"INT(1, 50, n) SPACE INT(1, 70, m)"},
     "1 2\n5\n6\n3\n"},
    {"Product",
     "INT(1, 9, n) SPACE INT(1, 9, m) NEWLINE REP(n * m, SPACE) INT(0, 5) END NEWLINE",
     {"2 3\n1 0 3 5 5 2\n"},
     {"n * m"},
     "3 1\n1 2 3\n"},
    {"Power",
     "INT(0, 8, n) NEWLINE REP(2^n, SPACE) INT(0, 99) END NEWLINE",
     {"3\n1 2 3 4 5 6 7 8\n"},
     {"INT(0, 8, n)", "2^n"},
     "0\n4\n"},
    {"SumOverTests",
     "SET(s = 0) INT(1, 100, t) NEWLINE REP(t) INT(1, 300, n) NEWLINE SET(s = s + n) REP(n, SPACE) "
     "INT(1, 9) END NEWLINE END ASSERT(s <= 1000)",
     {"2\n3\n1 2 3\n1\n5\n"},
     {"INT(1, 100, t)", "total1 <= 1000)"},
     "1\n2\n9 9\n"},
    {"Queries",
     R"(INT(1, 60, n) SPACE INT(1, 80, q) NEWLINE REP(q) REGEX("add|ask", k) SPACE INT(1, n) IF(k == "add") SPACE INT(0, 1000) END NEWLINE END)",
     {"5 3\nadd 2 7\nask 5\nadd 1 3\n"},
     {"REGEX(\"add|ask\"", "INT(0, 1000"},
     "1 1\nask 1\n"},
    {"EndMark",
     R"(WHILE(!MATCH("0")) INT(1, 99) SPACE INT(1, 99) NEWLINE END STRING("0 0") NEWLINE)",
     {"3 4\n5 2\n7 8\n0 0\n"},
     {"(0 0\\n)?"},
     "99 1\n0 0\n"},
    {"Word",
     R"(REGEX("[a-z]{2,40}") NEWLINE)",
     {"hello\n"},
     {"[a-z]+", "2 <= STRLEN(s) && STRLEN(s) <= 40"},
     "zq\n"},
    {"Grid",
     R"(INT(1, 30, n) SPACE INT(1, 20, m) NEWLINE SET(s = 0) REP(n) REP(m) REGEX("[.#S]", c) IF(c == "S") SET(s = s + 1) END END NEWLINE END ASSERT(s == 1))",
     {"2 3\n.#.\n#S.\n"},
     {"INT(1, 30, n) SPACE INT(1, 20, m)", "found1 == 1"},
     "1 2\nS#\n"},
    {"Decimals",
     "FLOATP(-2.5, 100, 2, 2) NEWLINE",
     {"1.50\n"},
     {"FLOATP(-2.5, 100, 2, 2"},
     "99.99\n"},
    {"Huge", "INT(1, 10^30) NEWLINE", {"17\n"}, {"INT(1, 10^30"}, "123456789012345678901234\n"},
    {"Digits",
     R"(REGEX("[1-9][0-9]{0,59}") NEWLINE)",
     {"17\n", "2048\n"},
     {"STRLEN(s) <= 60"},
     "123456789012345678901234\n"},
    {"CountedKeywords",
     R"(INT(1, 9) NEWLINE INT(0, 5, n) REP(n) REGEX(" [+-]d[46]") END NEWLINE)",
     {"3\n0\n", "5\n0\n", "7\n2 +d6 -d4\n"},
     {"INT(0, 5, n)"},
     "1\n3 -d4 -d4 +d6\n"},
    {"Permutation",
     "INT(1, 90, n) NEWLINE REPI(i, n, SPACE) INT(1, n, p[i]) END NEWLINE ASSERT(UNIQUE(p))",
     {"3\n2 1 3\n"},
     {"INT(1, n, a[i])", "UNIQUE(a)"},
     "2\n2 1\n"},
    {"Tree",
     "INT(2, 150, n) NEWLINE REPI(i, n - 1) INT(1, n, u[i]) SPACE INT(1, n, v[i]) NEWLINE END" +
         is_tree,
     {"4\n1 2\n1 3\n3 4\n"},
     {"INT(2, 150, n)", "join all the vertices"},
     "3\n3 1\n2 1\n"},
    {"Acyclic",
     "INT(2, 40, n) SPACE INT(1, 99, m) NEWLINE REPI(i, m) INT(1, n, u[i]) SPACE INT(u[i] + 1, n, "
     "v[i]) NEWLINE END ASSERT(UNIQUE(u, v))",
     {"4 4\n1 2\n2 4\n1 3\n3 4\n"},
     {"INT(u[i] + 1, n, v[i])", "No two edges"},
     "4 1\n2 3\n"},
};

Objection objection_of(const std::string& description) {
    return [checker = Checktestdata(description)](const std::string& input, bool) {
        const CtdResult result = checker.check(input, 10);
        return result.kind == CtdResult::Kind::valid
                   ? std::nullopt
                   : std::optional(result.expected + result.cause);
    };
}

struct Learning : testing::TestWithParam<Example> {};

TEST_P(Learning, FindsTheTrueInputAndMakesWhatItsOwnDescriptionAccepts) {
    const Objection validator = objection_of(GetParam().validator);
    Inputs inputs(GetParam().samples, std::nullopt, validator);
    const Model& model = inputs.full_model(validator);
    const std::string description = to_ctd(model);
    for (const std::string& part : GetParam().learnt) EXPECT_THAT(description, HasSubstr(part));
    const Objection own = objection_of(description);
    EXPECT_EQ(own(GetParam().valid, true), std::nullopt) << description;

    std::uint64_t seed = 0;
    for (const Shape* shape : shapes_of(model)) {
        for (const Number size : {3, 20}) {
            const Data data =
                generate(model,
                         {.shape = shape, .size = size, .seed = ++seed, .mixes = seed % 3 == 0})
                    .value();
            const std::string text = text_of(model, data);
            EXPECT_EQ(own(text, true), std::nullopt) << shape->name << '\n' << text << description;
            EXPECT_EQ(validator(text, true), std::nullopt) << shape->name << '\n' << text;
            EXPECT_EQ(text_of(model, read(model, text).value()), text);
        }
    }
    // Nor does it accept what the validator refuses.
    for (std::size_t at = 0; at < GetParam().valid.size(); ++at) {
        for (const char* other : {"", "0", "1", "3", "900"}) {
            const std::string text = std::string(GetParam().valid).replace(at, 1, other);
            EXPECT_EQ(own(text, true).has_value(), validator(text, true).has_value())
                << text << description;
        }
    }
}

INSTANTIATE_TEST_SUITE_P(Model, Learning, testing::ValuesIn(examples),
                         [](const auto& each) { return each.param.name; });

Model stated(const std::string& description, const std::string& sample) {
    const Model layout = from_ctd(Checktestdata(description)).value();
    Model model = with_facts(layout, {read(layout, sample).value()});
    std::erase_if(model.rules, [](const Rule& rule) {
        return rule.basis != Basis::stated && rule.kind != Rule::Kind::connected;
    });
    name_fields(model);
    return model;
}

const Model& list_model() {
    static const Model model =
        stated("INT(1, 10^5, len) NEWLINE REP(len, SPACE) INT(0, 10^9) END NEWLINE", "2\n5 3\n");
    return model;
}

const Model& tree_model() {
    static const Model model =
        stated("INT(2, 1000, n) NEWLINE REP(n - 1) INT(1, n) SPACE INT(1, n) NEWLINE END",
               "3\n1 2\n2 3\n");
    return model;
}

TEST(Model, TakesNamesAndBoundsFromADescription) {
    EXPECT_THAT(to_ctd(list_model()), HasSubstr("INT(1, 100000, len) NEWLINE\n"));
    EXPECT_THAT(to_ctd(list_model()), Not(HasSubstr("guess")));
    EXPECT_FALSE(from_ctd(Checktestdata("INT(1, 9, n) NEWLINE REP(n / 2) INT(1, 9) NEWLINE END")));
}

TEST(Model, MarksWhatNoValidatorConfirmed) {
    EXPECT_THAT(to_ctd(Inputs({"3\n5 1 4\n"}, std::nullopt, nullptr).small_model()),
                HasSubstr("# guess: the least n, the greatest n"));
}

std::string shaped(const Model& model, const char* shape, Number size) {
    return on_one_line(
        text_of(model, generate(model, {.shape = &shape_named(shape), .size = size}).value()), 200);
}

TEST(Shapes, OfGraphs) {
    for (const auto& [shape, edges] : {std::pair("path", "1 2 / 2 3 / 3 4 / 4 5 / 5 6"),
                                       {"star", "1 2 / 1 3 / 1 4 / 1 5 / 1 6"},
                                       {"caterpillar", "1 2 / 1 3 / 3 4 / 3 5 / 5 6"},
                                       {"broom", "1 2 / 2 3 / 3 4 / 4 5 / 4 6"},
                                       {"binary", "1 2 / 1 3 / 2 4 / 2 5 / 3 6"},
                                       {"grid", "1 2 / 2 3 / 1 4 / 2 5 / 3 6"}}) {
        EXPECT_EQ(shaped(tree_model(), shape, 6), std::string("6 / ") + edges) << shape;
    }
}

// What a shape's pattern draws for the six items of a list, or of a grid's second row.
std::vector<int> drawn(const Shape& shape, int column, int most) {
    Chance chance(1, 1);
    std::vector<Number> memo;
    std::vector<int> values(6);
    for (int at = 0; at < 6; ++at) {
        values[at] = static_cast<int>(std::clamp<Number>(
            shape.pattern({0, most, at, 6, 1, column, 1, chance, memo}), 0, most));
    }
    return values;
}

TEST(Shapes, EachPatternDrawsWhatItsNameSays) {
    using namespace testing;
    const auto kinds = [](std::size_t count) {
        return ResultOf(
            [](const std::vector<int>& all) { return std::set(all.begin(), all.end()).size(); },
            count);
    };
    const std::map<std::string_view, Matcher<std::vector<int>>> expected{
        {"random", kinds(6)},
        {"greatest", Each(599'999)},
        {"least", Each(0)},
        {"empty", Each(0)},
        {"full", Each(599'999)},
        {"sorted", ElementsAre(0, 100'000, 200'000, 300'000, 400'000, 500'000)},
        {"runs", ElementsAre(0, 100'000, 200'000, 300'000, 400'000, 500'000)},
        {"reversed", ElementsAre(500'000, 400'000, 300'000, 200'000, 100'000, 0)},
        {"kinds-in-turn", ElementsAre(500'000, 400'000, 300'000, 200'000, 100'000, 0)},
        {"zigzag", ElementsAre(0, 500'000, 100'000, 400'000, 200'000, 300'000)},
        {"mountain", ElementsAre(0, 200'000, 400'000, 400'000, 200'000, 0)},
        {"equal", kinds(1)},
        {"one-letter", kinds(1)},
        {"one-kind", kinds(1)},
        {"two-values", kinds(2)},
        {"palindrome", kinds(3)},
        {"different", UnorderedElementsAre(0, 1, 2, 3, 4, 5)},
        {"widest", Each(Ge(599'998))},
        {"narrowest", Each(0)},
        {"large", Each(Gt(580'000))},
        {"small", Each(Lt(4))},
        {"two-letters", Each(Lt(2))},
        {"extremes", Each(AnyOf(0, 599'999))},
        {"periodic", ElementsAre(0, 1, 2, 0, 1, 2)},
        {"maze", ElementsAre(1, 1, 1, 1, 1, 0)},
        {"one-changed", ElementsAre(0, 0, 1, 0, 0, 0)},
        {"scattered", Contains(0).Times(Ge(3))},
        {"zeros", AllOf(Contains(0).Times(Ge(3)), Contains(Gt(0)))},
        {"primes", Contains(599'993)},
        {"spread", Contains(Lt(1000))},
        {"collisions", Each(ResultOf([](int value) { return value % 107'897; }, 0))},
        {"powers",
         Each(ResultOf(
             [](int value) { return (value & (value + 1)) == 0 || (value & (value - 1)) == 0; },
             true))},
        {"divisors", Each(360'360)},
        {"convex", ElementsAre(0, 1, 4, 9, 16, 25)},
        {"collinear", ElementsAre(0, 99'999, 199'998, 299'997, 399'996, 499'995)},
        {"clustered", Each(ResultOf([](int value) { return value % 200'000; }, Lt(4)))}};
    for (const Shape& shape : all_shapes()) {
        if (shape.pattern != nullptr) {
            EXPECT_THAT(drawn(shape, 1, 599'999), expected.at(shape.name)) << shape.name;
        }
    }
}

TEST(Shapes, OfSizes) {
    const Model tests = stated(
        "INT(1, 40, t) NEWLINE REP(t) INT(1, 9, n) NEWLINE REP(n, SPACE) INT(1, 2) END NEWLINE END",
        "1\n1\n1\n");
    EXPECT_THAT(shaped(tests, "tiny-tests", 99),
                testing::StartsWith(
                    "40 / 1 / 1 / 1 / 2 / 2 / 1 1 / 2 / 1 2 / 2 / 2 1 / 2 / 2 2 / 3 / 1 1 1"));
    const Model grid = stated(
        "INT(1, 9, n) SPACE INT(1, 9, m) NEWLINE REP(n) REP(m, SPACE) INT(0, 0) END NEWLINE END",
        "1 1\n0\n");
    EXPECT_THAT(shaped(grid, "tall", 99), testing::StartsWith("9 1 /"));
    EXPECT_THAT(shaped(grid, "wide", 99), testing::StartsWith("1 9 /"));
    const Model graph = stated(
        "INT(2, 99, n) SPACE INT(1, 10, m) NEWLINE REP(m) INT(1, n) SPACE INT(1, n) NEWLINE END",
        "4 1\n1 2\n");
    EXPECT_THAT(shaped(graph, "dense", 99), testing::StartsWith("5 10 /"));
    EXPECT_THAT(shaped(graph, "parts", 6), testing::StartsWith("6 5 / 1 2 / 2 3 / 4 5 / 5 6"));
}

TEST(Model, NoInputPassesTheLimitOnBytes) {
    const Model matrix = stated(
        "INT(1, 10^9, n) NEWLINE REP(n) REP(n, SPACE) INT(0, 10^9) END NEWLINE END", "1\n0\n");
    const std::size_t size =
        text_of(matrix, generate(matrix, {.most_bytes = 50'000}).value()).size();
    EXPECT_THAT(size, testing::AllOf(testing::Gt(40'000), testing::Le(50'000)));
    EXPECT_FALSE(generate(matrix, {.pin = {0, {.plus = 1'000'000}}}));
}

using Fails = std::function<bool(const std::string&)>;

Gate gate_for(const Fails& fails) {
    return {[=](std::size_t count, const Candidates& candidates) -> std::optional<std::size_t> {
                for (std::size_t i = 0; i < count; ++i) {
                    if (const std::string text = candidates(i); !text.empty() && fails(text)) {
                        return i;
                    }
                }
                return std::nullopt;
            },
            [] { return false; }};
}

std::string after_pass(std::string_view name, const Model& model, const std::string& input,
                       const std::string& part) {
    const Gate gate = gate_for([&](const std::string& text) { return contains(text, part); });
    Shrinking state{.model = model, .gate = gate, .best = input, .pieces = 100};
    std::ranges::find(passes(), name, &Pass::name)->run(state);
    return state.best;
}

TEST(Shrink, EachPassMakesItsOwnChange) {
    const Model graph = stated(
        "INT(2, 99, n) SPACE INT(1, 10, m) NEWLINE REP(m) INT(1, n) SPACE INT(1, n) NEWLINE END",
        "4 1\n1 2\n");
    const Model word = stated("REGEX(\"[a-z]+\") NEWLINE", "abc\n");
    EXPECT_EQ(after_pass("keep few", list_model(), "6\n1 2 3 4 5 77\n", "77"), "2\n5 77\n");
    EXPECT_EQ(after_pass("drop unused", graph, "50 1\n20 30\n", ""), "4 1\n2 3\n");
    EXPECT_EQ(after_pass("cut items", list_model(), "5\n1 2 77 4 5\n", "77"), "1\n77\n");
    EXPECT_EQ(after_pass("cut items", tree_model(), "4\n1 2\n2 3\n3 4\n", "\n2 3"),
              "3\n1 2\n2 3\n");
    EXPECT_EQ(after_pass("lower fields", list_model(), "3\n500 90 7000\n", " 2\n"), "3\n1 0 2\n");
    EXPECT_EQ(after_pass("lower values", list_model(), "2\n4567 77\n", "77"), "2\n0 77\n");
    EXPECT_EQ(after_pass("join values", list_model(), "2\n30 47\n", "77"), "1\n77\n");
    EXPECT_EQ(after_pass("simplify letters", word, "cbzc\n", "z"), "aaza\n");
    EXPECT_EQ(after_pass("cut lines", word, "a b\nx y\nc\n", "x"), "x y\n");
    EXPECT_EQ(after_pass("cut tokens", word, "a x b\n", "x\n"), "x\n");
    EXPECT_EQ(after_pass("cut bytes", word, "1a2x3\n", "x"), "x");
}

TEST(Shrink, ALargeTreeStaysATree) {
    const Objection validator = objection_of(examples[14].validator);
    const Gate gate = gate_for([&](const std::string& text) {
        const auto data = read(tree_model(), text);
        return !validator(text, false) && std::ranges::any_of(data->numbers[2], [&](Number vertex) {
            return std::ranges::count(data->numbers[2], vertex) +
                       std::ranges::count(data->numbers[3], vertex) >
                   3;
        });
    });
    const std::string tree = text_of(tree_model(), generate(tree_model(), {.size = 150}).value());
    EXPECT_THAT(shrink(tree_model(), tree, gate), testing::StartsWith("5\n"));
}

}  // namespace model_test
}  // namespace grader::model
