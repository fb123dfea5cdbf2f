"""Lanes on the board, and the card of a held part."""

from functools import partial

from game.editor.commands import Commands
from game.editor.editor import Editor
from game.editor.features.parts.paths import Paths
from game.editor.features.parts.snapping import Snapping
from game.ui.face import Face
from game.ui.features.parts import arrows, card
from game.ui.kit.painter import Painter
from game.ui.kit.style import Style
from game.ui.panels.cards.card import CardPlan


def _card(editor: Editor, style: Style) -> CardPlan | None:
    """Not for a glider or a gun that has nothing to snap to, which beginners hold too."""
    snapping = editor.feature(Snapping)
    sight = snapping.sight
    if not (sight and (sight.lanes or sight.has_inputs or not snapping.is_on)):
        return None
    return CardPlan(card.PartCard, partial(card.PartCard, snapping, Commands(editor)), card.HEIGHT)


def _draw(editor: Editor, painter: Painter) -> None:
    for ray in *editor.feature(Paths).rays, *editor.feature(Snapping).rays:
        arrows.draw(painter, editor.tab.view, ray)


FACE = Face(card=_card, draw=_draw)
