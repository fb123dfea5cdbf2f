"""What beginners' own programs and spreadsheets save: grids, nested lists and coordinates.

None of these has a signature, so each reader gives False, and leaves the draft alone, for text that
is not of its kind.
"""

from game.formats.draft import Draft
from game.formats.grids import nested, pairs, rows
from game.model.limits import require_memory

_BYTES_A_LINE = 600


def read(draft: Draft, text: str) -> bool:
    require_memory(len(text) * 4 + text.count("\n") * _BYTES_A_LINE)
    lines = text.split("\n")
    if listed := nested.flattened(text):
        with nested.without_line_numbers():
            if _read_lines(draft, listed.lines, listed.suggests_pairs):
                draft.leave_out_patterns(listed.others)
                return True
    return _read_lines(draft, lines, False)


def _read_lines(draft: Draft, lines: list[str], suggests_pairs: bool) -> bool:
    return pairs.read(draft, lines, suggests_pairs) or rows.read(draft, lines)
