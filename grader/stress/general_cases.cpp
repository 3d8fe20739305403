#include "grader/stress/general_cases.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "grader/os/text.h"

namespace grader {
namespace {

// Enough to tell whether new inputs differ.
constexpr std::size_t most_remembered_inputs = 10'000;
constexpr std::size_t most_example_bytes = 100'000;
// Where every input is larger than that, the smallest one serves, up to this size.
constexpr std::size_t most_lone_example_bytes = mib;
// A package's generators mostly make large cases, which take long.
constexpr std::size_t variations_per_generated = 64;

std::uintmax_t input_size(const TestCase* test) {
    return test->input.is_in_memory() ? test->input.bytes.size() : fs::file_size(test->input.file);
}

// A few small numbers keep no solution busy.
bool looks_light(const std::string& input) {
    const auto is_short = [](const std::string& token) { return token.size() <= 2; };
    return input.size() <= 120 && std::ranges::all_of(pieces_of(input, " \n"), is_short);
}

}  // namespace

GeneralCases::GeneralCases(const Problem& its_problem, GeneralSettings its_settings, Pool& pool)
    : problem(its_problem),
      settings(std::move(its_settings)),
      jury(problem, settings.suspects, pool),
      generators_(problem, jury.compiler()),
      named_{problem.generator, problem.generator_arguments} {
    if (std::ranges::none_of(named_.arguments, has_seed)) {
        named_.arguments.insert(named_.arguments.begin(), "{seed}");
    }
    if (has_generator()) generators_.tool_of(named_, pool.own_runner());
    if (!jury.can_answer() && (has_generator() || settings.from)) {
        throw std::runtime_error(
            "no program writes the answers; give --reference, or a package with an accepted "
            "solution");
    }
    const std::vector<std::size_t> firsts = first_alike(problem.cases);
    for (std::size_t i = 0; i < firsts.size(); ++i) {
        model = &problem.cases[i];
        if (firsts[i] == i) given.push_back(model);
        std::error_code error;
        if (fs::equivalent(model->input.file.parent_path(), settings.out, error)) {
            model_of_out = model;
        }
    }
    if (!problem.groups.empty() && !settings.out.empty() && model_of_out == nullptr &&
        is_inside(fs::weakly_canonical(fs::absolute(settings.out)),
                  fs::canonical(problem.folder) / "data")) {
        throw std::runtime_error(fmt::format(
            "{}: a case there would be in none of the groups; name a group's folder, such as {}",
            settings.out.native(), model->input.file.parent_path().native()));
    }
    std::ranges::stable_sort(given, {}, input_size);
    if (jury.can_validate()) choose_examples(pool);
    if (settings.only_new || settings.from) given.clear();
}

// The smallest cases, to start from, and a spread of larger ones, which show what is chance.
void GeneralCases::choose_examples(Pool& pool) {
    const std::size_t fitting = std::ranges::count_if(
        given, [](const TestCase* each) { return input_size(each) <= most_example_bytes; });
    std::set<std::size_t> chosen;
    for (std::size_t i = 0; i < 8 && !given.empty(); ++i) {
        chosen.insert({std::min(i, std::max<std::size_t>(fitting, 1) - 1), fitting * i / 8});
    }
    const std::vector<std::size_t> indices(chosen.begin(), chosen.end());
    examples.resize(indices.size() + (has_generator() ? 8 : 0));
    pool.for_each(examples.size(), [&](std::size_t i, Job& job) {
        const bool is_given = i < indices.size();
        examples[i] = is_given ? load(given[indices[i]]->input)
                               : generate(2 * (i - indices.size()), job.runner);
        if (examples[i].size() > most_lone_example_bytes ||
            jury.validate(examples[i], is_given ? given[indices[i]] : model, job, true)) {
            std::string().swap(examples[i]);
        }
    });
    std::erase(examples, "");
    std::ranges::stable_sort(examples, {}, &std::string::size);
    while (examples.size() > 1 && examples.back().size() > most_example_bytes) examples.pop_back();
    choose_model(pool);
}

// The group whose validator arguments allow the most.
void GeneralCases::choose_model(Pool& pool) {
    std::vector<const TestCase*> kinds;
    for (const TestCase& test : problem.cases) {
        std::erase_if(kinds, [&](const TestCase* each) {
            return each->validator_arguments == test.validator_arguments &&
                   each->arguments == test.arguments;
        });
        kinds.insert(kinds.begin(), &test);
    }
    kinds.resize(std::min<std::size_t>(kinds.size(), 12));
    if (model_of_out != nullptr) model = model_of_out;
    if (model_of_out != nullptr || kinds.size() < 2) return;
    std::vector<std::size_t> valid(kinds.size());
    pool.for_each(kinds.size(), [&](std::size_t i, Job& job) {
        valid[i] = std::ranges::count_if(examples, [&](const std::string& input) {
            return !jury.validate(input, kinds[i], job);
        });
    });
    model = kinds[std::ranges::max_element(valid) - valid.begin()];
}

void GeneralCases::note(std::size_t index, std::string trouble) {
    const std::scoped_lock lock(mutex_);
    if (index < given.size() + most_remembered_inputs) troubles_.emplace(index, std::move(trouble));
}

std::string GeneralCases::generate(std::size_t number, Runner& runner) {
    const std::uint64_t seed = generator_seed(settings.seed, number);
    Generated made = generators_.run(named_, seed, runner);
    if (made.fault.empty()) return std::move(made.files[".in"]);
    throw std::runtime_error(fmt::format("the generator {} failed on seed {}: {}",
                                         named_.program.native(), seed, made.fault));
}

StressCase GeneralCases::answered(StressCase test, Job& job) {
    test.light = looks_light(test.input);
    const bool has_failed = !jury.answer(test, job, problem.limits.cpu_seconds).empty();
    test.is_void = has_failed && !settings.keeps_unanswered;
    return test;
}

StressCase GeneralCases::answered_or_throw(StressCase test, Job& job, const std::string& where) {
    const std::string fault = jury.answer(test, job);
    if (fault.empty()) return test;
    throw ReferenceFailed(
        fmt::format("the reference {} failed{}: {}", jury.reference().native(), where, fault),
        test.input);
}

const vary::Variations& GeneralCases::variations(Job& job) {
    const std::scoped_lock lock(learning_);
    if (!variations_) {
        const auto is_valid = [&](const std::string& input) {
            return !jury.validate(input, model, job);
        };
        const auto can_answer = [&](const std::string& input) {
            StressCase test{.input = input, .like = model};
            // A package's solutions are made for every valid input.
            return problem.reference.empty() ||
                   jury.answer(test, job, problem.limits.cpu_seconds / 4).empty();
        };
        variations_.emplace(examples, settings.seed, is_valid, can_answer);
    }
    return *variations_;
}

StressCase GeneralCases::new_input(std::size_t number, Job& job) {
    const auto is_valid = [&](const std::string& input) {
        return !jury.validate(input, model, job);
    };
    const std::uint64_t seed = generator_seed(settings.seed, number);
    if (has_generator() && (!can_vary() || number % 2 == 0)) {
        StressCase test{generate(number, job.runner), "", fmt::format("generator seed {}", seed),
                        false, model};
        const std::optional<std::string> rejection = jury.validate(test.input, model, job, true);
        if (!rejection) return test;
        const std::string trouble =
            fmt::format("the generator's input for seed {} is not valid: {}", seed, *rejection);
        if (!can_vary()) throw std::runtime_error(trouble);
        note(given.size() + number, trouble + "; such inputs are left out");
    }
    if (!problem.generators.empty() && (number + 1) % variations_per_generated == 0) {
        const GeneratorCommand& command =
            problem.generators[number / variations_per_generated % problem.generators.size()];
        try {
            Generated made = generators_.run(command, seed, job.runner);
            const std::string origin =
                fmt::format("{} with seed {}", command.program.filename().native(), seed);
            if (made.fault.empty() && is_valid(made.files[".in"])) {
                return {made.files[".in"], "", origin, false, model};
            }
        } catch (const std::runtime_error& error) {
            note(given.size() + number, error.what());
        }
    }
    return {variations(job).make(number, is_valid).value_or(""), "", "", false, model};
}

StressCase GeneralCases::new_case(std::size_t number, Job& job) {
    // Further tries take numbers that no search reaches.
    for (std::size_t attempt = 0; attempt < 4; ++attempt) {
        StressCase test = new_input(attempt == 0 ? number : (attempt << 40) + 2 * number + 1, job);
        if (test.input.empty()) continue;
        if (has_generator() && test.origin.starts_with("generator seed")) {
            return answered_or_throw(test, job, " on " + replaced(test.origin, "generator ", ""));
        }
        test = answered(std::move(test), job);
        if (!test.is_void) return test;
        // A brute force is not expected to manage a large one.
        if (test.input.size() > 200) continue;
        note(given.size() + number,
             fmt::format("the reference {} fails on the valid input {}; such inputs are left out",
                         jury.reference().native(), printable(on_one_line(test.input, 600))));
    }
    if (examples.empty()) throw std::runtime_error("the generator gives only empty inputs");
    return answered_or_throw({examples.front(), "", "", false, model}, job);
}

StressCase GeneralCases::case_at(std::size_t index, Job& job) {
    if (settings.from) {
        StressCase test{*settings.from, "", settings.from_name, looks_light(*settings.from), model};
        if (const auto rejection = jury.validate(test.input, model, job, true)) {
            throw std::runtime_error(
                fmt::format("{}: not a valid input: {}", test.origin, *rejection));
        }
        return answered_or_throw(test, job);
    }
    if (index >= given.size()) {
        StressCase test = new_case(index - given.size(), job);
        const std::scoped_lock lock(mutex_);
        if (index - given.size() < most_remembered_inputs) {
            hashes_.try_emplace(index - given.size(), std::hash<std::string>()(test.input));
        }
        return test;
    }
    // The next valid case stands in for one that is not.
    std::string trouble;
    for (std::size_t step = 0; step < given.size(); ++step) {
        const TestCase& own = *given[(index + step) % given.size()];
        StressCase test{load(own.input), load(own.answer), "test " + own.name, false, &own};
        const std::optional<std::string> rejection = jury.validate(test.input, &own, job, true);
        if (!rejection) {
            test.light = looks_light(test.input);
            jury.score(test, job);
            return test;
        }
        trouble = fmt::format("{} is not valid, and is left out: {}", own.input.file.native(),
                              *rejection);
        if (step == 0) note(index, trouble);
    }
    throw std::runtime_error("no case is valid; " + trouble);
}

std::string GeneralCases::caveat_after(std::size_t tried, bool found_failure, Runner& runner) {
    const std::size_t made =
        settings.from ? 0 : std::min(tried - std::min(tried, given.size()), most_remembered_inputs);
    std::set<std::size_t> different;
    for (std::size_t number = 0; number < made; ++number) different.insert(hashes_[number]);
    if (!found_failure && !can_vary() && made > 0 && 2 * different.size() <= made) {
        return fmt::format("the generator gave only {} for {} seeds; does it use its seed?",
                           counted(different.size(), "different input"), made);
    }
    if (!found_failure && made > 0 && different.size() <= std::min<std::size_t>(made / 4, 30)) {
        return fmt::format(
            "almost no variation was valid: {} tries gave only {}; a --generator would reach "
            "further",
            made, counted(different.size(), "different input"));
    }
    // Several, since a generator with few inputs may repeat one by chance.
    for (std::size_t number = 0; has_generator() && number < std::min<std::size_t>(made, 4);
         ++number) {
        const std::string input = generate(number, runner);
        if (input == generate(number, runner) &&
            (can_vary() || std::hash<std::string>()(input) == hashes_[number])) {
            continue;
        }
        return fmt::format(
            "the generator gave two different inputs for seed {}, so this cannot be repeated; let "
            "it draw on its seed alone",
            generator_seed(settings.seed, number));
    }
    return !troubles_.empty() && troubles_.begin()->first < tried ? troubles_.begin()->second : "";
}

}  // namespace grader
