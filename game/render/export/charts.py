"""The population graph and an experiment's two plots. Only this needs matplotlib."""

import threading
from collections.abc import Sequence
from typing import Any, BinaryIO, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.ticker import MaxNLocator
from numpy.typing import NDArray

from game.analysis.experiment import Experiment
from game.model.messages import Text, excerpt
from game.model.numerals import readable
from game.render.export.font import font_path
from game.render.export.options import Options
from game.render.themes import Colour

_DOTS_AN_INCH, _POINTS_AN_INCH = 150, 72
_MOST_POINTS, _MOST_DOTS, _TARGETS_ON_A_LINE = 4000, 150, 120
_PLAIN_GENERATIONS = 10**9
_drawing = threading.Lock()
"""matplotlib's caches of fonts are not safe for two exports at once."""


def write_graph(
    file: BinaryIO, kind: str, rows: Sequence[tuple[int, int]], title: str, options: Options
) -> None:
    """From the generation and population of each point."""
    chart = _Chart(options, (8, 5))
    # Floats hold neither a generation of 10^400, nor single steps on from a far smaller one.
    first = rows[0][0] if rows[-1][0] > _PLAIN_GENERATIONS else 0
    unit = 10 ** max(len(str(rows[-1][0] - first)) - 12, 0)
    across = (
        Text("Generations after {first}", first=readable(first)) if first else Text("Generation")
    )
    if unit > 1:
        across = Text("{label}, in units of {unit}", label=across, unit=readable(unit, 4))
    axes = chart.axes(1, 1, across, Text("Population"))
    generations, populations = np.array([((at - first) / unit, n) for at, n in rows], float).T
    colour = _unit(options.theme.interface.accent)
    axes.plot(generations, populations, color=colour, marker="o" if len(rows) == 1 else "")
    chart.save(file, kind, excerpt(title, 70))


class Target(NamedTuple):
    """A place on the plots that stands for a trial."""

    place: tuple[float, float]
    fill: int
    trial: int


class Plots(NamedTuple):
    pixels: NDArray[np.uint8]
    targets: list[Target]
    """In points from the top left."""


def write_plots(file: BinaryIO, kind: str, experiment: Experiment, options: Options) -> None:
    chart = _Chart(options, (12, 5))
    _plot(chart, experiment, options)
    note = Text("Bands and bars reach one standard deviation from the mean.")
    chart.save(file, kind, options.words(experiment.plan.summary), options.words(note))


def show_plots(
    experiment: Experiment, options: Options, size: tuple[int, int], scale: float
) -> Plots:
    """The same plots for the window, so many points in size, at `scale` pixels to a point."""
    chart = _Chart(options, (size[0] / _POINTS_AN_INCH, size[1] / _POINTS_AN_INCH))
    marked = _plot(chart, experiment, options)
    pixels = chart.pixels(_POINTS_AN_INCH * scale)
    targets = []
    for axes, fill, trials, xs, ys in marked:
        places = axes.transData.transform(np.column_stack([xs, ys])).tolist()
        targets += [
            Target((x / scale, size[1] - y / scale), fill, int(trial))
            for (x, y), trial in zip(places, trials, strict=True)
            if y <= axes.bbox.ymax
        ]
    return Plots(pixels, targets)


