"""A question that guards the user's work."""

from pygame import Rect

from game.editor.host import Question
from game.ui.dialogs.dialog import GAP, MARGIN, Dialog
from game.ui.kit.painter import paragraph_height
from game.ui.kit.style import Style
from game.ui.kit.widgets import Label


class QuestionDialog(Dialog):
    is_modal = True

    def __init__(self, style: Style, window: Rect, question: Question) -> None:
        super().__init__(style, window, "", 480)
        self.question, self.y = question, MARGIN + GAP
        height = paragraph_height(style, question.text, self.rect.width - 2 * MARGIN)
        Label(self, self.next_row(height), question.text)
        self.y += GAP
        self.buttons(*question.choices, (question.way_out, self.cancel), can_cancel=False)
