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
    """
    empty = [(row, col) for row, cells in enumerate(board, 1)
             for col, cell in enumerate(cells, 1) if cell == "."]
    return random.choice(empty)


def play(server, request):
    """Start a game with the request, play it, and return "won", "lost" or "drawn"."""
    print(json.dumps(request), file=server, flush=True)
    for line in server:
        message = json.loads(line)
        if message["type"] == "error" and message["code"] not in ("stale", "game_over"):
            sys.exit(message["message"])
        if message["type"] != "state":
            continue
        if message["status"] == "over":
            return {None: "drawn", message["you"]: "won"}.get(message["winner"], "lost")
        if message["turn"] == message["you"]:
            row, col = choose_move(message["board"], message["you"], message["k"])
            move = {"type": "move", "row": row, "col": col, "rev": message["rev"]}
            print(json.dumps(move), file=server, flush=True)
    sys.exit("The server closed the connection.")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("host", nargs="?", default="localhost")
    parser.add_argument("--port", type=int, default=3333)
    parser.add_argument("--join", metavar="CODE", help="join this game")
    parser.add_argument("--games", type=int, default=10, help="or play the computer so many times")
    parser.add_argument("--size", type=int, default=3)
    parser.add_argument("--level", default="random", help="random, easy, medium or hard")
    args = parser.parse_args()

    requests = [{"type": "join", "game": args.join}] if args.join else [
        {"type": "create", "opponent": "computer", "rows": args.size, "level": args.level,
         "seat": "XO"[game % 2]} for game in range(args.games)]
    try:
        with socket.create_connection((args.host, args.port)) as connection:
            server = connection.makefile("rw", encoding="utf-8")
            score = collections.Counter(play(server, request) for request in requests)
    except OSError as error:
        sys.exit(f"{args.host} port {args.port}: {error}")
    print(f"{score['won']} won, {score['lost']} lost, {score['drawn']} drawn"
          f" out of {len(requests)}")


if __name__ == "__main__":
    main()
