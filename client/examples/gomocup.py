#!/usr/bin/env python3
"""Seats a Gomocup engine at an inarow server, against a person, the computer or a tournament:

    gomocup.py HOST --join CODE --name NAME -- ENGINE [ARGS]

It needs bot.py beside it, and takes the same flags. With --name it too keeps a secret key in this
folder, in bot-NAME.key.

The engine is told the size, the rule and the clock. It is started afresh for each game. If it
crashes, hangs or plays an illegal move, it resigns that game. It hangs if it takes twice its
--turn-ms and two seconds more for a move, or longer than --patience (120 s) to start.

A swap2 opening is played through SWAP2BOARD, which is tried once before any clock runs. An engine
that refuses or ignores it places its stones as ordinary moves, and takes the second player's side
when it has the choice.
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
from typing import List

import bot
from bot import Message

Cell = List[int]  # [row, col] from 1, as the server has it. An engine has "x,y" from 0.

RULE_BITS = {"freestyle": 0, "exact": 1, "renju": 4}
PLACE = r"(-?\d{1,9}) *, *(-?\d{1,9})"
# The answers to START, to a request for a move, and to either. Any other line is chatter, such as
# MESSAGE, DEBUG or a banner.
READY = re.compile(r"OK\b.*", re.IGNORECASE)
MOVE = re.compile(rf"SWAP|SUGGEST +{PLACE}|{PLACE}( +{PLACE})*", re.IGNORECASE)
REFUSAL = re.compile(r"(ERROR|UNKNOWN)\b.*")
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
        self.wanted = READY  # until it has said so
        self.chatter = ""  # the last line of it
        threading.Thread(target=self.listen, daemon=True).start()

    def listen(self) -> None:
        """Runs in a thread, so that an engine can chatter at any time without being held up."""
        assert self.process.stdout is not None
        unread = b""
        # A line may end with CR alone, and readline would wait to see whether an LF follows.
        while data := os.read(self.process.stdout.fileno(), 65536):
            *lines, unread = re.split(rb"[\r\n]", unread[-65536:] + data)
            for line in (each.decode(errors="replace").strip() for each in lines):
                if self.wanted.fullmatch(line) or REFUSAL.fullmatch(line):
                    self.answers.put(line)
                elif line:
                    self.chatter = line[:200]
        self.answers.put(None)

    def tell(self, *lines: str) -> None:
        assert self.process.stdin is not None
        # If the engine has ended, then `ask` finds that out. Some engines cannot read CRLF.
        with contextlib.suppress(OSError):
            os.write(self.process.stdin.fileno(), "".join(f"{x}\n" for x in lines).encode())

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
        if REFUSAL.fullmatch(answer):
            raise Refused(f"refused {lines[0]}: {answer!r}")
        return answer.upper()

    def stop(self) -> None:
        if self.process.returncode is not None:
            return
        self.tell("END")
        try:
            with contextlib.suppress(subprocess.TimeoutExpired):
                self.process.wait(timeout=0.5)
        finally:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                if sys.platform == "win32":
                    self.process.kill()
                else:
                    os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()


class Bridge(bot.Bot):
    """A bot whose moves come from an engine."""

    def __init__(self, args: argparse.Namespace, command: list[str]) -> None:
        super().__init__(args)
        self.command = command
        self.engine: Engine | None = None
        self.settings: Message = {}  # the same for all our games
        self.knows_swap2: bool | None = None  # until it has been tried

    def ask_for_game(self) -> bool:
        """Start the engine first, while no clock runs."""
        self.settings = self.settings or self.look_at_game()
        self.stop_engine()
        try:
            self.fresh_engine()
            has_swap2 = self.settings.get("swap2") or self.settings.get("opening_rule")
            if has_swap2 and self.knows_swap2 is None:
                self.try_swap2()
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
            game["swap2"] = self.args.swap2
        if game["k"] != 5:
            sys.exit(f"A Gomocup engine plays five in a row, but in this game {game['k']} wins.")
        if game["rule"] not in RULE_BITS:
            sys.exit(f"A Gomocup engine cannot be told the rule {game['rule']}.")
        return game

    def try_swap2(self) -> None:
        """An engine that ignores the command looks like one that thinks, and loses on time."""
        engine, turn_ms = self.fresh_engine(), self.args.turn_ms
        engine.tell(f"INFO timeout_turn {min(turn_ms, 500)}", "INFO timeout_match 0")
        self.knows_swap2 = False
        with contextlib.suppress(Fault):
            answer = engine.ask(["SWAP2BOARD", "DONE"], hang_ms(turn_ms) / 1000)
            self.knows_swap2 = len(cells_in(answer)) == 3
        if not self.knows_swap2:
            bot.warn("The engine does not know SWAP2BOARD. It plays the opening as ordinary moves.")
        self.stop_engine()
        self.fresh_engine()

    def fresh_engine(self) -> Engine:
        """Return an engine with an empty board. Not all know RESTART, so a used one is replaced."""
        if self.engine is None or self.engine.moves:
            self.stop_engine()
            self.engine = Engine(self.command)
            rows, cols = self.settings["rows"], self.settings["cols"]
            start = f"START {rows}" if rows == cols else f"RECTSTART {cols},{rows}"
            self.engine.ask([start], self.args.patience or bot.PATIENCE_SECONDS)
            self.engine.wanted = MOVE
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
        if answer.startswith("SUGGEST"):
            # The stone is not on the engine's own board until we agree to it.
            answer = self.think(engine, state, [f"PLAY {place_of(cells_in(answer)[0])}"])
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
        limit_ms = hang_ms(turn_ms)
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


def hang_ms(turn_ms: int) -> int:
    return 2 * turn_ms + 2000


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
    if args.turn_ms < 0 or (args.patience is not None and args.patience < 1):
        parser.error("--turn-ms must be 0 or more, and --patience 1 or more")
    # These would otherwise end us at once, and leave the engine running.
    if sys.platform != "win32":
        for number in (signal.SIGTERM, signal.SIGHUP):
            signal.signal(number, lambda caught, _: sys.exit(128 + caught))
    bridge = Bridge(args, command)
    try:
        bridge.run()
    finally:
        bridge.stop_engine()


if __name__ == "__main__":
    main()
