// Source text as editors save it, turned into what a compiler reads.
#pragma once

#include <string>

namespace grader {

// What a language's compiler accepts.
enum class Encoding {
    bytes,     // Anything that extends ASCII.
    utf8,      // Only UTF-8.
    declared,  // UTF-8, or what a `coding:` comment in the first two lines names.
};

// Drops a byte order mark and converts UTF-16. Where UTF-8 is needed and the text is not that, it
// is read as CP949, and failing that as Latin-1.
std::string recoded(std::string text, Encoding accepted);

}  // namespace grader
