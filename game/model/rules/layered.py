"""Families that add states to a Life-like rule, and so can also run as logic gates."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import and_, or_
from typing import Any

from game.model.caching import cached_property
from game.model.geometry import Matrix, Point
from game.model.rules.family import Family
from game.model.rules.lifelike import LifeLike

Bits = Any
"""One digit for each of many cells: anything with the bitwise operators."""


@dataclass(frozen=True)
class Layered(Family):
    base: LifeLike

    @abstractmethod
    def sensed(self, planes: Sequence[Bits]) -> list[Bits]:
        """What neighbours see of some cells: first which count as alive, then any flags."""

    @abstractmethod
    def successor(self, planes: Sequence[Bits], fate: Bits, near: Sequence[Bits]) -> list[Bits]:
        """The next planes, given what `base` makes of the cells and which flags a neighbour has."""

    @cached_property
    def neighbourhood(self) -> tuple[Point, ...]:
        return self.base.neighbourhood

    @cached_property
    def is_hexagonal(self) -> bool:
        return self.base.is_hexagonal

    @cached_property
    def symmetries(self) -> tuple[Matrix, ...]:
        return self.base.symmetries

    def background(self, generation: int) -> bool:
        return self.base.background(generation)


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
