#!/bin/sh
# Runs test programs side by side, starting them in the order given.
#   run.sh AT_ONCE PROGRAM...
# Each program writes to PROGRAM.log, so that its lines are not mixed with another's. The logs are
# printed when all have ended, with those of the failures last.
set -eu
at_once=$1
shift

for program; do rm -f "$program.log" "$program.passed"; done
# shellcheck disable=SC2016
printf '%s\n' "$@" | xargs -n 1 -P "$at_once" sh -c '
    began=$(date +%s)
    if "$0" >"$0.log" 2>&1 </dev/null; then result=passed; : >"$0.passed"; else result=FAILED; fi
    echo "$result in $(($(date +%s) - began)) s: $0"'

show() {
    echo "== $1"
    cat "$1.log"
}

failed=
for program; do
    if [ -e "$program.passed" ]; then show "$program"; else failed="$failed $program"; fi
done
for program in $failed; do show "$program"; done
if [ -n "$failed" ]; then
    echo "FAILED:$failed"
    exit 1
fi
echo "All tests passed."
