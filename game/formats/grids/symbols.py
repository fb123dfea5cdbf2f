"""The marks and words that stand for cells, and which of two is the live one."""

import re
import unicodedata
from collections import Counter
from functools import lru_cache

from game.model import monitor
from game.model.messages import Text

EMPTY = ""

# Of two symbols, the one with more ink is alive. Zeros and rings are drawn for either.
_BLANK, _ZERO, _SMALL_RING, _RING, _SMALL_CROSS, _SOLID = range(6)
_INKS = {
    symbol: ink
    for ink, symbols in enumerate(
        (
            ". - _ ~ · ‧ ∙ ⋅ ・ – — □ ▢ ▫ ◻ ◽ ☐ ░ 口 f d n false dead off no none null nan 死 假",  # noqa: RUF001
            "0 b",
            "o ○ ◯ ◦ ⬜ ⚪",
            "O",
            "x",
            "X * # @ + & % $ × • t a l y true alive live on yes 活 生 真",
        )
    )
    for symbol in symbols.split()
}
_NUMBER = re.compile(r"[-+]?(?:0|[1-9][0-9]{0,17})(?:[.,][0-9]*)?(?:e[-+]?[0-9]{1,2})?")


@lru_cache(maxsize=4096)
def symbol_of(field: str) -> str | None:
    """One spelling for each symbol, so that `1`, `"1"` and `1.0` are equal. None if it is none."""
    word = field.strip().strip("\"'").strip()
    word = word if word in ("O", "X") else word.lower()
    if _NUMBER.fullmatch(word):
        return f"{float(word.replace(',', '.')) + 0:g}"
    is_shape = len(word) == 1 and unicodedata.category(word) == "So" and word != "\ufffd"
    return word if not word or word in _INKS or is_shape else None


def is_number(symbol: str) -> bool:
    return symbol[-1:].isdigit()


def live_among(counts: Counter[str]) -> set[str] | None:
    """Those that are alive, with a notice if that is a guess. None if they make no picture."""
    drawn = sorted(counts.keys() - {EMPTY}, key=lambda symbol: (_ink(symbol), -counts[symbol]))
    if all(map(is_number, drawn)):
        live = {symbol for symbol in drawn if float(symbol) > 0}
        if live - {"1"} and len(live) == len(counts):
            return None
        if len(live) > 1 or counts.keys() - live - {"0", EMPTY}:
            monitor.notify(Text("every number above 0 was read as a live cell"))
        return live
    lighter, darker = drawn[0], drawn[-1]
    if lighter == darker or (EMPTY in counts and _ink(lighter) > _RING):
        return set(drawn) if _ink(darker) > _ZERO else None
    if _ink(lighter) > _ZERO or _ink(darker) <= _ZERO:
        say_reading(darker, lighter)
    return {darker}


def say_reading(live: str, dead: str) -> None:
    monitor.notify(Text("“{live}” was read as alive and “{dead}” as dead", live=live, dead=dead))


def _ink(symbol: str) -> int:
    return _INKS.get(symbol, _SOLID)
