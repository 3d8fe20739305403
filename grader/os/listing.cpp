#include "grader/os/listing.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <system_error>
#include <utility>

#include "grader/os/interrupt.h"

namespace grader {
namespace {

constexpr std::size_t most_levels = 64;
constexpr std::size_t most_entries = 4'000'000;
// Thirty folders that each hold two links to the next would give a billion paths.
constexpr std::size_t most_repeated_entries = 100'000;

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

struct Walk {
    const fs::path& root;
    UnreadableFolder unreadable;
    std::vector<fs::path> files;
    // The real paths of the folders that lead to the current one, and of all that were entered.
    std::vector<std::string> above;
    std::set<std::string> entered;
    std::size_t entries = 0;
    std::size_t repeated_entries = 0;

    void require_at_most(std::size_t count, std::size_t most, std::string_view what) const {
        if (count <= most) return;
        throw std::runtime_error(
            fmt::format("{}: more than the limit of {} {}", root.native(), most, what));
    }

    void collect(const fs::path& folder, const fs::path& relative) {
        std::error_code error;
        const fs::directory_iterator listing(folder, error);
        if (error) throw std::system_error(error, folder.native() + ": cannot read the folder");
        const std::string real = fs::canonical(folder);
        if (std::find(above.begin(), above.end(), real) != above.end()) return;
        require_at_most(above.size(), most_levels, "levels of folders");
        const bool is_repeat = !entered.insert(real).second;
        above.push_back(real);
        for (const fs::directory_entry& entry : listing) {
            throw_if_interrupted();
            require_at_most(++entries, most_entries, "files and folders");
            if (is_repeat) {
                require_at_most(++repeated_entries, most_repeated_entries,
                                "files and folders that links lead to again");
            }
            const fs::path name = entry.path().filename();
            if (name.native().starts_with('.') || name.native().starts_with(store_folder_prefix)) {
                continue;
            }
            if (entry.is_directory(error) && (unreadable == UnreadableFolder::refuse ||
                                              ::access(entry.path().c_str(), R_OK | X_OK) == 0)) {
                collect(entry.path(), relative / name);
            } else {
                files.push_back(relative / name);
            }
        }
        above.pop_back();
    }
};

}  // namespace

bool natural_less(std::string_view a, std::string_view b) {
    const std::strong_ordering order = compare_naturally(a, b);
    return std::is_eq(order) ? a < b : std::is_lt(order);
}

std::vector<fs::path> files_below(const fs::path& folder, UnreadableFolder unreadable) {
    Walk walk{folder, unreadable};
    walk.collect(folder, {});
    std::vector<fs::path> files = std::move(walk.files);
    std::sort(files.begin(), files.end(), [](const fs::path& a, const fs::path& b) {
        return natural_less(a.native(), b.native());
    });
    return files;
}

}  // namespace grader
