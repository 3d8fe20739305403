#include "grader/model/shapes.h"

#include <array>

namespace grader::model {
namespace {

// The value that lies that share of the way from the least to the greatest.
Number share(const Draw& draw, Number part, Number whole) {
    const Number count = draw.most - draw.least + 1;
    return std::min(draw.most, draw.least + count / whole * part + count % whole * part / whole);
}

// A value that depends only on the list and the key.
Number keyed(const Draw& draw, Number key) {
    std::uint64_t mixed = draw.salt + static_cast<std::uint64_t>(key) * 0x9E3779B97F4A7C15;
    mixed = (mixed ^ mixed >> 31) * 0xBF58476D1CE4E5B9;
    return share(draw, (mixed ^ mixed >> 29) % 1'000'003, 1'000'003);
}

Number uniform(const Draw& draw) {
    return draw.chance.between(draw.least, draw.most);
}

// As often short as long.
Number spread(const Draw& draw) {
    Number span = draw.most - draw.least;
    int bits = 1;
    while (span >> bits != 0) ++bits;
    span >>= draw.chance.below(bits);
    const Number origin = std::clamp<Number>(0, draw.least, draw.most);
    return draw.chance.between(std::max(draw.least, origin - span),
                               std::min(draw.most, origin + span));
}

// Multiples of a size that libstdc++ gives its hash tables all fall into one bucket.
Number colliding(const Draw& draw) {
    constexpr std::array sizes{85229, 107897, 126271, 172933, 42043, 53201, 62233, 20753};
    const Number size = sizes[draw.salt % (draw.count > 100'000 ? 4 : sizes.size())];
    return draw.most < 2 * size ? uniform(draw) : size * (1 + draw.at % (draw.most / size));
}

// Fermat's test, whose rare mistakes do no harm here.
bool seems_prime(Number number) {
    Number power = 1;
    for (int bit = 62; bit >= 0; --bit) {
        power = power * power % number * ((number - 1) >> bit & 1 ? 2 : 1) % number;
    }
    return power == 1;
}

Number prime(const Draw& draw) {
    for (Number next = std::min(draw.most, power_of(10, 18)); draw.memo.size() < 8 && next > 2;
         --next) {
        if (seems_prime(next)) draw.memo.push_back(next);
    }
    return draw.memo.empty() ? 2 : draw.memo[(draw.at + draw.salt) % draw.memo.size()];
}

// Its factors are taken in the order that gains the most divisors.
Number composite(const Draw& draw) {
    Number product = 1;
    for (const int factor :
         {2, 3, 2, 5, 2, 3, 7, 11, 13, 2, 3, 5, 17, 19, 2, 23, 7, 29, 3, 31, 2, 37, 41}) {
        if (product * factor <= draw.most) product *= factor;
    }
    return product;
}

Number near_power(const Draw& draw) {
    Number power = 1;
    for (const Number limit = draw.chance.one_in(2) ? draw.most : spread(draw);
         2 * power <= limit;) {
        power *= 2;
    }
    return power - (draw.chance.one_in(3) ? 1 : 0);
}

// Walls in every second row, each with a gap at one end or the other.
Number maze(const Draw& draw) {
    const bool is_gap = draw.at == (draw.row % 4 == 1 ? draw.count - 1 : 0);
    return draw.least + ((draw.row % 2 == 1 && !is_gap) != (draw.salt % 4 == 0) ? 1 : 0);
}

Number parabola(const Draw& draw) {
    const Number count = draw.count;
    if (count * count <= draw.most - draw.least) {
        return draw.least + (draw.column % 2 == 0 ? draw.at : draw.at * draw.at);
    }
    return draw.column % 2 == 0 ? share(draw, draw.at, count)
                                : share(draw, draw.at * draw.at, count * count);
}

std::size_t side_of(std::size_t count) {
    std::size_t side = 1;
    while (side * side < count) ++side;
    return side;
}

using D = const Draw&;
using Size = std::size_t;

Size any_earlier(Size vertex, Size, Chance& chance) {
    return chance.below(vertex);
}

const std::vector<Shape> shapes{
    {"random", "random values", Part::any, uniform, any_earlier},
    {"path", "a path", Part::graph, nullptr, [](Size v, Size, Chance&) { return v - 1; },
     Growth::sparse},
    {"greatest", "all the greatest values", Part::number, [](D d) { return d.most; }},
    {"star", "a star", Part::graph, nullptr, [](Size, Size, Chance&) { return Size{0}; },
     Growth::sparse},
    {"many-tests", "many small tests", Part::tests, nullptr, nullptr, Growth::tests},
    {"sorted", "a sorted list", Part::list, [](D d) { return share(d, d.at, d.count); }},
    {"one-letter", "one letter repeated", Part::word, [](D d) { return keyed(d, 0); }},
    {"empty", "an empty grid", Part::grid, [](D d) { return d.least; }},
    {"widest", "the widest ranges", Part::range,
     [](D d) {
         return d.column % 2 == 0 ? d.least + d.chance.below(2) : d.most - d.chance.below(2);
     }},
    {"least", "all the least values", Part::number, [](D d) { return d.least; }},
    {"reversed", "a falling list", Part::list,
     [](D d) { return share(d, d.count - 1 - d.at, d.count); }},
    {"equal", "a list of equal values", Part::list, [](D d) { return keyed(d, 0); }},
    {"dense", "a dense graph", Part::graph, nullptr, any_earlier, Growth::dense},
    {"one-kind", "one kind of query", Part::kind, [](D d) { return keyed(d, 0); }},
    {"caterpillar", "a caterpillar", Part::graph, nullptr,
     [](Size v, Size, Chance&) { return (v - 1) & ~Size{1}; }, Growth::sparse},
    {"large", "values near the greatest", Part::number,
     [](D d) { return d.most - d.chance.between(0, (d.most - d.least) / 50 + 2); }},
    {"periodic", "a periodic word", Part::word,
     [](D d) { return d.least + d.at % (2 + d.salt % 2) % (d.most - d.least + 1); }},
    {"maze", "a winding maze", Part::grid, maze},
    {"two-values", "a list of two values", Part::list,
     [](D d) { return keyed(d, d.chance.below(2)); }},
    {"small", "small values", Part::number,
     [](D d) { return std::clamp<Number>(0, d.least, d.most) + d.chance.below(4); }},
    {"broom", "a broom", Part::graph, nullptr,
     [](Size v, Size n, Chance&) { return std::min(v - 1, n / 2); }, Growth::sparse},
    {"tall", "the first size greatest", Part::two_sizes, nullptr, nullptr, Growth::first},
    {"wide", "the last size greatest", Part::two_sizes, nullptr, nullptr, Growth::last},
    {"kinds-in-turn", "each kind of query in turn", Part::kind,
     [](D d) { return share(d, d.salt % 2 == 0 ? d.at : d.count - 1 - d.at, d.count); }},
    {"zigzag", "a zigzag", Part::list,
     [](D d) { return share(d, d.at % 2 == 0 ? d.at / 2 : d.count - 1 - d.at / 2, d.count); }},
    {"extremes", "only the least and greatest values", Part::number,
     [](D d) { return d.chance.one_in(2) ? d.least : d.most; }},
    {"binary", "a binary tree", Part::graph, nullptr,
     [](Size v, Size, Chance&) { return (v - 1) / 2; }, Growth::sparse},
    {"palindrome", "a palindrome", Part::word,
     [](D d) { return keyed(d, std::min(d.at, d.count - 1 - d.at)); }},
    {"full", "a full grid", Part::grid, [](D d) { return d.most; }},
    {"primes", "large primes", Part::number, prime},
    {"spread", "values of all magnitudes", Part::number, spread},
    {"deep", "a deep random graph", Part::graph, nullptr,
     [](Size v, Size, Chance& c) { return v - 1 - c.below(std::min<Size>(v, 4)); }},
    {"one-changed", "one letter repeated and one changed", Part::word,
     [](D d) { return d.least + (d.at == (d.count - 1) / (1 + d.salt % 2) ? 1 : 0); }},
    {"scattered", "a grid that is nearly empty", Part::grid,
     [](D d) { return d.chance.one_in(5) ? uniform(d) : d.least; }},
    {"zeros", "a list of mostly zeros", Part::list,
     [](D d) { return d.at == 0 || d.chance.one_in(12) ? uniform(d) : 0; }},
    {"narrowest", "the narrowest ranges", Part::range,
     [](D d) { return d.column % 2 == 0 ? uniform(d) : d.least; }},
    {"mountain", "a list that rises and falls", Part::list,
     [](D d) { return share(d, 2 * std::min(d.at, d.count - 1 - d.at), d.count); }},
    {"different", "a list of consecutive values", Part::list,
     [](D d) {
         return d.least +
                (d.at * 1'000'003 + d.salt % 1000) % std::min(d.count, d.most - d.least + 1);
     }},
    {"runs", "a word of long runs", Part::word, [](D d) { return share(d, d.at, d.count); }},
    {"two-letters", "a word of two letters", Part::word,
     [](D d) { return d.least + d.chance.below(2); }},
    {"grid", "a graph like a grid", Part::graph, nullptr,
     [](Size v, Size n, Chance&) { return v < side_of(n) ? v - 1 : v - side_of(n); }},
    {"parts", "a graph of many parts", Part::graph, nullptr,
     [](Size v, Size, Chance&) { return v % 3 == 0 ? v : v - 1; }, Growth::sparse},
    {"collisions", "values that collide in a hash table", Part::list, colliding},
    {"powers", "powers of two", Part::number, near_power},
    {"divisors", "numbers with many divisors", Part::number, composite},
    {"convex", "points on a convex curve", Part::point, parabola},
    {"collinear", "points on a line", Part::point,
     [](D d) { return d.least + (d.most - d.least) / d.count * d.at; }},
    {"clustered", "points in clusters", Part::point,
     [](D d) { return share(d, d.at % 3, 3) + d.chance.below(side_of(d.count) + 1); }},
    {"tiny-tests", "every tiny test", Part::tests, nullptr, nullptr, Growth::tiny_tests},
};

}  // namespace

std::span<const Shape> all_shapes() {
    return shapes;
}

const Shape& shape_named(std::string_view name) {
    return shapes.at(std::ranges::find(shapes, name, &Shape::name) - shapes.begin());
}

bool is_part(const Model& model, Id id, Part part) {
    const Field& field = model.fields[id];
    const bool is_value = field.is_number() && !model.is_size(id);
    const Id home = field.home;
    const auto is_beside = [&](Id other) {
        return other < model.fields.size() && model.fields[other].is_number() &&
               model.fields[other].home == home;
    };
    const bool is_pair = is_value && home != none && (is_beside(id - 1) || is_beside(id + 1));
    const bool is_keyword = field.is_word() && model.rule(Rule::Kind::among, id) != nullptr;
    switch (part) {
        case Part::number:
            return is_value;
        case Part::list:
            return is_value && home != none;
        case Part::word:
            return field.is_word() && !is_keyword;
        case Part::grid:
            return home != none && (field.is_word() ? field.length.has_value()
                                                    : is_value && model.fields[home].home != none &&
                                                          !is_pair && field.most.value < 10);
        case Part::graph:
            return field.is_repeat() && model.edges_in(id);
        case Part::range:
            return is_pair && (model.indexed_by(id) != none ||
                               model.rule(Rule::Kind::at_least, id) != nullptr ||
                               model.rule(Rule::Kind::at_least, id + 1) != nullptr);
        case Part::point:
            return is_pair && model.indexed_by(id) == none;
        case Part::kind:
            return is_keyword && home != none;
        case Part::tests:
            return model.is_size(id) && model.counts_tests(id);
        case Part::two_sizes:
            for (Id other = 0; other < id; ++other) {
                if (model.is_size(other) && model.is_size(id) && !model.counts_tests(other)) {
                    return true;
                }
            }
            return false;
        default:
            return true;
    }
}

std::vector<const Shape*> shapes_of(const Model& model) {
    std::vector<const Shape*> own{&shapes[0]};
    for (const Shape& shape : all_shapes().subspan(1)) {
        for (Id id = 0; id < model.fields.size() && own.back() != &shape; ++id) {
            if (is_part(model, id, shape.part)) own.push_back(&shape);
        }
    }
    return own;
}

}  // namespace grader::model