def _plot(chart: "_Chart", experiment: Experiment, options: Options) -> list[tuple[Any, ...]]:
    """Each mean in a band of one deviation, and beside it a dot for each trial.

    Gives the axes, fill, trials, xs and ys of the places that stand for trials.
    """
    series, last = experiment.series, experiment.plan.generations
    over_time = chart.axes(1, 2, Text("Generation"), Text("Mean population"))
    final = Text("Population at generation {number:,}", number=last)
    at_the_end = chart.axes(2, 2, Text("Cells at the start"), final)
    ordered = sorted(enumerate(series), key=lambda pair: pair[1].cells)
    ends = np.array([(one.cells, one.mean[-1]) for _, one in ordered])
    at_the_end.plot(*ends.T, color=_unit(options.theme.interface.faint))
    shown = _evenly(last + 1, _MOST_POINTS)
    marked: list[tuple[Any, ...]] = []
    for (fill, one), colour in zip(
        ordered, map(_unit, options.theme.ramp(len(series))), strict=True
    ):
        mean, deviation = np.take(one.mean, shown), np.take(one.deviation, shown)
        low, high = (mean - deviation).clip(0), mean + deviation
        over_time.fill_between(shown, low, high, color=colour, alpha=0.14, linewidth=0)
        over_time.plot(shown, mean, color=colour, label=one.random)
        # Of many trials, a fair sample by rank, spread sideways so as not to hide each other.
        trials = np.argsort(one.final, kind="stable")[_evenly(len(one.final), _MOST_DOTS)]
        aside = ((trials * 0.618 + 0.5) % 1 - 0.5) * max(np.ptp(ends[:, 0]), 1) / 30
        dots = one.cells + aside, np.take(one.final, trials)
        at_the_end.scatter(*dots, s=10, color=colour, alpha=0.45, linewidths=0)
        spread = [[mean[-1] - low[-1]], [deviation[-1]]]
        at_the_end.errorbar(one.cells, mean[-1], spread, color=colour, marker="o", capsize=4)
        line = np.linspace(0, last, _TARGETS_ON_A_LINE)
        typical = [abs(np.subtract(one.final, mean[-1])).argmin()] * len(line)
        marked += [(at_the_end, fill, trials, *dots)]
        marked += [(over_time, fill, typical, line, np.interp(line, shown, mean))]
    # A crowded start collapses at once, and would squash everything after it.
    highest = max(np.add(one.mean, one.deviation)[min(last, 1) :].max() for one in series)
    over_time.set_ylim(0, max(1.05 * highest, 1))
    chart.legend(over_time, Text("Fills"))
    return marked


def _evenly(count: int, most: int) -> NDArray[np.int64]:
    return np.unique(np.linspace(0, count - 1, most).round().astype(np.int64))


class _Chart:
    """A figure in a theme and a language."""

    def __init__(self, options: Options, inches: tuple[float, float]) -> None:
        self._options, self._colours = options, options.theme.interface
        self._figure = Figure(
            inches,
            layout=ConstrainedLayoutEngine(w_pad=0.12, h_pad=0.08),
            facecolor=_unit(self._colours.field),
        )

    def axes(self, place: int, columns: int, across: Text, up: Text) -> Axes:
        colours = self._colours
        axes = self._figure.add_subplot(1, columns, place, facecolor=_unit(colours.field))
        axes.set_xlabel(self._options.words(across), **self._lettering(12))
        axes.set_ylabel(self._options.words(up), **self._lettering(12))
        axes.tick_params(colors=_unit(colours.quiet))
        axes.set_axisbelow(True)
        axes.grid(color=_unit(colours.hover))
        axes.spines[:].set_color(_unit(colours.line))
        for axis in axes.xaxis, axes.yaxis:
            axis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))
        return axes

    def legend(self, axes: Axes, title: Text) -> None:
        """As many of the lines as there is room for, evenly chosen."""
        lines = axes.get_lines()
        rows = max(int(self._figure.get_figheight() * 4.2) - 4, 2)
        legend = axes.legend(
            handles=[lines[place] for place in _evenly(len(lines), rows)],
            title=self._options.words(title),
            loc="upper left",
            bbox_to_anchor=(1, 1),
            frameon=False,
        )
        for text in legend.get_title(), *legend.get_texts():
            text.set(**self._lettering(11))

    def save(self, file: BinaryIO, kind: str, title: str, note: str = "") -> None:
        self._start_at_zero()
        self._figure.suptitle(title, **self._lettering(14))
        if note:
            self._figure.supxlabel(note, **self._lettering(10))
        with _drawing:  # An SVG holds its letters as outlines, so it needs no font to show them.
            self._figure.savefig(file, format=kind.lstrip("."), dpi=_DOTS_AN_INCH)

    def pixels(self, dots_an_inch: float) -> NDArray[np.uint8]:
        self._start_at_zero()
        self._figure.set_dpi(dots_an_inch)
        canvas: Any = FigureCanvasAgg(self._figure)
        with _drawing:
            canvas.draw()
        return np.ascontiguousarray(np.asarray(canvas.buffer_rgba())[..., :3])

    def _start_at_zero(self) -> None:
        for axes in self._figure.axes:
            axes.set_ylim(0, max(axes.get_ylim()[1], 1))

    def _lettering(self, size: int) -> dict[str, Any]:
        font = FontProperties(fname=font_path(), size=size)
        return {"fontproperties": font, "color": _unit(self._colours.ink), "parse_math": False}


def _unit(colour: Colour) -> tuple[float, float, float]:
    red, green, blue = colour
    return red / 255, green / 255, blue / 255
