"""Keeping a held part on the lane that is near the pointer."""

from functools import partial

from game.editor.editor import Editor
from game.editor.feature import Feature
from game.editor.features.parts.sight import Ray, Sight, Wish
from game.editor.insight.same import Same
from game.editor.jobs import Latest
from game.editor.tools.hand import Aim
from game.editor.tools.stamp import Stamp
from game.model.board import Board
from game.model.cells.store import Store
from game.model.geometry import Point

_MOST_CELLS = 400
"""No larger stamp is one part."""
_REACH_IN_POINTS, _LEAST_REACH, _MOST_REACH = 36, 5, 64


class Snapping(Feature):
    def __init__(self, editor: Editor) -> None:
        self._workspace, self._pointer = editor.workspace, editor.pointer
        self.is_on = True
        self._sights: Latest[object, Sight | None] = Latest(editor.workspace.jobs)
        self._stamp: Stamp | None = None
        self._way: int | None = None
        """The one that was last asked for, which later parts keep to."""
        self._insists = False
        """Whether it was asked for since a part was placed, and so beats one that joins up."""
        editor.pointer.hand.aim = self._aim
        editor.workspace.on_leaving.append(self._sights.forget)

    @property
    def sight(self) -> Sight | None:
        """None unless a part or a signal is held."""
        sight = self._sights.value
        return sight if sight and sight.stamp is self._pointer.stamp else None

    @property
    def snaps(self) -> bool:
        return self.is_on and not self._pointer.holds_alt

    @property
    def rays(self) -> list[Ray]:
        if not (sight := self.sight):
            return []
        offset = (0, 0) if sight.snapped else self._pointer.stamp_cell
        return [*sight.lanes, *(ray.moved(*offset) for ray in sight.ends)]

    def tick(self) -> bool:
        pointer, board, before = self._pointer, self._workspace.tab.board, self.sight
        if (stamp := pointer.stamp) is not self._stamp:
            self._stamp, self._way, self._insists = stamp, None, False
        if stamp and stamp.follows(board.rule) and stamp.cells.population <= _MOST_CELLS:
            wish = self._wish(pointer.stamp_cell)
            scene = stamp, Same(board)
            self._sights.follow((scene, wish), partial(_look, board, stamp, wish), scene)
        else:
            self._sights.forget()
        pointer.hand.snapped = self.sight.snapped if self.sight else None
        return self.sight is not before

    def next_way(self) -> None:
        if (sight := self.sight) and sight.way is not None:
            current = self._way if self._insists and self._way in sight.ways else sight.way
            self._way = sight.ways[(sight.ways.index(current) + 1) % len(sight.ways)]
            self._insists = True

    def _aim(self, cell: Point) -> Aim:
        """A click may come before its sight does, so placing looks for itself."""
        wish, self._insists = self._wish(cell), False

        def aim(board: Board, stamp: Stamp) -> Store | None:
            sight = _look(board, stamp, wish) if wish.reach and board.population else None
            return sight.snapped if sight else None

        return aim

    def _wish(self, cell: Point) -> Wish:
        tab = self._workspace.tab
        reach = (round(_REACH_IN_POINTS * tab.view.density) << tab.view.shrink) // tab.view.scale
        reach = min(max(reach, _LEAST_REACH), _MOST_REACH)
        return Wish(
            cell, reach if self.snaps else 0, self._way, self._insists, tab.playback.running
        )


def _look(board: Board, stamp: Stamp, wish: Wish) -> Sight | None:
    if stamp.cells.population > _MOST_CELLS:
        return None
    from game.editor.features.parts.survey import sight_of

    return sight_of(board, stamp, wish)
