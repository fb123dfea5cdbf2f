"""New board, and the rule and edges of the open one."""

from collections.abc import Callable, Mapping
from functools import partial

from pygame import Rect

from game.editor import actions
from game.editor.actions.recipes import USUAL_AMOUNT, Recipe, fresh_seed
from game.editor.jobs import EXPECTED_ERRORS
from game.editor.storage.files import Files
from game.editor.workspace import Workspace
from game.formats.rulefiles import RuleFinder
from game.language import LANGUAGES, in_language
from game.model.board import Board
from game.model.messages import Text
from game.model.numerals import parse_count, parse_size, plain, typed
from game.model.rules.catalogue import GROUPS, Listing
from game.model.rules.edges import CROSS, KLEIN, PLANE, SPHERE, TORUS, Edges
from game.model.rules.rule import LIFE, Rule
from game.model.soup import Soup
from game.ui.dialogs.dialog import GAP, Dialog
from game.ui.dialogs.rule_chooser import LEAST_HEIGHT, RuleChooser
from game.ui.kit.field import Field
from game.ui.kit.style import QUIET, Style
from game.ui.kit.widgets import Button, Label

_KINDS = {
    "": (Text("Unbounded"), Text("The board goes on for ever")),
    PLANE: (Text("Dead edges"), Text("Nothing lives beyond the edges")),
    TORUS: (Text("Wrap around"), Text("What leaves by one side comes back at the opposite one")),
    KLEIN: (Text("Klein bottle"), Text("Wraps around, mirrored between top and bottom")),
    CROSS: (Text("Cross-surface"), Text("Wraps around, mirrored both ways")),
    SPHERE: (Text("Sphere"), Text("The top is joined to the left, and the bottom to the right")),
}
_LONGEST_REMEMBERED = 500


class _BoardForm(Dialog):
    def __init__(
        self,
        workspace: Workspace,
        style: Style,
        window: Rect,
        title: Text,
        start: Mapping[str, str],
    ) -> None:
        super().__init__(style, window, title, 760)
        self._workspace = workspace
        self._size = self.field(Text("Size"), start.get("size", ""), Text("such as 30x30"))
        kind = start.get("edges", "")
        labels = {kind: label for kind, (label, _) in _KINDS.items()}
        self._kind = self.options(Text("Edges"), labels, kind if kind in _KINDS else "")
        for button, (_, about) in zip(self.all_of(Button)[1:], _KINDS.values(), strict=True):
            button.tooltip = about
        self._rule = self.field(Text("Rule"), start.get("rule", LIFE.spelling))
        height = min(max(window.height - 380, LEAST_HEIGHT), 234)
        self._chooser = RuleChooser(self, self.next_row(height), workspace.jobs, self._choose)
        path = workspace.tab.path
        self._chooser.preview.read = self._read = partial(
            _read_rule, workspace.tab.board.rule, RuleFinder(beside=path.parent if path else None)
        )
        self._size.on_change, self._kind.on_change = self._size_typed, self._kind_chosen
        self._rule.on_change = self._rule_typed
        self._rule_typed()

    @property
    def is_animated(self) -> bool:
        return bool(self._chooser.preview.boards)

    def copy_fields_from(self, other: Dialog) -> None:
        super().copy_fields_from(other)
        if isinstance(other, _BoardForm):
            self._kind.value, self._rule.text = other._kind.value, other._rule.text

    def _submit_with_rule(self, use: Callable[[Rule], object]) -> None:
        """A large rule file takes a while to read, so the dialog stays open until it is read."""
        text, read, self.is_open = self._rule.text, self._read, True

        def work() -> Rule | Exception:
            try:
                return read(text)
            except EXPECTED_ERRORS as error:
                return error

        def finish(found: Rule | Exception) -> None:
            if isinstance(found, Exception):
                raise found
            use(self._with_edges(found))

        def done(found: Rule | Exception) -> None:
            if self.is_open:
                self.attempt(partial(finish, found))

        jobs = self._workspace.jobs
        jobs.hurry(jobs.start(work, done, Text("Reading the rule")), 0.05)

    def _with_edges(self, rule: Rule) -> Rule:
        """Edges typed after the rule, in Golly's way, count for more than the buttons."""
        if rule.edges.bounded or not self._kind.value:
            return rule
        return rule.on(_edges(self._kind.value, *parse_size(self._size.text)))

    def _size_typed(self) -> None:
        self._kind.value = (self._kind.value or PLANE) if self._size.text.strip() else ""
        self._rule.text = self._without_edges

    def _kind_chosen(self) -> None:
        self._size.text = (self._size.text or "30x30") if self._kind.value else ""
        self._size.focus()
        self._rule.text = self._without_edges

    def _rule_typed(self) -> None:
        self._chooser.preview.text = self._without_edges
        self._chooser.point_to(self._without_edges)

    def _choose(self, entry: Listing) -> None:
        self._rule.text = entry.spelling + "".join(plain(self._rule.text).partition(":")[1:])
        self._chooser.preview.text = entry.spelling

    @property
    def _without_edges(self) -> str:
        return plain(self._rule.text).partition(":")[0]


