"""Lists in brackets, as JSON, Python, numpy or C write them, laid out again as plain lines."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple, TypeAlias

from game.formats.grids.pairs import ACROSS, DOWN, STATES
from game.model import monitor
from game.model.limits import require_memory
from game.model.messages import PatternError, Text

Node: TypeAlias = "str | list[Node] | dict[str, Node]"

_START = re.compile(
    r"^[^\S\n]*+(?:[^\n=:#]{1,80}+[=:][^\S\n]*+(?:new [\w\[\]]++ *+)?)?(?:[\w.]++\(|(?=[\[({]))",
    re.MULTILINE,
)
_TOKEN = re.compile(
    r"""(?P<flat>[\[({][^\[\](){}"':=#/;]*+[\])}])|(?P<open>[\[({])|(?P<close>[\])}])"""
    r"""|(?P<key>[:=])|(?P<row>;)|(?:#|//).*|(?P<word>"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'"""
    r"""|[^\s,;:=\[\](){}]++)"""
)
_NUMPY_SCALAR = re.compile(r"np\.(?:\w++\(([^()\[\]]*+)\)|(True|False)_)")
_MOST_DEPTH = 20
_BYTES_A_LIST = 400


class Flattened(NamedTuple):
    lines: list[str]
    suggests_pairs: bool
    others: int
    """Further grids in the same list."""


def flattened(text: str) -> Flattened | None:
    if not (start := _START.search(text, 0, 1 << 20)):
        return None
    end = max(map(text.rfind, "])}")) + 1
    body = _NUMPY_SCALAR.sub(r"\1\2", text[start.end() : end])
    # Brackets in a title, or round single cells, are not lists.
    if len(body) < len(text[end:].strip()) or re.match(r"\[.\] ?\[.\]", body):
        return None
    require_memory(sum(map(body.count, "[({")) * _BYTES_A_LIST + len(body) * 8)
    if (top := _parsed(body)) is None:
        return None
    lists: list[Node] = [node for node in top if not isinstance(node, str)]
    prose = [*text[: start.start()].split("\n"), *text[end:].strip(" ;,\n").split("\n")]
    found: Node = lists[0] if len(lists) == 1 else lists
    is_named = isinstance(found, dict) and not _place_in(found)
    if isinstance(found, dict):
        prose += [f"{key}: {found[key]}" for key in ("name", "title", "rule") if key in found]
        found = _longest_list(found) if is_named else [found]
    rows, others = _first_grid(found)
    if not rows:
        return None
    lines = list(_lines(rows))
    if any(re.search(r"(?:^|\t)\.\.\.\t", line) for line in lines):
        raise PatternError(Text("numpy left cells out at “...”; save the array with savetxt"))
    is_round = bool(re.search(r"\(\s*-?\d", body))
    return Flattened([*filter(str.strip, prose), *lines], is_round or is_named, others)


@contextmanager
def without_line_numbers() -> Iterator[None]:
    """The lines that were laid out here are not the file's."""
    try:
        yield
    except PatternError as error:
        raise type(error)(error.cause) from None


class _Open:
    """A bracket that is being filled."""

    def __init__(self, is_call: bool = False) -> None:
        self.is_call = is_call
        self.items: list[Node] = []
        self.keys: dict[int, str] = {}
        self.rows: list[Node] = []

    def closed(self) -> Node:
        if len(self.rows) == len(self.items) == 1 and len(self.rows[0]) == 1:
            return [*self.rows[0], *self.items]  # A point, as (3; 4).
        if self.rows:
            return [*self.rows, self.items] if self.items else self.rows
        if len(self.keys) == len(self.items) > 0:
            return dict(zip(self.keys.values(), self.items, strict=True))
        plain = [item for at, item in enumerate(self.items) if at not in self.keys]
        lists: list[Node] = [item for item in plain if not isinstance(item, str)]
        if self.is_call and lists:
            return lists[0]
        return lists or plain  # Words among lists are such as `array`.


def _parsed(text: str) -> list[Node] | None:
    stack = [_Open()]
    for token in _TOKEN.finditer(text):
        inner = stack[-1]
        if token["flat"]:
            monitor.report(token.start() / len(text))
            inner.items.append([*token[0][1:-1].replace(",", " ").split()])
        elif token["word"]:
            inner.items.append(_unquoted(token[0]))
        elif token["open"] and len(stack) < _MOST_DEPTH:
            stack.append(_Open(token[0] == "(" and text[token.start() - 1].isalpha()))
        elif token["close"] and len(stack) > 1:
            node = stack.pop().closed()
            stack[-1].items.append(node)
        elif token["key"] and inner.items:
            key = inner.items.pop()
            inner.keys[len(inner.items)] = key.lower() if isinstance(key, str) else ""
        elif token["row"] and inner.items and all(isinstance(item, str) for item in inner.items):
            inner.rows.append(inner.items)
            inner.items = []
        elif token["open"]:
            return None
    if len(stack) > 1:
        if len(stack[-1].items) > 1:
            raise PatternError(Text("a bracket is not closed, so the list may be cut short"))
        return None
    return stack[0].items


def _unquoted(word: str) -> str:
    if "\\" in word:
        with suppress(ValueError):
            return str(json.loads(word))
    return word[1:-1] if word[0] in "\"'" else word


def _longest_list(record: dict[str, Node]) -> Node:
    """The cells among a record's other fields. One long row is cut to the record's width."""
    values = (_longest_list(v) if isinstance(v, dict) else v for v in record.values())
    found = max((v for v in values if isinstance(v, list)), key=_weight, default=[])
    width = next((record[key] for key in ("width", "cols", "columns") if key in record), "")
    is_flat = all(isinstance(cell, str) and len(cell) < 2 for cell in found)
    if is_flat and isinstance(width, str) and re.fullmatch("[1-9][0-9]{0,8}", width):
        return [found[at : at + int(width)] for at in range(0, len(found), int(width))]
    return found


def _weight(items: list[Node]) -> int:
    return sum(map(len, items))


def _first_grid(node: Node) -> tuple[list[Node], int]:
    """The rows, and how many more grids there are in a list of generations."""
    others = 0
    while isinstance(node, list) and node and isinstance(first := node[0], list) and first:
        is_wrapped = len(node) == 1 and all(isinstance(row, dict) or row[2:] for row in first)
        if not (isinstance(first[0], list) or (is_wrapped and not _is_word(first[0]))):
            break
        node, others = first, others + len(node) - 1
    if not isinstance(node, list):
        return [], 0
    is_one_row = all(isinstance(cell, str) and (not cell[1:] or _is_word(cell)) for cell in node)
    return [node] if node and is_one_row else node, others


def _is_word(cell: Node) -> bool:
    return isinstance(cell, str) and cell.lower() in ("true", "false", "0.0", "1.0", "0.", "1.")


def _place_in(record: dict[str, Node]) -> list[Node]:
    return [record[key] for keys in (ACROSS, DOWN) for key in keys if key in record][:2]


def _lines(rows: list[Node]) -> Iterator[str]:
    if isinstance(rows[0], dict):
        yield "x\ty"
    for row in rows:
        if isinstance(row, dict):
            yield "\t".join(map(_state, [*_place_in(row), row]))
        else:
            yield row if isinstance(row, str) else "\t".join(map(_state, row))


def _state(cell: Node) -> str:
    if isinstance(cell, dict):
        return next((str(cell[key]) for key in STATES if key in cell), "1")
    return cell if isinstance(cell, str) else "[]"
