"""Which of a search's finds are listed, and in what order."""

import re
from dataclasses import dataclass
from enum import Enum
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from game.analysis.objects.known import label_of
from game.analysis.objects.motion import motion_of
from game.formats.apgcode import cells_of
from game.library import Entry
from game.model.messages import PatternError, Text, excerpt
from game.model.numerals import typed
from game.model.rules.rule import Rule

if TYPE_CHECKING:
    from game.analysis.search.results import Find, Results

_ANY = range(1 << 62)


class Category(Enum):
    ALL = Text("All kinds")
    SPACESHIPS = Text("Spaceships")
    OSCILLATORS = Text("Oscillators")
    STILL_LIFES = Text("Still lifes")
    UNSETTLED = Text("Never settles")


class Order(Enum):
    RAREST = Text("Rarest first")
    COMMONEST = Text("Commonest first")
    PERIOD = Text("Longest period")
    LARGEST = Text("Largest first")
    SMALLEST = Text("Smallest first")


_GROUPS = {"q": Category.SPACESHIPS, "p": Category.OSCILLATORS, "s": Category.STILL_LIFES}
_INTEREST = Category.SPACESHIPS, Category.UNSETTLED, Category.OSCILLATORS, Category.STILL_LIFES


class Traits(NamedTuple):
    """A number that an apgcode does not give is 0."""

    group: Category
    period: int
    cells: int
    """In its smallest phase."""
    is_in_library: bool


@lru_cache(maxsize=1 << 16)
def traits_of(code: str, rule: Rule) -> Traits:
    if not (match := re.match(r"(x|ov_)([spq])(\d+)", code)):
        return Traits(Category.UNSETTLED, 0, 0, False)
    period, cells = (1, int(match[3])) if match[2] == "s" else (int(match[3]), 0)
    if match[1] == "x" and not cells:
        points = cells_of(code).points()
        motion = motion_of(points, rule, 0, period)
        cells = min(map(len, motion.phases)) if motion else len(points)
    return Traits(_GROUPS[match[2]], period, cells, isinstance(label_of(code, rule), Entry))


@dataclass
class Sieve:
    order: Order = Order.RAREST
    group: Category = Category.ALL
    periods: str = ""
    sizes: str = ""
    """Both as typed."""
    only_new: bool = False

    def listed(self, results: "Results") -> "list[Find]":
        """Among equals, what moves comes first, and then what is slower or larger."""
        periods, sizes = _numbers(self.periods), _numbers(self.sizes)
        ranked = []
        for find in results.objects:
            group, period, cells, is_in_library = traits_of(find.apgcode, results.rule)
            is_wanted = self.group in (Category.ALL, group) and period in periods and cells in sizes
            if is_wanted and not (self.only_new and is_in_library):
                first = {
                    Order.RAREST: find.count,
                    Order.COMMONEST: -find.count,
                    Order.PERIOD: -period,
                    Order.LARGEST: -cells,
                    Order.SMALLEST: cells or _ANY.stop,
                }[self.order]
                ranked.append(((first, _INTEREST.index(group), -period, -cells, find.count), find))
        return [find for _, find in sorted(ranked, key=lambda pair: pair[0])]


def _numbers(text: str) -> range:
    """`3`, `3-10`, `3+`, `>2` or `<=10`."""
    words, number = typed(text).replace("≥", ">=").replace("≤", "<="), r"(\d{1,9})"
    if not words:
        return _ANY
    if match := re.fullmatch(rf"{number}(?:(-|\u2013|~|\.\.|\+|to|到|至){number}?)?", words):
        ends = int(match[1]), int(match[3] or _ANY.stop if match[2] else match[1])
        return range(max(min(ends), 1), max(ends) + 1)
    if match := re.fullmatch(rf"([<>])(=?){number}", words):
        limit, equal = int(match[3]), len(match[2])
        return range(1, limit + equal) if match[1] == "<" else range(limit + 1 - equal, _ANY.stop)
    raise PatternError(
        Text("“{text}” is not a number or a range: try 3, 3-10 or 3+", text=excerpt(text))
    )
