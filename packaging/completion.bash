# Bash completion for playout. Every word comes from the program's own help, so none goes stale.
# shellcheck shell=bash

# Prints the commands or flags that a command's help lists, one on each line, with any value.
_playout_terms() {
  "$@" --help 2>/dev/null </dev/null |
    sed -nE '/^(Commands|Flags.*):$/,/^$/ { s/^  ([^ ]+( [^ ]+)*).*/\1/p }' | tr -d '[],'
}

# Prints the words that may come next, given the program and the words before the cursor.
_playout_candidates() {
  local current=$1 program=$2 command=() word
  shift 2
  for word in "${@:1:2}"; do
    [[ $word != -* ]] || break
    command+=("$word")
    [[ $word != run && $word != report ]] || break
  done

  if (($# == 0)); then
    _playout_terms "$program" | cut -d ' ' -f 1
    echo --help --version
    return
  fi
  local terms previous=${!#}
  terms=$(_playout_terms "$program" "${command[@]}" |
    if (($# == 1)) && [[ $current != -* ]]; then cat; else grep '^-'; fi)
  if [[ -z $terms ]]; then
    # The help of a game has its default command in brackets, and the game takes its flags.
    word=$("$program" "${command[@]}" --help 2>/dev/null | sed -nE 's/^  \[([a-z]+)\].*/\1/p')
    terms=$(_playout_terms "$program" "${command[@]}" "$word")
  fi

  local value=''
  if [[ $previous == -* ]]; then
    value=$(grep -E -- "(^| )${previous//[^a-zA-Z-]/} " <<<"$terms" | grep -oE ' [^- ][^ ]*$')
  fi
  if [[ $value == *STRATEGY* && ${command[0]} == game ]]; then
    echo mcts random
  elif [[ $value == *STRATEGY* ]]; then
    "$program" sevens strategies --csv 2>/dev/null | tail -n +2 | cut -d , -f 1
  elif [[ -n $value ]]; then
    [[ $value != *'|'* ]] || tr '|' ' ' <<<"$value"
  elif [[ $current == -* ]]; then
    grep -oE -- '--[a-z-]+' <<<"$terms"
  else
    grep -oE '^[a-z]+' <<<"$terms"
  fi
}

_playout() {
  local before=("${COMP_WORDS[@]:1:COMP_CWORD-1}") current=${COMP_WORDS[COMP_CWORD]}
  # Bash cuts --flag=value into three words.
  if [[ $current == = ]]; then
    current=''
  elif ((COMP_CWORD > 1)) && [[ ${before[-1]} == = ]]; then
    unset 'before[-1]'
  fi
  # Only the last item of a list is completed.
  local head=${current%"${current##*[,+]}"} words
  words=$(_playout_candidates "$current" "${COMP_WORDS[0]/#\~/$HOME}" "${before[@]}" | sort -u)
  mapfile -t COMPREPLY < <(compgen -P "$head" -W "$words" -- "${current#"$head"}")
}

complete -o default -F _playout playout
