"""RLE, with Golly's `#CXRLE` line for position and generation."""

import re
from collections.abc import Iterator

from game.formats import runs
from game.formats.draft import (
    HASH_LINE,
    INDENT,
    Draft,
    line_at,
    note_lines,
    refuse_strays,
    warn_of_boundary_cells,
)
from game.model import monitor
from game.model.board import Board
from game.model.geometry import Point, Rect
from game.model.messages import PatternError, Text, excerpt

HEADER = re.compile(
    INDENT + r"(?:x[^\S\n]*=(?=[^\S\n]*[-+]?\d|.{0,40}y\s*=)|rule[^\S\n]*=).*",
    re.IGNORECASE | re.MULTILINE,
)
_END = re.compile(INDENT + r"#.*|(!)", re.MULTILINE)
_BODY_ON_HEADER_LINE = re.compile(r"\s[\dbo]*[bo][\dbo]*[$!].*")
_WIDTH = 70


def read(text: str, header: re.Match[str] | None) -> Draft:
    """Read the pattern after a header, or with no header the one that the text starts with."""
    draft = Draft(size=(0, 0))
    start = header.end() if header else 0
    if header and (joined := _BODY_ON_HEADER_LINE.search(text, *header.span())):
        start = joined.start()
    end = next((found.start(1) for found in _END.finditer(text, start) if found[1]), None)
    corner = _read_notes(draft, text if not end or not HEADER.search(text, end) else text[:end])
    if header:
        _read_header(draft, text[header.start() : start], line_at(text, start))
    body = text[start:end]
    body = HASH_LINE.sub("", body) if "#" in body else body
    dead, live = _alphabet(body, draft.is_history)
    refuse_strays(body, f"0-9${dead}{live}", line_at(text, start))
    draft.cells = runs.decode(body, dead, live, "$", corner or (0, 0))
    if corner:
        draft.size = None
    if end is None:
        monitor.notify(Text("there is no closing “!”, so the pattern may be cut short"))
    return draft


def _alphabet(body: str, is_history: bool) -> tuple[str, str]:
    if is_history:
        if "F" in body:
            warn_of_boundary_cells()
        return "b.BDF", "oACE"
    # B is a third state in the `.AB` alphabet, but a dead cell in a body typed in capitals.
    in_capitals = "O" in body and "A" not in body and "." not in body
    return "b." + "B" * in_capitals, "oxyzA*" + "O" * in_capitals


def _read_notes(draft: Draft, text: str) -> Point | None:
    corner = None
    for line in HASH_LINE.finditer(text):
        tag, rest = line.groups()
        if tag == "C" and rest.startswith("XRLE"):
            corner = _read_extension(draft, rest, line_at(text, line.start())) or corner
        elif tag == "r" and re.fullmatch(r"\s+\S*/\S*\s*", rest):
            draft.set_rule(rest, line_at(text, line.start()))
        else:
            draft.note(tag, rest)
    return corner


def _read_extension(draft: Draft, fields: str, line: int) -> Point | None:
    if generation := re.search(r"Gen\s*=\s*(\S*)", fields):
        draft.set_generation(generation[1], line)
    if "Pos" not in fields:
        return None
    position = re.search(r"Pos\s*=\s*([-+]?\d{1,99})\s*,\s*([-+]?\d{1,99})", fields)
    if not position:
        raise PatternError(Text("{text} is not a position", text=excerpt(fields[4:].strip())), line)
    return int(position[1]), int(position[2])


def _read_header(draft: Draft, header: str, line: int) -> None:
    sizes = (re.search(rf"\b{axis}\s*=\s*(\d{{1,30}})", header, re.IGNORECASE) for axis in "xy")
    width, height = (int(size[1]) if size else 0 for size in sizes)
    draft.size = width, height
    rule = re.search(r"rules?\s*[=:]\s*(.*?)[\s,;]*(?:,\s*[a-z]+\s*=.*)?$", header, re.IGNORECASE)
    if rule:
        draft.set_rule(rule[1], line)


def write(board: Board) -> Iterator[str]:
    cells = board.store.to_tiles()
    bounds = cells.bounds or Rect.sized(0, 0, 0, 0)
    generation = f" Gen={board.generation}" if board.generation else ""
    # Golly reads the position only from the very first line.
    yield f"#CXRLE Pos={bounds.left},{bounds.top}{generation}\n"
    yield note_lines(board, "#N ", "#C ")
    yield f"x = {bounds.width}, y = {bounds.height}, rule = {board.rule}"
    yield from runs.encode(cells, bounds[:2], _WIDTH)
    yield "!\n" if cells.population else "\n!\n"
