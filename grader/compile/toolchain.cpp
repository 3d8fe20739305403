#include "grader/compile/toolchain.h"

#include <fmt/format.h>
#include <glob.h>

#include <cstdlib>
#include <stdexcept>

#include "grader/compile/locate.h"
#include "grader/os/text.h"

namespace grader {
namespace {

void add_matches(const std::string& pattern, std::vector<fs::path>& paths) {
    glob_t matches{};
    // A folder that is passed over for want of descriptors would make right solutions fail.
    const auto is_shortage = [](const char*, int error) {
        return static_cast<int>(error == EMFILE || error == ENFILE);
    };
    const int result = ::glob(pattern.c_str(), 0, is_shortage, &matches);
    if (result == 0) {
        paths.insert(paths.end(), matches.gl_pathv, matches.gl_pathv + matches.gl_pathc);
    }
    ::globfree(&matches);
    if (result == GLOB_ABORTED) throw std::system_error(EMFILE, std::generic_category(), pattern);
}

[[noreturn]] void refuse_missing(const std::string& tool, const Language& language) {
    std::string message =
        fmt::format("{} solutions need {}, which is not on the PATH", language.name, tool);
    if (!language.package.empty()) {
        message += "; on Debian and Ubuntu, install the package " + language.package;
    }
    throw std::runtime_error(message);
}

Toolchain inspect(const fs::path& tool, const Language& language, Cache& cache) {
    std::vector<fs::path> located{tool};
    if (!language.locate.empty()) located = locate(tool, language.locate, cache);
    // rustc can tell only its prefix.
    if (fs::is_directory(located.front())) located.front() /= "bin" / tool.filename();
    const fs::path real = fs::canonical(located.front());
    Toolchain toolchain{.executable = located.front(),
                        .prefix = real.parent_path().parent_path(),
                        .readable = {real},
                        .identity = stamp_of(real)};

    // Never a whole prefix: it may be /usr or a home folder, with tests below it.
    std::vector<fs::path> prefixes{toolchain.prefix};
    for (std::size_t i = 1; i < located.size(); ++i) {
        if (located[i] != prefixes.front()) prefixes.push_back(located[i]);
    }
    if (!language.runtime.empty()) {
        const auto runtime = find_on_path(language.runtime);
        if (!runtime) refuse_missing(language.runtime, language);
        toolchain.runtime = fs::canonical(*runtime);
        toolchain.identity += stamp_of(toolchain.runtime);
        prefixes.push_back(toolchain.runtime.parent_path().parent_path());
    }
    for (const fs::path& prefix : prefixes) {
        for (const char* part :
             {"bin", "lib", "lib64", "libexec", "include", "conf", "jre", "pyvenv.cfg"}) {
            toolchain.readable.push_back(prefix / part);
        }
    }
    for (const std::string& pattern : expand(language.readable, {{"prefix", toolchain.prefix}})) {
        add_matches(pattern, toolchain.readable);
    }
    return toolchain;
}

}  // namespace

std::optional<fs::path> find_on_path(const std::string& name) {
    const char* path = std::getenv("PATH");
    for (const std::string& folder : pieces_of(path != nullptr ? path : system_path, ":")) {
        const fs::path file = fs::path(folder) / name;
        std::error_code error;
        if (::access(file.c_str(), X_OK) != 0 || !fs::is_regular_file(file, error)) continue;
        const std::string real_name = fs::canonical(file).filename();
        if (is_among(real_name, {"ccache", "sccache", "distcc", "icecc"})) continue;
        return fs::absolute(file);
    }
    return std::nullopt;
}

std::string path_variable(const std::vector<fs::path>& first) {
    std::string variable = "PATH=";
    for (const fs::path& folder : first) variable += folder.native() + ':';
    return variable + system_path;
}

const Toolchain& Toolchains::of(const Language& language) {
    const std::scoped_lock guard(mutex_);
    const Toolchain*& toolchain = by_language_[language.name];
    if (toolchain != nullptr) return *toolchain;
    for (const std::string& name : language.tools) {
        if (const auto tool = find_on_path(name)) return *(toolchain = &at(*tool, language));
    }
    refuse_missing(language.tools.front(), language);
}

const Toolchain& Toolchains::at(const fs::path& tool, const Language& language) {
    const std::scoped_lock guard(mutex_);
    const std::pair key{tool, language.name};
    if (!by_tool_.contains(key)) by_tool_.emplace(key, inspect(tool, language, cache_));
    return by_tool_.at(key);
}

}  // namespace grader
