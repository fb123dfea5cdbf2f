"""A list of coordinates, one cell to a line, perhaps with a third column that says if it lives."""

import re
from array import array
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from game.formats.draft import Draft
from game.formats.grids import words
from game.model import monitor
from game.model.cells.tiles import Tiles
from game.model.geometry import Ints
from game.model.limits import require_coordinates
from game.model.messages import PatternError, Text, excerpt
from game.model.numerals import plain

ACROSS = ("x", "col", "column", "c", "j", "列")
DOWN = ("y", "row", "r", "i", "行")

STATES = ("alive", "isalive", "is_alive", "live", "state", "value", "status")

_PARTING = re.compile(r"[,;\t]")
_HALF_A_PAIR = re.compile(r"[^,;\t]*+[,;\t] *+-?\d++\s*+")
_NUMBER = r"(?:([a-z]{1,6}) *+[=:] *+)?([-+]?(?:0|[1-9]\d{0,30}+))(?:\.0*+)?"
_GAP = r"[\s,;:|\"]"
_PAIR = re.compile(
    rf"{_GAP}*+\(?{_NUMBER}{_GAP}++{_NUMBER}\)?(?:{_GAP}++([01]|true|false))?{_GAP}*+", re.I
)
_SEVERAL = re.compile(r"\s*+(?:-?\d++,-?\d++(?:[ ;]++|$)){2,}+")
_SIZES = re.compile(r"[\d\s,;x×]{1,40}")
_EMPTY_CELL = re.compile(r"(?:^|[\t,;])[\t,;]|\t$")
_FLOAT = re.compile(r"-?\d(?:\.\d++)?[eE]\+\d\d?")
_NOT_A_PLACE = ("generation", "gen", "step", "time")
_MOST_SIZE_LINES = 4


class _Listing(NamedTuple):
    cells: Ints
    """(n, 3): the two numbers, and 1 if the cell lives."""
    names: list[str]
    """Of the two columns, if they have any."""
    prose: list[str]
    has_states: bool
    first_is_apart: bool
    """Whether the first pair is written unlike the second."""


def read(draft: Draft, lines: list[str], is_expected: bool) -> bool:
    """`is_expected` decides for pairs of 0 and 1, which also make a narrow grid."""
    if not (listing := _listed(_named_columns(lines))):
        return False
    cells, names = listing.cells, listing.names
    if not names and _is_a_grid(listing, is_expected, lines):
        return False
    draft.format = "x, y"
    words.keep(draft, listing.prose)
    for line in filter(_HALF_A_PAIR.fullmatch, listing.prose):
        words.say_passed_over(line)
    if not (names or is_expected) and _starts_with_a_size(listing):
        size = "{}×{}".format(*cells[0])
        monitor.notify(Text("the first pair, {size}, was read as a size, not a cell", size=size))
        cells = cells[1:]
    if len(cells) > 3 and (cells[-1, :2] == -1).all() and cells[:-1].min() >= 0:
        monitor.notify(Text("the last pair, -1 -1, was read as the end of the list"))
        cells = cells[:-1]
    if not names:
        monitor.notify(Text("each pair was read as x, y: across, then down"))
    points = cells[cells[:, 2] > 0, :2]
    draft.cells = Tiles.from_points(points[:, ::-1] if names and names[0] in DOWN else points)
    return True


def _named_columns(lines: list[str]) -> list[str]:
    """Of a table with further columns, only the two places and any state."""
    for at, line in enumerate(lines[:_MOST_SIZE_LINES]):
        names = [name.strip(' "').lower() for name in _PARTING.split(line[:999])]
        chosen = [names.index(name) for keys in (ACROSS, DOWN) for name in keys if name in names]
        if len(names) > 2 and _axes(names) and len(chosen) == 2 and not {"a", "b"} & {*names}:
            chosen += [names.index(name) for name in STATES if name in names][:1]
            rows = (_PARTING.split(row) for row in lines[at:])
            picked = (row if len(row) < len(names) else [row[c] for c in chosen] for row in rows)
            return [*lines[:at], *map(",".join, picked)]
    return lines


