#include "grader/report/score_table.h"

#include <algorithm>

#include "grader/os/text.h"
#include "grader/report/summary.h"
#include "grader/report/wrap.h"

namespace grader {
namespace {

// The title, and then a cell for each row.
using Column = std::vector<std::string>;

std::size_t align(Column& column, bool to_left) {
    std::size_t width = 0;
    for (const std::string& cell : column) width = std::max(width, visible_width(cell));
    for (std::string& cell : column) {
        cell.insert(to_left ? cell.size() : 0, width - visible_width(cell), ' ');
    }
    return width;
}

std::string cell_of(const GroupResult& group, bool is_scored, const Palette& palette) {
    if (!group.verdict) return palette.paint(Colour::dim, "-");
    const bool is_accepted = group.verdict == Verdict::accepted;
    std::string text = is_accepted && is_scored && group.name != "sample"
                           ? ""
                           : std::string(name_of(*group.verdict));
    if (is_scored && (text.empty() || (!is_accepted && group.score != 0))) {
        text += (text.empty() ? "" : " ") + shown_score(group.score);
    }
    return palette.paint(
        colour_of(is_accepted && !group.is_full ? Verdict::partly_accepted : *group.verdict), text);
}

}  // namespace

std::string render_score_table(const std::vector<std::pair<std::string, Score>>& rows,
                               const Palette& palette, std::optional<std::size_t> width) {
    if (rows.empty()) return "";
    const Score& first = rows.front().second;
    Column names{""};
    std::vector<Column> columns;
    if (first.points) columns.push_back({"Score"});
    for (const GroupResult& group : first.groups) {
        if (group.has_cases) {
            columns.push_back(
                {printable(group.name.starts_with("secret/") ? group.name.substr(7) : group.name)});
        }
    }
    for (const auto& [name, score] : rows) {
        names.push_back(clipped(name, std::max<std::size_t>(width.value_or(200) / 2, 12)));
        auto column = columns.begin();
        if (first.points) {
            column++->push_back(palette.paint(
                Colour::bold, shown_score(score.points.value_or(0), score.best_points)));
        }
        for (const GroupResult& group : score.groups) {
            if (group.has_cases) {
                column++->push_back(cell_of(group, first.points.has_value(), palette));
            }
        }
    }
    align(names, true);
    std::string text;
    for (auto column = columns.begin(); column != columns.end();) {
        Column lines = names;
        do {
            align(*column, false);
            for (std::size_t i = 0; i < lines.size(); ++i) lines[i] += "  " + (*column)[i];
        } while (++column != columns.end() &&
                 visible_width(lines[0]) + align(*column, false) + 4 < width.value_or(SIZE_MAX));
        lines[0] = palette.paint(Colour::dim, lines[0]);
        for (const std::string& line : lines) text += "  " + line + '\n';
        text += '\n';
    }
    return text;
}

}  // namespace grader
