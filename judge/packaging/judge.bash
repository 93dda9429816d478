# Bash completion for judge. Where judge has nothing to offer, file names are completed.

_judge() {
  local words=("${COMP_WORDS[@]:1:COMP_CWORD}") candidate
  COMPREPLY=()
  while IFS= read -r candidate; do
    COMPREPLY+=("$(printf %q "$candidate")")
  done < <("${COMP_WORDS[0]}" complete "${words[@]/#/:}" 2>/dev/null)
}

complete -o default -F _judge judge
