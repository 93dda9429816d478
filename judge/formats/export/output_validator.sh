#!/bin/sh
# Gives the programs beside it the protocol of an ICPC output validator:
#   run INPUT ANSWER FEEDBACK_DIR/ WORTH ARGUMENT...
here=$(dirname "$0")
input=$1 answer=$2 feedback=${3%/} worth=$4
shift 4

@PROGRAMS@
reject() {
  rm -f "$feedback/score.txt"
  exit 43
}

# score_times FACTOR: writes that share of the case's worth.
score_times() {
  awk -v a="$1" -v b="$worth" 'BEGIN { printf "%.12g\n", a * b }' >"$feedback/score.txt"
}

# Reads the exit status and the words of a testlib program, and returns if it has accepted.
read_testlib() {
  grep -q '^partially correct' "$feedback/judgemessage.txt" && reject
  case $1 in
    0) ;;
    1 | 2 | 4 | 8) reject ;;
    7)
      points=$(sed -n 's/^points \([^ ]*\).*/\1/p' "$feedback/judgemessage.txt" | tail -n 1)
      awk -v p="$points" 'BEGIN { exit !(p > 0) }' || reject
      $gives_scores || return 0
      echo "$points" >"$feedback/score.txt"
      if $points_are_percent; then score_times "$(awk -v p="$points" 'BEGIN { print p / 100 }')"; fi
      ;;
    *) exit 1 ;;
  esac
}

# testlib takes any word after its three files for the name of a report, unless it is an option.
if $is_testlib; then
  case ${1-} in --*) ;; *) set -- ;; esac
  output=$feedback/output
  if $is_interactive; then
    interactor "$input" "$output" "$answer" "$@" 2>"$feedback/judgemessage.txt"
    read_testlib $?
  else
    cat >"$output"
  fi
  if $has_checker; then
    checker "$input" "$output" "$answer" "$@" </dev/null >"$feedback/judgemessage.txt" 2>&1
    read_testlib $?
  fi
  rm -f "$output"
else
  if $is_interactive; then program=interactor; else program=checker; fi
  $program "$input" "$answer" "$feedback/" "$@"
  status=$?
  [ $status = 42 ] || exit $status
  if [ -f "$feedback/score_multiplier.txt" ]; then
    score_times "$(cat "$feedback/score_multiplier.txt")"
    rm "$feedback/score_multiplier.txt"
  fi
fi

if $gives_scores && [ ! -f "$feedback/nextpass.in" ] && [ ! -f "$feedback/score.txt" ]; then
  score_times 1
fi
exit 42
