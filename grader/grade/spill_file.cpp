#include "grader/grade/spill_file.h"

#include <fcntl.h>

#include <cstring>
#include <stdexcept>
#include <vector>

#include "grader/os/files.h"

namespace grader {
namespace {

constexpr std::string_view file_name = "the temporary file for the outputs of failed cases";

// It has no name, so it is gone however the process ends.
Fd open_temporary_file() {
    const TemporaryFolder folder;
    const fs::path file = folder.path() / "shelf";
    return Fd(checked(::open(file.c_str(), O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0600),
                      file.native() + ": cannot write"));
}

// Calls visit(result) for each case whose texts may leave.
template <typename Visit>
void for_minor_cases(Result& submission, Visit visit) {
    const Run* deciding = submission.deciding_case();
    for (Run& result : submission.cases) {
        if (&result != deciding) visit(result);
    }
}

// Those that differ between solutions.
std::vector<std::string*> own_texts(Run& result) {
    if (!result.failed()) return {&result.outcome.message, &result.judge_message};
    std::vector texts{&result.outcome.message, &result.judge_message, &result.excerpts.output,
                      &result.excerpts.errors};
    if (result.excerpts.difference) {
        // A copy of its own, since other results may share it.
        const auto difference = std::make_shared<Difference>(*result.excerpts.difference);
        result.excerpts.difference = difference;
        for (Spot* spot : {&difference->expected, &difference->found}) {
            texts.insert(texts.end(), {&spot->before, &spot->marked, &spot->after});
        }
    }
    return texts;
}

std::size_t weight_of(Run& result) {
    std::size_t bytes = 0;
    for (const std::string* text : own_texts(result)) bytes += text->size();
    if (result.failed()) bytes += result.excerpts.input.size() + result.excerpts.expected.size();
    return bytes;
}

// Unlike clear(), this frees the memory.
std::string take(std::string& text) {
    std::string taken;
    taken.swap(text);
    return taken;
}

}  // namespace

void SpillFile::put_away(Result& submission) {
    std::size_t weight = 0;
    for_minor_cases(submission, [&](Run& result) { weight += weight_of(result); });
    if (weight <= budget_) {
        budget_ -= weight;
        return;
    }

    std::string bytes;
    for_minor_cases(submission, [&](Run& result) {
        for (std::string* text : own_texts(result)) {
            const std::size_t size = text->size();
            bytes.append(reinterpret_cast<const char*>(&size), sizeof size).append(take(*text));
        }
        if (result.failed()) {
            tests_.try_emplace(result.name, take(result.excerpts.input),
                               take(result.excerpts.expected));
        }
    });
    if (file_size_ == 0) file_ = open_temporary_file();
    write_all(file_.get(), bytes, file_name);
    submission.shelved = {shared_from_this(), file_size_, bytes.size()};
    file_size_ += bytes.size();
}

void SpillFile::bring_back(Result& submission) const {
    checked(::lseek(file_.get(), static_cast<off_t>(submission.shelved.offset), SEEK_SET), "lseek");
    const std::string bytes = read_up_to(file_.get(), submission.shelved.size, file_name);
    if (bytes.size() != submission.shelved.size) {
        throw std::runtime_error(std::string(file_name) + " was cut short");
    }
    std::string_view rest = bytes;
    for_minor_cases(submission, [&](Run& result) {
        for (std::string* text : own_texts(result)) {
            std::size_t size = 0;
            std::memcpy(&size, rest.data(), sizeof size);
            *text = rest.substr(sizeof size, size);
            rest.remove_prefix(sizeof size + size);
        }
        if (result.failed()) {
            std::tie(result.excerpts.input, result.excerpts.expected) = tests_.at(result.name);
        }
    });
    submission.shelved = {};
}

Result with_texts(Result submission) {
    if (const auto shelf = submission.shelved.shelf) shelf->bring_back(submission);
    return submission;
}

}  // namespace grader
