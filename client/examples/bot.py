#!/usr/bin/env python3
"""A bot for inarow. Edit choose_move; the rest is plumbing. See protocol.md."""
import argparse
import collections
import json
import random
import socket
import sys


def choose_move(board, you, k):
    """Return (row, col), counted from 1.

    board is a list of rows such as "X.O", you is "X" or "O", and k in a row wins.
    A cell that renju forbids is shown as "x".
    """
    empty = [(row, col) for row, cells in enumerate(board, 1)
             for col, cell in enumerate(cells, 1) if cell == "."]
    return random.choice(empty)


def marked_board(state):
    rows = [list(row) for row in state["board"]]
    for row, col in state.get("forbidden", []):
        rows[row - 1][col - 1] = "x"
    return ["".join(row) for row in rows]


def send(server, request):
    # Not through the file that we read: writing to that would throw away its unread lines.
    server.sendall(json.dumps(request).encode() + b"\n")


def wait_for_ok(lines):
    for message in map(json.loads, lines):
        if message["type"] == "error":
            sys.exit(message["message"])
        if message["type"] == "ok":
            return


def play(server, lines, request):
    """Start a game with the request, play it, and return "won", "lost" or "drawn"."""
    send(server, request)
    for line in lines:
        message = json.loads(line)
        if message["type"] == "error" and message["code"] not in ("stale", "game_over"):
            sys.exit(message["message"])
        if message["type"] != "state":
            continue
        if message["status"] == "waiting" and request["type"] == "create":
            print("Waiting for an opponent in game", message["game"], flush=True)
        if message["status"] == "over":
            return {None: "drawn", message["you"]: "won"}.get(message["winner"], "lost")
        if message["turn"] == message["you"]:
            row, col = choose_move(marked_board(message), message["you"], message["k"])
            send(server, {"type": "move", "row": row, "col": col, "rev": message["rev"]})
    sys.exit("The server closed the connection.")


def read_arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("host", nargs="?", default="localhost")
    parser.add_argument("--port", type=int, default=3333)
    opponent = parser.add_mutually_exclusive_group()
    opponent.add_argument("--join", metavar="CODE", help="join this game")
    opponent.add_argument("--host", dest="hosts", action="store_true",
                          help="open a game and print its code")
    opponent.add_argument("--quick", action="store_true",
                          help="play whoever asks for the same --size and --grace-ms")
    parser.add_argument("--games", type=int,
                        help="how many: by default 10 against the computer, else 1")
    parser.add_argument("--size", type=int, default=3)
    parser.add_argument("--level", default="random", help="random, easy, medium or hard")
    parser.add_argument("--name", help="the name that others see")
    parser.add_argument("--grace-ms", type=int, help="how long a dropped player's seat is held")
    args = parser.parse_args()
    if args.join and args.grace_ms is not None:
        parser.error("--grace-ms cannot go with --join: that game has its settings already")
    if args.games is None:
        args.games = 1 if args.hosts or args.quick else 10
    return args


def game_requests(args):
    """Return the request that starts each game."""
    if args.join:
        return [{"type": "join", "game": args.join}]
    settings = {"rows": args.size}
    if args.grace_ms is not None:
        settings["grace_ms"] = args.grace_ms
    if args.quick:
        return [{"type": "join", **settings}] * args.games
    if not args.hosts:
        settings.update(opponent="computer", level=args.level)
    return [{"type": "create", "seat": "XO"[game % 2], **settings} for game in range(args.games)]


def main():
    args = read_arguments()
    requests = game_requests(args)
    try:
        with socket.create_connection((args.host, args.port)) as server:
            lines = server.makefile("rb")
            if args.name is not None:
                send(server, {"type": "name", "name": args.name})
                wait_for_ok(lines)
            score = collections.Counter(play(server, lines, request) for request in requests)
    except OSError as error:
        sys.exit(f"{args.host} port {args.port}: {error}")
    print(f"{score['won']} won, {score['lost']} lost, {score['drawn']} drawn"
          f" out of {len(requests)}")


if __name__ == "__main__":
    main()
