#include "grader/compile/draft.h"

#include <sys/stat.h>

namespace grader {

CacheEntry draft_with(const BuildFiles& files, const Cache& cache) {
    CacheEntry entry = cache.draft();
    for (const auto& [name, bytes] : files) {
        fs::create_directories((entry.folder / name).parent_path());
        write_file(entry.folder / name, bytes);
    }
    return entry;
}

Execution run_build(Command command, const fs::path& folder, Runner& runner) {
    command.environment.push_back("TMPDIR=" + folder.native());
    command.writable = {folder};
    command.directory = folder;
    Execution execution = runner.run(command, Input(), compile_limits);
    // The probe is small, and may fit where the program did not. The message alone proves nothing,
    // since a source can print it with #error.
    if (!execution.succeeded() &&
        execution.errors.find("No space left on device") != std::string::npos &&
        fs::space(folder).available < compile_limits.output_bytes) {
        throw std::system_error(ENOSPC, std::generic_category(),
                                folder.parent_path().native() + ": cannot compile");
    }
    return execution;
}

void make_files_executable(const fs::path& folder) {
    for (const auto& file : fs::recursive_directory_iterator(folder)) {
        if (!file.is_symlink()) fs::permissions(file, fs::perms::owner_exec, fs::perm_options::add);
    }
}

void attach(CacheEntry entry, Program& program) {
    struct stat status {};
    checked(::stat(entry.folder.c_str(), &status), entry.folder.native());
    program.command.generation = status.st_ino;
    program.command.readable.push_back(entry.folder);
    program.aliases.insert(program.aliases.begin(), {entry.folder / "", ""});
    program.folder = entry.folder;
    program.files = std::make_shared<CacheEntry>(std::move(entry));
}

}  // namespace grader
