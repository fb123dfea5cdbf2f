"""What a search has found so far."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from game.analysis.search import names
from game.analysis.search.soups import soup
from game.formats.apgcode import cells_of
from game.model.board import Board
from game.model.messages import Text
from game.model.rules.rule import Rule

LONGEST_KEPT = 10


class Terms(NamedTuple):
    """Which soups are searched, and under what rule."""

    seed: str
    rule: Rule
    symmetry: str

    def soup(self, index: int) -> Board:
        return soup(f"{self.seed}{index}", self.symmetry, self.rule)


class Haul(NamedTuple):
    total: int
    soup: int
    """The lowest index that holds one."""


def add_counts(counts: dict[str, Haul], more: Iterable[tuple[str, Haul]]) -> None:
    for code, count in more:
        total, first = counts.get(code, (0, count.soup))
        counts[code] = Haul(total + count.total, min(first, count.soup))


class Lifespan(NamedTuple):
    soup: int
    generations: int
    """By which its population repeats, rounded up to a multiple of eight."""


@dataclass(frozen=True)
class Find:
    """All the objects of one kind."""

    apgcode: str
    count: int
    soup: int
    terms: Terms = field(repr=False)

    @property
    def name(self) -> str:
        return str(self.label("en")).lower()

    def label(self, language: str) -> Text | str:
        return names.label(self.apgcode, self.terms.rule, language)

    def board(self) -> Board:
        """The object. For one whose apgcode does not spell out its cells, it is the soup."""
        if not self.apgcode.startswith("x"):
            return self.terms.soup(self.soup)
        return Board(cells_of(self.apgcode), self.terms.rule, name=self.apgcode)


@dataclass(frozen=True, repr=False)
class Results:
    """Of a run of soups with consecutive indices, which for a whole search starts at 0."""

    seed: str
    rule: Rule
    symmetry: str
    soups: int = 0
    counts: Mapping[str, Haul] = field(default_factory=dict)
    """By apgcode."""
    longest_lived: tuple[Lifespan, ...] = ()

    @property
    def objects(self) -> list[Find]:
        """Commonest first."""
        finds = (Find(code, *count, self.terms) for code, count in self.counts.items())
        return sorted(finds, key=lambda find: (-find.count, find.apgcode))

    @property
    def terms(self) -> Terms:
        return Terms(self.seed, self.rule, self.symmetry)

    def soup(self, index: int) -> Board:
        return self.terms.soup(index)

    def __add__(self, later: "Results") -> "Results":
        """With those of the soups that follow."""
        counts = dict(self.counts)
        add_counts(counts, later.counts.items())
        lifespans = sorted(
            self.longest_lived + later.longest_lived, key=lambda one: (-one.generations, one.soup)
        )
        return replace(
            self,
            soups=self.soups + later.soups,
            counts=counts,
            longest_lived=tuple(lifespans[:LONGEST_KEPT]),
        )

    def fields(self) -> dict[str, object]:
        """As plain values, for JSON."""
        return {
            "soups": self.soups,
            "seed": self.seed,
            "rule": str(self.rule),
            "symmetry": self.symmetry,
            "objects": [
                {"name": find.name, "apgcode": find.apgcode, "count": find.count, "soup": find.soup}
                for find in self.objects
            ],
            "longest_lived": [lifespan._asdict() for lifespan in self.longest_lived],
        }

    def __repr__(self) -> str:
        return f"<Results of {self.soups} soups of {self.seed!r}: {len(self.counts)} kinds>"
