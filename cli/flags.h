// Reads a command's words against its table of flags.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace cli {

// A mistake on the command line, as opposed to one in a file. The message points to --help.
struct UsageError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

struct Flag {
    std::string name;
    // What --help calls the value. Empty for a flag that takes none.
    std::string value;
    std::string help;
    // The short form, if there is one.
    char letter = 0;
    // Then its values are gathered, with commas between.
    bool may_repeat = false;
};

// One group after the other.
std::vector<Flag> joined(const std::vector<std::vector<Flag>>& groups);

// Each lookup is by a flag's name. It gives nothing if the flag is absent, and throws UsageError
// if the value is unfit.
struct Arguments {
    std::map<std::string, std::string, std::less<>> flags;
    std::vector<std::string> operands;

    bool has(std::string_view name) const { return flags.contains(name); }
    std::optional<std::string> text(std::string_view name) const;
    std::optional<int> integer(std::string_view name, int min, int max) const;
    std::optional<std::uint64_t> unsigned64(std::string_view name) const;
    std::optional<double> decimal(std::string_view name, double min, double max) const;
};

// "; did you mean 'NAME'?" for a name that is near the word, or is a longer or shorter form of it.
// Empty if there is none.
std::string did_you_mean(std::string_view word, const std::vector<std::string>& names);

// Flags may stand anywhere before `--`, once each unless they may repeat, and must be spelled in
// full.
Arguments parse_arguments(const std::vector<Flag>& flags, const std::vector<std::string>& words);

}  // namespace cli
