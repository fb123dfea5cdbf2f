"""A grid with a row on each line: bare, spaced, or parted as a spreadsheet parts its cells."""

import re
import textwrap
from collections import Counter
from collections.abc import Sequence
from itertools import groupby, takewhile
from typing import NamedTuple

from game.formats.draft import Draft
from game.formats.grids import words
from game.formats.grids.symbols import EMPTY, is_number, live_among, say_reading, symbol_of
from game.formats.text import runs
from game.model import monitor
from game.model.messages import PatternError, Text, excerpt
from game.model.numerals import plain

_BARS = "|│┃║"
_BORDER = re.compile(rf"\s*+[+{_BARS}\u250c-\u256c][-=:+ {_BARS}\u2500-\u256c]*+\s*+")
_BOXES = re.compile(r"\s*+(?:\[.\] ?)++\s*+")
_SIZES = re.compile(r"\s*+[1-9]\d{0,8}(?:[\s,;xX×*]++\d{1,9}){0,3}[\s,;]*+")
_BITS = frozenset({"0", "1", EMPTY})
_MOST_SIZE_LINES = 4
_LEAST_COUNTED = 3
"""So many numbers that count up are the numbers of the rows or columns."""


class _Line(NamedTuple):
    number: int
    text: str
    symbols: frozenset[str]
    """Empty if it could be no row."""
    width: int
    skipped: int = 0
    """1 if it starts with its own number."""

    @classmethod
    def of(cls, number: int, text: str, skipped: int = 0) -> "_Line":
        if not text:
            return cls(number, text, frozenset(), 0)
        fields = _fields(text)[skipped:]
        found = set(map(symbol_of, set(fields)))
        symbols = frozenset(symbol for symbol in found if symbol is not None)
        drawn = symbols - {EMPTY}
        is_row = None not in found and (len(drawn) <= 2 or all(map(is_number, drawn)))
        return cls(number, text, symbols if is_row else frozenset(), len(fields), skipped)

    @property
    def fields(self) -> Sequence[str]:
        return _fields(self.text)[self.skipped :]

    @property
    def numbers(self) -> list[int]:
        return [int(number) for number in re.findall(r"\d+", self.text)]

    @property
    def is_blank(self) -> bool:
        return not self.width


def read(draft: Draft, texts: list[str]) -> bool:
    lines, sizes = _without_sizes(_without_numbering(_lines(texts)))
    symbols = _symbols_in_use(lines)
    places = [at for at, line in enumerate(lines) if line.symbols and line.symbols <= symbols]
    if not (drawn := [at for at in places if lines[at].symbols - {EMPTY}]):
        return False
    start, end = drawn[0], drawn[-1] + 1
    while start and lines[start - 1].symbols == {EMPTY}:
        start -= 1
    while end < len(lines) and lines[end].symbols == {EMPTY}:
        end += 1
    body, around = (
        lines[start:end],
        [line for line in lines[:start] + lines[end:] if not line.is_blank],
    )
    if sum(lines[at].width for at in places) < (3 if around or sizes else 1):
        return False
    for line in around:
        _refuse_damaged_row(line, symbols)
    rows, comments, others = _first_grid(body, symbols)
    if (picture := _picture(rows)) is None:
        return False
    draft.format, draft.cells = "0/1", runs.decode(picture, runs.Alphabet(".", "O", "\n"))
    draft.size = max(map(len, picture.split("\n"))), len(rows)
    for line in around:
        if line.width == rows[0].width and _has_cells(line, symbols):
            words.say_passed_over(line.text)
    words.keep(draft, [line.text for line in sorted(around + comments)])
    draft.leave_out_patterns(others)
    if sizes and not (set(draft.size) & set(sizes)):
        monitor.notify(
            Text(
                "the numbers above the grid were passed over; it is {width:,}×{height:,} cells",
                width=draft.size[0],
                height=draft.size[1],
            )
        )
    return True


def _lines(texts: list[str]) -> list[_Line]:
    """Without a table's borders."""
    has_bars = any(text.lstrip()[:1] in [*_BARS] for text in texts)
    lines, excess = [], 0
    for number, text in enumerate(texts, 1):
        monitor.report(number / len(texts))
        if not (has_bars and _BORDER.fullmatch(text) and re.search(r"[-=─═━]{2}", text)):
            lines.append(line := _Line.of(number, text))
            excess += -1 if line.symbols else not line.is_blank
            if excess > words.MOST_LINES:
                return []
    return lines


