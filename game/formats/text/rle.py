"""RLE, with Golly's `#CXRLE` line for position and generation."""

import re
from collections.abc import Iterator

from game.formats.draft import (
    BANG_LINE,
    HASH_LINE,
    INDENT,
    Draft,
    end_of_line,
    first_stray,
    hash_lines,
    is_rule_line,
    line_at,
    note_lines,
    refuse_strays,
    rule_file_for,
)
from game.formats.text import header, runs
from game.formats.text.runs import LETTERS, PREFIXES, Alphabet
from game.model import monitor
from game.model.board import Board
from game.model.geometry import Point, Rect
from game.model.limits import require_coordinates
from game.model.messages import PatternError, Text, excerpt
from game.model.rules.rule import Rule

BARE_BODY = re.compile(
    r"(?=[^!]*?[oA])[\s\dboxyzA.?]*+(?:\$[\s\dboxyzA.?$]*+(?:!|\Z)|(?<=[\dbo])!)"
    r"|(?=[^!]*?[A-X])[\s\d.A-Xp-y]*+\$[\s\d.A-Xp-y$]*+!"
)
"""With no header to go by, it takes a `$` or a closing `!` to tell RLE from a picture or prose."""

_NEXT_PATTERN = re.compile(INDENT + header.SIZE, re.MULTILINE)


def read(draft: Draft, text: str, start: int) -> None:
    """Read the pattern whose header, or failing that whose first run, is at `start`."""
    draft.format, draft.size = "RLE", (0, 0)
    notes, line = _Notes(draft), line_at(text, start)
    notes.read_foreword(text[:start])
    if header.HEADER.match(text, start):
        start = header.read(draft, text, start)
    end = _closing_mark(text, start)
    body = text[start:end]
    for tag, rest, number in hash_lines(body):
        notes.read(tag, rest, line + number - 1)
    if notes.rule and not draft.names_rule:
        draft.set_rule(*notes.rule)
    body = HASH_LINE.sub("", body) if "#" in body else body
    alphabet = _alphabet(body, draft.rule)
    if has_unknown := "?" in body:
        alphabet = alphabet._replace(dead=alphabet.dead + "?")
    _refuse_strays(body, alphabet, draft.rule, line)
    draft.cells = runs.decode(body, alphabet, notes.corner or (0, 0))
    if has_unknown:
        from game.formats.extras import unknown

        unknown.take(draft, body, alphabet, notes.corner or (0, 0))
    if notes.corner:
        draft.size = None
    if end is None:
        monitor.notify(Text("there is no closing “!”, so the pattern may be cut short"))
        return
    if body[-70:].rstrip()[-1:].isdigit():
        monitor.notify(Text("the number before “!” counts nothing; is a 0 meant to be an o?"))
    _read_afterword(draft, text[end + 1 :])


def _closing_mark(text: str, start: int) -> int | None:
    """The first `!` that is not in a comment."""
    while (mark := text.find("!", start)) >= 0:
        if not HASH_LINE.match(text, text.rfind("\n", 0, mark) + 1):
            return mark
        start = end_of_line(text, mark)
    return None


def _alphabet(body: str, rule: Rule) -> Alphabet:
    if rule.states > 2:
        prefixes = PREFIXES[: (rule.states - 2) // len(LETTERS)]
        return Alphabet("b.", "o", "$", LETTERS[: rule.states - 1], prefixes)
    # B is a third state in the `.AB` alphabet, but a dead cell in a body typed in capitals.
    if "O" in body and "A" not in body and "." not in body:
        return Alphabet("bB", "oxyz*O", "$")
    return Alphabet("b.", "oxyz*A", "$")


def _refuse_strays(body: str, alphabet: Alphabet, rule: Rule, line: int) -> None:
    if stray := first_stray(body, alphabet.characters):
        if state := re.compile(r"[p-y]?[A-X]").match(body, stray.start()):
            cause = Text(
                "“{text}” is a state that rule {rule} does not have",
                text=state[0],
                rule=excerpt(rule.spelling),
            )
            raise PatternError(cause, line - 1 + line_at(body, stray.start()))
        refuse_strays(body, alphabet.characters, line)


class _Notes:
    """The lines around the header, some of which give the rule, position and generation."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self.corner: Point | None = None
        self.rule: tuple[str, int] | None = None

    def read_foreword(self, text: str) -> None:
        for number, line in enumerate(text.split("\n"), 1):
            monitor.report(0)
            if tagged := HASH_LINE.match(line):
                self.read(tagged[1], tagged[2], number)
            elif comment := BANG_LINE.match(line):
                self._draft.note("C", comment[1])
            else:
                self._draft.note_prose(line)

    def read(self, tag: str, rest: str, line: int) -> None:
        if tag == "C" and rest.startswith("XRLE"):
            self._read_extension(rest, line)
        elif is_rule_line(tag, rest):
            self.rule = rest, line
        else:
            self._draft.note(tag, rest)

    def _read_extension(self, fields: str, line: int) -> None:
        if generation := re.search(r"Gen\s*=\s*(\S*)", fields):
            self._draft.set_generation(generation[1], line)
        if position := re.search(r"Pos\s*=\s*([-+]?\d{1,99})\s*,\s*([-+]?\d{1,99})", fields):
            self.corner = int(position[1]), int(position[2])
        elif "Pos" in fields:
            cause = Text("{text} is not a position", text=excerpt(fields[4:].strip()))
            raise PatternError(cause, line)


def _read_afterword(draft: Draft, text: str) -> None:
    """What follows the `!` is all comment, up to any further pattern with its own comments."""
    others = [found.start() for found in _NEXT_PATTERN.finditer(text)]
    draft.leave_out_patterns(len(others))
    lines = text[: others[0] if others else None].strip().split("\n")
    while others and lines and HASH_LINE.match(lines[-1]):
        lines.pop()
    draft.note_prose("\n".join(lines))


def write(board: Board, is_placed: bool = True) -> Iterator[str]:
    """Unless it `is_placed`, it has no position or generation."""
    cells = board.store.to_tiles()
    bounds = cells.bounds or Rect.sized(0, 0, 0, 0)
    require_coordinates(*bounds)
    generation = f" Gen={board.generation}" if board.generation else ""
    # Golly reads the position only from the very first line.
    yield f"#CXRLE Pos={bounds.left},{bounds.top}{generation}\n" * is_placed
    yield note_lines(board, "#N ", "#C ", f"{LETTERS}YZ")
    yield f"x = {bounds.width}, y = {bounds.height}, rule = {board.rule}"
    yield from runs.encode(cells, bounds[:2], board.rule.states > 2)
    yield "!\n" if cells.tile_count else "\n!\n"
    if rule_file := rule_file_for(board):
        yield f"\n{rule_file}"
