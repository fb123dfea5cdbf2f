"""Changes to the board as a whole."""

from collections.abc import Callable
from dataclasses import replace

from game.editor.actions import recipes
from game.editor.document.document import Document
from game.editor.editor import Editor
from game.editor.tab import Tab
from game.model.board import Board
from game.model.cells.tiles import NO_CELLS
from game.model.messages import Text
from game.model.rules.history import History
from game.model.rules.rule import Rule
from game.model.soup import Soup


def clear(editor: Editor) -> None:
    _restart(editor, Text("Clear the board"), _emptied)


def roll(editor: Editor) -> None:
    """A new random board, as full as the last one was."""
    tab, settings = editor.tab, editor.workspace.settings.now
    amount, language = settings.new_board.get("amount", ""), settings.language or "en"
    recipe = recipes.another(tab.board, amount, language)
    _restart(editor, Text("Random board"), lambda board: recipe.sown(_emptied(board)))
    area, view = Soup.parse(recipe.amount).area_on(tab.board.rule.edges), tab.view
    tab.view = view.following(area)


def _emptied(board: Board) -> Board:
    return replace(recipes.without(board), store=NO_CELLS, generation=0)


def _restart(editor: Editor, label: Text, change: Callable[[Board], Board]) -> None:
    """With a timeline of its own. Undo brings back the old one."""
    editor.tab.playback.pause()
    editor.tab.edit(label, lambda document: Document.of(change(document.board)))


def toggle_history(editor: Editor) -> None:
    def toggled(document: Document) -> Document:
        board, family = document.board, document.board.rule.family
        other = family.base if family.has_marks else History.over(family)
        return document.edited(board.with_rule(Rule.of(other, board.rule.edges)))

    editor.tab.edit(Text("History on or off"), toggled)


def clear_envelope(editor: Editor) -> None:
    def cleared(document: Document) -> Document:
        board, family = document.board, document.board.rule.family
        kept = [0 if state in family.trails else state for state in range(family.states)]
        cells = board.store.recoloured(kept)
        return document if cells == board.store else document.edited(board.with_cells(cells))

    editor.tab.edit(Text("Clear the envelope"), cleared)


def set_rule(tab: Tab, rule: Rule) -> None:
    def changed(document: Document) -> Document:
        is_same = document.board.rule.as_written == rule.as_written
        return document if is_same else document.edited(document.board.with_rule(rule))

    tab.edit(Text("Rule and edges"), changed)


def set_notes(tab: Tab, name: str | None, comments: str | None, gesture: object = None) -> None:
    """None leaves that part as it is."""
    document = tab.document
    board = document.board if name is None else replace(document.board, name=name.strip())
    if comments is not None:
        board = replace(board, comments=tuple(comments.lstrip("\n").rstrip().splitlines()))
    changed = replace(document, board=board, lifted=None)
    if changed.edition != document.edition:
        tab.commit(Text("Name and comments"), changed, gesture)
