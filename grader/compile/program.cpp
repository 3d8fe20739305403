#include "grader/compile/program.h"

#include <fcntl.h>
#include <fnmatch.h>
#include <sys/stat.h>

#include <csignal>
#include <cstdlib>
#include <stdexcept>

#include "grader/os/text.h"
#include "grader/run/inherited.h"

namespace grader {
namespace {

// The errno that keeps a compiler from writing all that it may in the folder, or 0. Only trying
// shows a quota, a limit on file sizes, or a disk that has bytes to spare but no inodes.
int obstacle_to_writing(const fs::path& folder) {
    std::string name = folder / "room-XXXXXX";
    const Fd file(::mkostemp(name.data(), O_CLOEXEC));
    if (!file) return errno;
    ::unlink(name.c_str());
    return ::posix_fallocate(file.get(), 0, compile_limits.output_bytes);
}

// A compiler's driver outlives the program that does the work, and gives its signal in words. Whole
// phrases are needed, since errors quote the source.
int signal_behind(const Execution& failed) {
    if (mentions(failed, {"killed signal terminated program", "exceeded signal terminated program",
                          "unable to execute command: killed", "terminated with signal 9",
                          "compile: signal: killed"})) {
        return SIGKILL;
    }
    const bool crashed = mentions(
        failed, {"fault signal terminated program", "internal compiler error: segmentation fault",
                 "unable to execute command: segmentation fault"});
    return crashed ? SIGSEGV : failed.usage.signal;
}

// The probe is small, and may be built where the program could not. A message alone proves nothing,
// since a source can print it with #error.
void throw_if_starved(const Execution& failed, const fs::path& folder) {
    if (!fs::exists(folder)) {
        throw std::runtime_error(folder.native() + ": removed in the middle of compiling");
    }
    if (failed.usage.exceeded != Exceeded::nothing) return;
    if (failed.usage.signal == SIGXFSZ || mentions(failed, {"no space left", "quota exceeded",
                                                            "file size limit", "file too large"})) {
        const int error = obstacle_to_writing(folder);
        if (error == ENOSPC || error == EDQUOT || error == EFBIG) {
            throw std::system_error(error, std::generic_category(),
                                    folder.parent_path().native() + ": cannot compile");
        }
    }
    if (inherits_memory_limit() &&
        mentions(failed, {"out of memory", "memory exhausted", "allocate memory", "bad_alloc"})) {
        throw std::runtime_error(
            "the compiler ran out of memory under 'ulimit -v' or 'ulimit -d'; start snakejudge "
            "without that limit");
    }
    const Execution worker{.usage = {.signal = signal_behind(failed)}};
    const std::string limit = inherited_limit_behind(worker, compile_limits, "the compiler");
    if (!limit.empty()) throw std::runtime_error(limit);
}

std::size_t count_files(const fs::path& folder) {
    std::size_t count = 0;
    std::error_code error;
    for (fs::recursive_directory_iterator file(folder, error), end; !error && file != end;
         file.increment(error)) {
        ++count;
    }
    return count;
}

}  // namespace

bool Program::ran_out_of_memory(std::string_view errors) const {
    for (const std::string& line : pieces_of(errors, "\r\n")) {
        for (const std::string& sign : out_of_memory_signs) {
            if (::fnmatch(sign.c_str(), line.c_str(), 0) == 0) return true;
        }
    }
    return false;
}

std::string Program::in_authors_terms(std::string errors) const {
    for (const auto& [path, shown] : aliases) errors = replaced(errors, path, shown);
    return errors;
}

CacheEntry draft_with(const BuildFiles& files, const Cache& cache) {
    CacheEntry entry = cache.draft();
    for (const auto& [name, bytes] : files) {
        fs::create_directories((entry.folder / name).parent_path());
        write_file(entry.folder / name, bytes);
    }
    return entry;
}

Execution run_build(Command command, const fs::path& folder, Runner& runner, const Limits& limits) {
    command.environment.push_back("TMPDIR=" + folder.native());
    command.writable = {folder};
    command.directory = folder;
    Execution execution = runner.run(command, Input(), limits);
    if (!execution.succeeded()) throw_if_starved(execution, folder);
    return execution;
}

void make_files_executable(const fs::path& folder) {
    for (const auto& file : fs::recursive_directory_iterator(folder)) {
        if (!file.is_symlink()) fs::permissions(file, fs::perms::owner_exec, fs::perm_options::add);
    }
}

bool Program::is_intact() const {
    struct stat status {};
    return folder.empty() ||
           (::stat(folder.c_str(), &status) == 0 && status.st_ino == command.generation &&
            count_files(folder) >= file_count);
}

void attach(CacheEntry entry, Program& program) {
    struct stat status {};
    checked(::stat(entry.folder.c_str(), &status), entry.folder.native());
    program.command.generation = status.st_ino;
    program.command.readable.push_back(entry.folder);
    program.aliases.insert(program.aliases.begin(), {entry.folder / "", ""});
    program.folder = entry.folder;
    program.file_count = count_files(entry.folder);
    program.files = std::make_shared<CacheEntry>(std::move(entry));
}

}  // namespace grader
