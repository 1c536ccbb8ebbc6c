#compdef evenfield
# Completion for zsh. It asks the program for its commands, options and built-in names.

local program=$words[1] previous=$words[CURRENT-1]
local first_word='s/^  \([^ ][^ ]*\).*/\1/p'

if ((CURRENT == 2)); then
  compadd -- $($program --help | sed -n $first_word) --help --version
elif [[ $PREFIX == -* ]]; then
  compadd -- $($program $words[2] --help 2>/dev/null | sed -n $first_word)
elif [[ $previous == --csv-style ]]; then
  compadd plain excel excel-eu
elif [[ $previous == (--set|--vary|--vs) && $PREFIX != *=* ]]; then
  compadd -S = -- $($program show $words[3] 2>/dev/null |
    sed -n 's/^  \([a-z][A-Za-z0-9_.-]*\)  .*/\1/p')
else
  if compset -P '*=' || [[ $CURRENT == 3 && $words[2] != (batch|merge) ]]; then
    compadd -- $($program list | sed -n $first_word)
  fi
  _files
fi
