#include "grader/problem/finding.h"

namespace grader {

std::string place_of(const Finding& finding) {
    std::string place = finding.file;
    if (finding.line > 0) place += ':' + std::to_string(finding.line);
    if (finding.line > 0 && finding.column > 0) place += ':' + std::to_string(finding.column);
    return place;
}

}  // namespace grader
