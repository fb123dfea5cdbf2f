"""Life 1.05: pictures, each under a `#P x y` line that places it."""

import re
from collections.abc import Iterator

from game.formats.draft import (
    HASH_LINE,
    INDENT,
    Draft,
    hash_lines,
    is_rule_line,
    line_at,
    refuse_strays,
)
from game.formats.text import runs
from game.formats.text.plaintext import LIVE
from game.model import monitor
from game.model.cells.tiles import Tiles
from game.model.messages import PatternError, Text, excerpt

BLOCK = re.compile(INDENT + r"#P(?=\s|$)(.*)", re.MULTILINE)


def read_notes(draft: Draft, text: str) -> None:
    """The `#` lines, which Life 1.06 shares."""
    for tag, rest, line in hash_lines(text):
        if is_rule_line(tag, rest):
            draft.set_rule(rest, line)
        elif not re.match(r"\s*(?i:life)\s*1\.0|N\s*$|P(\s|$)", tag + rest):
            draft.note("C" if tag == "D" else tag, rest)


def read(draft: Draft, text: str) -> None:
    draft.format = "Life 1.05"
    read_notes(draft, text)
    refuse_strays(HASH_LINE.sub("", text), f".{LIVE}")
    draft.cells = Tiles.union(_blocks(text))
    if not BLOCK.search(text):
        draft.size_from_cells()


def _blocks(text: str) -> Iterator[Tiles]:
    corner, start = (0, 0), 0
    for block in [*BLOCK.finditer(text), None]:
        end = block.start() if block else len(text)
        rows = ("".join(row.split()) for row in HASH_LINE.sub("", text[start:end]).split("\n"))
        with monitor.part(start, end - start, len(text)):
            cells = runs.decode(
                "\n".join(filter(None, rows)), runs.Alphabet(".", LIVE, "\n"), corner
            )
        yield cells
        if block:
            numbers = re.fullmatch(r"\s*(?:([-+]?\d{1,99})[\s,]+([-+]?\d{1,99})\s*)?", block[1])
            if not numbers:
                cause = Text("{text} is not a position", text=excerpt(block[0].strip()))
                raise PatternError(cause, line_at(text, end))
            corner, start = (int(numbers[1] or 0), int(numbers[2] or 0)), block.end()
