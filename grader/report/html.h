// The reports for a browser: self-contained pages, whose files are in page/.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>

#include "grader/check/check_report.h"
#include "grader/os/files.h"
#include "grader/report/report.h"

namespace grader {

// A problem's own view of a failure. The page calls MOUNT(element, data, detail) when one is
// opened.
struct Widget {
    // Elements for the page's head. They define the global function that `mount` names.
    std::string markup;
    std::string mount;
    // Both give JSON that may stand in a <script>. `data` is asked once for each case that some
    // solution fails, and gives nothing where the widget does not apply.
    std::function<std::optional<std::string>(std::size_t case_index)> data;
    std::function<std::string(const Run& failure)> detail;
};

// What the texts of failures may add to the page, besides those that decide a verdict.
inline constexpr std::size_t page_text_bytes = 8 * mib;

void write_html(const Report& report, const std::optional<Widget>& widget, const Sink& sink);

// The report of stress testing for a browser, for any problem.

// One self-contained page with no script: each solution, its input, and both outputs.
std::string render_page(const StressReport& report);

// The same for a check: findings, submissions by cases, their times, and the sizes of the data.
std::string render_page(const CheckReport& report);

// For both of those: users' bytes as text or as an attribute, and a whole page around some markup.
std::string as_html(std::string_view bytes);
std::string framed(const std::string& title, const std::string& body);

}  // namespace grader
