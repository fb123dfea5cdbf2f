"""Families that add states to a Life-like rule, and so can also run as logic gates."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import reduce
from operator import and_, or_

from game.model.caching import cached_property
from game.model.geometry import Matrix, Point
from game.model.rules.family import Bits, Family
from game.model.rules.lifelike import LifeLike


@dataclass(frozen=True, eq=False)
class Layered(Family):
    """A subclass gives its logic as `sensed` and `successor`."""

    base: LifeLike = field()

    @cached_property
    def neighbourhood(self) -> tuple[Point, ...]:
        return self.base.neighbourhood

    @cached_property
    def is_hexagonal(self) -> bool:  # type: ignore[override]
        return self.base.is_hexagonal

    @cached_property
    def symmetries(self) -> tuple[Matrix, ...]:
        return self.base.symmetries


def any_of(masks: Iterable[Bits]) -> Bits:
    return reduce(or_, masks)


def all_of(masks: Iterable[Bits]) -> Bits:
    return reduce(and_, masks)


def by_state(planes: Sequence[Bits]) -> list[Bits]:
    """For each state, the cells that are in it."""
    masks = [~planes[0], planes[0]]
    for plane in planes[1:]:
        masks = [mask & digit for digit in (~plane, plane) for mask in masks]
    return masks


def as_planes(masks: Sequence[tuple[int, Bits]], count: int) -> list[Bits]:
    """From states, each with some cells that are in it."""
    return [any_of(mask for state, mask in masks if state >> plane & 1) for plane in range(count)]
