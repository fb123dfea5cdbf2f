"""Run, step, speed, the scrubber and zoom."""

from fractions import Fraction

from pygame import Rect

from game.editor.commands import Commands
from game.editor.running.speed import SPEEDS
from game.editor.workspace import Workspace
from game.model.geometry import Point
from game.model.messages import Text
from game.model.numerals import readable
from game.render.viewport import Viewport
from game.ui.kit.painter import CENTRE, Painter
from game.ui.kit.panel import Panel
from game.ui.kit.style import LINE, QUIET, SMALL, WARNING, Style, Words
from game.ui.kit.widgets import PRIMARY, Button, Slider

HEIGHT = 52

_MOST_EDIT_MARKS = 200
_MARGIN, _SCALE_WIDTH = 4, 54


class Scrubber(Slider):
    """The timeline, from its first generation to the furthest reached."""

    def __init__(self, panel: Panel, rect: Rect, workspace: Workspace) -> None:
        super().__init__(panel, rect, self._position, self._scrub)
        self._workspace = workspace
        self._gesture = object()

    def fraction_of(self, generation: int) -> float:
        timeline = self._workspace.tab.document.timeline
        span = timeline.end - timeline.start
        return min(generation - timeline.start, span) / span if span else 0

    def press(self, point: Point) -> None:
        self._gesture = object()
        super().press(point)

    def tooltip_at(self, point: Point) -> Words:
        generation = readable(self._generation_at(self.fraction_at(point)))
        return Text("Go to generation {generation}", generation=generation)

    def draw(self, painter: Painter) -> None:
        for take in self._workspace.tab.document.timeline.takes[1:][-_MOST_EDIT_MARKS:]:
            x = self.track.left + self.track.width * self.fraction_of(take.start.generation)
            painter.fill(Rect(x, self.track.top - 6, 2, 4), WARNING)
        super().draw(painter)

    def _position(self) -> float:
        workspace = self._workspace
        target = workspace.tab.playback.target
        return self.fraction_of(workspace.tab.board.generation if target is None else target)

    def _generation_at(self, fraction: float) -> int:
        timeline = self._workspace.tab.document.timeline
        return timeline.start + round((timeline.end - timeline.start) * Fraction(fraction))

    def _scrub(self, fraction: float) -> None:
        self._workspace.tab.playback.go_to(
            self._generation_at(fraction), Text("Go to generation"), self._gesture
        )


class Transport(Panel):
    def __init__(self, workspace: Workspace, commands: Commands, style: Style, rect: Rect) -> None:
        super().__init__(style, rect)
        self._workspace, self._commands = workspace, commands
        self._left, self._right = _MARGIN, rect.width - _MARGIN
        self._add_left("reset", Text("Reset"))
        self._add_left("back", Text("Back"))
        self._play = Button.of(self, commands["play"], self._from_left(60).inflate(-6, 0), PRIMARY)
        self._add_left("step", Text("Step"))
        self._add_right("full-screen", Text("Full screen"))
        self._add_right("follow", Text("Follow"))
        self._add_right("fit", Text("Fit"))
        Button.of(self, commands["zoom-in"], self._from_right(30).move_to(height=30))
        self._scale = self._from_right(_SCALE_WIDTH)
        Button.of(self, commands["zoom-out"], self._from_right(30).move_to(height=30))
        last = len(SPEEDS) - 1

        def set_speed(fraction: float) -> None:
            workspace.tab.playback.speed = SPEEDS[round(fraction * last)]

        track = Rect(self._left + 8, 22, min(max(rect.width // 6, 110), 190), 26)
        self._speed = Slider(
            self,
            track,
            lambda: workspace.tab.playback.speed.notch / last,
            set_speed,
            Text("Speed  (+, -)"),
        )
        left = track.right + 12
        self._scrubber = Scrubber(
            self, Rect(left, 22, max(self._right - left - 8, 0), 26), workspace
        )

    def refresh(self) -> None:
        is_running = self._workspace.tab.playback.running
        self._play.icon = "pause" if is_running else "play"
        self._play.text = Text("Pause") if is_running else Text("Run")
        super().refresh()

    def paint(self, painter: Painter) -> None:
        super().paint(painter)
        speed = self._workspace.tab.playback.speed.text
        speeds = [Text("Speed: {speed}", speed=speed), speed]
        for texts, slider in (speeds, self._speed), (self._spans(), self._scrubber):
            place = Rect(slider.track.left, 6, slider.rect.width, 18)
            fitting = (text for text in texts if self.style.width_of(text, SMALL) <= place.width)
            painter.text(next(fitting, texts[-1]), place, QUIET, SMALL)
        scale = _scale_of(self._workspace.tab.view)
        painter.text(scale, self._scale.move_to(height=30), size=SMALL, align=CENTRE)
        painter.text(Text("Zoom"), self._scale.move(0, 25).move_to(height=18), QUIET, SMALL, CENTRE)
        painter.fill(Rect(0, 0, self.rect.width, 1), LINE)

    def _spans(self) -> list[Text]:
        """Ways to describe the timeline, the fullest first."""
        tab = self._workspace.tab
        timeline, stop = tab.document.timeline, tab.playback.stop_at
        start, end = readable(timeline.start), readable(timeline.end)
        span = Text("Timeline: {start} to {end}", start=start, end=end)
        if stop is None:
            return [span, Text("Timeline to {end}", end=readable(timeline.end, 9))]
        return [
            Text("{span}; runs stop at {stop}", span=span, stop=readable(stop)),
            Text("Runs stop at {stop}", stop=readable(stop, 9)),
        ]

    def _add_left(self, command: str, caption: Text) -> None:
        place = self._from_left(Button.width_for(self.style, caption) + 4)
        Button.of(self, self._commands[command], place).text = caption

    def _add_right(self, command: str, caption: Text) -> None:
        place = self._from_right(Button.width_for(self.style, caption) + 2)
        Button.of(self, self._commands[command], place).text = caption

    def _from_left(self, width: int) -> Rect:
        self._left += width
        return Rect(self._left - width, 4, width, HEIGHT - 7)

    def _from_right(self, width: int) -> Rect:
        self._right -= width
        return Rect(self._right, 4, width, HEIGHT - 7)


def _scale_of(view: Viewport) -> str:
    """Pixels to cells, as on a map."""
    if view.shrink:
        return f"1:{1 << view.shrink}" if view.shrink < 17 else f"1:2^{view.shrink}"
    return f"{view.scale}:1"
