#!/usr/bin/env python3
"""Seats a Gomocup engine at an inarow server, against a person, the computer or a tournament:

    gomocup.py HOST --join CODE --name NAME -- ENGINE [ARGS]

It needs bot.py beside it, and takes the same flags. With --name it too keeps a secret key in this
folder, in bot-NAME.key.

The engine is told the size, the rule and the clock. It is started afresh for each game. If it
crashes, hangs or plays an illegal move, it resigns that game. It hangs if it takes twice its
--turn-ms and two seconds more for a move, or longer than --patience to start.

A swap2 opening is played through SWAP2BOARD. An engine that refuses that command places its stones
as ordinary moves, and takes the second player's side when it has the choice.
"""

from __future__ import annotations

import argparse
import contextlib
import os
import queue
import re
import signal
import subprocess
import sys
import threading
import time

import bot
from bot import Message

Cell = list[int]  # [row, col] from 1, as the server has it. An engine has "x,y" from 0.

RULE_BITS = {"freestyle": 0, "exact": 1, "renju": 4}
PLACE = r"(-?\d{1,9}) *, *(-?\d{1,9})"
# Any other line is chatter, such as MESSAGE, DEBUG or a banner.
ANSWER = re.compile(rf"OK|SWAP|(ERROR|UNKNOWN)\b.*|{PLACE}( +{PLACE})*")
LAG_MS = 100  # kept back from the clock, for the way to the server


class Fault(Exception):
    """The engine has failed. The text goes on from "The engine"."""


class Refused(Fault):
    """The engine answered ERROR or UNKNOWN."""


class Engine:
    """A running engine."""

    def __init__(self, command: list[str]) -> None:
        try:
            # In a session of its own, it can be ended together with whatever it starts.
            self.process = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True
            )
        except OSError as error:
            raise Fault(f"cannot be started: {error}") from error
        self.moves: list[Cell] = []  # the stones on its board
        self.answers: queue.Queue[str | None] = queue.Queue()
        self.chatter = ""  # the last line of it
        threading.Thread(target=self.listen, daemon=True).start()

    def listen(self) -> None:
        """Runs in a thread, so that an engine can chatter at any time without being held up."""
        assert self.process.stdout is not None
        while data := self.process.stdout.readline(65536):
            line = data.decode(errors="replace").strip()
            if ANSWER.fullmatch(line):
                self.answers.put(line)
            elif line:
                self.chatter = line[:200]
        self.answers.put(None)

    def tell(self, *lines: str) -> None:
        assert self.process.stdin is not None
        # If the engine has ended, then `ask` finds that out.
        with contextlib.suppress(BrokenPipeError):
            os.write(self.process.stdin.fileno(), "".join(f"{x}\r\n" for x in lines).encode())

    def ask(self, lines: list[str], seconds: float) -> str:
        self.tell(*lines)
        try:
            answer = self.answers.get(timeout=seconds)
        except queue.Empty:
            last = f", and its last line was {self.chatter!r}" if self.chatter else ""
            raise Fault(f"hung: it did not answer {lines[0]} in {seconds:.1f} s{last}") from None
        if answer is None:
            self.stop()
            raise Fault(f"crashed: it ended with status {self.process.returncode}")
        if answer.startswith(("ERROR", "UNKNOWN")):
            raise Refused(f"refused {lines[0]}: {answer!r}")
        return answer

    def stop(self) -> None:
        if self.process.returncode is not None:
            return
        self.tell("END")
        try:
            with contextlib.suppress(subprocess.TimeoutExpired):
                self.process.wait(timeout=0.5)
        finally:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()


