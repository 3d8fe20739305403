#include "grader/run/landlock.h"

#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/stat.h>
#include <sys/syscall.h>

#include <algorithm>
#include <array>

#include "grader/os/files.h"

namespace grader {
namespace {

// Debian 12's header is older than the kernels that we meet, so the newer parts are spelt out.
struct RulesetAttributes {
    std::uint64_t file_access = 0;
    std::uint64_t network_access = 0;
    std::uint64_t scoped = 0;
};
constexpr std::uint64_t access_refer = 1U << 13;
constexpr std::uint64_t access_truncate = 1U << 14;
constexpr std::uint64_t scope_signal = 1U << 1;

constexpr std::uint64_t access_read =
    LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR;
constexpr std::uint64_t access_of_files = LANDLOCK_ACCESS_FS_EXECUTE |
                                          LANDLOCK_ACCESS_FS_READ_FILE |
                                          LANDLOCK_ACCESS_FS_WRITE_FILE | access_truncate;

// Not all of /usr, since tests may live in /usr/src/app or /usr/share. In /proc, Landlock itself
// hides the files, memory and environment of every process outside the run.
constexpr std::array system_paths{
    "/bin",           "/lib",           "/lib64",           "/usr/bin",
    "/usr/lib",       "/usr/lib64",     "/usr/libexec",     "/usr/local/bin",
    "/usr/local/lib", "/etc/localtime", "/etc/ld.so.cache", "/usr/share/zoneinfo",
    "/dev/random",    "/dev/urandom",   "/dev/zero",        "/sys/devices/system/cpu",
    "/proc"};

std::uint64_t every_access() {
    std::uint64_t access = access_refer - 1;
    if (landlock_abi() >= 2) access |= access_refer;
    if (landlock_abi() >= landlock_truncate_abi) access |= access_truncate;
    return access;
}

void allow(const Fd& ruleset, const fs::path& path, std::uint64_t access) {
    const int fd = open(path.c_str(), O_PATH | O_CLOEXEC);
    if (fd < 0 && (errno == ENOENT || errno == ENOTDIR || errno == EACCES)) return;
    const Fd file(checked(fd, path.native()));
    struct stat status {};
    checked(fstat(file.get(), &status), path.native());
    if (!S_ISDIR(status.st_mode)) access &= access_of_files;
    const landlock_path_beneath_attr rule{.allowed_access = access, .parent_fd = file.get()};
    checked(syscall(SYS_landlock_add_rule, ruleset.get(), LANDLOCK_RULE_PATH_BENEATH, &rule, 0),
            "cannot add " + path.native() + " to the sandbox");
}

}  // namespace

int landlock_abi() {
    static const long abi =
        syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION);
    return static_cast<int>(std::max(abi, 0L));
}

Fd make_ruleset(const Command& command) {
    if (landlock_abi() == 0) return {};
    const RulesetAttributes attributes{
        .file_access = every_access(),
        .scoped = landlock_abi() >= landlock_signal_abi ? scope_signal : 0};
    Fd ruleset(checked(syscall(SYS_landlock_create_ruleset, &attributes, sizeof attributes, 0),
                       "cannot make a Landlock ruleset"));
    for (const char* path : system_paths) allow(ruleset, path, access_read);
    allow(ruleset, "/dev/null", every_access());
    allow(ruleset, command.arguments.at(0), access_read);
    for (const fs::path& path : command.readable) allow(ruleset, path, access_read);
    for (const fs::path& path : command.writable) allow(ruleset, path, every_access());
    return ruleset;
}

std::optional<fs::path> first_readable(const Command& command, const std::set<fs::path>& folders) {
    if (folders.empty()) return std::nullopt;
    std::vector<fs::path> allowed = command.readable;
    allowed.insert(allowed.end(), system_paths.begin(), system_paths.end());
    for (const fs::path& path : allowed) {
        std::error_code missing;
        const fs::path real = fs::canonical(path, missing);
        // What lies in a folder sorts directly after it.
        const auto next = folders.lower_bound(real);
        if (!missing && next != folders.end() && is_inside(*next, real)) return *next;
    }
    return std::nullopt;
}

}  // namespace grader
