"""Populations, experiments and marks as CSV."""

import csv
import io
from collections.abc import Iterable
from typing import TYPE_CHECKING, BinaryIO

from game.analysis.experiment import Experiment
from game.language import in_language
from game.model.numerals import plain

if TYPE_CHECKING:
    from game.analysis.goals.marking import MarkedAnswer


def write_populations(file: BinaryIO, rows: Iterable[tuple[int, int]]) -> None:
    file.write(b"generation,population\n")
    file.writelines(b"%d,%d\n" % row for row in rows)


def write_experiment(file: BinaryIO, experiment: Experiment) -> None:
    """A row for each generation, with each fill's mean and then each fill's standard deviation."""
    series = experiment.series
    file.write(b"generation")
    for measure in "mean", "sd":
        file.writelines(f",{measure} {one.random}".encode() for one in series)
    columns = [one.mean for one in series] + [one.deviation for one in series]
    for generation, values in enumerate(zip(*columns, strict=True)):
        file.write(b"\n%d" % generation)
        file.writelines(b",%.10g" % round(value, 4) for value in values)
    file.write(b"\n")


def write_marks(file: BinaryIO, marks: Iterable["MarkedAnswer"], language: str) -> None:
    """Excel reads UTF-8 only after a byte order mark."""
    from game.analysis.goals.folder import COLUMNS

    text = io.StringIO()
    csv.writer(text).writerow(COLUMNS)
    # Quotes keep a name whole where Excel parts cells at semicolons.
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows(
        map(_inert, (name, str(met).lower(), in_language(reason, language), "; ".join(same_as)))
        for name, (met, reason, _), _, same_as in marks
    )
    file.write(text.getvalue().encode("utf-8-sig", errors="replace"))


def _inert(cell: str) -> str:
    """With an apostrophe in front if a spreadsheet would take it for a formula."""
    is_risky = cell[:1].isspace() or plain(cell).startswith(("=", "+", "-", "@"))
    return f"'{cell}" if is_risky else cell
