"""The Find panel's state: the question being put, and how it takes part in the editor."""

from functools import partial
from typing import TYPE_CHECKING

from game.editor.editor import Editor
from game.editor.feature import Feature
from game.editor.features.find import topics
from game.editor.features.find.pins import Pin, Pinning, Pins
from game.editor.features.find.topics import TOPICS, Blank, Topic
from game.editor.host import Choice
from game.editor.tools.gestures import Gesture, Select
from game.model.board import Board
from game.model.cells.store import Store
from game.model.geometry import Point
from game.model.messages import PatternError, Text
from game.render.inks import Layer
from game.render.palette import Ink

if TYPE_CHECKING:
    from game.editor.features.find.hunt import Hunt

_PANEL_WIDTH = 296
"""In points: as much of the view as the panel hides."""
_NEAR = 16


class Inquiry(Feature):
    def __init__(self, editor: Editor) -> None:
        self._editor, self._tab = editor, editor.tab
        self.is_open = False
        self.topic = topics.PARENT
        self.typed = {blank: blank.usual for topic in TOPICS for blank in topic.blanks}
        self.pin: Pin | None = None
        """What a press in the box does, if it pins."""
        self.stamp: Board | None = None
        """The one last held, since selecting a box puts it down."""
        self.hunt: Hunt | None = None
        self.missing: Text | None = None
        """Why there is no question yet."""
        self._pins = Pins()
        self._facts: tuple[object, ...] = ()

    def toggle(self) -> None:
        self.is_open, self.pin, self._pins = not self.is_open, None, Pins()
        document = self._editor.tab.document
        if self.is_open and self._editor.pointer.stamp:
            self.topic = topics.PLACEMENT
        elif self.is_open and not self.topic.needs_a_box and document.board.is_empty:
            self.topic = topics.OSCILLATOR
        self.tick()
        self._bring_into_view()

    def choose(self, topic: Topic) -> None:
        if topic is not self.topic:
            self.topic, self.pin, self._pins = topic, None, Pins()
        self.tick()

    def fill(self, blank: Blank, text: str) -> None:
        self.typed = self.typed | {blank: text}
        self.tick()

    def choose_pin(self, pin: Pin) -> None:
        self.pin = None if pin is self.pin else pin
        self._editor.pointer.hand.drop()
        self._bring_into_view()

    def find(self) -> None:
        self._editor.tab.playback.pause()
        self.tick()
        self._bring_into_view()
        if self.hunt:
            self.hunt.find()

    def place(self) -> None:
        self.tick()
        if self.hunt and (answer := self.hunt.ghost):
            self.hunt.stop()
            self._editor.tab.edit(Text("Find"), partial(self.hunt.scope.applied, answer))
            self.pin, self._pins = None, Pins()
            self.tick()

    def tick(self) -> bool:
        """A question stands until anything that it was made from changes."""
        tab, hand = self._editor.tab, self._editor.pointer.hand
        if hand.stamp:
            self.stamp = hand.stamp.pattern
            if self.is_open and self.topic is topics.PLACEMENT:
                hand.drop()
                tab.toasts.drop_news()
        if tab is not self._tab:
            self._tab, self._pins = tab, Pins()
        facts = (tab, tab.board, tab.document.selection, self.topic, self.typed, self._pins)
        stamp = self.stamp if self.topic is topics.PLACEMENT else None
        facts_now = (*facts, stamp) if self.is_open else ()
        if list(map(id, facts_now)) == list(map(id, self._facts)):
            return bool(self.hunt and self.hunt.tick())
        self._facts = facts_now
        self.close()
        if self.is_open:
            self._pose()
        return True

    def layers(self) -> list[Layer]:
        if not (hunt := self.hunt):
            return []
        scope, answer = hunt.scope, hunt.ghost
        shown = [Layer(scope.unknown, Ink.FUTURE), Layer(scope.pins.dead, Ink.BOLD_GRID)]
        if answer:
            shown += [Layer(scope.replaced, Ink.FUTURE), Layer(answer.store, Ink.STAMP)]
        return [*shown, Layer(scope.pins.alive, Ink.HIGHLIGHT)]

    def press(self, pixel: Point, erases: bool) -> Gesture | None:
        tab = self._editor.tab
        if not self.is_open:
            return None
        if self.pin and self.hunt:
            return Pinning(tab, pixel, partial(self._pin_down, Pin.FREE if erases else self.pin))
        is_wanted = self.topic.needs_a_box and not tab.document.selection and not self.hunt
        is_free = not erases and not self._editor.pointer.stamp
        return Select(tab, pixel) if is_wanted and is_free else None

    def key(self, chord: str) -> bool:
        if chord != "Enter" or not self.hunt:
            return False
        if self.hunt.ghost:
            self.place()
        elif self.pin or self._editor.pointer.stamp:
            return False
        elif not self.hunt.is_busy:
            self.find()
        return True

    def escape(self) -> bool:
        if self.hunt and self.hunt.is_busy:
            self.hunt.stop()
        elif self.pin:
            self.pin = None
        elif self.is_open and not self._editor.pointer.stamp:
            self.toggle()
        else:
            return False
        return True

    def offer_past(self) -> Choice | None:
        board = self._editor.tab.board
        table = board.rule.family.table
        if not (board.population and table and not table[0]):
            return None
        return Choice(Text("Find what came before"), self._find_parent)

    def close(self) -> None:
        if self.hunt:
            self.hunt.stop()
        self.hunt = self.missing = None

    def _find_parent(self) -> None:
        self.is_open, self._pins = True, Pins()
        self._editor.tab.select(None)
        self.fill(topics.BACK, "1")
        self.choose(topics.PARENT)
        self.find()

    def _pose(self) -> None:
        from game.editor.features.find.hunt import Hunt
        from game.editor.features.find.scope import Scope

        try:
            scope = Scope.of(self._tab.document, self.topic, self.typed, self._pins, self.stamp)
        except PatternError as error:
            self.missing = error.text
        else:
            self.hunt = Hunt(scope, self._editor.workspace.jobs)

    def _pin_down(self, pin: Pin, cells: Store) -> None:
        self._pins = self._pins.with_pin(pin, cells)
        self.tick()

    def _bring_into_view(self) -> None:
        """The box, clear of the panel, with what it is about if that is near."""
        if not self.hunt:
            return
        tab, scope, width = self._tab, self.hunt.scope, self._tab.view.width
        clear = tab.view.with_width(max(width - round(_PANEL_WIDTH * tab.view.density), width // 4))
        box = scope.box.overlap(tab.board.rule.edges.rect) or scope.box
        if scope.board.bounds and box.grown(_NEAR).covers(scope.board.bounds):
            box = box.joined(scope.board.bounds)
        tab.view = clear.following(box).with_width(width)
