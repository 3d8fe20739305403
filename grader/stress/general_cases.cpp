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

std::uint64_t generator_seed(std::uint64_t seed, std::size_t index) {
    constexpr std::uint64_t prime = (std::uint64_t{1} << 31) - 1;
    // The prime over the golden ratio, whose multiples keep furthest apart.
    constexpr std::uint64_t stride = 1'327'217'884;
    // Or 2^31 would be the same seed as 1, and 2^32 as 2.
    const std::uint64_t folded = (seed / prime % prime * stride + seed % prime) % prime;
    return 1 + ((folded + prime - 1) * stride + index) % prime;
}

GeneralCases::GeneralCases(Toolbox& its_toolbox, GeneralSettings its_settings)
    : toolbox(its_toolbox), settings(std::move(its_settings)), named_(settings.generator) {
    if (std::ranges::none_of(named_.arguments, has_seed))
        named_.arguments.insert(named_.arguments.begin(), "{seed}");
    pool.for_each(4, [&](std::size_t i, Job&) {
        if (i == 0)
            reference.emplace(toolbox, settings.reference, settings.accepted, settings.suspects);
        if (i == 1) validators = toolbox.build_validators();
        if (i == 2) toolbox.build_checker();
        if (i == 3 && has_generator()) toolbox.build_tool(Role::generator, named_.program);
    });
    if (!can_answer() && (has_generator() || settings.from)) {
        throw std::runtime_error(
            "no program writes the answers; give --reference, or a package with an accepted "
            "solution");
    }
    const std::vector<std::size_t> firsts = toolbox.first_alike();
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
    if (can_validate()) choose_examples();
    if (settings.only_new || settings.from) given.clear();
}

std::optional<std::string> GeneralCases::validate(const std::string& input, const TestCase* like,
                                                  Job& job, bool needs_reason) const {
    static const TestCase plain;
    // A validator may well hang on what it never expected.
    const std::optional<double> seconds =
        needs_reason ? std::nullopt : std::optional(1 + static_cast<double>(input.size()) / 2e5);
    const std::optional<Finding> finding = validators.validate(
        input, {like != nullptr ? *like : plain, {}, seconds, needs_reason}, job);
    if (!finding) return std::nullopt;
    if (!finding->file.empty() && needs_reason)
        throw std::runtime_error(fmt::format("{}: {}", place_of(*finding), finding->message));
    return finding->line > 0 ? fmt::format("line {}: {}", finding->line, finding->message)
                             : finding->message;
}

// The smallest cases, to start from, and a spread of larger ones, which show what is chance.
void GeneralCases::choose_examples() {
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
        examples[i] =
            is_given ? load(given[indices[i]]->input) : generate(2 * (i - indices.size()));
        if (examples[i].size() > most_lone_example_bytes ||
            validate(examples[i], is_given ? given[indices[i]] : model, job, true)) {
            std::string().swap(examples[i]);
        }
    });
    std::erase(examples, "");
    std::ranges::stable_sort(examples, {}, &std::string::size);
    while (examples.size() > 1 && examples.back().size() > most_example_bytes) examples.pop_back();
    choose_model();
}

// The group whose validator arguments allow the most.
void GeneralCases::choose_model() {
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
        valid[i] = std::ranges::count_if(
            examples, [&](const std::string& input) { return !validate(input, kinds[i], job); });
    });
    model = kinds[std::ranges::max_element(valid) - valid.begin()];
}

void GeneralCases::note(std::size_t index, std::string trouble) {
    const std::scoped_lock lock(mutex_);
    if (index < given.size() + most_remembered_inputs) troubles_.emplace(index, std::move(trouble));
}

std::string GeneralCases::generate(std::size_t number) {
    const std::uint64_t seed = generator_seed(settings.seed, number);
    Generated made = toolbox.run_generator(named_, seed);
    if (!made.fault) return std::move(made.files[".in"]);
    throw std::runtime_error(fmt::format("the generator {} failed on seed {}: {}",
                                         named_.program.native(), seed, *made.fault));
}

