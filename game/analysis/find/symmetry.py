"""The ways in which a named symmetry can lie in a box."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from game.analysis.search.soups import SYMMETRIES
from game.model.geometry import FLIP_X, IDENTITY, Matrix, Point, Rect, applied, product

TRANSPOSE: Matrix = ((0, 1), (1, 0))
POSES = IDENTITY, TRANSPOSE, FLIP_X
"""A name leaves open whether a mirror lies across or down, and along which diagonal."""


class Kaleidoscope(NamedTuple):
    """Turns and flips about the middle of a box."""

    moves: tuple[Matrix, ...] = ()
    parities: tuple[int | None, ...] = (None, None)
    """The box's width and height modulo 2, where they matter."""
    glide: Matrix | None = None
    """One more, which gives the pattern as it is half a period later."""

    @classmethod
    def named(cls, name: str, pose: Matrix = IDENTITY) -> "Kaleidoscope":
        moves, centre = SYMMETRIES[name]
        group = group_of(moves)
        parities = tuple(
            1 + centre[axis] if any(matrix[axis][axis] < 0 for matrix in group) else None
            for axis in (0, 1)
        )
        posed = tuple(product(pose, product(move, pose)) for move in moves)
        return cls(posed, parities[::-1] if pose == TRANSPOSE else parities)

    @property
    def all_moves(self) -> tuple[Matrix, ...]:
        return (*self.moves, self.glide) if self.glide else self.moves

    @property
    def needs_a_square(self) -> bool:
        return any(matrix[0][1] for matrix in self.all_moves)

    def includes(self, other: "Kaleidoscope") -> bool:
        pairs = zip(self.parities, other.parities, strict=True)
        has_its_middle = all(theirs in (None, ours) for ours, theirs in pairs)
        return has_its_middle and group_of(self.moves) >= group_of(other.moves)

    def gliding(self) -> Iterator["Kaleidoscope"]:
        """With one of the moves taking half a period."""
        for glide in self.moves:
            rest = tuple(move for move in self.moves if move != glide)
            if glide not in group_of(rest):
                yield self._replace(moves=rest, glide=glide)

    def boxes_in(self, box: Rect, size: Point) -> list[Rect]:
        """The largest that suit it and are no larger than `size`, as near the middle as can be."""
        sides = (min(size),) * 2 if self.needs_a_square else size
        width, height = (
            side - (parity not in (None, side % 2))
            for side, parity in zip(sides, self.parities, strict=True)
        )
        spare_x, spare_y = box.width - width, box.height - height
        return [
            Rect.sized(box.left + left, box.top + top, width, height)
            for left in sorted({spare_x // 2, (spare_x + 1) // 2})
            for top in sorted({spare_y // 2, (spare_y + 1) // 2})
        ]


@cache
def group_of(moves: tuple[Matrix, ...]) -> frozenset[Matrix]:
    group = {IDENTITY}
    while more := {product(move, matrix) for move in moves for matrix in group} - group:
        group |= more
    return frozenset(group)


def about_middle(box: Rect, matrix: Matrix, point: Point) -> Point:
    across, down = box.left + box.right, box.top + box.bottom
    x, y = applied(matrix, (2 * point[0] - across, 2 * point[1] - down))
    return (x + across) // 2, (y + down) // 2
