"""The ways in which a held part or signal fits the lanes near a cell, each proved by running it."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from math import hypot
from typing import NamedTuple

from game.analysis.lanes.parts import Fixture, Part
from game.analysis.lanes.signals import Signal, Track
from game.analysis.lanes.trial import Trial
from game.analysis.lanes.wiring import Inlet, Lane, Wiring
from game.model.geometry import Point
from game.model.messages import Text

Held = Fixture | Signal

_SLIDE, _FARTHEST_SLIDE = 64, 512
"""Generations of flight that it may slide past the pointer's reach, to be clear or to join up."""
_MOST_TRIES = 24
"""For each way."""


class Fit(NamedTuple):
    held: Held
    way: int
    """Twice the number of the input, or else the output, that is on the lane; plus 1 if flipped."""
    distance: float
    """In cells, from the pointer to where it meets the lane."""
    trial: Trial
    joins: bool = False
    """Whether it meets a lane at both ends."""


class Fitting(NamedTuple):
    fits: list[Fit]
    """The nearest of each way that works, with those that join up first."""
    obstacle: Text | None = None
    """Why there are none, if a lane is near."""


def fitting(held: Held, wiring: Wiring, cell: Point, reach: float) -> Fitting:
    """`reach` is how many cells away a lane may be."""
    search, board = _Search(wiring, cell, reach), wiring.board
    if isinstance(held, Signal):
        tries = [*search.feeding(held)]
    else:
        tries = [*search.receiving(held.part)] or [*search.sending(held.part)]
    by_way = defaultdict(list)
    for fit in sorted(tries, key=lambda fit: (not fit.joins, fit.distance)):
        by_way[fit.way].append(fit)
    # Several ways of a symmetric part can be the same cells.
    by_cells = {}
    for way in sorted(by_way, reverse=True):
        for fit in by_way[way][:_MOST_TRIES]:
            if fit.trial.succeeds(board, cells := fit.held.cells_at(board.generation)):
                by_cells[cells] = fit
                break
    if by_cells:
        return Fitting(sorted(by_cells.values(), key=lambda fit: (not fit.joins, fit.way)))
    return Fitting([], Text("Something is in the way here") if tries else search.obstacle)


