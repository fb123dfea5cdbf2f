"""The card with what a script printed."""

from functools import lru_cache

from pygame import Rect

from game.editor.editor import Editor
from game.editor.features.scripts.runner import Scripts
from game.model.messages import Text
from game.ui.face import Face
from game.ui.kit.style import INK, SMALL, WARNING, Style
from game.ui.panels.cards.card import CardPlan
from game.ui.panels.cards.text import LINE_HEIGHT, Paragraph, TextCard, planned, wrapped

_MOST_PRINTED = 200


def _card(editor: Editor, style: Style) -> CardPlan | None:
    scripts = editor.feature(Scripts)
    if not (printout := scripts.printout):
        return None
    title, lines = printout.script, _printed(printout.text, printout.error, style)

    def make(style: Style, rect: Rect) -> TextCard:
        card = TextCard(scripts.escape, style, rect, title, lines)
        card.rows.scroll(-len(lines))  # To its end, where an error is.
        return card

    return planned((printout, lines), make, len(lines) * LINE_HEIGHT)


@lru_cache(maxsize=1)
def _printed(text: str, error: Text | None, style: Style) -> tuple[Paragraph, ...]:
    printed = text.expandtabs(4).splitlines()[-_MOST_PRINTED:]
    faults = style.words(error).splitlines() if error else []
    paragraphs = [(line, INK, SMALL) for line in printed] + [
        (line, WARNING, SMALL) for line in faults
    ]
    return wrapped(paragraphs, style)


FACE = Face(card=_card)
