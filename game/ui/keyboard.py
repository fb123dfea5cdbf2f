"""Who gets a key: the control with the focus, its panel, a feature, or the table of commands."""

from game.editor.arrows import ARROWS
from game.editor.editor import Editor
from game.ui import keys
from game.ui.kit import focus
from game.ui.kit.field import Field
from game.ui.kit.panel import Widget
from game.ui.stage import Stage


class Keyboard:
    def __init__(self, editor: Editor, stage: Stage) -> None:
        self._editor, self._stage = editor, stage

    def press(self, chord: str, is_repeat: bool) -> None:
        stage, widget = self._stage, self._stage.focused
        field = widget if isinstance(widget, Field) else None
        is_stray = is_repeat and chord in ("Enter", "Esc") and not (field and field.has_lines)
        if is_stray or (field and field.composing):
            return
        if self._is_taken(widget, chord) or self._moves_focus(widget, chord) or stage.is_blocked:
            return
        is_in_a_form = field or (widget and widget.panel is stage.dialog)
        if is_in_a_form and not (chord.startswith("Ctrl+") or chord in ("F1", "F11")):
            return
        if any(feature.key(chord) for feature in self._editor.features):
            return
        command = keys.command_for(chord)
        if command and (command.repeats or not is_repeat):
            command.run(self._editor)
            if self._editor.cursor.cell and not stage.dialog:
                stage.blur_all_but(None)

    def _is_taken(self, widget: Widget | None, chord: str) -> bool:
        dialog = self._stage.dialog
        if not widget:
            return bool(dialog and dialog.key(chord))
        panel = widget.panel
        panel.refresh()
        if widget.takes_text:
            return panel.key(chord) or widget.key(chord)
        # Outside a dialog, Space always runs the board.
        return widget.key("Enter" if chord == "Space" and panel is dialog else chord) or panel.key(
            chord
        )

    def _moves_focus(self, widget: Widget | None, chord: str) -> bool:
        if chord in focus.TABS:
            self._tab(widget, focus.TABS[chord])
        elif widget and chord in ARROWS:
            focus.beside(widget, chord).focus()
        elif chord in ARROWS and (dialog := self._stage.dialog) and dialog.is_fleeting:
            self._tab(None, 1)
        elif widget and chord == "Esc":
            widget.panel.blur()
        else:
            return False
        return True

    def _tab(self, widget: Widget | None, steps: int) -> None:
        """Round the dialog, or with none round the window, starting at the board."""
        stage, cursor = self._stage, self._editor.cursor
        panels = [stage.dialog] if stage.dialog else stage.layout.panels_to_visit()
        stops: list[Widget | None] = [stop for panel in panels for stop in panel.stops]
        if not stage.dialog:
            stops.insert(0, None)
        if not stops:
            return
        stop = focus.after(stops, widget or (None if cursor.cell else cursor), steps)
        stage.blur_all_but(None)
        if not stage.dialog:
            cursor.escape()
        if stop:
            stop.focus()
        else:
            cursor.begin()
