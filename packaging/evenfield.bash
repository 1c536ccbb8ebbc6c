# Completion for bash. It asks the program for its commands, options and built-in names.

# The first word of each indented line.
_evenfield_names() { "$@" 2>/dev/null | sed -n 's/^  \([^ ][^ ]*\).*/\1/p'; }

_evenfield() {
  local program=$1 word=$2 previous=$3 command=${COMP_WORDS[1]} choices=
  if ((COMP_CWORD == 1)); then
    choices="$(_evenfield_names "$program" --help) --help --version"
  elif [[ $word == -* ]]; then
    choices=$(_evenfield_names "$program" "$command" --help)
  elif [[ $previous == --csv-style ]]; then
    choices="plain excel excel-eu"
  elif [[ $previous == --set || $previous == --vary || $previous == --vs ]]; then
    choices=$("$program" show "${COMP_WORDS[2]}" 2>/dev/null |
      sed -n 's/^  \([a-z][A-Za-z0-9_.-]*\)  .*/\1=/p')
    compopt -o nospace 2>/dev/null
  elif [[ $previous == = ]] || [[ $COMP_CWORD == 2 && $command != batch && $command != merge ]]; then
    choices=$(_evenfield_names "$program" list)
  fi
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -F _evenfield evenfield
