"""A rule: a member of one of the families, and the edges of the board it runs on."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import lru_cache

from game.model import checks
from game.model.caching import cached_property
from game.model.messages import PatternError, Text
from game.model.rules import notation, reading
from game.model.rules.edges import Edges
from game.model.rules.family import Family
from game.model.rules.lifelike import LifeLike

Finder = Callable[[str], Family]
"""Gives the rule with a name that is not built in, or raises a PatternError that says why not."""


class UnknownRule(PatternError):
    """A name that is in no notation and no list of names."""


@dataclass(frozen=True)
class Rule:
    """Equal rules do the same thing, however they are spelled."""

    spelling: str = field(compare=False)
    table: bytes = field(repr=False)
    """That of a Life-like rule. It is empty for the other families."""
    edges: Edges = field(default_factory=Edges)
    definition: Family | None = field(default=None, repr=False)
    """The family, where `table` cannot describe it."""

    def __post_init__(self) -> None:
        checks.instance(self.spelling, str, "spelling")
        checks.instance(self.table, bytes, "table")
        checks.instance(self.edges, Edges, "edges")
        if self.definition:
            vars(self)["edges"] = self.definition.fitted(self.edges)
        elif len(self.table) != 512 or self.table.strip(b"\0\1"):
            raise PatternError(Text("a rule's table is 512 bytes, each 0 or 1"))

    @classmethod
    def of(cls, family: Family, edges: Edges | None = None) -> "Rule":
        if isinstance(family, LifeLike):
            return cls(family.spelling, family.table, edges or Edges())
        return cls(family.spelling, b"", edges or Edges(), family)

    @staticmethod
    def parse(text: str, find: Finder | None = None) -> "Rule":
        """Read a rule in any of the notations, or by its name, with optional `:edges`."""
        name, edges = split(checks.instance(text, str, "rule"))
        family = reading.read(name or "B3/S23") or (find or _finder)(name)
        return Rule.of(family, Edges.parse(edges) if edges else None)

    def __str__(self) -> str:
        return f"{self.spelling}{self.edges}"

    @cached_property
    def family(self) -> Family:
        return self.definition or _lifelike(self.spelling, self.table)

    @property
    def states(self) -> int:
        return self.family.states

    def on(self, edges: Edges) -> "Rule":
        return replace(self, edges=edges)

    @property
    def unbounded(self) -> "Rule":
        return self.on(Edges())

    def background(self, generation: int) -> bool:
        """Whether empty space is alive, as under B0. A stored cell is the true one XOR this."""
        return self.family.background(generation)

    def tables_from(self, generation: int) -> tuple[bytes, bytes]:
        """A Life-like rule's tables for stored cells, which take turns from a generation on."""
        return checks.instance(self.family, LifeLike, "rule.family").tables_from(generation)


def split(text: str) -> tuple[str, str]:
    """A typed rule and its edges, without spaces. In a list of numbers, a space is a comma."""
    text = unicodedata.normalize("NFKC", text)  # A Chinese keyboard types wide punctuation.
    name, _, edges = " ".join(text.split()).partition(":")
    if "," in name:
        name = re.sub(r"(?<=\d) (?=\d)", ",", name)
    edges = re.sub(r"(?<=[\d*]) ?[ xX×] ?(?=\d)", ",", edges)
    return name.replace(" ", ""), edges.replace(" ", "")


def as_rule(rule: Rule | str) -> Rule:
    if isinstance(rule, Rule):
        return rule
    if not isinstance(rule, str):
        raise checks.wrong_type(rule, "rule", Text("a Rule, or text like B3/S23"))
    return Rule.parse(rule)


def find_rules_with(find: Finder) -> None:
    """Set where `Rule.parse` looks for other names, since the model itself reads no files."""
    global _finder
    _finder = find


def _refuse(name: str) -> Family:
    raise UnknownRule(notation.refusal(name))


_finder: Finder = _refuse
_lifelike = lru_cache(maxsize=256)(LifeLike)

LIFE = Rule.parse("B3/S23")
