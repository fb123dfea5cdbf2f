"""Many random boards at several fills, to see how the start decides what survives."""

import numbers
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from game.analysis.experiment import trials as running
from game.analysis.experiment.plan import Plan, parse_fills
from game.model import checks, monitor
from game.model.board import Board
from game.model.messages import Text
from game.model.rules.rule import Rule, as_rule
from game.model.soup import Soup

__all__ = ["Experiment", "Plan", "Series", "carry_out", "experiment", "parse_fills"]


@dataclass(frozen=True, repr=False)
class Series:
    """The trials at one fill."""

    random: str
    """The fill as `--random` takes it."""
    cells: int
    mean: tuple[float, ...]
    """The mean population at each generation from 0."""
    deviation: tuple[float, ...]
    """The standard deviation of the trials' populations at each generation."""
    final: tuple[int, ...]
    """Each trial's last population."""

    @property
    def extinct(self) -> int:
        """How many trials had died out by the end."""
        return self.final.count(0)

    def __repr__(self) -> str:
        return (
            f"<Series {self.random}: mean {self.mean[-1]:.1f} at the end, {self.extinct} extinct>"
        )


@dataclass(frozen=True)
class Experiment:
    plan: Plan
    series: tuple[Series, ...]

    def board(self, fill: int, trial: int) -> Board:
        """The start of one trial. Both count from 0."""
        plan = self.plan
        soup = plan.fills[checks.whole(fill, "fill", 0, len(plan.fills) - 1)]
        return plan.board(soup, checks.whole(trial, "trial", 0, plan.trials - 1))

    def name_of(self, fill: int, trial: int) -> Text:
        return Text(
            "Fill {fill}, seed {seed}", fill=self.series[fill].random, seed=self.plan.seed + trial
        )

    def fields(self) -> dict[str, object]:
        plan, names = self.plan, ("random", "cells", "mean", "deviation", "extinct")
        return {
            "rule": str(plan.rule),
            "trials": plan.trials,
            "seed": plan.seed,
            "generations": plan.generations,
            "series": [{name: getattr(one, name) for name in names} for one in self.series],
        }


def experiment(
    random: str | int | Iterable[str | int],
    trials: int = 100,
    generations: int = 100,
    rule: Rule | str = "B3/S23:P30,30",
    seed: int = 1,
) -> Experiment:
    """Run trials at each fill: a count like 100, or a density like "35%".

    The rule's edges give the board. Trial k starts as `lifepad run --seed` does from seed + k.
    """
    given = [random] if isinstance(random, str) or not isinstance(random, Iterable) else random
    fills: list[Soup] = []
    for fill in given:
        if not isinstance(fill, str | numbers.Integral):
            raise checks.wrong_type(fill, "random", Text("a count like 100, or a density like 35%"))
        fills += parse_fills(str(fill))
    return carry_out(Plan(as_rule(rule), tuple(fills), trials, generations, seed))


def carry_out(plan: Plan) -> Experiment:
    series = []
    for done, soup in enumerate(plan.fills):
        with monitor.part(done, 1, len(plan.fills)):
            series.append(_series(plan, soup))
    return Experiment(plan, tuple(series))


def _series(plan: Plan, soup: Soup) -> Series:
    totals, squares = np.zeros((2, plan.generations + 1))
    final: list[int] = []
    for populations in running.batches(plan, soup):
        totals += populations.sum(axis=1)
        squares += np.square(populations, dtype=float).sum(axis=1)
        final += populations[-1].tolist()
    mean = totals / plan.trials
    deviation = np.sqrt((squares / plan.trials - mean**2).clip(0))
    return Series(
        plan.label(soup),
        plan.cells(soup),
        tuple(mean.tolist()),
        tuple(deviation.tolist()),
        tuple(final),
    )
