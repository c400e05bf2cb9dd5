"""A Gomocup engine that does as the test says:  mock_engine.py ACTION...

Each request for a move takes the next ACTION, even if the engine was started again meanwhile. An
ACTION is `crash`, `hang`, `babble`, `ignore`, or else the answer to give. With none left, it
resigns by answering ERROR. `deaf` as the first ACTION leaves START unanswered. It notes all that it
is told in ~/told, and each process that it starts or is in ~/pids. Like Rapfi, it ignores a TURN
that comes just after its own answer, and like many a student's engine it cannot read CRLF. In the
environment, READY is its answer to START, and ENDING is how it ends its answers.
"""

import os
import subprocess
import sys
import time
from pathlib import Path

TOLD = Path.home() / "told"
REQUESTS = ("BEGIN", "TURN", "DONE", "PLAY")
READY = os.environ.get("READY", "OK")
ENDING = os.environ.get("ENDING", "\r\n")
DEAF_SECONDS = 0.015


def note(path, line):
    with path.open("a") as file:
        print(line, file=file)


def chatter():
    sys.stdout.buffer.write(b"MESSAGE 1,1\r\nDEBUG OK\n\nbest so far: 2,2 \xff\x1b[2J\n")
    sys.stdout.flush()


def act(action):
    if action == "crash":
        sys.exit(3)
    if action == "hang":
        note(Path.home() / "pids", subprocess.Popen(["sleep", "60"]).pid)
        print("hanging now", file=sys.stderr, flush=True)
        time.sleep(60)
    if action == "babble":
        for _ in range(6000):
            chatter()
            time.sleep(0.01)
    if action != "ignore":
        print(action, end=ENDING, flush=True)


def main():
    actions = sys.argv[1:]
    note(Path.home() / "pids", os.getpid())
    deaf_until = 0
    for line in (data.decode().rstrip("\n") for data in sys.stdin.buffer):
        if line.startswith("TURN") and time.monotonic() < deaf_until:
            continue
        note(TOLD, line)
        chatter()
        if line == "END":
            return
        if "START" in line and actions[:1] != ["deaf"]:
            print(READY, end=ENDING, flush=True)
        if line.startswith(REQUESTS):
            count = sum(told.startswith(REQUESTS) for told in TOLD.read_text().splitlines())
            deaf_until = time.monotonic() + DEAF_SECONDS
            act(actions[count - 1] if count <= len(actions) else "ERROR I give up")


main()