class Bridge(bot.Bot):
    """A bot whose moves come from an engine."""

    def __init__(self, args: argparse.Namespace, command: list[str]) -> None:
        super().__init__(args)
        self.command = command
        self.engine: Engine | None = None
        self.settings: Message = {}  # the same for all our games
        self.knows_swap2 = True  # until it shows that it does not

    def ask_for_game(self) -> bool:
        """Start the engine first, while no clock runs."""
        self.settings = self.settings or self.look_at_game()
        self.stop_engine()
        try:
            self.fresh_engine()
        except Fault as fault:
            if not self.code:
                sys.exit(f"The engine {fault}.")
            # It has played before, so it gets another chance at its first turn.
            bot.warn(f"The engine {fault}.")
            self.stop_engine()
        return super().ask_for_game()

    def look_at_game(self) -> Message:
        """Learn the settings without taking a seat, and stop if no engine can play them."""
        if self.args.join:
            game = bot.need(self.ask(type="watch", game=self.args.join))
            self.ask(type="leave")
        else:
            size, rule = self.args.size, self.args.rule or "freestyle"
            game = {"rows": size, "cols": size, "k": min(size, 5), "rule": rule}
        if game["k"] != 5:
            sys.exit(f"A Gomocup engine plays five in a row, but in this game {game['k']} wins.")
        if game["rule"] not in RULE_BITS:
            sys.exit(f"A Gomocup engine cannot be told the rule {game['rule']}.")
        return game

    def fresh_engine(self) -> Engine:
        """Return an engine with an empty board. Not all know RESTART, so a used one is replaced."""
        if self.engine is None or self.engine.moves:
            self.stop_engine()
            self.engine = Engine(self.command)
            rows, cols = self.settings["rows"], self.settings["cols"]
            start = f"START {rows}" if rows == cols else f"RECTSTART {cols},{rows}"
            answer = self.engine.ask([start], self.args.patience)
            if answer != "OK":
                raise Fault(f"answered {start} with {answer!r}")
            self.engine.tell(f"INFO rule {RULE_BITS[self.settings['rule']]}")
        return self.engine

    def stop_engine(self) -> None:
        if self.engine is not None:
            self.engine.stop()
        self.engine = None

    def take_turn(self, state: Message) -> None:
        # An engine wants the stones in the order played, and only the record has that.
        moves = bot.need(self.ask(type="record"))["moves"]
        try:
            if "swap2" in state and self.knows_swap2 and len(moves) in (0, 3, 5):
                if self.play_swap2(state, moves):
                    return
            self.play_move(state, moves)
        except Fault as fault:
            bot.warn(f"The engine {fault}. It loses this game.")
            self.stop_engine()
            self.ask(type="resign")

    def play_move(self, state: Message, moves: list[Cell]) -> None:
        if self.engine is not None and self.engine.moves and self.engine.moves == moves[:-1]:
            engine, lines = self.engine, [f"TURN {place_of(moves[-1])}"]
        elif moves:
            # 1 marks the engine's own stones, and 2 the opponent's, who played last.
            stones = [f"{place_of(c)},{1 + (len(moves) - i) % 2}" for i, c in enumerate(moves)]
            engine, lines = self.fresh_engine(), ["BOARD", *stones, "DONE"]
        else:
            engine, lines = self.fresh_engine(), ["BEGIN"]
        answer = self.think(engine, state, lines)
        if len(cells_in(answer)) != 1:
            raise Fault(f"answered {answer!r}, which is not one move")
        engine.moves = moves + cells_in(answer)
        self.place(cells_in(answer))
        # Rapfi ignores a command that comes just after its answer. The opponent's clock runs now.
        time.sleep(0.02)

    def play_swap2(self, state: Message, moves: list[Cell]) -> bool:
        """Return False if the engine turns out not to know swap2."""
        engine = self.fresh_engine()
        self.knows_swap2 = False  # An engine that hangs or crashes here is not asked again either.
        try:
            answer = self.think(engine, state, ["SWAP2BOARD", *map(place_of, moves), "DONE"])
        except Refused as refusal:
            bot.warn(f"The engine {refusal}. It plays the opening as ordinary moves.")
            return False
        finally:
            self.stop_engine()  # Sides may change now, so the next move starts from BOARD.
        self.knows_swap2 = True
        cells = cells_in(answer)
        if answer == "SWAP" and moves:
            self.ask(type="choose", take="X")
        elif len(moves) == 3 and len(cells) == 2:
            self.ask(type="choose", take="more")
            self.place(cells)
        elif len(cells) == (1 if moves else 3):
            self.place(cells)  # To move instead of choosing is to take O.
        else:
            raise Fault(f"answered SWAP2BOARD with {answer!r}, which is no choice here")
        return True

    def think(self, engine: Engine, state: Message, lines: list[str]) -> str:
        """Tell the engine its time, and get its answer. An increment shows only in time_left."""
        turn_ms = self.args.turn_ms
        limit_ms = 2 * turn_ms + 2000
        if "clock" in state:
            left_ms = max(1, state["clock"][state["you"]] - LAG_MS)
            turn_ms, limit_ms = min(turn_ms, left_ms), min(limit_ms, left_ms + LAG_MS)
            match_ms = state["time_control"]["initial_ms"]
            times = [f"INFO timeout_match {match_ms}", f"INFO time_left {left_ms}"]
        else:
            times = ["INFO timeout_match 0"]
        engine.tell(f"INFO timeout_turn {turn_ms}", *times)
        return engine.ask(lines, limit_ms / 1000)

    def place(self, cells: list[Cell]) -> None:
        for cell in cells:
            if not self.move(*cell):
                raise Fault(f"played {place_of(cell)}, which is illegal")


def place_of(cell: Cell) -> str:
    return f"{cell[1] - 1},{cell[0] - 1}"


def cells_in(answer: str) -> list[Cell]:
    return [[int(y) + 1, int(x) + 1] for x, y in re.findall(PLACE, answer)]


def main() -> None:
    parser = bot.make_parser(__doc__, size=15)
    parser.add_argument("--turn-ms", type=int, default=5000, help="the engine's time for a move")
    words = sys.argv[1:]
    dashes = words.index("--") if "--" in words else len(words)
    args, command = bot.read_arguments(parser, words[:dashes]), words[dashes + 1 :]
    if not command:
        parser.error("name the engine last, after two dashes: -- pbrain-inarow")
    if args.turn_ms < 0 or args.patience < 1:
        parser.error("--turn-ms must be 0 or more, and --patience 1 or more")
    # These would otherwise end us at once, and leave the engine running.
    for number in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda caught, _: sys.exit(128 + caught))
    bridge = Bridge(args, command)
    try:
        bridge.run()
    finally:
        bridge.stop_engine()


if __name__ == "__main__":
    main()
