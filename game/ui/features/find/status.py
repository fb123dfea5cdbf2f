"""What the Find panel says of the question in hand, and of the colours on the board."""

from collections.abc import Iterator

from game.editor.features.find.hunt import Hunt
from game.editor.features.find.inquiry import Inquiry
from game.model.messages import Text
from game.render.palette import Ink
from game.ui.kit.style import INK, QUIET, WARNING, Colour, Words


def status(inquiry: Inquiry) -> tuple[Words, Colour]:
    hunt = inquiry.hunt
    if not hunt:
        return inquiry.missing or "", INK
    if hunt.fault:
        return hunt.fault, WARNING
    if inquiry.age and hunt.ghost and not hunt.is_busy:
        generation = hunt.scope.document.board.generation
        return Text("Not placed yet. Enter places it at generation {at:,}.", at=generation), INK
    if hunt.scope.surrounds_the_prey and not (hunt.reply or inquiry.advice):
        warning = Text(
            "The box is where the eater will stand. Drag one in the path of what it should eat, "
            "not around it."
        )
        return warning, WARNING
    if news := _news(hunt) or inquiry.advice:
        return news, INK
    if inquiry.pin:
        return Text("Click or drag in the box to pin cells. The right button frees them."), INK
    if hunt.scope.ignored.tile_count:
        return Text("The answer will replace the cells in the box, unless they are pinned."), INK
    return inquiry.topic.prompt, QUIET


def _news(hunt: Hunt) -> Text | None:
    if hunt.is_busy and hunt.reply and hunt.ghost:
        return Text("Cells so far: {count:,}. Esc stops.", count=hunt.ghost.population)
    if hunt.is_busy:
        return Text("Searching… Esc stops.")
    if hunt.reply and hunt.ghost and not hunt.outcome:
        return Text("{reply}. Enter places the one shown.", reply=hunt.reply.text)
    return hunt.reply.text if hunt.reply else None


def legend(inquiry: Inquiry) -> Iterator[tuple[Ink, Text]]:
    has_answer = inquiry.hunt and inquiry.hunt.ghost
    inks = {layer.ink for layer in inquiry.layers() if layer.cells.tile_count}
    for ink, name in (
        (Ink.STAMP, Text("Answer")),
        (Ink.FUTURE, Text("Replaced") if has_answer else Text("Left open")),
        (Ink.HIGHLIGHT, Text("Pinned")),
        (Ink.BOLD_GRID, Text("Dead")),
    ):
        if ink in inks:
            yield ink, name
