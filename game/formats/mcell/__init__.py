"""Mirek Wójtowicz's MCell: `#` lines for the game, its rule and board, and `#L` lines of runs."""

import re
from collections import defaultdict

from game.formats.draft import Draft, hash_lines, refuse_strays
from game.formats.mcell import games
from game.formats.text import runs
from game.formats.text.runs import LETTERS, Alphabet
from game.model import monitor
from game.model.cells.store import Store
from game.model.messages import PatternError, Text, excerpt
from game.model.rules.edges import Edges
from game.model.rules.rule import Rule

_ALPHABET = Alphabet(".", "", "$", LETTERS, "abcdefghij")
_SPELLED_AS_IN_GOLLY = ("", "life", "generations", "larger than life")
_HISTORY = "1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2"
_WIREWORLD = "1,0,0,0,0,0,0,0,0,0,0,0,0,2,2,2,2,2,2,2,2,2,0,3,3,3,3,3,3,3,3,3,0,3,1,1,3,3,3,3,3,3"
_TABLES = {
    "1,0,0,0,0,0,1,0,0,0,0,0,0,0,0,1,1": "B3/S23",
    _WIREWORLD: "WireWorld",
    _HISTORY: "LifeHistory",
}
"""The well-known members of the game that MCell calls Rules table."""
_MARKS = {3: 5, 5: 3, 8: 4}
"""The states of a longer table that starts as _HISTORY, as LifeHistory numbers them."""


def read(draft: Draft, text: str) -> None:
    draft.format = "MCell"
    values: defaultdict[str, list[str]] = defaultdict(list)
    lines: dict[str, int] = {}
    for tag, rest, line in hash_lines(text):
        word, value = [*(tag + rest).split(None, 1), "", ""][:2]
        if word in ("D", "d", "C", "N"):
            draft.note("N" if word == "N" else "C", rest)
        elif word == "L":
            refuse_strays(value, _ALPHABET.characters + "!", line)
        values[word.upper()].append(value.strip())
        lines.setdefault(word.upper(), line)
    draft.cells = runs.decode("".join(values["L"]), _ALPHABET)
    game, rule = " ".join(" ".join(values["GAME"]).split()), "".join(values["RULE"])
    has_marks = rule.startswith(f"{_HISTORY},") and not values["GOLLY"]
    respelled, spare_state = None, 1
    if values["GOLLY"]:
        draft.set_rule(values["GOLLY"][0], lines["GOLLY"])
    elif game.lower() in _SPELLED_AS_IN_GOLLY or rule in _TABLES or has_marks:
        draft.set_rule(_TABLES.get(_HISTORY if has_marks else rule, rule), lines.get("RULE", 1))
    elif respelled := _respelled(game, rule, draft.cells, lines.get("RULE", 1)):
        draft.rule, draft.names_rule, spare_state = respelled, True, respelled.states - 1
    else:
        cause = Text("MCell's game “{game}” is not one that Lifepad runs", game=excerpt(game))
        raise PatternError(cause, lines["GAME"])
    # MCell also uses states to colour live cells by their age.
    states = [_MARKS.get(state, state) if has_marks else state for state in range(256)]
    draft.cells = draft.cells.recoloured(
        [s if s < draft.rule.states else spare_state for s in states]
    )
    if values["BOARD"]:
        edges = _edges(values["BOARD"][0], values["WRAP"][:1] == ["1"], lines["BOARD"])
        draft.rule, draft.cells = draft.rule.on(edges), _centred(draft.cells, edges)
    if respelled and respelled.background(1):
        monitor.notify(
            Text("its rule brings empty space to life, so it may run otherwise than in MCell")
        )


def _respelled(game: str, rule: str, cells: Store, line: int) -> Rule | None:
    try:
        return games.rule_of(game, rule, cells.highest_state)
    except PatternError as error:
        raise type(error)(error.cause, line) from None


def _edges(size: str, wraps: bool, line: int) -> Edges:
    sides = re.fullmatch(r"([0-9]{1,9})\s*[xX]\s*([0-9]{1,9})", size)
    if not sides:
        raise PatternError(Text("“{text}” is not a size like 30x30", text=excerpt(size)), line)
    return Edges.parse(f"{'T' if wraps else 'P'}{sides[1]},{sides[2]}")


def _centred(cells: Store, edges: Edges) -> Store:
    if not cells.bounds:
        return cells
    sides = (edges.width, cells.bounds.width), (edges.height, cells.bounds.height)
    return cells.moved(*(max(side + 1 - size, 0) // 2 - side // 2 for side, size in sides))
