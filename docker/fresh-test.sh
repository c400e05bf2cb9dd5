#!/bin/bash
# Follows the README on a minimal Debian that has only make and git. Run by `make fresh-test`.
set -euo pipefail
. docker/base.sh

git clone --quiet --bare . "$work/inarow.git"
fresh_machine() {
    machine=$(builder from --pull-never "$image")
    builder add --quiet "$machine" "$work/inarow.git" /inarow.git
    run 'apt-get update -qq && apt-get install -y -qq --no-install-recommends make git &&
        git clone -q /inarow.git /root/inarow' >/dev/null 2>&1
}
run() { builder run --isolation chroot "$machine" bash -euo pipefail -c "$1"; }

fresh_machine
run 'cd /root/inarow
    if make >/tmp/said 2>&1; then exit 1; fi
    grep "apt-get install" /tmp/said
    : | make run ARGS="--bind 127.0.0.1 --port 0 --stop-at-eof" 2>&1 | grep -E "^(Installing|listening on)" | tee /tmp/said
    grep -q listening /tmp/said'

fresh_machine
summary='grep -E "^(Installing|\[  (FAILED|SKIPPED|ERROR)|ERROR|FAILED|All tests)"'
run "cd /root/inarow && make test 2>&1 | $summary"
run "useradd -m player && chown -R player /inarow.git &&
    su player -c 'cd && git clone -q /inarow.git && cd inarow && make test' 2>&1 | $summary"
echo "make run and make test each work on a fresh machine."
