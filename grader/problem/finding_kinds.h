// The one table of what `check`, `gen` and `export` can find. docs/check.md and --ignore follow it.
#pragma once

#include <array>
#include <string_view>

namespace grader {

// `either` is an error where the package's format forbids the thing, and a warning elsewhere.
enum class UsualSeverity { error, warning, either };

struct FindingKind {
    std::string_view code;
    UsualSeverity severity;
    std::string_view meaning;
    // A finding has this one unless it knows a more exact one.
    std::string_view remedy;
};

inline constexpr auto finding_kinds = [] {
    using enum UsualSeverity;
    return std::to_array<FindingKind>({
        // Settings.
        {"yaml-syntax", error, "The file is not YAML.", "Correct it."},
        {"yaml-too-large", error, "A YAML file is past a limit.", "Make it smaller."},
        {"bad-xml", error, "problem.xml is not XML.", "Correct it, or download the package again."},
        {"duplicate-key", error, "A key is set twice.", "Remove one."},
        {"unknown-key", either, "The format has no such key.", "Check its spelling."},
        {"misplaced-key", error, "A limit stands outside `limits`.",
         "Indent it under \"limits:\"."},
        {"missing-key", either, "A needed key is not set.", "Add it."},
        {"bad-value", either, "A key cannot have this value.", "Correct it."},
        {"bad-flags", error, "The default comparison has no such flags.",
         "Use case_sensitive, space_change_sensitive, or one such as float_tolerance 1e-6."},
        {"unknown-version", error, "The format's version is not known.",
         "Write legacy or 2025-09."},
        {"draft-version", warning, "A draft is read as 2025-09.", "Write 2025-09."},
        {"other-format", either, "A name belongs to Kattis' other format.",
         "Use this format's name."},
        {"old-name", warning, "A folder has a deprecated name.",
         "Rename the folder to input_validators."},
        {"scoring-only", either, "A pass-fail problem has a key for scores.", "Remove it."},
        {"rights-owner", error, "The license and the owner do not fit.",
         "Give rights_owner, an author or a source."},
        {"unknown-license", warning, "No license is stated.",
         "Set license, as in \"license: cc by-sa\"."},
        {"two-time-limits", error, "Two time limits differ.",
         "State it once: in problem.yaml, .timelimit or domjudge-problem.ini."},
        {"time-resolution", either, "The time limit is no multiple of its resolution.",
         "Round it, or set limits.time_resolution."},
        {"validation-mismatch", error,
         "problem.yaml and the folders disagree on the output validator.",
         "Add the validator, or remove the key."},
        // Layout.
        {"missing-part", either, "A part that the format needs is missing.", "Add it."},
        {"no-samples", warning, "There are no samples.", "Add data/sample/1.in and 1.ans."},
        {"problem-name", error, "A statement's language has no name.",
         "Name the problem in each language."},
        {"two-statements", error, "One language has two statements.",
         "Keep one statement for each language."},
        {"statement-name", warning, "A statement is misnamed.", "Name it as in problem.en.tex."},
        {"package-name", warning, "A judge refuses the folder's name.",
         "Upload it under a name of only a-z and 0-9."},
        {"ignored-name", warning, "A judge leaves out a file with this name.",
         "Use only a-z, A-Z, 0-9, _, . and -, and do not start with . or -."},
        {"unknown-file", warning, "A file has no part in the package.", "Rename or remove it."},
        {"unknown-folder", either, "A judge does not look in this folder.", "Rename or remove it."},
        {"program-form", either, "A judge may not run a program in this form.",
         "Put it in a folder with a run script."},
        {"bad-link", either, "A link is broken, absolute or leaves the package.",
         "Replace it with a copy, or with a relative link within the package."},
        {"special-file", error, "It is neither a file nor a folder.", "Remove it."},
        {"large-file", either, "A file is larger than is allowed or advised.", "Make it smaller."},
        {"code-too-large", error, "A submission is over the code limit.",
         "Shorten it, or raise limits.code."},
        // Cases.
        {"missing-answer", either, "An input has no answer.", "Add it, or remove this file."},
        {"orphan-answer", either, "An answer outside a package has no input.",
         "Add it, or remove this file."},
        {"missing-input", either, "A case's input is missing.",
         "Add the input, or remove this file."},
        {"missing-output", error, "A test of the output validator has no output.",
         "Add the output that the output validator is to judge."},
        {"misplaced-case", either, "Cases lie where a judge does not look.",
         "Move it into data/sample or data/secret."},
        {"bad-group", either, "A group or its settings break the format's rules.",
         "Make them agree."},
        {"case-name", either, "A case cannot have this name.", "Rename the case."},
        {"case-files", error, "The files that show a case do not fit together.",
         "Add or remove one of them."},
        {"duplicate-case", warning, "Two cases have the same input.",
         "Remove one, or make it a link to the other."},
        {"answer-too-large", either, "An answer is over the output limit.", "Raise limits.output."},
        // Text.
        {"utf-16", error, "A file is in UTF-16.", "Save it as UTF-8."},
        {"bom", either, "A file starts with a byte order mark.", "Save it as UTF-8 without BOM."},
        {"crlf", either, "Lines end in CRLF.",
         "Save it with LF, and put \"* text=auto eol=lf\" in .gitattributes."},
        {"cr", either, "A CR has no LF after it.", "Save it with LF line endings."},
        {"not-utf-8", warning, "Some bytes are not UTF-8.", "Save it as UTF-8."},
        {"no-final-newline", either, "The last line is not ended.", "End it with a newline."},
        {"cannot-fix", error, "--fix could not write a file.", "Make it writable, or fix a copy."},
        // The list of cases.
        {"missing-data", error, "A listed case is not in the data.", "Run gen."},
        {"stale-data", error, "The data was made from an earlier list.", "Run gen."},
        {"generator-failed", error, "A generator gave no input.",
         "Correct the generator or its arguments."},
        {"unstable-generator", error, "A generator gave other bytes the second time.",
         "Let it draw on {seed} alone."},
        {"solution-failed", error, "The solution that writes the answers failed.",
         "Correct the solution or the input."},
        {"no-match", warning, "A case does not match its pattern.",
         "Correct the pattern or the generator."},
        {"unsupported-key", warning, "A key of generators.yaml is passed over.",
         "Check its spelling."},
        {"kept-file", either, "A file of yours stands where gen would write or remove one.",
         "Remove it, and gen writes it anew."},
        // Validators.
        {"invalid-input", error, "A validator rejects an input.",
         "Correct the file, or else the validator."},
        {"invalid-answer", error, "A validator rejects an answer.",
         "Correct the file, or else the validator."},
        {"invalid-input-accepted", error,
         "No validator rejects an input that is meant to be invalid.",
         "Make a validator reject it, or remove it if it is valid."},
        {"junk-input-accepted", warning, "The validators accept junk.",
         "Such a validator proves little. Make it read and check the whole input."},
        {"loose-validator", warning, "The validators accept a spoilt form, such as doubled spaces.",
         "Make a validator insist on the exact form, up to the end of the file."},
        {"answer-rejected", either, "The output validator rejects a case's own answer.",
         "Correct the answer, or else the output validator."},
        {"valid-output-rejected", error, "It rejects an output that is meant to be right.",
         "Correct the output, or else the output validator."},
        {"invalid-output-accepted", error, "It accepts an output that is meant to be wrong.",
         "Make the output validator reject it, or remove it if it is right."},
        {"junk-output-accepted", warning, "It accepts junk, alone or after the answer.",
         "Make the output validator read the whole output, or add cases."},
        {"judge-error", error, "A validator, an interactor or a grader failed.",
         "An output validator must exit with 42 or 43, whatever the output."},
        // Submissions.
        {"compile-error", error, "A program does not compile.", "Correct the program."},
        {"unexpected-verdict", error, "A submission gets a verdict that its rules forbid.",
         "Correct the submission or the case, or move the submission to its folder."},
        {"missing-verdict", error, "It never gets the verdict that they require.",
         "Add a case that exposes the submission, or move the submission to its folder."},
        {"missing-message", error, "It never gets the message that they require.",
         "Add a case that exposes the submission, or move the submission to its folder."},
        {"unexpected-score", either, "Its score breaks them.",
         "Correct the submission or the cases, or what is expected of it."},
        {"bad-pattern", error, "A pattern in submissions.yaml is not valid.",
         "Use only * and {a,b}, with no braces within braces."},
        {"contradictory-rules", error, "No verdicts could satisfy a submission's rules.",
         "Every rule that matches must hold. Only a folder's bare name replaces one."},
        {"matches-nothing", warning, "A pattern or a name matches nothing.", "Check its spelling."},
        // The time limit.
        {"time-limit-tight", either, "A run that must pass misses the lower margin.",
         "Raise the limit."},
        {"time-limit-loose", either, "A submission that must time out misses the upper margin.",
         "Add a harder case, or lower the limit."},
        {"score-near-limit", warning, "A score would change with the upper margin's extra time.",
         "Its score depends on the machine. Make the cases harder, or change the limit."},
        {"no-lower-bound", either, "No submission bounds the time limit from below.",
         "Let an accepted submission count for the time limit."},
        // The search, and what was left out.
        {"accepted-disagree", error, "Accepted submissions differ on a new valid input.",
         "Correct the submission that is wrong and add the case, or tighten the validator."},
        {"bounds-not-reached", warning,
         "The validator allows a size or a value that no case comes near.",
         "gen --suite adds such a case. Or else tighten the validator."},
        {"shape-missing", warning, "No large case has a shape that often breaks solutions.",
         "gen --suite adds such cases."},
        {"slower-input", warning, "A new valid input is much slower than any case.",
         "gen --suite adds the slowest inputs."},
        {"constant-answer", warning,
         "One answer, whatever the input, earns a group or the whole problem.",
         "Add a case with another answer. gen --suite looks for one."},
        {"not-checked", either,
         "Something could not be checked. It is an error if a submission or a validator was not "
         "run.",
         "Remove the cause, or check it with another tool."},
    });
}();

}  // namespace grader
