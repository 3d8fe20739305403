#include "grader/problem/case_loader.h"

#include <sys/resource.h>

#include <algorithm>

#include "grader/os/text.h"

namespace grader {
namespace {

// Together these bound what is kept to 64 MiB.
constexpr std::size_t small_case_bytes = 64 * kib;
constexpr rlim_t most_kept_cases = 1024;

// Each kept case holds a descriptor, and the jobs need some too.
long long room_for_cases() {
    rlimit descriptors{};
    checked(getrlimit(RLIMIT_NOFILE, &descriptors), "getrlimit");
    return static_cast<long long>(std::min(descriptors.rlim_cur / 4, most_kept_cases));
}

}  // namespace

LoadedCase load_case(const TestCase& test) {
    std::string start;
    std::size_t size = 0;
    Input input([&](int fd) {
        load_in_blocks(test.input, [&](std::string_view block) {
            write_all(fd, block, "a program's input");
            if (size <= excerpt_bytes) start += block;
            size += block.size();
        });
    });
    return {std::move(input), start_of(start, excerpt_bytes), load(test.answer), size};
}

CaseLoader::CaseLoader(const std::vector<TestCase>& cases)
    : cases_(cases), slots_(cases.size()), room_(room_for_cases()) {}

std::shared_ptr<const LoadedCase> CaseLoader::get(std::size_t index) {
    Slot& slot = slots_[index];
    const std::scoped_lock lock(slot.mutex);
    if (auto shared = slot.in_use.lock()) return shared;

    auto loaded = std::make_shared<const LoadedCase>(load_case(cases_[index]));
    slot.in_use = loaded;
    const bool is_small = loaded->input_size + loaded->answer.size() <= small_case_bytes;
    if (is_small && room_-- > 0) slot.kept = loaded;
    return loaded;
}

}  // namespace grader