class _Search:
    """Lists the fits that the lanes and their timing allow."""

    def __init__(self, wiring: Wiring, cell: Point, reach: float) -> None:
        self._wiring, self._cell, self._reach = wiring, cell, reach
        self._now = wiring.board.generation
        self._open = [inlet for inlet in wiring.inlets if not inlet.is_fed]
        self.obstacle: Text | None = None

    def receiving(self, part: Part) -> Iterator[Fit]:
        """With one of its inputs on a lane."""
        streams: dict[Track, list[Lane]] = defaultdict(list)
        for lane in self._wiring.lanes:
            if _among(lane.signal, part.inputs) and self._is_near(lane.signal, lane.length, part):
                streams[lane.signal.track].append(lane)
        for lanes in streams.values():
            timings = sorted({lane.signal.timing for lane in lanes})
            gaps = [after - before for before, after in pairwise(timings)]
            gaps += [lane.interval for lane in lanes if lane.interval]
            if not self._keeps_up(gaps, part.period, part.repeat):
                continue
            # Each place is tried with the first signal to come there.
            places = {
                signal.pose: (signal, lane)
                for lane in sorted(lanes, key=lambda lane: lane.signal.timing)
                for signal in self._places(lane.signal, lane.length)
                if signal.generation >= self._now
            }
            for signal, lane in places.values():
                for number, own in enumerate(part.inputs):
                    fixture = Fixture.meeting(part, own, signal)
                    way = 2 * number + fixture.pose.is_flipped
                    trial = Trial(fixture, signal, lane.source, lane.seed, is_followed=bool(gaps))
                    yield Fit(fixture, way, self._distance(signal), trial, self._joins(fixture))

    def sending(self, part: Part) -> Iterator[Fit]:
        """With one of its outputs leading to an input."""
        for inlet in self._open:
            outputs = _among(inlet.signal, part.outputs)
            if not (outputs and self._is_near(inlet.signal, -inlet.length, part)):
                continue
            if part.is_gun and not self._keeps_up([part.period], inlet.beat, inlet.repeat):
                continue
            for signal in self._places(inlet.signal, -inlet.length):
                for own in outputs:
                    fixture = Fixture.meeting(part, own, signal)
                    first = signal if part.is_gun else fixture.inputs[0]
                    delay = first.next_from(self._now + 1, inlet.beat).generation - first.generation
                    seed = None if part.is_gun else first.delayed(delay)
                    way = 2 * (len(part.inputs) + part.outputs.index(own)) + fixture.pose.is_flipped
                    trial = _arriving(inlet.delayed(delay), fixture.delayed(delay), seed)
                    yield Fit(fixture.delayed(delay), way, self._distance(signal), trial)

    def feeding(self, held: Signal) -> Iterator[Fit]:
        """On its way to an input, and on time. A glider may be a generation past its own shape."""
        for inlet in self._wiring.inlets:
            if inlet.signal.shape == held.shape and self._is_near(inlet.signal, -inlet.length):
                for signal in self._places(inlet.signal, -inlet.length, inlet.beat):
                    if (age := (self._now - signal.generation) % inlet.beat) <= signal.is_glider:
                        delay = self._now - age - signal.generation
                        trial = _arriving(inlet.delayed(delay), None, None)
                        yield Fit(signal.delayed(delay), 0, self._distance(signal), trial)

    def _is_near(self, signal: Signal, length: int, part: Part | None = None) -> bool:
        """There is one place for a Herschel, so the pointer may be anywhere over its part."""
        size = 0 if signal.is_glider or not part else max(part.bounds.width, part.bounds.height)
        nearest = signal.flown(self._time_to_pointer(signal, length))
        return self._distance(nearest) <= max(self._reach, size * 0.75)

    def _places(self, signal: Signal, length: int, beat: int = 0) -> list[Signal]:
        """Those near the pointer, in a flight of this length; a negative one goes back."""
        middle = self._time_to_pointer(signal, length) // 2 * 2
        slide = min(_SLIDE + round(self._reach) * 4 + beat // 2 * 2, _FARTHEST_SLIDE)
        times = range(middle - slide, middle + slide + 1, 2)
        return [signal.flown(time) for time in times if min(length, 0) <= time <= max(length, 0)]

    def _time_to_pointer(self, signal: Signal, length: int) -> int:
        return sorted([0, signal.track.progress(self._cell) - signal.progress, length])[1]

    def _distance(self, signal: Signal) -> float:
        return hypot(
            *(at - pointed for at, pointed in zip(signal.pose.at, self._cell, strict=True))
        )

    def _joins(self, fixture: Fixture) -> bool:
        return any(
            time <= inlet.length and not (sent.generation + time - wanted.generation) % inlet.beat
            for sent in fixture.outputs
            for inlet in self._open
            if (time := sent.time_to(wanted := inlet.signal)) is not None
        )

    def _keeps_up(self, gaps: list[int], beat: int, repeat: int) -> bool:
        """Notes the obstacle if it cannot."""
        if (gap := min(gaps, default=repeat)) < repeat:
            self.obstacle = Text(
                "Too fast: signals come every {gap} generations, and need {repeat}",
                gap=gap,
                repeat=repeat,
            )
        elif gap := next((gap for gap in gaps if gap % beat), 0):
            self.obstacle = Text(
                "Off the beat: signals come every {gap} generations, not a multiple of {beat}",
                gap=gap,
                beat=beat,
            )
        return not gap


def _among(signal: Signal, ends: tuple[Signal, ...]) -> list[Signal]:
    return [own for own in ends if own.shape == signal.shape]


def _arriving(inlet: Inlet, source: Fixture | None, seed: Signal | None) -> Trial:
    return Trial(inlet.fixture, inlet.signal, source, seed, is_followed=True)
