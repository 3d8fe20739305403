#include "grader/run/guards.h"

#include <fcntl.h>
#include <linux/landlock.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>

#include <algorithm>
#include <array>
#include <initializer_list>
#include <memory>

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

// The filter is a deny list that returns errors: an allow list would break with each new libc.

using Conditions = std::initializer_list<scmp_arg_cmp>;

scmp_arg_cmp argument_is_not(unsigned index, std::uint64_t value) {
    return {index, SCMP_CMP_NE, value, 0};
}

scmp_arg_cmp argument_bits_are(unsigned index, std::uint64_t mask, std::uint64_t value) {
    return {index, SCMP_CMP_MASKED_EQ, mask, value};
}

// libseccomp returns the error, negated.
void check(int result) {
    if (result < 0) throw std::system_error(-result, std::generic_category(), "libseccomp");
}

void deny_number(scmp_filter_ctx filter, int call, int error, Conditions conditions = {}) {
    check(seccomp_rule_add_array(filter, SCMP_ACT_ERRNO(error), call, conditions.size(),
                                 conditions.begin()));
}

// Calls that this architecture or this libseccomp does not know are passed over.
void deny(scmp_filter_ctx filter, std::initializer_list<const char*> calls,
          Conditions conditions = {}, int error = EPERM) {
    for (const char* name : calls) {
        const int call = seccomp_syscall_resolve_name(name);
        if (call >= 0) deny_number(filter, call, error, conditions);
    }
}

void deny_network(scmp_filter_ctx filter) {
    deny(filter, {"socket", "connect", "bind"});
    // Runtimes talk to their children through socket pairs, but a pair of datagram sockets could
    // send to any named socket. SOCK_RAW means the same here, and has the same bit.
    deny(filter, {"socketpair"}, {argument_bits_are(1, SOCK_DGRAM, SOCK_DGRAM)});
    // It opens sockets without the calls above.
    deny(filter, {"io_uring_setup"}, {}, ENOSYS);
}

// Memory held in these is not resident, so it would not be counted; some outlive the run.
void deny_hidden_memory(scmp_filter_ctx filter) {
    deny(filter, {"memfd_create", "memfd_secret", "mq_open", "mq_unlink", "shmget", "shmat",
                  "shmctl", "msgget", "msgsnd", "msgrcv", "msgctl", "semget", "semop", "semtimedop",
                  "semctl", "add_key", "request_key", "keyctl"});
    deny(filter, {"fallocate"}, {}, EOPNOTSUPP);
}

// Landlock leaves these changes to files alone.
void deny_file_changes(scmp_filter_ctx filter, bool feigns_chmod) {
    // With 0 for the error, the call is skipped and returns success.
    deny(filter, {"chmod", "fchmod", "fchmodat", "utime", "utimes", "futimesat", "utimensat"}, {},
         feigns_chmod ? 0 : EPERM);
    deny(filter, {"chown", "fchown", "lchown", "fchownat", "setxattr", "lsetxattr", "fsetxattr",
                  "removexattr", "lremovexattr", "fremovexattr", "truncate"});
    // Each file system has requests of its own that change attributes. So only those for terminals
    // and pipes stay, whose second byte is 'T'.
    for (std::uint64_t bit = 0x100; bit <= 0x8000; bit <<= 1) {
        deny(filter, {"ioctl"}, {argument_bits_are(1, bit, ~('T' << 8) & bit)}, ENOTTY);
    }
    // fchmodat2, setxattrat, removexattrat and file_setattr are newer than libseccomp's names, and
    // have these numbers on every architecture.
    for (const int call : {452, 463, 466, 469}) deny_number(filter, call, ENOSYS);
    if (landlock_abi() < landlock_truncate_abi) {
        deny(filter, {"open"}, {argument_bits_are(1, O_ACCMODE | O_TRUNC, O_RDONLY | O_TRUNC)});
        deny(filter, {"openat"}, {argument_bits_are(2, O_ACCMODE | O_TRUNC, O_RDONLY | O_TRUNC)});
        deny(filter, {"openat2"}, {}, ENOSYS);
    }
}

// A run is one process group, which is how the spawner finds, measures and ends all of it.
void deny_leaving_the_run(scmp_filter_ctx filter, std::uint64_t password) {
    deny(filter, {"setsid", "unshare", "setns"});
    deny(filter, {"setpgid"}, {argument_is_not(2, password)});
    deny(filter, {"clone"}, {argument_bits_are(0, CLONE_NEWUSER, CLONE_NEWUSER)});
    // Its flags are out of the filter's sight. On ENOSYS, libc falls back to clone.
    deny(filter, {"clone3"}, {}, ENOSYS);
}

void deny_touching_others(scmp_filter_ctx filter, pid_t spawner, std::uint64_t password) {
    deny(filter, {"ptrace", "process_vm_readv", "process_vm_writev", "process_madvise",
                  "pidfd_getfd", "perf_event_open", "bpf", "setpriority", "ioprio_set",
                  "sched_setattr", "sched_setparam", "sched_setscheduler"});
    deny(filter, {"prlimit64", "sched_setaffinity"}, {argument_is_not(0, 0)});
    if (landlock_abi() >= landlock_signal_abi) return;
    // A filter cannot tell the caller's own id, so kill may name only the caller's group. tgkill
    // must stay, for raise and abort.
    deny(filter, {"kill"}, {argument_is_not(0, 0), argument_is_not(2, password)});
    deny(filter, {"tkill", "pidfd_send_signal", "rt_sigqueueinfo", "rt_tgsigqueueinfo"});
    for (const pid_t judge : {spawner, getpid()}) {
        deny(filter, {"tgkill"}, {argument_bits_are(0, UINT32_MAX, judge)});
    }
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

bool has_seccomp() {
    // With no filter to read, a kernel that would take one answers EFAULT.
    return syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, 0, nullptr) < 0 && errno == EFAULT;
}

std::string make_syscall_filter(pid_t spawner, std::uint64_t password, bool feigns_chmod) {
    if (!has_seccomp()) return {};
    const std::unique_ptr<void, decltype(&seccomp_release)> filter(seccomp_init(SCMP_ACT_ALLOW),
                                                                   seccomp_release);
    // Calls through another architecture's table would pass every rule.
    check(seccomp_attr_set(filter.get(), SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_KILL_PROCESS));
    deny_network(filter.get());
    deny_hidden_memory(filter.get());
    deny_file_changes(filter.get(), feigns_chmod);
    deny_leaving_the_run(filter.get(), password);
    deny_touching_others(filter.get(), spawner, password);

    const Fd exported = memory_file("filter");
    check(seccomp_export_bpf(filter.get(), exported.get()));
    return contents_of(exported, mib);
}

}  // namespace grader
