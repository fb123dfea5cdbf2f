"""The layers that help to explain a board: births and deaths, the future, and ages."""

from collections.abc import Sequence

from game.model.board import Board
from game.render.inks import Layer
from game.render.palette import AGE_INKS, Ink

AGE_STEPS = (0, 1, 3, 8)
"""The age at which each of the age inks starts."""


def fates(board: Board) -> list[Layer]:
    """The cells that die next, filled, and those that are born next, as rings."""
    # A fading cell has died already, though it is still part of the population.
    family = board.rule.family
    firing = [int(state == 1) for state in range(family.states)]
    now, later = (
        at.live if family.counted == family.alive else at.store.recoloured(firing)
        for at in (board, board.advance(1))
    )
    return [
        Layer(now - later, Ink.DYING),
        Layer(later - now, Ink.BORN),
    ]


def outlook(board: Board, generations: int) -> list[Layer]:
    """The cells that will be new, dimly, and those that will be gone, crossed out."""
    now, later = board.live, board.advance(generations).live
    return [
        Layer(later - now, Ink.FUTURE),
        Layer(now - later, Ink.GONE),
    ]


def ages(run: Sequence[Board]) -> list[Layer]:
    """The last board's cells by age, from as many generations as lead up to it."""
    layers, lasting = [], run[-1].live
    for age, board in enumerate(reversed(run[-AGE_STEPS[-1] - 1 :])):
        lasting = lasting & board.live
        if age in AGE_STEPS:
            layers.append(Layer(lasting, AGE_INKS[AGE_STEPS.index(age)], on=Ink.ALIVE))
    # Oldest first: each paints only cells that no other has.
    return layers[::-1]
