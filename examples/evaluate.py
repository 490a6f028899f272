#!/usr/bin/env python3
"""Puts a file of puzzles to a model, and prints its score for each rule.

COMMAND is run once for each puzzle. It reads the prompt from its standard input, and prints a
reply. The last cell that the reply names is its answer.

Each reply is added to the file REPLIES at once. So this can be stopped at any time, and it asks
only the remaining puzzles when it is started again. It needs Python 3.9, and nothing else.
"""
import argparse
import json
import math
import re
import shlex
import subprocess
import sys
import unicodedata
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Optional

Cell = tuple[int, int]  # x and y, from 0 at the top left

NUMBER = r"(-?\d{1,9})"
CELL = re.compile(
    rf"""[(\[{{] \s* {NUMBER} \s* , [\s\\,;]* {NUMBER} \s* (?:\\right)? [)\]}}]  # (3, 4), or LaTeX
    | \bx ["']? \s* [=:] \s* {NUMBER} (?:,\s*|[ ]+) ["']? y ["']? \s* [=:] \s* {NUMBER}  # x=3, y=4
    | ^ [ *`]* {NUMBER} [ ]* , [ ]* {NUMBER} [ *`.\r]* $  # 3, 4 on a line of its own
    """,
    re.VERBOSE | re.IGNORECASE | re.MULTILINE,
)


@dataclass
class Puzzle:
    prompt: str
    rule: str
    safe_cells: set[Cell]
    chance: float  # What a blind pick scores.


def read_puzzles(path: Path) -> list[Puzzle]:
    """Returns each puzzle once, since a repeated one would make the intervals too narrow."""
    puzzles = {}
    for number, line in enumerate(path.read_bytes().splitlines(), 1):
        if not line.strip():
            continue
        try:
            given = json.loads(line)
            safe = {(int(cell["x"]), int(cell["y"])) for cell in given["safe_cells"]}
            puzzle = Puzzle(given["prompt"], given["rule"], safe, float(given["chance"]))
            puzzles[puzzle.prompt] = puzzle
        except (ValueError, KeyError, TypeError):
            sys.exit(f"Line {number} of {path} is not a puzzle from GET /puzzles?format=jsonl.")
    if not puzzles:
        sys.exit(f"{path} has no puzzles.")
    return list(puzzles.values())


def read_replies(path: Path, command: list[str]) -> dict[str, str]:
    """Returns the replies of earlier runs by their prompts."""
    replies = {}
    lines = path.read_bytes().splitlines() if path.exists() else []
    for number, line in enumerate(lines, 1):
        try:
            saved = json.loads(line)
            replies[saved["prompt"]] = saved["reply"]
            if saved["command"] != command:
                other = shlex.join(saved["command"])
                sys.exit(f"{path} has the replies of another command: {other}")
        except (ValueError, KeyError, TypeError):
            if not is_cut_short(line):
                sys.exit(f"Line {number} of {path} is not a saved reply. Name a new file.")
    return replies


def is_cut_short(line: bytes) -> bool:
    """Whether a crash can have left this line of save_reply's, whose puzzle is then asked again."""
    start = b'{"command": '
    return line.startswith(start) or start.startswith(line.rstrip(b"\0"))


def save_reply(path: Path, command: list[str], prompt: str, reply: str) -> None:
    line = json.dumps({"command": command, "prompt": prompt, "reply": reply})
    with path.open("ab+") as file:
        file.seek(max(0, file.tell() - 1))
        last_line_is_whole = file.read(1) in (b"", b"\n")
        file.write((line + "\n" if last_line_is_whole else "\n" + line + "\n").encode())


def ask(command: list[str], prompt: str, seconds: float) -> str:
    """A command that fails ends the run, so that an outage is not scored as bad reasoning."""
    try:
        done = subprocess.run(
            command, input=f"{prompt}\n".encode(), stdout=subprocess.PIPE, timeout=seconds
        )
    except subprocess.TimeoutExpired:
        print(f"No reply came within {seconds:g} s, which counts as unreadable.", file=sys.stderr)
        return ""
    if done.returncode != 0:
        sys.exit(f"The command ended with status {done.returncode}. Run this again to go on.")
    return done.stdout.decode(errors="replace")


def answer_in(reply: str) -> Optional[Cell]:
    matches = CELL.findall(unicodedata.normalize("NFKC", reply))
    if not matches:
        return None
    x, y = (int(group) for group in matches[-1] if group)
    return x, y


def judge(puzzle: Puzzle, reply: str) -> str:
    answer = answer_in(reply)
    if answer is None:
        return "unreadable"
    return "right" if answer in puzzle.safe_cells else "wrong"


def interval(right: int, count: int) -> tuple[float, float]:
    """Wilson's 95% interval for the share of right answers, which also holds near 0 and 1."""
    z = 1.96
    middle = (right + z * z / 2) / (count + z * z)
    half = z * math.sqrt(right * (count - right) / count + z * z / 4) / (count + z * z)
    return max(0, middle - half), min(1, middle + half)


def print_table(puzzles: list[Puzzle], replies: dict[str, str]) -> None:
    row = "{:<13}{:>6}{:>7}{:>12}{:>7}{:>15}{:>12}".format
    print(row("rule", "right", "wrong", "unreadable", "score", "95% interval", "blind pick"))
    for rule in dict.fromkeys(puzzle.rule for puzzle in puzzles):
        group = [puzzle for puzzle in puzzles if puzzle.rule == rule]
        tally = Counter(judge(puzzle, replies[puzzle.prompt]) for puzzle in group)
        counts = tally["right"], tally["wrong"], tally["unreadable"]
        score = tally["right"] / len(group)
        low, high = interval(tally["right"], len(group))
        blind = sum(puzzle.chance for puzzle in group) / len(group)
        print(row(rule, *counts, f"{score:.0%}", f"{low:.0%} to {high:.0%}", f"{blind:.0%}"))


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        usage="%(prog)s [--timeout SECONDS] PUZZLES REPLIES COMMAND [ARGUMENT...]",
        description=__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--timeout", type=float, default=600, help="for a reply (default: 600)")
    parser.add_argument("puzzles", type=Path, help="a file from GET /puzzles?format=jsonl")
    parser.add_argument("replies", type=Path, help="the file that keeps this command's replies")
    parser.add_argument("command", nargs=argparse.REMAINDER, help="a program and its arguments")
    arguments = parser.parse_args()
    if not arguments.command or arguments.command[0].startswith("-"):
        parser.error("the command comes last, straight after PUZZLES and REPLIES")
    return arguments


def main() -> None:
    arguments = parse_arguments()
    puzzles = read_puzzles(arguments.puzzles)
    replies = read_replies(arguments.replies, arguments.command)
    arguments.replies.touch()  # A file that cannot be written is found before a reply is paid for.
    for number, puzzle in enumerate(puzzles, 1):
        if puzzle.prompt in replies:
            continue
        if sys.stderr.isatty():
            print(f"puzzle {number} of {len(puzzles)}", end="\r", file=sys.stderr)
        replies[puzzle.prompt] = ask(arguments.command, puzzle.prompt, arguments.timeout)
        save_reply(arguments.replies, arguments.command, puzzle.prompt, replies[puzzle.prompt])
    print_table(puzzles, replies)


if __name__ == "__main__":
    try:
        main()
    except OSError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit("Stopped. Run this again to go on.")
