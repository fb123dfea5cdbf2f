"""Finding the rule file that a name stands for.

A name comes from a stranger's file, so it never becomes part of a path. It is only compared with
the names that a folder lists.
"""

import os
import re
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import NamedTuple

from game.model.messages import PatternError, Text, about_file, excerpt
from game.model.numerals import plain
from game.model.rules import notation
from game.model.rules.table import MAX_RULE_SIZE, NAME, Table, definition_in, require_rule_size
from game.model.rules.tables.sections import sections_of
from game.resources import ASSETS, data_folder

BUILT_IN = ASSETS / "rules"

_ONLY_IN_GOLLY = re.compile(r"jvn\d*|nobili\d*|hutton\d*|.*investigator", re.IGNORECASE)
_GOLLY_FOLDERS = (
    ("HOME", ".golly/Rules"),
    ("HOME", "Library/Application Support/Golly/Rules"),
    ("APPDATA", "Golly/Rules"),
    ("PROGRAMFILES", "Golly*/Rules"),
)


class RuleFile(NamedTuple):
    source: str
    """What messages call it; empty for one inside the pattern's own text."""
    read: Callable[[], str]
    first_line: int = 1


Shelf = Mapping[str, RuleFile]
"""The rule files in one place, by name."""


def find(name: str, users: list[Shelf] | None = None) -> Table | None:
    shelves = [*(users or users_shelves()), *map(shelf_in, _installed_folders())]
    if not (found := first_rule(name, shelves) or first_rule(name, shelves, _loosely)):
        return None
    file, text = found
    try:
        return Table.from_text(text + _borrowed_looks(name, text, shelves))
    except PatternError as error:
        raise _located(error, file) from None


def users_shelves(beside: Path | None = None) -> list[Shelf]:
    listed = os.environ.get("LIFEPAD_RULES", "").split(os.pathsep)
    folders = [beside, *(Path(folder) for folder in listed if folder), rules_folder()]
    return [shelf_in(folder) for folder in folders if folder]


def rules_folder() -> Path:
    return data_folder() / "rules"


def rule_names() -> list[str]:
    """Of all the rule files in the folders that are searched, whether or not they are sound."""
    shelves = [*users_shelves(), *map(shelf_in, _installed_folders())]
    names = {name for shelf in shelves for name in shelf if not name.endswith("-shared")}
    return sorted(names, key=str.casefold)


def decoded(data: bytes) -> str:
    return data.decode("utf-8-sig", errors="replace").replace("\r\n", "\n").replace("\r", "\n")


def _installed_folders() -> Iterator[Path]:
    """Lifepad's own, then wherever Golly and its users' rules are usually put."""
    yield BUILT_IN
    yield from (Path(root, "share/golly/Rules") for root in ("/usr/local", "/usr"))
    yield from sorted(Path("/Applications").glob("[Gg]olly*/Rules"), reverse=True)
    for variable, pattern in _GOLLY_FOLDERS:
        if root := os.environ.get(variable):
            yield from sorted(Path(root).glob(pattern), reverse=True)


def shelf_in(folder: Path) -> Shelf:
    try:
        with os.scandir(folder) as entries:
            files = [e.path for e in entries if e.name.lower().endswith(".rule") and e.is_file()]
    except OSError:
        return {}
    return {Path(file).stem: RuleFile(file, partial(_read, Path(file))) for file in sorted(files)}


def _read(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_RULE_SIZE + 1)
    except OSError as error:
        raise PatternError(Text("it cannot be read: {reason}", reason=error.strerror)) from error
    require_rule_size(len(data))
    return decoded(data)


def _loosely(name: str) -> str:
    """So that “Langton's ant” finds Langtons-Ant."""
    return re.sub("[-_'\N{RIGHT SINGLE QUOTATION MARK}]", "", plain(name)).casefold()


def _texts(
    name: str, shelves: list[Shelf], key: Callable[[str], str] = str
) -> Iterator[tuple[RuleFile, str]]:
    for file in (file for s in shelves for listed, file in s.items() if key(listed) == key(name)):
        try:
            yield file, file.read()
        except PatternError as error:
            raise _located(error, file) from None


def first_rule(
    name: str, shelves: list[Shelf], key: Callable[[str], str] = str
) -> tuple[RuleFile, str] | None:
    """As in Golly, a file that only gives colours, names or icons is passed over."""
    for file, text in _texts(name, shelves, key):
        sections = sections_of(text)
        if definition_in(sections) or not sections.keys() & {"COLORS", "NAMES", "ICONS"}:
            return file, text
    return None


def _borrowed_looks(name: str, text: str, shelves: list[Shelf]) -> str:
    """The colours and names that a rule called `Foo-1` lacks, from `Foo-shared`."""
    if "-" not in name:
        return ""
    has = sections_of(text)
    for _, shared in _texts(name.rpartition("-")[0] + "-shared", shelves):
        offered = sections_of(shared)
        wanted = [kind for kind in ("COLORS", "NAMES") if kind in offered and kind not in has]
        return "".join(f"\n@{kind}{offered[kind].text}" for kind in wanted)
    return ""


def _located(error: PatternError, file: RuleFile) -> PatternError:
    if file.source:
        return type(error)(about_file(file.source, error.text))
    return type(error)(error.cause, file.first_line + (error.line or 1) - 1)


def missing(name: str) -> Text:
    if _ONLY_IN_GOLLY.fullmatch(name):
        return Text(
            "rule {rule} is built into Golly; Lifepad needs {rule}.rule in {folder} to run it",
            rule=excerpt(name),
            folder=rules_folder(),
        )
    if not NAME.fullmatch(name):
        return notation.refusal(name)
    return Text(
        "rule {rule} is not known; put {rule}.rule beside the pattern or in {folder}",
        rule=excerpt(name, 250),
        folder=rules_folder(),
    )
