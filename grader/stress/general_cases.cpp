#include "grader/stress/general_cases.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <set>

#include "grader/model/ctd.h"
#include "grader/os/text.h"
#include "grader/store/gen_runs.h"

namespace grader {
namespace {

// Enough to tell whether new inputs differ.
constexpr std::size_t most_remembered_inputs = 10'000;
constexpr std::size_t most_example_bytes = 100'000;
// Where every input is larger than that, the smallest one serves, up to this size.
constexpr std::size_t most_lone_example_bytes = mib;
// Each of those takes a run of the reference for each bit of a value.
constexpr std::size_t inputs_per_threshold = 24;
constexpr double most_misreading_seconds = 3;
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

std::string tidied(std::string input) {
    static const RE2 odd_blank("[\t\u00a0]");
    static const RE2 stray_blanks("(?m) +$|\\A[ \n]*\n");
    RE2::GlobalReplace(&input, odd_blank, " ");
    RE2::GlobalReplace(&input, stray_blanks, "");
    return input.erase(input.find_last_not_of('\n') + 1) + '\n';
}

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
    if (std::ranges::none_of(named_.arguments, has_seed)) {
        named_.arguments.insert(named_.arguments.begin(), "{seed}");
    }
    pool.for_each(4, [&](std::size_t i, Job&) {
        if (i == 0) {
            reference.emplace(toolbox, settings.reference, settings.accepted, settings.suspects);
        }
        if (i == 1) validators = toolbox.build_validators();
        if (i == 2) toolbox.build_checker();
        if (i == 3 && has_generator()) toolbox.build_tool(Role::generator, named_.program);
    });
    if (!can_answer() && (has_generator() || (settings.from && !settings.from_answer))) {
        throw std::runtime_error(
            "no program writes the answers; give --reference, or a package with an accepted "
            "solution");
    }
    const std::vector<std::size_t> firsts = toolbox.first_alike();
    for (std::size_t i = 0; i < firsts.size(); ++i) {
        like = &problem.cases[i];
        if (firsts[i] == i) given.push_back(like);
        std::error_code error;
        if (fs::equivalent(like->input.file.parent_path(), settings.out, error)) {
            like_of_out = like;
        }
    }
    if (settings.like != nullptr) like = like_of_out = settings.like;
    if (!problem.groups.empty() && !settings.out.empty() && like_of_out == nullptr &&
        is_inside(fs::weakly_canonical(fs::absolute(settings.out)),
                  fs::canonical(problem.folder) / "data")) {
        throw std::runtime_error(fmt::format(
            "{}: a case there would be in none of the groups; name a group's folder, such as {}",
            settings.out.native(), like->input.file.parent_path().native()));
    }
    std::ranges::stable_sort(given, {}, input_size);
    if (can_validate() || can_answer() || settings.keeps_to_examples) choose_examples();
    if (!settings.keeps_unanswered && !settings.keeps_to_examples) try_reference();
    if (settings.only_new || settings.from) given.clear();
}

void GeneralCases::try_reference() {
    pool.for_each(std::min<std::size_t>(given.size(), 4), [&](std::size_t i, Job& job) {
        if (input_size(given[i]) > 4 * kib) return;
        TestCase test = *given[i];
        test.input = {.bytes = as_meant(load(test.input), given[i], job)};
        if (!is_blank(test.input.bytes) && !validate(test.input.bytes, given[i], job)) {
            reference->require_pass(test, job);
        }
    });
}

std::string GeneralCases::as_meant(std::string input, const TestCase* own, Job& job) const {
    if (!problem.folder.empty() || !can_validate()) return input;
    std::string tidy = tidied(input);
    return tidy != input && validate(input, own, job) && !validate(tidy, own, job) ? tidy : input;
}

bool GeneralCases::is_garbled(std::string_view input) const {
    return !is_utf8(input) && std::ranges::all_of(examples, is_utf8);
}

std::optional<std::string> GeneralCases::validate(const std::string& input, const TestCase* own,
                                                  Job& job, bool needs_reason) const {
    static const TestCase plain;
    // A validator may well hang on what it never expected.
    const std::optional<double> seconds =
        needs_reason ? std::nullopt : std::optional(1 + static_cast<double>(input.size()) / 2e5);
    const ValidatorCall call{own != nullptr ? *own : plain, {}, seconds, needs_reason};
    const std::optional<Finding> finding = validators.validate(input, call, job);
    if (!finding) {
        if (settings.gen_runs != nullptr) settings.gen_runs->keep_valid(validators, input, call);
        return std::nullopt;
    }
    if (!finding->file.empty() && needs_reason) {
        throw std::runtime_error(fmt::format("{}: {}", place_of(*finding), finding->message));
    }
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
    for (std::size_t i = 0, own = 0; i < fitting && own < 4 && like_of_out != nullptr; ++i) {
        if (is_in_group(*given[i])) own += (chosen.insert(i), 1);
    }
    const std::vector<std::size_t> indices(chosen.begin(), chosen.end());
    examples.resize(indices.size() + (has_generator() ? 8 : 0));
    pool.for_each(examples.size(), [&](std::size_t i, Job& job) {
        const bool is_given = i < indices.size();
        examples[i] = is_given ? as_meant(load(given[indices[i]]->input), given[indices[i]], job)
                               : generate(2 * (i - indices.size()));
        if (examples[i].size() > most_lone_example_bytes ||
            validate(examples[i], is_given ? given[indices[i]] : like, job, true)) {
            std::string().swap(examples[i]);
        }
    });
    if (settings.from) settings.from = as_meant(*settings.from, like, pool.own_job());
    if (settings.from && (given.empty() || !can_validate()) &&
        settings.from->size() <= most_lone_example_bytes) {
        examples.push_back(*settings.from);
    }
    // With no validator to say otherwise, stray blanks are taken for slips.
    if (!can_validate()) std::ranges::transform(examples, examples.begin(), tidied);
    std::erase_if(examples, is_blank);
    std::ranges::stable_sort(examples, {}, &std::string::size);
    while (examples.size() > 1 && examples.back().size() > most_example_bytes) examples.pop_back();
    choose_group();
    // Each was valid in its own group, which may allow more.
    const bool has_other_groups = std::ranges::any_of(given, [&](const TestCase* each) {
        return each->validator_arguments != like->validator_arguments;
    });
    std::erase_if(examples, [&](const std::string& each) {
        return has_other_groups && validate(each, like, pool.own_job());
    });
}

// The group whose validator arguments allow the most.
void GeneralCases::choose_group() {
    std::vector<const TestCase*> kinds;
    for (const TestCase& test : problem.cases) {
        std::erase_if(kinds, [&](const TestCase* each) {
            return each->validator_arguments == test.validator_arguments &&
                   each->arguments == test.arguments;
        });
        kinds.insert(kinds.begin(), &test);
    }
    kinds.resize(std::min<std::size_t>(kinds.size(), 12));
    if (like_of_out != nullptr) like = like_of_out;
    if (like_of_out != nullptr || kinds.size() < 2) return;
    std::vector<std::size_t> valid(kinds.size());
    pool.for_each(kinds.size(), [&](std::size_t i, Job& job) {
        valid[i] = std::ranges::count_if(
            examples, [&](const std::string& input) { return !validate(input, kinds[i], job); });
    });
    like = kinds[std::ranges::max_element(valid) - valid.begin()];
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

model::Objection GeneralCases::validator(Job& job, const TestCase* own) const {
    if (!can_validate()) return nullptr;
    return [this, &job, own = own != nullptr ? own : like](
               const std::string& input, bool with_message) -> std::optional<std::string> {
        static const TestCase plain;
        if (!with_message) return validate(input, own, job);
        const auto finding =
            validators.validate(input, {own != nullptr ? *own : plain, {}, 1}, job);
        return finding ? std::optional(finding->message) : std::nullopt;
    };
}

// Only a reference that stops at the same place after every example shows anything by what it
// reads.
model::Objection GeneralCases::misreading(Job& job) const {
    if (can_validate() || !can_answer() || problem.type.is_dialogue()) return nullptr;
    const std::optional<std::size_t> unread = reference->run_for_unread(examples[0], job);
    const bool tells =
        unread > 0 && (examples.size() < 2 ||
                       reference->run_for_unread(examples[1], job).value_or(*unread) == unread);
    return [this, &job, unread, tells, watch = Stopwatch()](const std::string& input,
                                                            bool) -> std::optional<std::string> {
        // A reference may well hang on each input of a wrong layout.
        if (watch.seconds() > most_misreading_seconds) return "";
        StressCase test{.input = input, .like = like};
        if (!tells) {
            return reference->run_for_answer(test, job, false, problem.limits.cpu_seconds / 4);
        }
        return reference->run_for_unread(input, job) == unread ? std::nullopt : std::optional("");
    };
}

model::Inputs& GeneralCases::inputs(Job& job) {
    const std::scoped_lock lock(learning_);
    if (inputs_) return *inputs_;
    std::optional<model::Model> stated;
    for (const Validator& each : validators.all) {
        if (each.description && !stated) stated = model::from_ctd(*each.description);
    }
    return inputs_.emplace(examples, stated, validator(job), misreading(job),
                           settings.keeps_to_examples);
}

// A package's solutions are made for every valid input. One that the user names gets greater sizes,
// and then greater values, until it takes a quarter of the time limit.
const model::Recipe& GeneralCases::reach(Job& job) {
    const std::scoped_lock lock(reaching_);
    if (reach_ || settings.reference.empty() || !can_validate()) {
        return reach_ ? *reach_ : reach_.emplace();
    }
    const auto is_answered = [&](model::Number size, model::Number magnitude) {
        const auto made = inputs(job).make(
            {.shape = &model::shape_named("large"), .size = size, .magnitude = magnitude},
            validator(job));
        StressCase test{.input = made ? made->text : examples[0], .like = like};
        return !reference->run_for_answer(test, job, true,
                                          problem.limits.cpu_seconds / (size > 10'000 ? 1 : 4));
    };
    model::Recipe found{.size = 6, .magnitude = 10};
    for (const model::Number magnitude :
         std::array<model::Number, 3>{1000, 1'000'000, model::greatest_number}) {
        if (!is_answered(3, magnitude)) break;
        found.magnitude = magnitude;
    }
    for (const model::Number size :
         std::array<model::Number, 5>{12, 60, 300, 2000, model::greatest_number}) {
        if (!is_answered(size, found.magnitude)) break;
        found.size = size;
    }
    return reach_.emplace(found);
}

bool GeneralCases::is_within_reach(const model::Recipe& recipe, Job& job) {
    return recipe.size <= reach(job).size && recipe.magnitude <= reach(job).magnitude;
}

StressCase GeneralCases::case_of(model::NewInput made) const {
    StressCase test{.input = is_garbled(made.text) ? "" : std::move(made.text),
                    .like = like,
                    .name = made.name,
                    .is_guess = !can_validate()};
    test.light = looks_light(test.input);
    test.is_grown = made.recipe && made.recipe->size > 1000;
    test.origin = std::move(made.description);
    return test;
}

bool GeneralCases::is_in_group(const TestCase& test) const {
    std::error_code missing;
    if (problem.type.scoring) {
        return fs::equivalent(test.input.file.parent_path(), settings.out, missing);
    }
    return !test.name.starts_with("sample/") &&
           test.validator_arguments == like->validator_arguments;
}

void GeneralCases::borrow_examples(GeneralCases& other) {
    Job& job = pool.own_job();
    for (std::size_t number = 0; number < 2000 && examples.size() < 6; ++number) {
        const auto made = other.inputs(job).make(
            settings.seed, model::Inputs::first_small_only + number, {}, other.validator(job));
        if (made && made->text.size() > 2 * examples.size() && !is_among(made->text, examples) &&
            !validate(made->text, like, job)) {
            examples.push_back(made->text);
        }
    }
    std::ranges::stable_sort(examples, {}, &std::string::size);
}

model::Reached GeneralCases::reached_by_given(Job& job) {
    const model::Model& model = inputs(job).full_model(validator(job));
    model::Reached reached(model);
    for (const TestCase& test : problem.cases) {
        const bool is_alike = like_of_out == nullptr || is_in_group(test);
        if (const auto data = is_alike ? read(model, load(test.input)) : std::nullopt) {
            reached.add(model, *data);
        }
    }
    return reached;
}

bool GeneralCases::confirm_input(StressCase& test, Job& job) {
    if (test.is_given || settings.from || settings.keeps_unanswered) return true;
    std::optional<std::string> fault;
    if (!test.has_answer) {
        fault = reference->run_for_answer(test, job, true, problem.limits.cpu_seconds);
        test.has_answer = !fault;
        // A slow solution needs no answer to be caught, and a brute force gives none.
        if (!settings.reference.empty()) return true;
    } else if (!problem.checkers.programs.empty() || test.is_guess) {
        fault = reference->run_to_confirm(test, job);
    }
    if (fault && !test.is_guess) {
        note(0, fmt::format("{} fails on a valid input ({}), and such inputs are left out: {}",
                            reference->path().native(), test.origin, gist_of(*fault)));
    }
    return !fault;
}

StressCase GeneralCases::new_input(std::size_t number, Job& job) {
    const std::uint64_t seed = generator_seed(settings.seed, number);
    if (has_generator() && (!can_vary() || number % 2 == 0)) {
        StressCase test{generate(number), "", fmt::format("generator seed {}", seed), false, like};
        test.generator_seed = seed;
        const std::optional<std::string> rejection = validate(test.input, like, job, true);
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
            if (!made.fault && !validate(made.files[".in"], like, job)) {
                return {.input = made.files[".in"],
                        .origin = origin,
                        .like = like,
                        .name = command.program.stem()};
            }
        } catch (const std::runtime_error& error) {
            note(given.size() + number, error.what());
        }
    }
    // The first inputs are tiny, and need not wait for the reach to be found.
    const model::Recipe bounds = number < 30 && !settings.reference.empty()
                                     ? model::Recipe{.size = 5, .magnitude = 10}
                                     : reach(job);
    std::optional<model::NewInput> made =
        inputs(job).make(settings.seed, number, bounds, validator(job));
    if (made && number % inputs_per_threshold == 18 && made->text.size() < kib &&
        bounds.magnitude == model::greatest_number && !problem.type.is_dialogue()) {
        model::Chance chance(settings.seed, ~number);
        const auto answer_to = [&](const std::string& input) {
            return answered({.input = input, .like = like}, job).answer;
        };
        if (auto moved = inputs(job).at_threshold(made->text, chance, answer_to, validator(job))) {
            StressCase test = case_of(std::move(*moved));
            test.is_at_threshold = true;
            return test;
        }
    }
    return case_of(std::move(made).value_or(model::NewInput{}));
}

StressCase GeneralCases::new_case(std::size_t number, Job& job) {
    // Further tries take numbers that no search reaches.
    for (std::size_t attempt = 0; attempt < 4; ++attempt) {
        StressCase test = new_input(attempt == 0 ? number : (attempt << 40) + 2 * number + 1, job);
        if (test.input.empty()) continue;
        if (test.generator_seed) {
            return answered_or_throw(test, job, fmt::format(" on seed {}", *test.generator_seed));
        }
        test = answered(std::move(test), job);
        if (!test.is_void) return test;
        // A brute force is not expected to manage a large one.
        if (test.input.size() > 200 || test.is_guess) continue;
        note(given.size() + number,
             fmt::format("the reference {} fails on the valid input {}; such inputs are left out",
                         reference->path().native(), printable(on_one_line(test.input, 600))));
    }
    if (examples.empty()) throw std::runtime_error("the generator gives only empty inputs");
    return answered_or_throw({examples.front(), "", "", false, like}, job);
}

StressCase GeneralCases::case_at(std::size_t index, Job& job) {
    if (settings.from) {
        StressCase test{*settings.from, "", settings.from_name, looks_light(*settings.from), like};
        if (const auto rejection = validate(test.input, like, job, true)) {
            throw std::runtime_error(
                fmt::format("{}: not a valid input: {}", test.origin, *rejection));
        }
        if (!settings.from_answer) return answered_or_throw(test, job);
        test.answer = *settings.from_answer;
        test.is_given = true;
        return test;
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
        StressCase test{as_meant(load(own.input), &own, job), load(own.answer), "test " + own.name,
                        false, &own};
        const std::optional<std::string> rejection = validate(test.input, &own, job, true);
        if (!rejection) {
            test.light = looks_light(test.input);
            test.is_given = true;
            reference->run_for_score(test, job);
            return test;
        }
        trouble =
            fmt::format("{} is not valid, and is left out: {}",
                        own.input.file.empty() ? test.origin : own.input.file.native(), *rejection);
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
    if (!troubles_.empty() && troubles_.begin()->first < tried) return troubles_.begin()->second;
    if (!found_failure && can_validate() && made > 0 &&
        different.size() <= std::min<std::size_t>(made / 4, 30)) {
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
    return "";
}

}  // namespace grader
