"""The rule and edges of the open board: typed, picked from a list, or made by clicking."""

from collections.abc import Callable
from functools import partial
from random import Random
from weakref import WeakSet

from pygame import Rect

from game.editor import actions
from game.editor.commands import Commands, Control
from game.editor.document import selection
from game.editor.features.rules import inventing
from game.editor.features.rules.inventing import Limits
from game.editor.tab import Tab
from game.editor.workspace import Workspace
from game.model.messages import Text
from game.model.rules import switches
from game.model.rules.catalogue import Listing
from game.model.rules.family import Family
from game.model.rules.switches import Blocks
from game.ui.dialogs.boards import BoardForm, plain_edges
from game.ui.dialogs.dialog import GAP, MARGIN, ROW, Dialog
from game.ui.dialogs.rule_chooser import PREVIEW_SIDE
from game.ui.features.rules import switchboard
from game.ui.kit.style import Style
from game.ui.kit.widgets import FLAT, Button

_AROUND_THE_LIST = 382
_FINDING_LIMITS = Text("Finding what the pattern needs")


class RuleDialog(BoardForm):
    def __init__(
        self,
        workspace: Workspace,
        commands: Commands,
        keeping: WeakSet[Tab],
        style: Style,
        window: Rect,
    ) -> None:
        super().__init__(workspace, style, window, Text("Rule and edges"))
        self._earlier: list[str] = []
        self._keeping = keeping
        rule, beside = workspace.tab.board.rule, PREVIEW_SIDE + GAP
        edges, start = rule.edges, {"rule": str(rule)}
        if edges.finite and edges == plain_edges(edges.kind, edges.width, edges.height):
            size = f"{edges.width}x{edges.height}"
            start = {"rule": rule.spelling, "size": size, "edges": edges.kind}
        self._add_preview(Rect(self.rect.width - MARGIN - PREVIEW_SIDE, self.y, 0, 0))
        self._add_rule(start["rule"], beside)
        rows = self.next_row(switchboard.HEIGHT - 4)
        buttons = self.next_row(ROW - 2)
        listing = self.next_row(min(max(window.height - _AROUND_THE_LIST, 96), 252))
        rows.width = buttons.width = rows.width - beside
        self._switches = switchboard.Switchboard(self, rows, listing, self._switch, self._fold)
        self._add_inventing(buttons)
        self._add_chooser(listing)
        self._add_size(start.get("size", ""))
        self._add_edges(start.get("edges", ""))
        apply = partial(self._submit_with_rule, lambda rule: actions.set_rule(workspace.tab, rule))
        self.form_buttons(Text("Apply"), apply)
        self._add_file_buttons(commands["new-rule"], commands["edit-rule"])
        self._rule_typed()
        if workspace.tab in keeping:
            self._toggle_keeping()

    def copy_fields_from(self, other: Dialog) -> None:
        super().copy_fields_from(other)
        if isinstance(other, RuleDialog):
            self._earlier, self._switches.limits = other._earlier, other._switches.limits
            self._job.cancel()

    def _add_inventing(self, row: Rect) -> None:
        self._add_row(
            row,
            (Text("Random"), partial(self._invent, is_mutation=False)),
            (Text("Mutate"), partial(self._invent, is_mutation=True)),
            (Text("Back"), self._go_back),
            (Text("Keep this pattern working"), self._toggle_keeping),
        )
        random, mutate, back, keep = self.all_of(Button)[-4:]
        random.tooltip = Text("A new rule that neither dies at once nor explodes")
        mutate.tooltip = Text("A small change to this rule that neither dies at once nor explodes")
        back.tooltip, back.enabled = Text("The rule before this one"), lambda: self._earlier
        keep.tooltip = Text(
            "Only rules in which the board, or the selection, runs as it does now: "
            "for ever if it repeats, and otherwise for up to {count} generations",
            count=inventing.GENERATIONS_KEPT,
        )
        keep.checked = lambda: self._switches.limits != Limits()

    def _add_file_buttons(self, *controls: Control) -> None:
        row = self.all_of(Button)[-1].rect
        self._add_row(
            Rect(MARGIN, row.top, row.left - GAP - MARGIN, row.height),
            *(
                (control.command.label, partial(self.attempt, control.run))
                for control in controls
                if control.enabled()
            ),
            look=FLAT,
        )

    def _rule_typed(self) -> None:
        super()._rule_typed()
        family, limits = self._typed_family, self._switches.limits
        self._switches.show(family)
        if family and limits != Limits() and not self._keeps(family, limits):
            self._limit(Limits())

    def _keeps(self, family: Family, limits: Limits) -> bool:
        states = self._workspace.tab.board.rule.family.unmarked.states
        is_alike = family.has_gates and family.unmarked.states == states
        return is_alike and limits.allow(switches.blocks_on(family))

    def _limit(self, limits: Limits) -> None:
        self._switches.limits = limits
        (self._keeping.discard if limits == Limits() else self._keeping.add)(self._workspace.tab)

    def _choose(self, listing: Listing) -> None:
        self._set(listing.spelling)

    def _set(self, spelling: str) -> None:
        if spelling != self._without_edges:
            self._earlier.append(self._without_edges)
        self._respell(spelling)

    def _go_back(self) -> None:
        self._respell(self._earlier.pop())

    def _fold(self) -> None:
        self._chooser.set_hidden(self._switches.unfolded is not None)

    def _switch(self, on: Blocks) -> None:
        if (family := self._typed_family) and not self._waits_for_limits(None):
            self._in_background(partial(switches.with_blocks, family, on), self._take)

    def _invent(self, is_mutation: bool) -> None:
        if self._waits_for_limits(partial(self._invent, is_mutation)):
            return
        limits = self._switches.limits
        by_letter = self._switches.unfolded is not None or limits != Limits()
        work = partial(
            inventing.invented, self._typed_family, limits, is_mutation, by_letter, Random()
        )
        self._in_background(work, self._take, Text("Trying rules"))

    def _waits_for_limits(self, then: Callable[[], object] | None) -> bool:
        """A change that came first could break the pattern."""
        if waits := self._job.is_busy and self._task is _FINDING_LIMITS:
            self._afterwards = then
        return waits

    def _take(self, family: Family) -> None:
        self._set(family.spelling)

    def _toggle_keeping(self) -> None:
        document = self._workspace.tab.document

        def work() -> Limits:
            board = selection.selected(document) if document.selection else document.board
            return inventing.limits_for(board)

        def keep(limits: Limits) -> None:
            typed, family = self._typed_family, document.board.rule.family
            if not (typed and self._keeps(typed, limits)):
                self._take(switches.with_blocks(family, switches.blocks_on(family)))
            self._limit(limits)

        was_off = self._switches.limits == Limits()
        self._limit(Limits())
        if was_off:
            self._in_background(work, keep, _FINDING_LIMITS)
