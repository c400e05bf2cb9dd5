#!/usr/bin/env python3
"""A bot for inarow. Edit choose_move; the rest is plumbing. See protocol.md.

It plays the computer, unless you give --join, --host or --quick. Given a tournament's code, it
plays until it has no game left there. It prints every refusal and notice from the server, and
comes back by itself if it is cut off. With --name it keeps a secret key in this folder, in
bot-NAME.key. Whoever runs it with that file is the same player. It needs Python 3.8 or later.
"""

from __future__ import annotations

import argparse
import json
import math
import os
import random
import re
import secrets
import socket
import sys
import threading
import time
from typing import Any, Dict


def choose_move(board: list[str], you: str, k: int) -> tuple[int, int]:
    """Return (row, col), counted from 1: the top left cell is (1, 1), and is board[0][0].

    board is a list of rows such as "X.O", you is "X" or "O", and k in a row wins.
    An empty cell is ".". A cell that renju forbids is shown as "x".
    """
    empty = [
        (row, col)
        for row, cells in enumerate(board, 1)
        for col, cell in enumerate(cells, 1)
        if cell == "."
    ]
    return random.choice(empty)


Message = Dict[str, Any]
QUIET_SECONDS = 5
PATIENCE_SECONDS = 120
ENDLESS_LOOP = """\
choose_move has not returned after 3 s. If it is not just slow, it may be looking for a
cell that it cannot find: an empty cell is ".", not " "."""


class Dropped(Exception):
    """The connection is lost, or could not be made."""


class Connection:
    """Lines of JSON, to and from the server."""

    def __init__(self, host: str, port: int) -> None:
        self.place = f"{host} port {port}"
        self.unread = b""
        try:
            self.socket = socket.create_connection((host, port), timeout=QUIET_SECONDS)
        except OSError as error:
            raise Dropped(f"{self.place}: {error}") from error

    def send(self, line: str) -> None:
        try:
            self.socket.sendall(line.encode() + b"\n")
        except OSError as error:
            raise Dropped(f"{self.place}: {error}") from error

    def receive(self) -> Message:
        while b"\n" not in self.unread:
            try:
                more = self.socket.recv(4096)
            except socket.timeout:
                # Only sending shows that a quiet connection is dead. A blank line is ignored.
                self.send("")
                continue
            except OSError as error:
                raise Dropped(f"{self.place}: {error}") from error
            if not more:
                raise Dropped("The server closed the connection.")
            self.unread += more
        line, self.unread = self.unread.split(b"\n", 1)
        if not line.startswith(b"{"):
            sys.exit(f"{self.place} is not where bots connect. The usual port is 3333.")
        return dict(json.loads(line))