def _read_rule(current: Rule, finder: RuleFinder, text: str) -> Rule:
    """Also by its name in any language. The board's own rule may have no file to be found in."""
    name, colon, edges = plain(text).partition(":")
    if current.definition and name.strip() == current.spelling:
        return current.on(Rule.parse(colon + edges).edges)
    spellings = {
        typed(in_language(entry.name, language)): entry.spelling
        for group in GROUPS
        for entry in group.entries
        for language in LANGUAGES
        if language != "en"
    }
    return finder.rule(spellings.get(typed(name), name) + colon + edges)


def _edges(kind: str, width: int, height: int) -> Edges:
    return Edges.parse(f"{kind}{width}{'*' * (kind == KLEIN)},{height}")


class NewBoardDialog(_BoardForm):
    def __init__(self, workspace: Workspace, files: Files, style: Style, window: Rect) -> None:
        self._files = files
        last = workspace.settings.now.new_board
        super().__init__(workspace, style, window, Text("New board"), last)
        amount = last.get("amount", "")
        self._is_random = self.options(
            Text("Start"), {False: Text("Empty"), True: Text("Random")}, bool(amount.strip())
        )
        row = self.next_row(caption=Text("Live cells"))
        half = row.move_to(width=(row.width - GAP // 2) // 2)
        self._amount = Field(self, half, amount, Text("a count like 100, or a density like 35%"))
        caption = Rect(
            half.right + GAP * 2, row.top, style.width_of(Text("Seed")) + GAP, row.height
        )
        Label(self, caption, Text("Seed"), QUIET)
        self._seed = Field(
            self,
            Rect(caption.right, row.top, row.right - caption.right, row.height),
            last.get("seed", ""),
            Text("optional: to get the same cells again"),
        )
        self._amount.on_change, self._is_random.on_change = self._amount_typed, self._start_chosen
        self.form_buttons(Text("Create"), partial(self._submit_with_rule, self._create))

    def _amount_typed(self) -> None:
        self._is_random.value = bool(self._amount.text.strip())

    def _start_chosen(self) -> None:
        self._amount.text = (self._amount.text or USUAL_AMOUNT) if self._is_random.value else ""
        self._amount.focus()

    def _create(self, rule: Rule) -> None:
        board = Board(rule=rule)
        make = partial(self._recipe(rule.edges).sown, board) if self._is_random.value else None
        self._remember()
        self._files.new(make or (lambda: board))

    def _recipe(self, edges: Edges) -> Recipe:
        soup = Soup.parse(self._amount.text)
        soup.count_in(soup.area_on(edges))
        seed = parse_count(self._seed.text) if self._seed.text.strip() else fresh_seed()
        return Recipe(self._amount.text.strip(), seed, self.style.language)

    def _remember(self) -> None:
        fields = {
            "size": self._size,
            "rule": self._rule,
            "amount": self._amount,
            "seed": self._seed,
        }
        texts = {name: field.text for name, field in fields.items()} | {"edges": self._kind.value}
        kept = {
            name: text
            for name, text in texts.items()
            if len(text) <= _LONGEST_REMEMBERED and "\0" not in text
        }
        self._workspace.settings.change(new_board=kept)


class RuleDialog(_BoardForm):
    def __init__(self, workspace: Workspace, style: Style, window: Rect) -> None:
        rule = workspace.tab.board.rule
        edges, start = rule.edges, {"rule": str(rule)}
        if edges.finite and edges == _edges(edges.kind, edges.width, edges.height):
            size = f"{edges.width}x{edges.height}"
            start = {"rule": rule.spelling, "size": size, "edges": edges.kind}
        super().__init__(workspace, style, window, Text("Rule and edges"), start)
        self.note(
            Text("Type any rule as in Golly, such as B36/S23:T40+2,30, or the name of a rule file.")
        )

        def apply(rule: Rule) -> None:
            actions.set_rule(workspace.tab, rule)

        self.form_buttons(Text("Apply"), partial(self._submit_with_rule, apply))
        self._rule.focus()
