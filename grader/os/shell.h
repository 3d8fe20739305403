// Commands for people to paste into Bash. No command that we run goes through a shell.
#pragma once

#include <string>

namespace grader {

// Printable text that Bash reads as this one word, which is not empty.
std::string shell_word(const std::string& word);

}  // namespace grader
