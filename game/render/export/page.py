"""A board as one web page that runs offline. Its parts are in `assets/page`."""

import html
import json
import math
from string import Template

from game.formats import saver
from game.language import LANGUAGES, in_language
from game.model.board import Board
from game.model.geometry import Rect
from game.model.messages import PatternError, Text, TooLarge, excerpt
from game.model.rules.edges import CROSS, KLEIN, PLANE, SPHERE, TORUS
from game.model.rules.family import Colour, Family
from game.model.rules.notation import BIT
from game.model.rules.rule import Rule
from game.render.export.options import Options
from game.render.inks import state_colours
from game.render.palette import Ink
from game.resources import ASSETS

MAX_CELLS = 1_000_000
MAX_TILES = 10_000
MAX_SPAN = 1 << 40
"""A browser's numbers are floats, which must still place a cell to the pixel."""

_SPEEDS = (1, 2, 5, 10, 20, 30, 60, 120, 300, 1000)
_SCRIPTS = ("board.js", "view.js", "controls.js")
_OTHER_EDGES = {
    TORUS: Text("a shifted torus"),
    KLEIN: Text("a Klein bottle"),
    CROSS: Text("a cross-surface"),
    SPHERE: Text("a sphere"),
}
_WORDS = {
    "play": Text("Play"),
    "pause": Text("Pause"),
    "step": Text("Step"),
    "reset": Text("Reset"),
    "speed": Text("Speed"),
    "rate": Text("{number} a second", number="#"),
    "fit": Text("Show all"),
    "zoomIn": Text("Zoom in"),
    "zoomOut": Text("Zoom out"),
    "generation": Text("Generation"),
    "population": Text("Population"),
    "hint": Text("Tap a cell to change it. Drag to move, and pinch to zoom."),
    "rule": Text("Rule:"),
}


def require_runnable(rule: Rule) -> None:
    family = rule.family
    if not family.has_gates or len(family.sensed([0] * family.planes)) > 2:
        raise PatternError(
            Text(
                "a web page runs two-state, History and Generations rules of range 1, not {rule}",
                rule=excerpt(family.spelling, 60),
            )
        )
    if rule.edges.kind != PLANE and not rule.edges.is_uniform:
        raise PatternError(
            Text(
                "a web page has open, dead or wrapping edges, not {kind} ({edges})",
                kind=_OTHER_EDGES[rule.edges.kind],
                edges=rule.edges,
            )
        )


def page(board: Board, options: Options) -> bytes:
    colours = options.theme.interface._asdict().items()
    # A `<` in the data could end its element.
    data = json.dumps(_pattern(board, options), separators=(",", ":")).replace("<", "\\u003c")
    text = Template(_part("page.html")).substitute(
        title=html.escape(board.name or "Lifepad"),
        comments=html.escape("\n".join(board.comments)),
        rule=html.escape(str(board.rule)),
        generation=board.generation,
        population=board.population,
        colours=" ".join(f"--{name.replace('_', '-')}: {_css(value)};" for name, value in colours),
        style=_part("page.css"),
        pattern=data,
        script="\n".join(map(_part, _SCRIPTS)),
    )
    return text.encode(errors="replace")


def _pattern(board: Board, options: Options) -> dict[str, object]:
    rule, theme, edges = board.rule, options.theme, board.rule.edges
    bounds = board.store.bounds or Rect(0, 0, 0, 0)
    _require_small(board, bounds)
    if not options.speed > 0:
        raise PatternError(Text("“{text}” is not a speed above 0", text=options.speed))
    speed = options.speed if math.isfinite(options.speed) else _SPEEDS[-1]
    bare = Board(board.store.moved(-bounds.left, -bounds.top), rule.unbounded)
    lines = saver.as_text(bare).splitlines()
    return {
        "cells": "".join(line for line in lines if not line.startswith(("#", "x ="))),
        "corner": [
            bounds.left - edges.rect.left if edges.width else 0,
            bounds.top - edges.rect.top if edges.height else 0,
        ],
        "generation": str(board.generation),
        "rule": _rule(rule),
        "isHexagonal": rule.family.is_hexagonal,
        "colours": {
            "states": list(map(_css, state_colours(rule, theme))),
            "grid": _css(theme.inks[Ink.GRID]),
            "offBoard": _css(theme.inks[Ink.OFF_BOARD]),
        },
        "speed": speed,
        "speeds": sorted({*_SPEEDS, speed}),
        "language": options.language,
        "words": {
            language: {name: in_language(text, language) for name, text in _WORDS.items()}
            for language in LANGUAGES
        },
    }


def _require_small(board: Board, bounds: Rect) -> None:
    if board.store.population > MAX_CELLS:
        raise TooLarge(Text("a web page holds up to {most:,} cells", most=MAX_CELLS))
    if board.store.tile_count > MAX_TILES or max(bounds.width, bounds.height) > MAX_SPAN:
        raise TooLarge(Text("the cells are spread too widely for a web page"))


def _rule(rule: Rule) -> dict[str, object]:
    """The rule as tables, so that the page needs to know nothing of families."""
    family, states = rule.family, range(rule.states)
    return {
        "size": [rule.edges.width, rule.edges.height],
        "wraps": rule.edges.kind == TORUS,
        "tables": list(map(list, family.tables_from(0))),
        "neighbours": sum(BIT[offset] for offset in family.neighbourhood),
        "alive": list(map(int, family.alive)),
        "counted": list(map(int, family.counted)),
        "kills": [int(state in family.walls) for state in states],
        "next": [
            [[_successor(family, state, wall, fate) for fate in (0, 1)] for wall in (0, 1)]
            for state in states
        ],
    }


def _successor(family: Family, state: int, is_by_wall: int, fate: int) -> int:
    """Given what the two-state table makes of the cell."""
    digits = [state >> plane & 1 for plane in range(family.planes)]
    after = family.successor(digits, fate, [is_by_wall])
    return sum((digit & 1) << plane for plane, digit in enumerate(after))


def _part(name: str) -> str:
    return (ASSETS / "page" / name).read_text(encoding="utf-8")


def _css(colour: Colour) -> str:
    return f"#{bytes(colour).hex()}"
