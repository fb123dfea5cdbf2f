"""Commands that act on whichever is at hand: the stamp, the selection or the board."""

from collections.abc import Callable
from functools import partial

from game.editor.document import selection
from game.editor.editor import Editor
from game.editor.tools.phases import Phases
from game.model.geometry import Matrix
from game.model.messages import Text

_PAN_FRACTION = 10


def toggle_running(editor: Editor) -> None:
    playback = editor.tab.playback
    if playback.running:
        playback.pause()
    else:
        _run_the_board(editor, playback.play)


def step(editor: Editor, generations: int) -> None:
    if generations > 0:
        _run_the_board(editor, partial(editor.tab.playback.step, generations))
    elif editor.tab.playback.has_past:
        editor.tab.playback.step(generations)
    else:
        offers = filter(None, (feature.offer_past() for feature in editor.features))
        editor.tab.toasts.say(Text("The timeline starts here."), next(offers, None))


def _run_the_board(editor: Editor, run: Callable[[], None]) -> None:
    """A stamp that was never placed looks as if it should run too."""
    tab, pointer, hand = editor.tab, editor.pointer, editor.pointer.hand
    for feature in editor.features:
        feature.before_running()
    if hand.stamp and not tab.board.population and not tab.is_editing:
        hand.place(pointer.stamp_cell)
        hand.drop()
        tab.toasts.drop_news()
    elif hand.stamp and not hand.has_placed:
        tab.say(Text("The stamp is not on the board yet. Click to place it; Shift+N steps it."))
    run()


def step_alone(editor: Editor, steps: int) -> None:
    _change_phase(editor, lambda phases: phases.stepped(steps))


def set_phase(editor: Editor, phase: int, gesture: object = None) -> None:
    _change_phase(editor, lambda phases: phases.dialled(phase), gesture)


def _change_phase(
    editor: Editor, change: Callable[[Phases], Phases], gesture: object = None
) -> None:
    if editor.pointer.stamp:
        editor.pointer.hand.change(Text("Phase"), lambda stamp: stamp.changed(change))
    else:
        editor.tab.playback.pause()
        editor.tab.edit(Text("Phase"), partial(selection.phased, change=change), gesture)


def turn(editor: Editor, matrix: Matrix) -> None:
    if editor.pointer.stamp:
        editor.pointer.hand.change(Text("Turn or flip"), lambda stamp: stamp.turned(matrix))
    else:
        editor.tab.edit(Text("Turn or flip"), partial(selection.turned, matrix=matrix))


def arrow(editor: Editor, dx: int, dy: int) -> None:
    tab = editor.tab
    if editor.pointer.stamp:
        editor.pointer.nudge_stamp(dx, dy)
    elif tab.document.selection:
        tab.edit(Text("Move"), partial(selection.moved, dx=dx, dy=dy))
    else:
        distance = min(tab.view.width, tab.view.height) // _PAN_FRACTION
        tab.view = tab.view.panned(dx * distance, dy * distance)


def zoom(editor: Editor, steps: int) -> None:
    editor.tab.view = editor.tab.view.zoomed(steps, editor.pointer.pixel)


def escape(editor: Editor) -> None:
    """Undo the most recent kind of commitment: work, a gesture, a stamp, a card, a selection."""
    tab, pointer = editor.tab, editor.pointer
    if pointer.stamp and tab.is_editing:  # A click and then Esc must still place it.
        pointer.hand.drop()
    elif working := editor.workspace.working:
        for job in working:
            job.cancel()
        tab.playback.pause()
        tab.toasts.say(Text("Stopped"))
    elif pointer.gesture:
        pointer.abandon()
    elif any(feature.escape() for feature in reversed(editor.features)):
        return
    elif pointer.stamp:
        pointer.hand.drop()
    elif tab.findings.current:
        tab.findings.close()
    elif tab.document.selection:
        tab.select(None)
    elif tab.playback.running or tab.playback.target is not None:
        tab.playback.pause()
    else:
        editor.is_full_screen = False
