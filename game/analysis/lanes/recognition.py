"""Picking out signals, and parts that are at rest, in any turn, flip and phase."""

from collections.abc import Iterator

from game.analysis.lanes.parts import Fixture, every_part
from game.analysis.lanes.signals import GLIDER, GLIDER_BETWEEN, HERSCHEL, Cells, Pose, Signal
from game.model import monitor
from game.model.geometry import NEIGHBOURHOOD, ORIENTATIONS, Point

_TURNS = [Pose(matrix, (0, 0)) for matrix in ORIENTATIONS]
_SIGNAL_PHASES = (GLIDER, GLIDER, 0), (GLIDER, GLIDER_BETWEEN, 1), (HERSCHEL, HERSCHEL, 0)


def signals_in(cells: Cells, generation: int) -> list[Signal]:
    return [
        Signal(shape, turn.after(shift), generation - age)
        for turn, seen in _views(cells)
        for shape, phase, age in _SIGNAL_PHASES
        for shift in _shifts(phase, seen)
        if stands_alone(shift.cells(phase), seen)
    ]


def fixtures_in(cells: Cells, generation: int) -> list[Fixture]:
    """Neighbours may share a catalyst, but none lies wholly within others."""
    found: list[Fixture] = []
    claimed: set[Point] = set()
    views = _views(cells)
    # Phases take a while to work out, and none has under a third of the cells of phase 0.
    for part in (part for part in every_part() if part.population <= 3 * len(cells)):
        monitor.report(0)
        for turn, seen in views:
            for shift in _shifts(part.stator, seen):
                dx, dy = shift.at
                for age, phase in enumerate(part.phases):
                    if not all((x + dx, y + dy) in seen for x, y in phase):
                        continue
                    fixture = Fixture(part, turn.after(shift), generation - age)
                    own = fixture.cells_at(generation)
                    if not own <= claimed and stands_alone(own, cells):
                        found.append(fixture)
                        claimed |= own
    return found


def recognised(cells: Cells) -> Fixture | Signal | None:
    """The one part or signal that these cells are at generation 0. A gun may have fired."""
    signals = signals_in(cells, 0)
    if len(signals) == 1 and signals[0].cells_at(0) == cells:
        return signals[0]
    for fixture in fixtures_in(cells, 0)[:1]:
        tracks = {output.track for output in fixture.outputs if fixture.part.is_gun}
        fired = (signal.cells_at(0) for signal in signals if signal.track in tracks)
        if fixture.cells_at(0).union(*fired) == cells:
            return fixture
    return None


def _views(cells: Cells) -> list[tuple[Pose, Cells]]:
    """Each turn, and the cells as something so turned sees them."""
    return [(turn, turn.inverse.cells(cells)) for turn in _TURNS]


def _shifts(shape: Cells, cells: Cells) -> Iterator[Pose]:
    """Each move that brings a shape wholly on to the cells."""
    (left, top), *others = shape
    spots = list(cells) if len(shape) <= len(cells) else []
    for x, y in others:
        dx, dy = x - left, y - top
        if not (spots := [(u, v) for u, v in spots if (u + dx, v + dy) in cells]):
            break
    return (Pose(((1, 0), (0, 1)), (x - left, y - top)) for x, y in sorted(spots))


def stands_alone(own: Cells, cells: Cells) -> bool:
    return {(x + dx, y + dy) for x, y in own for dx, dy in NEIGHBOURHOOD} & cells == own
