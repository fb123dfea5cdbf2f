"""The Experiment panel: a form, and under it two plots in which a click opens a trial."""

import math
from functools import partial
from itertools import product
from typing import NamedTuple

import numpy as np
import pygame
from pygame import Rect, Surface

from game.analysis.experiment import Experiment
from game.editor.features.experiment.experiments import OWN_EDGES, Experiments
from game.model.caching import cached_property
from game.model.geometry import Point
from game.model.messages import PatternError, Text
from game.model.rules.edges import PLANE, TORUS
from game.render.export import CHART_EXTENSIONS
from game.render.themes import mixed
from game.ui.dialogs.dialog import GAP, MARGIN, ROW, Dialog, Options
from game.ui.kit.field import Field
from game.ui.kit.painter import CENTRE, Painter
from game.ui.kit.panel import Widget
from game.ui.kit.style import FIELD, INK, QUIET, SMALL, WARNING, Style, Words
from game.ui.kit.widgets import PRIMARY, Button, Label
from game.ui.panels.graph import Axes, round_up

_WIDTH, _TALLEST_PLOTS, _CAPTION = 1000, 400, 20
_MOST_DOTS, _MOST_POINTS = 150, 400
_NEAR = 14
"""How far from a line or a dot the pointer may be."""
_EDGES = {PLANE: Text("Dead edges"), TORUS: Text("Wrap around"), OWN_EDGES: Text("As this board")}

Place = tuple[float, float]


class ExperimentDialog(Dialog):
    def __init__(self, lab: Experiments, style: Style, window: Rect) -> None:
        super().__init__(style, window, Text("Experiment"), _WIDTH)
        self._lab = lab
        self._fault: Text | None = None
        fills, size, edges = self._columns(
            (Text("Fills"), 46), (Text("Size"), 12), (Text("Edges"), 42)
        )
        self._field("fills", fills, Text("counts like 100, or densities like 35%"))
        self._field("size", size)
        kinds = Options(self, edges, _EDGES, lab.edges, len(_EDGES))
        kinds.on_change = lambda: setattr(lab, "edges", kinds.value)
        *numbers, run, exports = self._columns(
            (Text("Trials at each fill"), 16),
            (Text("Generations"), 15),
            (Text("First seed"), 15),
            ("", 12),
            ("", 42),
        )
        for name, spot in zip(("trials", "generations", "seed"), numbers, strict=True):
            self._field(name, spot)
        self._run = Button(self, run, self._start_or_stop, look=PRIMARY)
        self._add_exports(exports)
        self._status = self.next_row(18)
        height = min(window.height - self.y - 2 * MARGIN, _TALLEST_PLOTS)
        self._area = self.next_row(height)
        self._plots: _Plots | None = None
        self.finish()
        self.all_of(Field)[0].focus()

    def key(self, chord: str) -> bool:
        if chord == "Enter" or (chord == "Esc" and self._lab.is_running):
            self._start_or_stop()
            return True
        return super().key(chord)

    def refresh(self) -> None:
        self._run.text = Text("Stop") if self._lab.is_running else Text("Run")
        result = self._lab.result
        if result and not (self._plots and self._plots.result is result):
            self.widgets = [widget for widget in self.widgets if widget is not self._plots]
            self._plots = _Plots(self, self._area, self._lab, result)
        super().refresh()

    def paint(self, painter: Painter) -> None:
        super().paint(painter)
        painter.fill(self._area, FIELD, 6)
        result = self._lab.result
        if self._fault:
            painter.text(self._fault, self._status, WARNING, SMALL)
        elif self._plots and (pointed_at := self._plots.describe(self.pointer)):
            painter.text(pointed_at, self._status, INK, SMALL)
        elif result:
            summary = Text(
                "{plan}. Click a line or a dot to open a trial.", plan=result.plan.summary
            )
            painter.text(summary, self._status, QUIET, SMALL)
        if not result:
            question = Text(
                "How does the number of cells at the start decide what survives? "
                "Run tries many random boards at each fill, under this board's rule."
            )
            words = Rect(0, 0, 460, 70)
            words.center = self._area.center
            painter.paragraph(question, words, QUIET, align=CENTRE)

    def _columns(self, *columns: tuple[Words, int]) -> list[Rect]:
        """A row of places, each under its caption, and with its percentage of the width."""
        row = self.next_row(_CAPTION + ROW)
        places, left = [], row.left
        for caption, percent in columns:
            width = (row.width + GAP) * percent // 100 - GAP
            Label(self, Rect(left, row.top, width, _CAPTION), caption, QUIET, SMALL)
            places.append(Rect(left, row.top + _CAPTION, width, ROW))
            left += width + GAP
        return places

    def _field(self, name: str, spot: Rect, hint: Words = "") -> None:
        field = Field(self, spot, self._lab.typed[name], hint)
        field.on_change = lambda: self._lab.typed.update({name: field.text})

    def _add_exports(self, area: Rect) -> None:
        width = (area.width + 4) // len(CHART_EXTENSIONS)
        for place, extension in enumerate(CHART_EXTENSIONS):
            spot = Rect(area.left + place * width, area.top, width - 4, area.height)
            label = Text("Export {kind}", kind=extension[1:].upper())
            button = Button(
                self, spot, partial(self._lab.export, self.style.theme, extension), label
            )
            button.enabled = lambda: self._lab.result

    def _start_or_stop(self) -> None:
        self._fault = None
        if self._lab.is_running:
            self._lab.stop()
            return
        try:
            self._lab.start()
        except PatternError as error:
            self._fault = error.text