class Bot:
    """Gets games, plays them and keeps the score."""

    def __init__(self, args: argparse.Namespace) -> None:
        self.args = args
        self.key = ""  # the secret by which the server knows us
        self.code = ""  # of the game or tournament where we last had a seat
        self.state: Message = {}  # the newest state of our game
        self.results: dict[str, str] = {}  # by each game's code, so that none counts twice
        self.in_tournament = False
        self.opponent_is_away = False

    def run(self) -> None:
        """Play all the games, and print the score however that ends."""
        try:
            self.keep_connected()
        except KeyboardInterrupt:
            sys.exit(130)
        finally:
            if self.code:
                self.print_score()

    def keep_connected(self) -> None:
        give_up_at: float | None = 0  # If the first try fails, the address is probably wrong.
        hint = "\nNo server answers there. To start one, run inarow-server."
        while True:
            try:
                self.connect()
                give_up_at, hint = None, ""
                self.play_games()
                return
            except Dropped as reason:
                if give_up_at is None:
                    warn(str(reason))
                    give_up_at = time.monotonic() + self.announce_patience()
                if time.monotonic() >= give_up_at:
                    warn(f"{reason}{hint}")
                    sys.exit(1)
                time.sleep(1)

    def announce_patience(self) -> float:
        """Return for how many seconds to try to come back. A class may go on next week."""
        if self.in_tournament and self.args.patience is None:
            warn("Waiting for the server; Ctrl-C gives up.")
            return math.inf
        seconds: int = PATIENCE_SECONDS if self.args.patience is None else self.args.patience
        warn(f"Trying to come back, for {seconds} s.")
        return seconds

    def connect(self) -> None:
        self.server = Connection(self.args.host, self.args.port)
        self.state = {}
        greeting = self.receive()  # The server speaks first.
        if not self.code:  # With a seat to go back to, we wait until a full server has room.
            need(greeting)
        if self.args.lang is not None:
            need(self.ask(type="lang", lang=self.args.lang))
        if self.args.name is not None:
            need(self.ask(type="name", name=self.args.name))  # A refused name gets no key file.
        self.key = self.key or key_for(self.args.name)
        need(self.ask(type="name", key=self.key))
        if self.code:
            say("Connected again.")
            # Unlike `join`, this takes the seat from our old connection, if that lingers.
            # If it is refused, we are at no game, and so play_games asks for one.
            self.ask(type="resume", game=self.code)

    def play_games(self) -> None:
        while self.wants_more():
            state = self.state
            if not state or state["status"] == "over":
                if not self.ask_for_game():
                    return
                continue
            if state["turn"] == state["you"]:
                self.take_turn(state)
            while self.state is state:
                self.receive()

    def wants_more(self) -> bool:
        if self.args.games is not None:
            return bool(len(self.results) < self.args.games)
        with_person = self.args.join or self.args.hosts or self.args.quick
        return self.in_tournament or len(self.results) < (1 if with_person else 10)

    def ask_for_game(self) -> bool:
        """Return False if there are no more games to be had."""
        args = self.args
        if args.join and self.results and not self.in_tournament:
            return self.ask_for_rematch()
        seat = "XO"[len(self.results) % 2]
        if args.join:
            reply = self.ask(type="join", game=args.join)
        elif (args.quick or args.hosts) and (code := self.game_left_behind()):
            reply = self.ask(type="join", game=code)
        elif args.quick:
            reply = self.ask(type="join", **game_settings(args))
        elif args.hosts:
            reply = self.ask(type="create", seat=seat, **game_settings(args))
        else:
            level = (
                {"strength": int(args.level)} if args.level.isdecimal() else {"level": args.level}
            )
            reply = self.ask(
                type="create", seat=seat, opponent="computer", **level, **game_settings(args)
            )
        if self.in_tournament and reply.get("code") == "game_over":
            return False
        need(reply)
        return True

    def game_left_behind(self) -> str:
        """After a restart or a lost reply, a person may be waiting for us in a game like ours."""
        ours = (self.args.size, self.args.rule or "freestyle")
        for game in need(self.ask(type="mine"))["games"]:
            x, o = (game["players"][seat] or {} for seat in "XO")
            if game["status"] == "over" or "tournament" in game or "level" in x or "level" in o:
                continue
            is_free = not game["players"][game["you"]]["connected"]
            if is_free and (game["rows"], game["rule"]) == ours:
                return str(game["game"])
        return ""

    def ask_for_rematch(self) -> bool:
        reply = self.ask(type="rematch")
        if reply["type"] == "error":
            say("So there is no rematch.")
            return False
        if reply["type"] == "ok":
            say("Waiting for the opponent to agree to a rematch.")
        while self.state["status"] == "over":
            if self.receive().get("status") in ("declined", "cancelled"):
                say("The opponent did not agree to a rematch.")
                return False
        return True

    def take_turn(self, state: Message) -> None:
        # This is state["you"], except in a swap2 opening, where one player places both colours.
        stone = "XO"[state["ply"] % 2]
        watchdog = threading.Timer(3, warn, [ENDLESS_LOOP])
        watchdog.start()
        try:
            row, col = choose_move(marked_board(state), stone, state["k"])
        finally:
            watchdog.cancel()
        if self.move(row, col):
            return
        fault = f"choose_move gave row {row!r}, column {col!r}, which was refused."
        if "clock" in state:
            # A loss on time tells everyone what was refused. A resignation would not.
            warn(f"{fault} Letting the clock run out.")
        else:
            warn(f"{fault} Resigning.")
            self.ask(type="resign")

    def move(self, row: int, col: int) -> bool:
        """Return False if the move was illegal, and not merely too late."""
        reply = self.ask(type="move", row=row, col=col, rev=self.state["rev"])
        return reply["type"] != "error" or reply["code"] in ("stale", "game_over")

    def ask(self, **request: object) -> Message:
        """Send a request and return its reply. Only a reply has an "id"; the rest are events."""
        self.server.send(json.dumps(request))
        while True:
            message = self.receive()
            if "id" in message:
                return message

    def receive(self) -> Message:
        """Every message from the server passes through here."""
        message = self.server.receive()
        if message["type"] in ("error", "notice"):
            warn(message["message"])
            if message["code"] == "replaced":
                sys.exit(1)  # To come back would start a fight for the seat.
        elif message["type"] == "state" and message["you"] is not None:
            self.note_state(message)
        elif message["type"] == "presence" and self.state.get("status") == "playing":
            self.note_opponent(message)
        return message

    def note_state(self, state: Message) -> None:
        self.state = state
        self.code = state.get("tournament", state["game"])
        self.in_tournament = "tournament" in state
        opponent = state["players"]["O" if state["you"] == "X" else "X"]
        if state["status"] == "waiting":
            where = "tournament" if self.in_tournament else "game"
            say(f"Waiting for an opponent in {where} {state[where]}")
        elif state["status"] == "playing":
            self.note_opponent(opponent)
        elif opponent is not None and state["game"] not in self.results:
            result = result_of(state)
            if result != "no result" or not self.in_tournament:  # There, it is played again.
                self.results[state["game"]] = result
            self.opponent_is_away = False
            say(f"Game {state['game']} against {opponent['name']}: {result} ({state['reason']}).")
            if "cause" in state:
                say(state["cause"]["message"])
            if result == "lost" and "level" in opponent and not self.in_tournament:
                say("\n  ".join([f"You were {state['you']}:", *state["board"]]))

    def note_opponent(self, opponent: Message) -> None:
        is_away = not opponent["connected"]
        if is_away != self.opponent_is_away:
            say(opponent["name"] + (" is cut off, and may come back." if is_away else " is back."))
        self.opponent_is_away = is_away

    def print_score(self) -> None:
        count = list(self.results.values()).count
        score = f"{count('won')} won, {count('lost')} lost, {count('drawn')} drawn"
        if count("no result") > 0:
            score += f", {count('no result')} with no result"
        say(f"{score} out of {len(self.results)}")


