#!/bin/sh
# Gives the programs beside it the protocol of an ICPC output validator:
#   run INPUT ANSWER FEEDBACK_DIR [--strict] [WORTH[:PAYS] ARGUMENT...]
# WORTH is the case's own. In a group that pays all or nothing, PAYS is what the group pays.
here=$(dirname "$0")
input=$1 answer=$2 feedback=${3%/}
shift 3

@PROGRAMS@
# DOMjudge leaves a case without a score out of its group's minimum, so a rejection must score 0.
# The ICPC format forbids that score. Its tools put problem.yaml's --strict before a group's
# arguments, whereas DOMjudge passes the group's alone.
if [ "${1-}" = --strict ]; then
  scores_rejections=false
  shift
fi

# DOMjudge gives an interactor no arguments, and 9.0 reads none from a group. The case is then
# known by the hash of its files, which a later pass takes from the first.
hash_of_case() {
  { $has_passes && cat "$feedback/case" 2>/dev/null; } ||
    cat "$input" "$answer" | sha256sum | cut -c 1-16 | tee "$feedback/case"
}
# Equal cases with different arguments are told apart by newlines after the answer.
cut_answer_to() {
  head -c "$1" "$answer" >"$feedback/answer"
  answer=$feedback/answer
}
if [ $# = 0 ]; then
@ARGUMENTS@
fi
worth=${1%:*} pays=${1#"${1%:*}"}
pays=${pays#:}
shift

calculate() { awk "BEGIN { printf \"%.15g\\n\", ($1) }"; }

reject() {
  rm -f "$feedback/score.txt" "$feedback/nextpass.in"
  if $scores_rejections; then echo 0 >"$feedback/score.txt"; fi
  exit 43
}

# Prints the number that the text starts with, for `calculate`, and fails if there is none.
number() {
  found=$(echo "$1" | grep -Eo -m 1 '^ *[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?') &&
    echo "(\"$found\" + 0)"
}

# Reads the exit status and the words of a testlib program, and returns if it has accepted.
read_testlib() {
  grep -q '^partially correct' "$feedback/judgemessage.txt" && reject
  case $1 in
    0) ;;
    1 | 2 | 4 | 8) reject ;;
    7)
      score=$(number "$(sed -n 's/^points //p' "$feedback/judgemessage.txt" | tail -n 1)") || exit 1
      [ "$(calculate "$score > 0")" = 1 ] || reject
      if $points_are_percent; then score="$score / 100 * ${pays:-$worth}" pays=; fi
      ;;
    *) exit 1 ;;
  esac
}

score=$worth
if $is_testlib; then
  # testlib takes any word after its three files for the name of a report, unless it is an option.
  case ${1-} in --*) ;; *) set -- ;; esac
  output=$feedback/output
  if $is_interactive; then
    interactor "$input" "$output" "$answer" 2>"$feedback/judgemessage.txt"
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
  [ $status = 43 ] && reject
  [ $status = 42 ] || exit $status
  if [ -f "$feedback/score_multiplier.txt" ]; then
    score="$(number "$(cat "$feedback/score_multiplier.txt")") * $worth" || exit 1
  elif [ -f "$feedback/score.txt" ]; then
    score=$(number "$(cat "$feedback/score.txt")") || exit 1
  fi
  rm -f "$feedback/score_multiplier.txt" "$feedback/score.txt"
fi

if $gives_scores && [ ! -f "$feedback/nextpass.in" ]; then
  [ -z "$pays" ] || score="$score >= $worth ? $pays : 0"
  calculate "$score" >"$feedback/score.txt"
fi
exit 42