def _listed(lines: list[str]) -> _Listing | None:
    numbers = array("q")
    names: list[str] = []
    styles: list[str] = []
    prose: list[str] = []
    sizes, ended, broken, has_states, has_heading = 0, 0, 0, False, False
    for number, line in enumerate(lines, 1):
        monitor.report(number / len(lines))
        if not line.strip(" \t,;"):
            continue
        pieces = _pieces(line)
        found = [pair for piece in pieces if (pair := _PAIR.fullmatch(piece))]
        if len(found) == len(pieces):
            if ended:
                broken = ended
                break
            for pair in found:
                require_coordinates(first := int(pair[2]), second := int(pair[4]))
                numbers.extend((first, second, (pair[5] or "1").lower() in ("1", "true")))
                has_states |= bool(pair[5])
                names = names or _axes([pair[1] or "", pair[3] or ""])
            styles += [re.sub(r"[-+\d]+", "", line.strip())] * (len(styles) < 2)
        elif not numbers and (axes := _heading(line, number)):
            names, has_heading = axes, True
        elif words.COMMENT.match(line) and re.search(r"[^\W\d_]", line):
            prose.append(line)
        elif (
            _is_size(line, numbers)
            and not (names and _PARTING.search(line))
            and sizes < _MOST_SIZE_LINES
        ):
            sizes, numbers, styles = sizes + 1, array("q"), []
        elif re.search(r"[^\W\d_]{2}|[^\x00-\x7f]", line) and not re.match(r"\W*\d", line):
            prose.append(line)
            ended = ended or (number if numbers else 0)
        else:
            broken = number
            break
        if len(prose) > words.MOST_LINES + len(numbers):
            return None
    if broken:
        is_long = len(numbers) > 3 * _MOST_SIZE_LINES and not has_states
        if has_heading or (is_long and re.search("[2-9]", "".join(lines[2:broken]))):
            text = excerpt(lines[broken - 1].strip())
            raise PatternError(Text("“{text}” is not an x and a y", text=text), broken)
        return None
    if not numbers or (len(prose) > 1 and len(numbers) < 9):
        return None
    cells = np.frombuffer(numbers, np.int64).reshape(-1, 3)
    return _Listing(cells, names, prose, has_states, len(set(styles)) > 1)


def _is_size(line: str, numbers: Sequence[int]) -> bool:
    """A pair that comes before a count of the cells is a size too."""
    is_count = len(numbers) == 3 and re.fullmatch(r"\s*[1-9]\d*\s*", line)
    return bool((is_count or not numbers) and _SIZES.fullmatch(line))


def _pieces(line: str) -> list[str]:
    """Several pairs may share a line. With only 0 after each comma, they would be decimals."""
    line = line if line.isascii() else plain(line)
    if "e+" in line or "E+" in line:
        line = _FLOAT.sub(lambda number: f"{float(number[0]):f}", line[:200])
    if _SEVERAL.fullmatch(line) and re.search(",-?[1-9]|[2-9]", line):
        return line.replace(";", " ").split()
    return [line]


def _heading(line: str, number: int) -> list[str]:
    names = re.findall(r"\w+", line[:99].lower())
    if re.fullmatch(r"\w+[,;\t][a-z]+\s*", line) and names[0] in _NOT_A_PLACE:
        cause = Text("this is a table of {names}, not of cells", names=excerpt(line.strip()))
        raise PatternError(cause, number)
    return _axes(names[:2]) if len(names) <= 3 else []


def _axes(names: list[str]) -> list[str]:
    names = [name.lower() for name in names]
    return names if {*names} & {*ACROSS} and {*names} & {*DOWN} else []


def _is_a_grid(listing: _Listing, is_expected: bool, lines: list[str]) -> bool:
    """Nothing but 0 and 1, under any line of sizes."""
    places = listing.cells[:, :2]
    is_bit = ((places == 0) | (places == 1)).all(axis=1)
    if listing.has_states:
        return bool(is_bit[1:].all())
    if not is_bit.all():
        return bool(is_bit[1:].all()) and sorted(places[0]) == sorted([2, len(places) - 1])
    is_distinct = len(places) <= 4 and len(np.unique(places, axis=0)) == len(places)
    if is_distinct and not is_expected and not any(map(_EMPTY_CELL.search, lines)):
        monitor.notify(Text("the pairs of 0 and 1 were read as rows of cells, not as x, y"))
    return not (is_distinct and is_expected)


def _starts_with_a_size(listing: _Listing) -> bool:
    """A cell that lay past all the others in both directions would hardly be listed first."""
    first, others = listing.cells[0, :2], listing.cells[1:, :2]
    if len(others) < 3 or others.min() < 0:
        return False
    gap = first - others.max(axis=0)
    return bool(gap.min() > (first[0] != first[1]) or (listing.first_is_apart and gap.min() >= 0))