def say(text: str) -> None:
    # On Windows, output to a file has an old code page, which lacks the letters of many names.
    encoding = sys.stdout.encoding
    print(text.encode(encoding, "replace").decode(encoding), flush=True)


def warn(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def need(reply: Message) -> Message:
    """Stop if this is a refusal. It has been printed already."""
    if reply["type"] == "error":
        sys.exit(1)
    return reply


def key_for(name: str | None) -> str:
    """Read this name's key, and make its file the first time. A guest's lasts for one run."""
    if name is None:
        return secrets.token_hex(16)
    path = "bot-" + re.sub(r"(?![\w-])[ -~]", lambda mark: f"%{ord(mark[0]):02X}", name) + ".key"
    try:
        if not os.path.exists(path) or os.path.getsize(path) == 0:
            with open(os.open(path, os.O_WRONLY | os.O_CREAT, 0o600), "w") as new:
                new.write(secrets.token_hex(16) + "\n")
        with open(path, "rb") as file:
            key = re.sub(rb"[^!-~]", b"", file.read())  # An editor may add blanks or a BOM.
    except OSError as error:
        sys.exit(f"Cannot keep a key in {path}: {error.strerror}. Run this in a folder of yours.")
    if not 16 <= len(key) <= 64:
        sys.exit(f"{path} holds no key. Put back a copy, or delete it to be a new player.")
    say(f"This bot's key is in {path}. Keep that file, and keep it to yourself.")
    return key.decode()


def marked_board(state: Message) -> list[str]:
    rows = [list(row) for row in state["board"]]
    for row, col in state.get("forbidden", []):
        rows[row - 1][col - 1] = "x"
    return ["".join(row) for row in rows]


def result_of(state: Message) -> str:
    if state["winner"] is None:
        return "no result" if state["reason"] == "abandoned" else "drawn"
    return "won" if state["winner"] == state["you"] else "lost"


def game_settings(args: argparse.Namespace) -> Message:
    optional = {key: getattr(args, key) for key in ("rule", "swap2", "clock", "grace_ms")}
    given = {key: value for key, value in optional.items() if value is not None}
    return {"rows": args.size, **given}


def clock(text: str) -> Message:
    try:
        start, gain = text.split("+")
        seconds = float(start[:-1]) if start.endswith("s") else 60 * float(start)
        return {"initial_ms": round(seconds * 1000), "increment_ms": round(float(gain) * 1000)}
    except (ValueError, OverflowError):
        raise argparse.ArgumentTypeError("give minutes+seconds, such as 3+2, or 10s+1") from None


def make_parser(description: str | None, size: int) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    flag = parser.add_argument
    flag("host", nargs="?", default="localhost", help="the server's address")
    flag("--port", type=int, default=3333)
    flag("--name", help="the name that others see")
    way = parser.add_mutually_exclusive_group().add_argument
    way("--join", metavar="CODE", help="join this game or tournament")
    way("--host", dest="hosts", action="store_true", help="open a game and print its code")
    way("--quick", action="store_true", help="play whoever asks for the same settings")
    flag("--games", type=int, help="by default 10 with the computer, all of a tournament, else 1")
    flag("--level", default="random", help="the computer's: 1 to 10, random, easy, medium or hard")
    flag("--size", type=int, default=size, help=f"the board's side, by default {size}")
    flag("--rule", choices=["freestyle", "exact", "renju"])
    flag("--swap2", action="store_const", const=True, help="begin with the swap2 opening")
    flag("--clock", type=clock, help="3+2 is 3 minutes each, plus 2 seconds a move; or 10s+1")
    flag("--grace-ms", type=int, help="how long a dropped player's seat is held")
    flag("--lang", help="the language of the server's sentences: en or zh")
    flag("--patience", type=int, help="seconds to try to come back: 120, or in a tournament no end")
    return parser


def read_arguments(parser: argparse.ArgumentParser, words: list[str]) -> argparse.Namespace:
    args = parser.parse_args(words)
    for key in game_settings(args):
        if args.join and key != "rows":
            flag = "--" + key.replace("_", "-")
            parser.error(f"{flag} cannot go with --join: that game has its settings already")
    return args


if __name__ == "__main__":
    Bot(read_arguments(make_parser(__doc__, size=3), sys.argv[1:])).run()