class _Target(NamedTuple):
    place: Place
    fill: int
    trial: int


class _Plots(Widget):
    """On the left, each mean in a band of one deviation. On the right, a dot for each trial."""

    def __init__(self, dialog: Dialog, rect: Rect, lab: Experiments, result: Experiment) -> None:
        super().__init__(dialog, rect)
        self._dialog, self._lab, self.result = dialog, lab, result
        series, generations = result.series, result.plan.generations
        self._order = sorted(range(len(series)), key=lambda fill: series[fill].cells)
        self._colours = dict(zip(self._order, dialog.style.theme.ramp(len(series)), strict=True))
        self._shown = np.unique(np.linspace(0, generations, _MOST_POINTS).round().astype(int))
        left = Rect(rect.left + 56, rect.top + 32, rect.width * 0.55 - 70, rect.height - 84)
        right = Rect(left.right + 66, left.top, rect.right - left.right - 86, left.height)
        # A crowded start collapses at once, and would squash everything after it.
        first = min(generations, 1)
        highest = max(np.add(one.mean, one.deviation)[first:].max() for one in series)
        self._over_time = Axes(left, 0, generations, round_up(math.ceil(highest)))
        most_cells = round_up(math.ceil(series[self._order[-1]].cells * 1.05))
        most_left = max(max(one.final) for one in series)
        self._at_the_end = Axes(right, 0, most_cells, round_up(most_left))

    def draw(self, painter: Painter) -> None:
        area = self.panel.style.pixels(self.rect.inflate(-6, -6))
        painter.surface.blit(self._picture, area, area)
        if target := self._target_at(self.panel.pointer):
            painter.dot(target.place, 5, INK)
            painter.dot(target.place, 3, self._colours[target.fill])

    def describe(self, point: Point) -> Text | None:
        """Shown above the plots, where a tooltip would cover them."""
        if not (target := self._target_at(point)):
            return None
        one = self.result.series[target.fill]
        return Text(
            "{trial}: {final:,} cells at the end. Mean {mean:,.1f}; {extinct:,} trials died out.",
            trial=self._name(target),
            final=one.final[target.trial],
            mean=one.mean[-1],
            extinct=one.extinct,
        )

    def press(self, point: Point) -> None:
        if target := self._target_at(point):
            name = self.panel.style.words(self._name(target))
            self._dialog.cancel()
            self._lab.open_trial(self.result, target.fill, target.trial, name)

    def _name(self, target: _Target) -> Text:
        fill, seed = self.result.series[target.fill].random, self.result.plan.seed + target.trial
        return Text("Fill {fill}, seed {seed}", fill=fill, seed=seed)

    def _target_at(self, point: Point) -> _Target | None:
        if not self.rect.collidepoint(point):
            return None
        nearest = min(self._targets, key=lambda target: math.dist(target.place, point))
        return nearest if math.dist(nearest.place, point) <= _NEAR else None

    @cached_property
    def _targets(self) -> list[_Target]:
        """The dots; and along each line, the trial that ends nearest to the mean."""
        targets = list(self.dots)
        for fill, one in enumerate(self.result.series):
            typical = int(abs(np.subtract(one.final, one.mean[-1])).argmin())
            line = np.linspace(0, len(one.mean) - 1, self._over_time.plot.width // 4)
            means = np.interp(line, range(len(one.mean)), one.mean)
            places = map(self._over_time.place, line.tolist(), means.tolist())
            top = self._over_time.plot.top
            targets += [_Target(place, fill, typical) for place in places if place[1] >= top]
        return targets

    @cached_property
    def dots(self) -> list[_Target]:
        """Spread sideways so as not to hide each other. Of many trials, a fair sample by rank."""
        dots = []
        for fill, one in enumerate(self.result.series):
            ranks = np.linspace(0, len(one.final) - 1, _MOST_DOTS).round().astype(int)
            for trial in np.unique(np.argsort(one.final, kind="stable")[ranks]).tolist():
                x, y = self._at_the_end.place(one.cells, one.final[trial])
                dots.append(_Target((x + 14 * ((trial * 0.618 + 0.5) % 1 - 0.5), y), fill, trial))
        return dots

    @cached_property
    def _picture(self) -> Surface:
        style, plan = self.panel.style, self.result.plan
        painter = Painter(Surface(style.pixels(self.panel.area).size), style)
        painter.fill(self.rect, FIELD)
        self._over_time.draw(painter, Text("Generation"), Text("Mean population, with its spread"))
        final = Text("Population at generation {number:,}", number=plan.generations)
        self._at_the_end.draw(painter, Text("Cells at the start"), final)
        with painter.clipped(self._over_time.plot.inflate(4, 4)):
            for draw, fill in product((self._draw_band, self._draw_mean), self._order):
                draw(painter, fill)
        for place, fill, _ in self.dots:
            painter.dot(place, 2, mixed(self._colours[fill], style.rgb(FIELD), 0.45))
        series = [self.result.series[fill] for fill in self._order]
        ends = [self._at_the_end.place(one.cells, one.mean[-1]) for one in series]
        painter.polyline(ends, INK)
        for fill, end in zip(self._order, ends, strict=True):
            painter.dot(end, 5, INK)
            painter.dot(end, 4, self._colours[fill])
        self._draw_legend(painter)
        return painter.surface

    def _draw_mean(self, painter: Painter, fill: int) -> None:
        mean = self.result.series[fill].mean
        line = [self._over_time.place(at, mean[at]) for at in self._shown.tolist()]
        for thicker in 0, 0.7:
            painter.polyline([(x, y - thicker) for x, y in line], self._colours[fill])

    def _draw_band(self, painter: Painter, fill: int) -> None:
        one, shown = self.result.series[fill], self._shown.tolist()
        edge = [(at, one.mean[at] + one.deviation[at]) for at in shown]
        edge += [(at, max(one.mean[at] - one.deviation[at], 0)) for at in reversed(shown)]
        corners = np.array([self._over_time.place(*point) for point in edge]) * painter.style.scale
        if len(corners) > 2:
            veil = Surface(painter.surface.size, pygame.SRCALPHA)
            band = pygame.draw.polygon(veil, (*self._colours[fill], 36), corners.tolist())
            painter.surface.blit(veil, band, band)

    def _draw_legend(self, painter: Painter) -> None:
        """As many of the fills as there is room for, evenly chosen."""
        labels = [self.result.series[fill].random for fill in self._order]
        width = max(painter.style.width_of(label, SMALL) for label in labels) + 28
        stride = math.ceil(width * len(labels) / (self.rect.width - 2 * MARGIN))
        chosen = list(zip(self._order, labels, strict=True))[::stride]
        x, y = self.rect.centerx - width * len(chosen) // 2, self.rect.bottom - 26
        for place, (fill, label) in enumerate(chosen):
            painter.dot((x + place * width + 6, y + 9), 4, self._colours[fill])
            painter.text(label, Rect(x + place * width + 14, y, width, 18), INK, SMALL)