StressCase GeneralCases::answered(StressCase test, Job& job) {
    test.light = looks_light(test.input);
    const bool has_failed =
        reference->run_for_answer(test, job, can_validate(), problem.limits.cpu_seconds)
            .has_value();
    test.is_void = has_failed && !settings.keeps_unanswered;
    return test;
}

StressCase GeneralCases::answered_or_throw(StressCase test, Job& job, const std::string& where) {
    const auto fault = reference->run_for_answer(test, job, can_validate());
    if (!fault) return test;
    throw ReferenceFailed(
        fmt::format("the reference {} failed{}: {}", reference->path().native(), where, *fault),
        test.input);
}

const vary::Variations& GeneralCases::variations(Job& job) {
    const std::scoped_lock lock(learning_);
    if (!variations_) {
        const auto is_valid = [&](const std::string& input) {
            return !validate(input, model, job);
        };
        const auto can_answer = [&](const std::string& input) {
            StressCase test{.input = input, .like = model};
            // A package's solutions are made for every valid input.
            return settings.reference.empty() ||
                   !reference->run_for_answer(test, job, true, problem.limits.cpu_seconds / 4);
        };
        variations_.emplace(examples, settings.seed, is_valid, can_answer);
    }
    return *variations_;
}

StressCase GeneralCases::new_input(std::size_t number, Job& job) {
    const auto is_valid = [&](const std::string& input) { return !validate(input, model, job); };
    const std::uint64_t seed = generator_seed(settings.seed, number);
    if (has_generator() && (!can_vary() || number % 2 == 0)) {
        StressCase test{generate(number), "", fmt::format("generator seed {}", seed), false, model};
        test.generator_seed = seed;
        const std::optional<std::string> rejection = validate(test.input, model, job, true);
        if (!rejection) return test;
        const std::string trouble =
            fmt::format("the generator's input for seed {} is not valid: {}", seed, *rejection);
        if (!can_vary()) throw std::runtime_error(trouble);
        note(given.size() + number, trouble + "; such inputs are left out");
    }
    if (!listed_generators_.empty() && (number + 1) % variations_per_generated == 0) {
        const GeneratorCommand& command =
            listed_generators_[number / variations_per_generated % listed_generators_.size()];
        try {
            Generated made = toolbox.run_generator(command, seed);
            const std::string origin =
                fmt::format("{} with seed {}", command.program.filename().native(), seed);
            if (!made.fault && is_valid(made.files[".in"])) {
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
        if (test.generator_seed)
            return answered_or_throw(test, job, fmt::format(" on seed {}", *test.generator_seed));
        test = answered(std::move(test), job);
        if (!test.is_void) return test;
        // A brute force is not expected to manage a large one.
        if (test.input.size() > 200) continue;
        note(given.size() + number,
             fmt::format("the reference {} fails on the valid input {}; such inputs are left out",
                         reference->path().native(), printable(on_one_line(test.input, 600))));
    }
    if (examples.empty()) throw std::runtime_error("the generator gives only empty inputs");
    return answered_or_throw({examples.front(), "", "", false, model}, job);
}

StressCase GeneralCases::case_at(std::size_t index, Job& job) {
    if (settings.from) {
        StressCase test{*settings.from, "", settings.from_name, looks_light(*settings.from), model};
        if (const auto rejection = validate(test.input, model, job, true)) {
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
        const std::optional<std::string> rejection = validate(test.input, &own, job, true);
        if (!rejection) {
            test.light = looks_light(test.input);
            test.is_given = true;
            reference->run_for_score(test, job);
            return test;
        }
        trouble = fmt::format("{} is not valid, and is left out: {}", own.input.file.native(),
                              *rejection);
        if (step == 0) note(index, trouble);
    }
    throw std::runtime_error("no case is valid; " + trouble);
}

std::string GeneralCases::caveat_after(std::size_t tried, bool found_failure) {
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
        const std::string input = generate(number);
        if (input == generate(number) &&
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
