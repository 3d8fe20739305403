// The statements, as the legacy format and DOMjudge have them.
#pragma once

#include "grader/formats/write/shared_files.h"

namespace grader {

// Those of a 2025-09 package lose the commands that legacy lacks, and Markdown becomes TeX.
void add_legacy_statements(Export& result, const Reading& reading);

// DOMjudge shows one statement, and makes none from TeX or Markdown. Call it after the above.
void add_domjudge_statement(Export& result, const Reading& reading);

}  // namespace grader
