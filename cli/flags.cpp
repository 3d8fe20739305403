// The only file that includes Boost.Program_options, which is slow to compile.
#include "cli/flags.h"

#include <fmt/format.h>

#include <algorithm>
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <boost/program_options/value_semantic.hpp>
#include <charconv>
#include <limits>

#include "grader/os/text.h"

namespace cli {
namespace {

namespace po = boost::program_options;

template <typename Number>
std::optional<Number> number(const Arguments& arguments, std::string_view name,
                             std::string_view kind, Number min, Number max) {
    const std::optional<std::string> text = arguments.text(name);
    if (!text) return std::nullopt;
    Number value{};
    const char* end = text->data() + text->size();
    const auto [stop, error] = std::from_chars(text->data(), end, value);
    if (error == std::errc() && stop == end && min <= value && value <= max) return value;
    throw UsageError(
        fmt::format("--{}: expected {} from {} to {}, found '{}'", name, kind, min, max, *text));
}

std::vector<po::option> split(const std::vector<Flag>& flags,
                              const std::vector<std::string>& words) {
    po::options_description known;
    for (const Flag& flag : flags) {
        const std::string names = flag.letter != 0 ? flag.name + ',' + flag.letter : flag.name;
        if (flag.value.empty()) {
            known.add_options()(names.c_str(), "");
        } else {
            known.add_options()(names.c_str(), po::value<std::string>());
        }
    }
    // With guessing, a new flag could change the meaning of an old script's abbreviation.
    const int style = po::command_line_style::unix_style ^ po::command_line_style::allow_guessing;
    try {
        return po::command_line_parser(words).options(known).style(style).run().options;
    } catch (const po::unknown_option& error) {
        const std::string word = error.get_option_name();
        std::vector<std::string> names(flags.size());
        std::ranges::transform(flags, names.begin(),
                               [](const Flag& flag) { return "--" + flag.name; });
        throw UsageError(error.what() + did_you_mean(word.substr(0, word.find('=')), names));
    } catch (const po::error& error) {
        throw UsageError(error.what());
    }
}

}  // namespace

std::vector<Flag> joined(const std::vector<std::vector<Flag>>& groups) {
    std::vector<Flag> flags;
    for (const auto& group : groups) flags.insert(flags.end(), group.begin(), group.end());
    return flags;
}

std::optional<std::string> Arguments::text(std::string_view name) const {
    const auto found = flags.find(name);
    if (found == flags.end()) return std::nullopt;
    return found->second;
}

std::optional<int> Arguments::integer(std::string_view name, int min, int max) const {
    return number(*this, name, "a whole number", min, max);
}

std::optional<std::uint64_t> Arguments::unsigned64(std::string_view name) const {
    return number(*this, name, "a whole number", std::uint64_t{0},
                  std::numeric_limits<std::uint64_t>::max());
}

std::optional<double> Arguments::decimal(std::string_view name, double min, double max) const {
    return number(*this, name, "a number", min, max);
}

std::string did_you_mean(std::string_view word, const std::vector<std::string>& names) {
    const auto is_akin = [&](const std::string& name) {
        return word.size() > 2 && (name.starts_with(word) || word.starts_with(name) ||
                                   name == fmt::format("--{}", word));
    };
    std::string match = grader::nearest_match(word, names);
    const auto akin = std::ranges::find_if(names, is_akin);
    if (akin != names.end() && (match.empty() || akin->starts_with(word))) match = *akin;
    return match.empty() ? "" : fmt::format("; did you mean '{}'?", match);
}

Arguments parse_arguments(const std::vector<Flag>& flags, const std::vector<std::string>& words) {
    Arguments arguments;
    for (const po::option& option : split(flags, words)) {
        const std::string& name = option.string_key;
        const std::string value = option.value.empty() ? "" : option.value.front();
        if (name.empty()) {
            arguments.operands.push_back(value);
            continue;
        }
        // Boost would take `--json --all` as a file named "--all".
        const bool took_a_flag = option.original_tokens.size() > 1 && value.starts_with("--");
        if (!option.value.empty() && (value.empty() || took_a_flag)) {
            throw UsageError(fmt::format("--{} needs a value", name));
        }
        if (arguments.flags.emplace(name, value).second) continue;
        if (!std::ranges::find(flags, name, &Flag::name)->may_repeat) {
            throw UsageError(fmt::format("--{} is given twice", name));
        }
        arguments.flags[name] += ',' + value;
    }
    return arguments;
}

}  // namespace cli