def _unframed(text: str) -> str:
    text = text if text.isascii() else plain(text).replace("\ufe0f", "").replace("\ufe0e", "")
    bare = text.strip()
    return bare[1:-1] if bare[1:] and bare[0] in _BARS and bare[-1] in _BARS else text


def _fields(text: str) -> Sequence[str]:
    text = _unframed(text)
    if _BOXES.fullmatch(text):
        return re.findall(r"\[(.)\]", text)
    bare = text.strip()
    if bare.count(";") == 1 and re.search(r"[ ,].*;$", bare[-9:]):
        text = bare = bare[:-1]
    if parting := next((mark for mark in f";{_BARS}," if mark in bare), ""):
        return bare.split(parting)
    is_one_cell = not bare[1:] or (not bare.isdigit() and symbol_of(bare[:30]) is not None)
    if "\t" in text and ("\t" in bare or is_one_cell or text[0] == text[-1] == "\t"):
        return text.split("\t")
    spaced = bare.split()
    if (spaced[1:] or bare.isalpha()) and None not in map(symbol_of, set(spaced)):
        return spaced
    return "".join(spaced)


def _without_numbering(lines: list[_Line]) -> list[_Line]:
    """pandas, spreadsheets and programs' own printing put numbers beside and above the cells."""
    firsts = [line.fields[0].strip(' ":') if line.width > _LEAST_COUNTED else "" for line in lines]
    for start, first in enumerate(firsts):
        end = start
        while first in ("0", "1") and firsts[end : end + 1] == [str(int(first) + end - start)]:
            end += 1
        if end - start >= _LEAST_COUNTED:
            numbered = [_Line.of(line.number, line.text, 1) for line in lines[start:end]]
            lines = lines[:start] + numbered + lines[end:]
            break
    return [line for at, line in enumerate(lines) if at > 20 or not _names_columns(line)]


def _names_columns(line: _Line) -> bool:
    names = "".join(field.strip(' "') for field in line.fields[:9]).upper()
    return len(names) >= _LEAST_COUNTED and any(
        run.startswith(names) for run in ("0123456789", "123456789", "ABCDEFGHI")
    )


def _without_sizes(lines: list[_Line]) -> tuple[list[_Line], list[int]]:
    """The lines of numbers above the rows, up to the last that could be no row itself."""
    rows = [line for line in lines if line.symbols or _SIZES.fullmatch(line.text)]
    first = list(takewhile(lambda line: _SIZES.fullmatch(line.text), rows[:-1][:_MOST_SIZE_LINES]))
    while first and not _is_size(first[-1], rows[len(first) :]):
        first.pop()
    sizes = [number for line in first for number in line.numbers]
    return [line for line in lines if line not in first], sizes


def _is_size(line: _Line, later: list[_Line]) -> bool:
    """Such as `5 6` over a picture or over 0 and 1, or `10` over rows of ten."""
    below = {symbol for row in later[-9:] for symbol in row.symbols}
    is_narrow = line.width < later[-1].width
    if line.skipped or not line.symbols:
        return not line.skipped
    if line.symbols - _BITS - below:
        return is_narrow or not any(map(is_number, below - _BITS))
    fits = is_narrow and {len(later), later[-1].width} & set(line.numbers) - {1}
    return bool(fits or (below - _BITS and not (line.symbols - {EMPTY}) & below))


def _symbols_in_use(lines: list[_Line]) -> set[str]:
    """The commonest two, or every number. A line of one symbol may be only an ornament."""
    rows = [line for line in lines if line.symbols]
    widths = Counter(line.width for line in rows)
    usual = max(widths, key=lambda width: (widths[width], width), default=0)
    mixed = {line.width for line in rows if len(line.symbols) > 1}
    counts: Counter[str] = Counter()
    for line in rows:
        if len(line.symbols) > 1 or line.width in (mixed or {usual}):
            counts.update(dict.fromkeys(line.symbols - {EMPTY}, line.width))
    commonest = {symbol for symbol, _ in counts.most_common(2)}
    if len(commonest) < 2:
        commonest |= {s for line in rows for s in line.symbols if s in ("0", "1")}
    if all(map(is_number, commonest)):
        commonest |= set(filter(is_number, counts))
    return commonest | {EMPTY}


def _has_cells(line: _Line, symbols: set[str]) -> bool:
    """Whether a line of a spreadsheet is more than a title in its first cell."""
    if line.symbols or isinstance(fields := line.fields, str):
        return False
    first, *others = map(symbol_of, fields)
    return first in symbols or not symbols.isdisjoint({*others} - {EMPTY})


