#include "grader/stress/generators.h"

#include <re2/re2.h>

#include <algorithm>

#include "grader/os/text.h"
#include "grader/stress/jury.h"

namespace grader {
namespace {

const RE2& seed_pattern() {
    static const RE2 pattern(R"(\{seed(?::[0-9]+)?\})");
    return pattern;
}

}  // namespace

std::uint64_t generator_seed(std::uint64_t seed, std::size_t index) {
    constexpr std::uint64_t prime = (std::uint64_t{1} << 31) - 1;
    // The prime over the golden ratio, whose multiples keep furthest apart.
    constexpr std::uint64_t stride = 1'327'217'884;
    // Or 2^31 would be the same seed as 1, and 2^32 as 2.
    const std::uint64_t folded = (seed / prime % prime * stride + seed % prime) % prime;
    return 1 + ((folded + prime - 1) * stride + index) % prime;
}

bool has_seed(const std::string& word) {
    return RE2::PartialMatch(word, seed_pattern());
}

const Tool& Generators::tool_of(const GeneratorCommand& command, Runner& runner,
                                std::string_view role) {
    std::unique_lock lock(mutex_);
    Entry& entry = tools_[command.program];
    lock.unlock();
    const std::scoped_lock building(entry.mutex);
    if (entry.tool) return *entry.tool;
    Limits limits = generous_limits(problem_.limits);
    if (!problem_.folder.empty()) limits = {60, 4096 * mib, max_test_file_bytes, 1024 * mib};
    // A generator that is a list of files is built as a folder of them, and starts at the first.
    const TemporaryFolder gathered;
    const fs::path path =
        command.sources.empty() ? command.program : gathered.path() / command.program.filename();
    SourceRules rules =
        role == "solution" ? problem_.rules_for(path) : problem_.tool_rules_for(command.program);
    rules.languages.clear();
    for (const fs::path& source : command.sources) {
        fs::create_directories(path);
        fs::copy(source, fs::is_directory(source) ? path : path / source.filename(),
                 fs::copy_options::recursive);
        if (source.extension() == ".py") {
            rules.choices.try_emplace(path, SourceChoice{.entry_point = source.filename()});
        }
    }
    Tool tool = build_tool(role, path, limits, rules, compiler_, runner);
    if (role == "generator" && tool.build.language == "cpp") {
        // A validator written with BAPCtools' validation.h generates if its own path says so.
        std::string& program = tool.build.program->command.arguments.front();
        const fs::path link = entry.links.emplace().path() / role;
        fs::create_symlink(program, link);
        program = link;
    }
    return entry.tool.emplace(std::move(tool));
}

Generated Generators::run(const GeneratorCommand& command, std::uint64_t seed, Runner& runner,
                          const std::string& from_file) {
    constexpr std::string_view name = "testcase";
    const Tool& tool = tool_of(command, runner);
    const TemporaryFolder folder;
    ToolCall call{.arguments = command.arguments, .scratch = folder.path()};
    for (std::string& word : call.arguments) {
        word = replaced(word, "{name}", name);
        RE2::GlobalReplace(&word, seed_pattern(), std::to_string(seed));
    }
    Execution run = tool.run(call, Input(), runner);
    Generated made;
    // A file with holes costs the generator nothing, so its own limits do not bound this.
    std::uintmax_t bytes = 0;
    for (const fs::directory_entry& file : fs::directory_iterator(folder.path())) {
        const std::string own = file.path().filename();
        if (!own.starts_with(std::string(name) + '.') || file.is_symlink() ||
            !file.is_regular_file()) {
            continue;
        }
        bytes += file.file_size();
        if (bytes > 2 * max_test_file_bytes) {
            throw std::runtime_error(command.program.native() +
                                     ": the files of one case pass the limit of 2 GiB");
        }
        made.files[own.substr(name.size())] = read_file(file, max_test_file_bytes);
    }
    made.fault = fault_of_run(tool, run, made.files.contains(".in") || !from_file.empty());
    made.timed_out =
        run.usage.exceeded == Exceeded::cpu_time || run.usage.exceeded == Exceeded::wall_time;
    if (!from_file.empty() && made.fault.empty()) {
        auto written =
            bytes_left_in(folder.path() / fs::path(from_file).filename(), max_test_file_bytes);
        if (!written) made.fault = "it wrote no file named " + from_file;
        made.files = {{".in", std::move(written).value_or("")}};
    }
    made.files.try_emplace(".in", std::move(run.output));
    return made;
}

}  // namespace grader
