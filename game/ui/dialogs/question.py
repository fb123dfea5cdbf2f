"""A question that guards the user's work."""

from functools import partial

from pygame import Rect

from game.editor.host import Question
from game.editor.jobs import Jobs
from game.ui.dialogs.dialog import GAP, MARGIN, Dialog
from game.ui.kit.painter import paragraph_height
from game.ui.kit.style import Style
from game.ui.kit.thumbnails import Portrait
from game.ui.kit.widgets import Button, Label

_PICTURE = 132


class QuestionDialog(Dialog):
    is_modal = True

    def __init__(self, question: Question, jobs: Jobs, style: Style, window: Rect) -> None:
        super().__init__(style, window, "", 480)
        self.question, self.y = question, MARGIN + GAP
        height = paragraph_height(style, question.text, self.rect.width - 2 * MARGIN)
        Label(self, self.next_row(height), question.text)
        self.y += GAP
        row = self.next_row(_PICTURE + 22) if question.pictures else Rect()
        self.buttons(*question.choices, (question.way_out, self.cancel), can_cancel=False)
        buttons = self.all_of(Button)
        buttons[0].focus()
        # Each picture stands over its own button, and a click on it does the same.
        for (board, caption), button in zip(question.pictures, buttons, strict=False):
            spot = row.move_to(left=button.rect.left, width=button.rect.width)
            Portrait(self, spot, jobs, partial(button.key, "Enter")).show(board, caption)
