#!/usr/bin/env python3
"""A small outside bot: it makes the swap, tap or path that removes most of what the goals want.

    cluefall sim levels --bot-command "python3 assets/bots/example.py"

docs/difficulty.md describes the protocol.
"""

import json
import random
import sys
from typing import TypedDict

Cell = tuple[int, int]
Layer = dict[Cell, str]


class Goal(TypedDict):
    kind: str
    what: str | None
    left: int


class Request(TypedDict):
    """The fields that this bot reads. There are more."""

    seed: int
    input: str
    board: list[str]
    jelly: list[str]
    goals: list[Goal]
    legal_moves: list[str]


def cell(name: str) -> Cell:
    return ord(name[0]) - ord("a"), int(name[1:]) - 1


def layer(rows: list[str]) -> Layer:
    return {
        (x, y): token
        for y, row in enumerate(rows)
        for x, token in enumerate(row.split())
    }


def matched(colors: Layer, start: Cell) -> set[Cell]:
    """The cells in runs of three or more through this one."""
    found: set[Cell] = set()
    for dx, dy in (1, 0), (0, 1):
        run = {start}
        for sign in 1, -1:
            x, y = start
            while colors.get((x + sign * dx, y + sign * dy)) == colors[start]:
                x, y = x + sign * dx, y + sign * dy
                run.add((x, y))
        if len(run) >= 3:
            found |= run
    return found


def swapped(colors: Layer, ends: list[Cell]) -> Layer:
    """The pieces that a swap matches."""
    after = {at: color for at, color in colors.items() if at not in ends}
    after |= {to: colors[at] for at, to in zip(ends, ends[::-1]) if at in colors}
    return {at: after[at] for end in ends if end in after for at in matched(after, end)}


def tapped(colors: Layer, cells: list[Cell]) -> Layer:
    """The group of a tapped cell. Walls are left out of account."""
    group = {at: colors[at] for at in cells if at in colors}
    waiting = list(group)
    while waiting:
        x, y = at = waiting.pop()
        for near in (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1):
            if near not in group and colors.get(near) == colors[at]:
                group[near] = colors[at]
                waiting.append(near)
    return group if len(group) > 1 else {}


def linked(colors: Layer, path: list[Cell]) -> Layer:
    """The pieces of a path or, for a loop, all of its colour."""
    taken = {at: colors[at] for at in path if at in colors}
    if path[-1] in path[:-1]:
        return {at: color for at, color in colors.items() if color in taken.values()}
    return taken if len(path) > 1 else {}


REMOVED_BY = {"swap": swapped, "collapse": tapped, "link": linked}


def choose(request: Request) -> str:
    board, jelly = layer(request["board"]), layer(request["jelly"])
    colors = {at: token[0] for at, token in board.items() if token[0] in "rgbypocw"}
    wanted = {
        goal["what"][0]
        for goal in request["goals"]
        if goal["kind"] == "collect" and goal["what"] and goal["left"] > 0
    }

    def worth(move: str) -> int:
        cells = [cell(name) for name in move.split("-")]
        gone = REMOVED_BY[request["input"]](colors, cells)
        if not gone:
            return 12  # It is legal without a match, so it probably fires a special.
        return sum(
            1 + 3 * (color in wanted) + 3 * (jelly[at] != ".")
            for at, color in gone.items()
        )

    # Chance comes from the request alone, so results are the same on any number of threads.
    moves = request["legal_moves"]
    random.Random(request["seed"]).shuffle(moves)
    return max(moves, key=worth)


def main() -> None:
    for line in sys.stdin:
        print(choose(json.loads(line)), flush=True)


if __name__ == "__main__":
    main()
