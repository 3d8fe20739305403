#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include "grader/os/text.h"
#include "grader/report/summary.h"
#include "grader/report/terminal.h"

namespace grader {
namespace {

// An input within both bounds is shown whole.
constexpr std::size_t most_lines = 40;
constexpr std::size_t most_bytes = 2000;
constexpr std::size_t summary_lines = 5;
constexpr std::size_t summary_line_bytes = 72;
constexpr std::size_t other_causes_shown = 3;
constexpr const char* no_fault_fits = "Likely cause: no known fault fits.";

std::string many(std::size_t count, std::string_view one, std::string_view several) {
    return fmt::format("{} {}", with_commas(std::to_string(count)), count == 1 ? one : several);
}

// Unlike wrap_lines, it keeps whole a "word" that holds spaces. Later lines are indented by two.
std::string wrapped(const std::vector<std::string>& words, std::size_t width) {
    std::string text;
    std::size_t column = 0;
    for (const std::string& word : words) {
        if (column > 0) {
            const bool fits = column + 1 + width_of(word) < width;
            text += fits ? " " : "\n  ";
            column = fits ? column + 1 : 2;
        }
        text += word;
        column += width_of(word);
    }
    return text;
}

// A tab is harmless, and has to stay one if the input is to be pasted.
std::string pasteable(std::string_view line) {
    std::string text;
    for (std::size_t tab = line.find('\t'); tab != std::string_view::npos; tab = line.find('\t')) {
        text += printable(line.substr(0, tab)) + '\t';
        line.remove_prefix(tab + 1);
    }
    return text + printable(line);
}

std::string size_of(std::string_view input) {
    return fmt::format("{}, {}", many(lines_of(input).size(), "line", "lines"),
                       many(input.size(), "byte", "bytes"));
}

// At the left margin and in no colour, so that it can be copied as it is.
std::string input_block(std::string_view title, const Counterexample& found,
                        const Palette& palette) {
    const std::string& input = found.test.input;
    std::vector<std::string_view> lines = lines_of(input);
    const bool whole = lines.size() <= most_lines && input.size() <= most_bytes;
    if (!whole) lines.resize(std::min(lines.size(), summary_lines));

    const std::string& origin = found.test.origin;
    std::string text = palette.paint(Colour::bold, title);
    if (!origin.empty()) text += palette.paint(Colour::dim, " (" + printable(origin) + ")");
    text += '\n';
    for (const std::string_view line : lines) {
        text += pasteable(start_of(line, whole ? most_bytes : summary_line_bytes)) + '\n';
    }
    if (whole) return text;
    const char* hint = found.saved_as.empty() ? "; --out DIR saves it whole" : "";
    return text + palette.paint(Colour::dim, fmt::format("... {} in all{}", size_of(input), hint)) +
           '\n';
}

// The lines around the first difference, with that marked in colour and from below.
std::string output_block(const char* title, const Spot& spot, Colour colour,
                         const Palette& palette) {
    const auto shown = [](std::string_view text) {
        return replaced(printable(text), "\\x0a", "\n");
    };
    const std::string before = shown(spot.before);
    const std::string after = shown(spot.after);
    const std::string marked = spot.marked.empty() ? "(end of output)" : printable(spot.marked);
    const std::size_t end = std::min(after.find('\n'), after.size());
    std::string text = fmt::format(
        "{} {}\n{}{}{}\n{}{}{}", palette.paint(Colour::bold, title),
        palette.paint(Colour::dim, fmt::format("(line {}, column {})", spot.line, spot.column)),
        before, palette.paint(colour, marked), after.substr(0, end),
        std::string(width_of(before.substr(before.rfind('\n') + 1)), ' '),
        palette.paint(colour, std::string(width_of(marked), '^')), after.substr(end));
    return text.ends_with('\n') ? text : text + '\n';
}

std::string rate_of(const StressResult& result) {
    const double rate = result.cases_per_second();
    if (rate < 10) return fmt::format("{:.1f}/s", rate);
    return with_commas(std::to_string(std::llround(rate))) + "/s";
}

std::string shrinking_of(const Counterexample& found) {
    const std::string tries = many(found.shrink_tries, "try", "tries");
    const char* ending = found.cut_short ? ", until time ran out" : "";
    const std::string& from = found.first.input;
    if (found.shrink_tries == 0) return "not shrunk";
    const std::size_t lines = lines_of(from).size();
    const bool fewer_lines = lines_of(found.test.input).size() < lines;
    if (!fewer_lines && found.test.input.size() >= from.size()) {
        return fmt::format("no shorter after {}{}", tries, ending);
    }
    return fmt::format(
        "shrunk from {} in {}{}",
        fewer_lines ? many(lines, "line", "lines") : many(from.size(), "byte", "bytes"), tries,
        ending);
}

std::string cold_note(const StressResult& result, const Palette& palette) {
    return palette.paint(Colour::dim, "Ran cold: " + printable(result.cold_reason)) + '\n';
}

std::string details(const StressResult& result, std::string_view picture, const Palette& palette,
                    std::size_t width) {
    const Counterexample& found = *result.counterexample;
    std::string text = input_block("Input", found, palette) + '\n';
    if (!picture.empty()) {
        text += fmt::format("{}\n", picture);
    } else if (const auto& difference = found.run.excerpts.difference) {
        text += output_block("Expected", difference->expected, Colour::green, palette) +
                output_block("Found", difference->found, Colour::red, palette) + '\n';
    }
    if (found.smaller_guess) {
        text +=
            input_block("A smaller input that fails too",
                        {{{*found.smaller_guess, "", "no validator has checked it"}}}, palette) +
            '\n';
    }
    if (!found.tool_finding.empty()) text += found.tool_finding + '\n';

    for (const std::string& paragraph : explain(found)) {
        // The hint has given the cause.
        if (paragraph == no_fault_fits && !result.hint.empty()) continue;
        const std::string lines = wrapped(pieces_of(paragraph, " "), width);
        const std::size_t label = lines.find(':') + 1;
        text += palette.paint(Colour::bold, lines.substr(0, label)) + lines.substr(label) + '\n';
    }

    const std::vector<std::string> figures{
        fmt::format("Tried {} ({});", many(result.cases_tried, "case", "cases"), rate_of(result)),
        shrinking_of(found) + ';', fmt::format("{:.2f} s in all", result.total_seconds)};
    text += palette.paint(Colour::dim, wrapped(figures, width)) + '\n';
    if (!result.cold_reason.empty()) text += cold_note(result, palette);
    if (!result.advice.empty()) {
        text += palette.paint(Colour::dim, wrapped(pieces_of(result.advice, " "), width)) + '\n';
    }
    if (!found.saved_as.empty()) {
        text += palette.paint(Colour::dim, "Saved as:") + ' ' + printable(found.saved_as) + '\n';
    }
    return text;
}

}  // namespace

std::vector<std::string> explain(const Counterexample& found) {
    std::vector<std::string> paragraphs;
    if (found.needed_seconds) {
        paragraphs.push_back(
            fmt::format("Slow, not stuck: given longer, it ends after {:.2f} s of CPU time.",
                        *found.needed_seconds));
    }
    if (found.flaky) {
        paragraphs.push_back(fmt::format(
            "Flaky: a failure did not repeat on the same input. {}",
            found.run.outcome.verdict == Verdict::time_limit
                ? "Its time may be close to the limit."
                : "Look for uninitialised memory, an index out of bounds, or a use of chance."));
    }
    paragraphs.insert(paragraphs.end(), found.observations.begin(), found.observations.end());
    if (!found.causes ||
        (found.causes->empty() && !(found.observations.empty() && found.tool_finding.empty()))) {
        return paragraphs;
    }

    const std::vector<Cause>& causes = *found.causes;
    if (causes.empty()) {
        paragraphs.emplace_back(
            found.diagnosis_cut_short
                ? "Likely cause: unknown, since time ran out while looking for it."
                : no_fault_fits);
        return paragraphs;
    }
    paragraphs.push_back(
        fmt::format("Likely cause: {} [{}]", causes[0].explanation, causes[0].name));
    std::vector<std::string_view> others;
    for (std::size_t at = 1; at < causes.size() && at <= other_causes_shown; ++at) {
        others.push_back(causes[at].name);
    }
    if (!others.empty()) {
        paragraphs.push_back(fmt::format("Also fits: {}", fmt::join(others, ", ")));
    }
    return paragraphs;
}

std::string render_result(const StressResult& result, std::string_view picture,
                          const Palette& palette, std::size_t width,
                          std::optional<std::size_t> columns) {
    const Verdict verdict = result.outcome.verdict;
    const std::string name = fmt::format("{:<{}}", name_of(verdict), reason_indent.size());
    std::string why = reason_lines(result.outcome.message) +
                      reason_lines(result.hint.empty() ? "" : "Hint: " + result.hint);
    if (columns) why = wrap_lines(why, *columns, reason_indent.size() + 2);
    std::string text = palette.paint(colour_of(verdict), name) +
                       palette.paint(Colour::bold, printable(result.path)) +
                       (result.interpreter.empty() ? "" : " (" + result.interpreter + ')') + '\n' +
                       why;
    const std::string repeat = palette.paint(Colour::dim, "Repeat:") + ' ' + result.repeat + '\n';
    if (result.counterexample) return text + details(result, picture, palette, width) + repeat;
    if (verdict != Verdict::accepted) return text;
    const std::string outcome =
        result.cases_tried == 1
            ? "passed the one case tried"
            : fmt::format("no failure in {} cases ({})",
                          with_commas(std::to_string(result.cases_tried)), rate_of(result));
    const std::string note =
        (result.cold_reason.empty() ? ""
                                    : std::string(reason_indent) + cold_note(result, palette)) +
        wrap_lines(reason_lines(joined(result.notes, " ")) + reason_lines(result.advice),
                   columns.value_or(-1), reason_indent.size() + 2);
    return text + reason_lines(outcome + (result.caveat.empty() ? "" : ", but " + result.caveat)) +
           note + std::string(reason_indent) + repeat;
}

std::string render_count(const StressReport& report, const Palette& palette) {
    std::vector<Verdict> verdicts;
    verdicts.reserve(report.submissions.size());
    for (const StressResult& each : report.submissions) verdicts.push_back(each.outcome.verdict);
    const std::string text = count_of_verdicts(verdicts, "passed");
    return palette.paint(report.ok() ? Colour::green : Colour::bold, text) + '\n';
}

std::string describe_progress(const Progress& progress, std::string_view name, std::size_t index,
                              std::size_t count) {
    const std::size_t runs = progress.settled_cases;
    return fmt::format("{}{}  {}{}", progress.stage.load(),
                       runs > 0 ? ": " + many(runs, "run", "runs") : "", name,
                       count > 1 ? fmt::format(" ({} of {})", index + 1, count) : "");
}

}  // namespace grader
