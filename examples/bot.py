#!/usr/bin/env python3
"""Plays every board of a challenge. Improve choose_cells, and climb the standings.

Usage: python3 bot.py LINK

LINK is your entry's link, as the page or the organiser gave it, or its URL in the API:
    http://localhost:8080/#challenge/ENTRY_ID
    http://localhost:8080/challenges/ENTRY_ID

The server keeps all that there is to remember. So the bot can be stopped at any time, and it
goes on from the same move when it is started again. It needs Python 3.9, and nothing else.
"""
import http.client
import json
import re
import sys
import time
import urllib.error
import urllib.request
from typing import Any, Optional

Cell = tuple[int, int]  # x and y, from 0 at the top left
Board = list[list[str]]  # board[y][x] is "0" to "8" once it is revealed, and otherwise "*"
Json = dict[str, Any]

PATIENCE_SECONDS = 600  # The longest that the bot waits for the server.


# ---------------------------------------------------------------------------------------------
# IMPROVE THIS FUNCTION. All that follows `neighbours` only talks to the server.
# ---------------------------------------------------------------------------------------------
def choose_cells(board: Board, mines: int) -> list[Cell]:
    """Returns the hidden cells to reveal next: every one that is safe, or else one guess.

    This looks at one number at a time. It would win more if it compared neighbouring numbers,
    counted the mines that are left, and took more care over its guesses.
    """
    hidden = set()
    numbers = []
    for y, row in enumerate(board):
        for x, symbol in enumerate(row):
            if symbol == "*":
                hidden.add((x, y))
            elif symbol != "0":
                numbers.append((int(symbol), neighbours(x, y)))

    # A number with no more hidden neighbours than its value has a mine in each of them.
    found: set[Cell] = set()
    for value, around in numbers:
        if len(around & hidden) == value:
            found |= around & hidden

    # A number shares out the mines that it lacks among its other hidden neighbours.
    unknown = hidden - found
    safe: set[Cell] = set()
    risk: dict[Cell, float] = {}
    for value, around in numbers:
        lacking = value - len(around & found)
        for cell in around & unknown:
            risk[cell] = max(risk.get(cell, 0), lacking / len(around & unknown))
            if lacking == 0:
                safe.add(cell)
    if safe:
        return sorted(safe)

    elsewhere = (mines - len(found)) / len(unknown)
    return [min(sorted(unknown), key=lambda cell: risk.get(cell, elsewhere))]


def neighbours(x: int, y: int) -> set[Cell]:
    """The eight cells around one. At an edge, some of them are off the board."""
    return {(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy}


class Refusal(Exception):
    """The server's answer to a request that it will not take."""

    def __init__(self, code: str, detail: str) -> None:
        super().__init__(detail)
        self.code = code


def send(url: str, body: Optional[Json]) -> tuple[int, str, Json]:
    """POSTs a body, or GETs without one. Returns the status, Retry-After and the reply."""
    data = None if body is None else json.dumps(body).encode()
    try:
        reply = urllib.request.urlopen(url, data, timeout=30)
    except urllib.error.HTTPError as error:
        reply = error
    with reply:
        text = reply.read()
    try:
        answer = json.loads(text)
    except ValueError:  # A proxy's own errors are not JSON.
        answer = {"code": "unknown", "detail": f"The reply is not minesweeperd's ({reply.status})."}
    return reply.status, reply.headers.get("Retry-After", ""), answer


def call(url: str, body: Optional[Json] = None) -> Json:
    """Sends a request until it is answered. Each of the bot's requests is safe to repeat."""
    give_up_at = time.monotonic() + PATIENCE_SECONDS
    pause = 0.1
    while True:
        wait = pause = min(2 * pause, 10)
        try:
            status, retry_after, answer = send(url, body)
            if status < 300 and "code" not in answer:
                return answer
            trouble = Refusal(answer.get("code", "unknown"), answer.get("detail", str(answer)))
            if status != 429 and status < 500:
                raise trouble
            if retry_after.isdigit():
                wait = int(retry_after)
        except (OSError, http.client.HTTPException) as error:
            trouble = Refusal("no_answer", f"The server does not answer: {error}.")
        if time.monotonic() + wait > give_up_at:
            raise trouble
        print(f"{trouble} Waiting {wait:g} s.", file=sys.stderr)
        time.sleep(wait)


def play(server: str, game: Json) -> str:
    """Plays a game to its end, and returns "won" or "lost"."""
    # Someone may have left marks on the board from the page, and a marked cell does not open.
    moves = [
        {"action": "flag", "mark": "none", "x": x, "y": y}
        for y, row in enumerate(game["board"])
        for x, symbol in enumerate(row)
        if symbol in "F?"
    ]
    board = [list(re.sub("[F?]", "*", row)) for row in game["board"]]
    state = game
    while state["status"] == "playing":
        # One batch costs the server much less than a request for each cell.
        moves += [
            {"action": "reveal", "x": x, "y": y} for x, y in choose_cells(board, game["mines"])
        ]
        batch = {"moves": moves[:10_000], "if_version": state["version"]}
        state = call(f"{server}/games/{game['id']}/moves", batch)
        if not state["revealed"]:
            raise Refusal("stuck", "choose_cells chose no hidden cell.")
        for cell in state["revealed"]:
            board[cell["y"]][cell["x"]] = str(cell["adjacent"])
        moves = []
    return str(state["status"])


def play_every_board(server: str, entry: str) -> None:
    """Asks for the first board that is not finished, until there is none."""
    while True:
        try:
            game = call(f"{entry}/next", {})
            print(f"board {game['board_number']}: {play(server, game)}", flush=True)
        except Refusal as refusal:
            if refusal.code in ("no_boards_left", "challenge_closed"):
                return
            # After a reply that was lost, the game is ahead of the bot. `next` says where it is.
            if refusal.code not in ("version_conflict", "game_over", "game_not_found"):
                raise


def main() -> None:
    link = re.fullmatch(
        r"(https?://)?([^#?\s]+?)/?(?:(?:\?[^#]*)?#challenge|/challenges?)/(\w+)/?",
        sys.argv[1].strip() if len(sys.argv) == 2 else "",
        re.ASCII,
    )
    if not link:
        sys.exit(__doc__)
    server = (link[1] or "http://") + link[2]
    entry = f"{server}/challenges/{link[3]}"
    try:
        play_every_board(server, entry)
        challenge = call(f"{entry}?limit=1")
    except Refusal as refusal:
        sys.exit(str(refusal))
    except KeyboardInterrupt:
        sys.exit("Stopped. The same command goes on from here.")
    you = challenge["you"]
    if challenge["status"] == "closed":
        print("The challenge is closed.")
    print(
        f"won {you['won']} of {you['finished']}, rank {you['rank']} of {challenge['entry_count']}"
    )


if __name__ == "__main__":
    main()
