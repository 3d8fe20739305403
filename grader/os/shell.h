// Commands as a shell spells them. No command that we run goes through a shell.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace grader {

// Printable text that Bash reads as this one word, which is not empty.
std::string shell_word(const std::string& word);

// Splits at blanks, with a shell's quotes and backslashes. Nothing if a quote is not closed.
std::optional<std::vector<std::string>> shell_words(std::string_view command);

}  // namespace grader