def _refuse_damaged_row(line: _Line, symbols: set[str]) -> None:
    """A row with a slip in it must not pass for a title."""
    fields = [field for field in line.fields if field.strip(' "')]
    strays = [field for field in fields if symbol_of(field) not in symbols]
    is_drawn = len(line.symbols) > 1 and not re.search(r"[^\W\d_]{2}|\d", line.text)
    is_close = 2 * len(strays) < len(fields) or (is_drawn and len(strays) < len(fields))
    if strays and is_close and not words.COMMENT.match(line.text):
        raise _stray(strays[0], line)


def _stray(text: str, line: _Line) -> PatternError:
    cause = Text("“{text}” does not belong in a pattern", text=excerpt(text.strip()))
    return PatternError(cause, line.number)


def _first_grid(body: list[_Line], symbols: set[str]) -> tuple[list[_Line], list[_Line], int]:
    """Its rows, the comments among them, and how many grids follow, as later generations do."""
    used = {symbol for line in body for symbol in line.symbols} & symbols
    # Where dead cells are left blank, so is a dead row.
    blanks_are_rows = len(used - {EMPTY}) < 2 and not re.search("[,;]", body[0].text)
    if blanks_are_rows and EMPTY in used and any(line.is_blank for line in body):
        monitor.notify(Text("blank lines between the rows were read as dead rows"))

    def is_row(line: _Line) -> bool:
        return line.symbols <= symbols if line.symbols else line.is_blank and blanks_are_rows

    comments = [line for line in body if not is_row(line) and words.COMMENT.match(line.text)]
    commented = {line.number for line in comments}
    kept = [line for line in body if line.number not in commented]
    grids = [list(lines) for are_rows, lines in groupby(kept, is_row) if are_rows]
    between = [line for line in kept if not is_row(line) and not line.is_blank]
    for line in between:
        _refuse_damaged_row(line, symbols)
    heights = {sum(not line.is_blank for line in grid) for grid in grids}
    if len(heights) == 1 and min(heights) > 2:
        return grids[0], comments, len(grids) - 1
    if between:
        raise _stray(between[0].text, between[0])
    if len(grids) > 1 and heights != {1}:
        monitor.notify(Text("blank lines between the rows were passed over"))
    return [line for grid in grids for line in grid], comments, 0


def _picture(rows: list[_Line]) -> str | None:
    """In dots and Os."""
    counts: Counter[str] = Counter()
    for row in rows:
        monitor.report(0)
        for field, count in Counter(row.fields).items():
            counts[symbol_of(field) or EMPTY] += count
    is_ragged = len({row.width for row in rows if EMPTY not in row.symbols}) > 1
    in_letters = any(re.fullmatch("[a-np-wyz]", symbol) for symbol in counts)
    if in_letters and (is_ragged or len(rows) < 2 or len(counts) < 2):
        return None  # It is more likely to be words.
    if len(rows) < 2 and any(map(is_number, counts.keys() - _BITS)):
        return None
    if len(counts) == 1 and all(len(set("".join(_unframed(row.text).split()))) < 2 for row in rows):
        return _drawn_on_spaces(rows, next(iter(counts)), is_ragged)
    if (live := live_among(counts)) is None:
        return None
    if is_ragged and "0" in counts:
        monitor.notify(Text("the rows differ in length; the short ones end in dead cells"))
    lines = []
    for fields in (row.fields for row in rows):
        marks = {field: ".O"[symbol_of(field) in live] for field in set(fields)}
        lines.append("".join(map(marks.__getitem__, fields)))
    return "\n".join(lines)


def _drawn_on_spaces(rows: list[_Line], symbol: str, is_ragged: bool) -> str | None:
    drawing = textwrap.dedent("\n".join(_unframed(row.text).rstrip() for row in rows))
    if symbol == "0" and is_ragged and " " in drawing:
        say_reading("0", " ")
    elif not (live := live_among(Counter([symbol]))):
        return None if live is None else "\n".join("." * row.width for row in rows)
    lines = re.sub(r"\S", "O", drawing).split("\n")
    if " " in drawing and not any(line[1::2].strip() for line in lines):
        lines = [line[::2] for line in lines]
        if symbol != "1" or " " in "".join(lines):
            monitor.notify(Text("every second space was read as a gap between cells"))
    return "\n".join(lines).replace(" ", ".")
