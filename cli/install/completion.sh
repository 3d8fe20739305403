# shellcheck shell=bash
# Bash completion for snakejudge. It reads the words from --help, so that it is never out of date.

# The first column of the tables in PROGRAM [COMMAND] --help, which stand before its examples.
_snakejudge_terms() {
    "$@" --help 2>/dev/null | sed -n '/^Examples:/q; s/^  \([a-z-][a-z0-9-]*\).*/\1/p'
}

_snakejudge() {
    local program=${1/#\~/$HOME} word=$2 previous=$3 command=${COMP_WORDS[1]} words=
    # Bash makes a word of the = in --flag=value.
    if [[ $previous == = ]]; then previous=${COMP_WORDS[COMP_CWORD - 2]}; fi
    if ((COMP_CWORD == 1)); then
        words="$(_snakejudge_terms "$program") --help --version"
    elif [[ $previous == --strategy || $previous == --format ]]; then
        words=$(_snakejudge_terms "$program" "$command" | grep -v '^-')
    elif [[ $previous == --ending ]]; then
        words="wall body tail"
    elif [[ $word == -* ]]; then
        words="$(_snakejudge_terms "$program" "$command" | grep '^-') --help"
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}

# Where nothing matches, the shell completes file names.
complete -o default -F _snakejudge snakejudge
