#include "grader/os/listing.h"

#include <algorithm>
#include <system_error>
#include <utility>

#include "grader/os/interrupt.h"

namespace grader {
namespace {

bool is_digit(char c) {
    return '0' <= c && c <= '9';
}

// Removes the leading digits from `text`, and returns a key that sorts as their value does.
std::pair<std::size_t, std::string_view> take_number(std::string_view& text) {
    std::string_view digits(text.begin(), std::find_if_not(text.begin(), text.end(), is_digit));
    text.remove_prefix(digits.size());
    while (digits.starts_with('0')) digits.remove_prefix(1);
    return {digits.size(), digits};
}

std::strong_ordering compare_naturally(std::string_view a, std::string_view b) {
    const auto rank = [](char c) { return c == '/' ? 0 : static_cast<unsigned char>(c); };
    while (!a.empty() && !b.empty()) {
        if (is_digit(a.front()) && is_digit(b.front())) {
            const auto first = take_number(a);
            const auto second = take_number(b);
            if (first != second) return first <=> second;
        } else {
            if (a.front() != b.front()) return rank(a.front()) <=> rank(b.front());
            a.remove_prefix(1);
            b.remove_prefix(1);
        }
    }
    return a.size() <=> b.size();
}

// `above` holds the real paths of the folders that lead here.
void collect(const fs::path& folder, const fs::path& relative, std::vector<fs::path> above,
             UnreadableFolder unreadable, std::vector<fs::path>& files) {
    throw_if_interrupted();
    std::error_code error;
    const fs::directory_iterator entries(folder, error);
    if (error) throw std::system_error(error, folder.native() + ": cannot read the folder");
    fs::path real = fs::canonical(folder);
    if (std::find(above.begin(), above.end(), real) != above.end()) return;
    above.push_back(std::move(real));

    for (const fs::directory_entry& entry : entries) {
        const fs::path name = entry.path().filename();
        if (name.native().starts_with('.') || name.native().starts_with(store_folder_prefix)) {
            continue;
        }
        if (entry.is_directory(error) && (unreadable == UnreadableFolder::refuse ||
                                          ::access(entry.path().c_str(), R_OK | X_OK) == 0)) {
            collect(entry.path(), relative / name, above, unreadable, files);
        } else {
            files.push_back(relative / name);
        }
    }
}

}  // namespace

bool natural_less(std::string_view a, std::string_view b) {
    const std::strong_ordering order = compare_naturally(a, b);
    return std::is_eq(order) ? a < b : std::is_lt(order);
}

std::vector<fs::path> files_below(const fs::path& folder, UnreadableFolder unreadable) {
    std::vector<fs::path> files;
    collect(folder, {}, {}, unreadable, files);
    std::sort(files.begin(), files.end(), [](const fs::path& a, const fs::path& b) {
        return natural_less(a.native(), b.native());
    });
    return files;
}

}  // namespace grader
