"""The card with the answer from identify or census."""

from functools import partial

from pygame import Rect

from game.analysis.census import Tally
from game.analysis.identity import Identity
from game.editor.insight.findings import Finding, Findings
from game.model.messages import Text
from game.model.numerals import readable
from game.ui.kit.painter import RIGHT, Painter
from game.ui.kit.rows import Rows
from game.ui.kit.style import BODY, INK, QUIET, SMALL, Style, Words
from game.ui.panels.cards.card import PADDING, WIDTH, Plan
from game.ui.panels.cards.text import LINE_HEIGHT, Paragraph, TextCard, TitledCard, planned, wrapped

_TALLY = 40


def plan(findings: Findings, style: Style) -> Plan | None:
    found = findings.current
    if not found:
        return None
    title, answer = _title(found), found.answer
    if isinstance(answer, Identity):
        lines = _described(answer, style)
        return planned(
            (title, lines),
            partial(TextCard, findings.close, title=title, lines=lines),
            len(lines) * LINE_HEIGHT,
        )
    make = partial(CensusCard, findings, title=title, tallies=answer)
    return planned(id(found), make, max(len(answer), 1) * _TALLY)


def _title(found: Finding) -> Text:
    subject = Text("The selection") if found.about.selection else Text("The board")
    generation = readable(found.about.board.generation, 9)
    return Text("{subject} at generation {generation}", subject=subject, generation=generation)


def _described(identity: Identity, style: Style) -> tuple[Paragraph, ...]:
    details = ((line, QUIET, SMALL) for line in identity.details(style.language))
    return wrapped([(identity.text, INK, BODY), *details], style)


class CensusCard(TitledCard):
    def __init__(
        self, findings: Findings, style: Style, rect: Rect, title: Words, tallies: list[Tally]
    ) -> None:
        super().__init__(findings.close, style, rect, title)
        highlight = partial(findings.highlight, covered=style.px(WIDTH + PADDING))
        Rows(self, self.body, _TALLY, self._draw_tally, highlight, Text("No objects")).show(tallies)

    def _draw_tally(self, painter: Painter, tally: Tally, row: Rect) -> None:
        name = Rect(row.left, row.top + 2, row.width, 20)
        name.width -= painter.text(readable(tally.count), row, align=RIGHT) + 8
        painter.text(tally.label(self.style.language), name)
        painter.text(tally.apgcode or "", name.move(0, 17), QUIET, SMALL)
