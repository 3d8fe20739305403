// What holds of the tokens in all the examples of a format.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "grader/vary/format.h"
#include "grader/vary/numbers.h"

namespace grader::vary {

inline constexpr std::size_t nowhere = std::string::npos;

// The tokens that play one role. All the items of a list share one.
struct Field {
    std::size_t step = 0;
    // The first token of the line, where that tells which kind of query it is.
    std::string kind;
    std::size_t column = 0;

    auto operator<=>(const Field&) const = default;
};

struct FieldFacts {
    bool is_number = true;
    bool is_count = false;
    int places = 0;
    bool pads = true;
    Number least = greatest_number;
    Number most = -greatest_number;
    // The numbers that it never passes, the nearest first, and whether it ever reaches that.
    std::vector<Slot> within;
    bool reaches_bound = false;
    // Down a column, or along a list.
    bool ascends = true;
    bool is_distinct = true;
    bool points_back = true;
    // Against the token before it.
    bool follows_neighbour = true;
    bool differs_from_neighbour = true;
    // A sample of its tokens, and how often each letter occurs in an input if that never changes.
    std::vector<std::string> words;
    std::map<char, std::size_t> fixed_letters;

    // Of an index.
    Number base() const { return least > 0 ? 1 : 0; }
};

struct StepFacts {
    // Where the list starts in each of its lines, and how many tokens make an item.
    std::size_t list_start = nowhere;
    std::size_t stride = 1;
    // Whether the token before the list is its length.
    bool has_own_length = false;
    bool has_kinds = false;
    // If its lines start with two indices, they may be the edges of a graph on this many vertices.
    std::optional<Slot> vertices;
    bool is_connected = true;
    bool has_distinct_edges = true;
};

// Something whose length is a number of the input.
struct Measure {
    enum class Of { blocks, rows, tokens, letters } of = Of::rows;
    Length length;
    std::size_t step = 0;
    // Where the tokens start, or which one has the letters.
    std::size_t column = 0;
};

struct Layout {
    Format format;
    std::vector<Measure> measures;
    std::vector<StepFacts> steps;
    std::map<Field, FieldFacts> fields;

    // Those of an unknown field promise nothing.
    const FieldFacts& facts_of(const Field& field) const;
    // The index of the part that has this step, as seen from another part.
    std::size_t part_of(const Document& document, std::size_t step, std::size_t from) const;
    // Null if the line is too short.
    std::string* token_at(Document& document, Slot slot, std::size_t from) const;
    Number number_at(Document& document, Slot slot, std::size_t from) const;
};

// The format fits all the examples.
Layout layout_of(const Format& format, const std::vector<Rows>& examples);

// A field's tokens in one part, or in one line if they are a list.
struct Column {
    Field field;
    std::size_t part = 0;
    std::vector<std::string*> tokens;
    // The line of each, within the part.
    std::vector<std::size_t> rows;
};

std::vector<Column> columns_of(const Layout& layout, Document& document);

// Sets of items that can be joined.
class Components {
public:
    explicit Components(std::size_t count);

    std::size_t find(std::size_t item);
    // The root of `to` stays a root. Returns whether they were apart.
    bool join(std::size_t from, std::size_t to);

private:
    std::vector<std::size_t> parents_;
};

// Whether the lines of that part, which has `vertices`, join them all.
bool is_connected(const Layout& layout, Document& document, std::size_t part);

}  // namespace grader::vary
