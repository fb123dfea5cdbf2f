"""Opening a pattern: bytes to text, then the reader that the content calls for."""

import gzip
import os
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from game.formats import dblife, life105, life106, macrocell, plaintext, rle
from game.formats.disk import reason_for
from game.formats.draft import INDENT, Adjust, Draft, line_at
from game.formats.size import MAX_FILE_SIZE, require_file_size
from game.model import monitor
from game.model.board import Board
from game.model.messages import PatternError, Text, about_file, excerpt

_SIGNATURE = re.compile(
    INDENT + r"(?:(?P<macrocell>\[M2\])|(?P<mcell>#MCell)|#\s*Life\s*1\.0(?P<version>[56])).*",
    re.IGNORECASE | re.MULTILINE,
)
_FIRST_CONTENT = re.compile(INDENT + r"[^\s#!].*", re.MULTILINE)
_COUNTED_ROW = re.compile(r"^[\d.Oo*]*\d[.Oo*][\d.Oo*]*$", re.MULTILINE)
_PICTURE_ROW = re.compile(r"[\s.Oo*]+")
_MOST_PROSE = 1 << 20
_INVISIBLE = re.compile("[\ufeff\u200b]")


def load(path: str | os.PathLike[str], adjust: Adjust = lambda rule: rule) -> Board:
    """Open a file in any format, gzipped or not. `adjust` may change its rule and edges."""
    with naming(os.fspath(path)):
        return parse(_read(Path(path)).decode("utf-8-sig", errors="replace"), adjust)


def parse(text: str, adjust: Adjust = lambda rule: rule) -> Board:
    """Read a pattern in any format from text, such as the clipboard's."""
    require_file_size(len(text))
    text = _INVISIBLE.sub("", text.rstrip("\0\x1a")).replace("\r\n", "\n").replace("\r", "\n")
    if re.match(
        r"\ufffd\ufffd.?.?\0|\ufffd\ufffd\0|(?:[^\0]\0){2}|(?:\0[^\0]){2}", text, re.DOTALL
    ):
        raise PatternError(Text("this is UTF-16 text; save it as UTF-8 and open it again"))
    return _draft(text).board(adjust)


@contextmanager
def naming(source: Text | str) -> Iterator[None]:
    """Put a file's name on the errors and notices from the work inside."""
    notices: list[Text] = []
    try:
        with monitor.listening(notices.append):
            yield
    except PatternError as error:
        error.source = source
        raise
    for notice in notices:
        monitor.notify(about_file(source, notice))


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            is_gzipped = file.peek(2)[:2] == b"\x1f\x8b"
            data = (gzip.GzipFile(fileobj=file) if is_gzipped else file).read(MAX_FILE_SIZE + 1)
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise PatternError(Text("the gzip data is damaged or cut short")) from None
    except OSError as error:
        raise PatternError(reason_for(error)) from error
    require_file_size(len(data))
    return data


def _draft(text: str) -> Draft:
    """Choose the reader by a signature, a header, or else the first line that is no comment."""
    content = _FIRST_CONTENT.search(text)
    start, first_row = (content.start(), content[0]) if content else (len(text), "")
    near = start + _MOST_PROSE
    signature = _SIGNATURE.search(text, 0, start + len(first_row))
    if not signature and rle.BARE_BODY.match(text, start, near):
        return rle.read(text, start)
    if signature and signature["mcell"]:
        raise PatternError(Text("MCell files are not supported; save it as RLE in Golly"))
    if signature and signature["macrocell"]:
        return macrocell.read(text, signature.end())
    if header := rle.HEADER.search(text, start, near):
        return rle.read(text, header.start())
    is_picture = _PICTURE_ROW.fullmatch(first_row)
    if signature:
        is_list = life106.CELL_LINE.match(first_row) or (
            signature["version"] == "6" and not is_picture
        )
        return life106.read(text) if is_list else life105.read(text)
    if cursor_line := dblife.CURSOR_LINE.match(text, start):
        return dblife.read(text, cursor_line.end())
    if text.lstrip()[:1] == "!" and _COUNTED_ROW.search(text, start, near):
        return dblife.read(text, start)
    if later := _SIGNATURE.search(text, start, near):
        # Blank lines take the place of the prose, so that line numbers stay right.
        return _draft("\n" * (line_at(text, later.start()) - 1) + text[later.start() :])
    if is_picture:
        return life105.read(text) if life105.BLOCK.search(text, 0, near) else plaintext.read(text)
    raise _refusal(text, start, first_row.strip())


def _refusal(text: str, start: int, first_row: str) -> PatternError:
    if not first_row:
        return PatternError(Text("there is no pattern in it"))
    if text.startswith("PK\x03\x04"):
        return PatternError(Text("this is a zip archive; unzip it first"))
    cause = Text("“{text}” is not the start of a Life pattern", text=excerpt(first_row))
    return PatternError(cause, line_at(text, start))
