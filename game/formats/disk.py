"""Writing a file whole or not at all, and saying why the system refused."""

import errno
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from game.model.messages import Text

_REASONS = {
    errno.ENOENT: Text("no such file or folder"),
    errno.EACCES: Text("permission denied"),
    errno.EISDIR: Text("this is a folder"),
    errno.ENOTDIR: Text("part of the path is not a folder"),
    errno.ENAMETOOLONG: Text("the name is too long"),
    errno.ENOSPC: Text("no space left on the disk"),
    errno.EROFS: Text("the disk is read-only"),
}


def reason_for(error: OSError) -> Text:
    other = Text.verbatim(error.strerror or str(error))
    return _REASONS.get(error.errno or 0, other)


def require_folder_of(path: Path) -> None:
    """Fail now as a write would later, so that long work is not done for nothing."""
    if not path.parent.exists():
        raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), str(path))


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Write beside a file, and take its place only once everything is on the disk."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".lifepad-{secrets.token_hex(6)}.tmp")
    try:
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        with draft.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        error.filename = str(path)
        raise
    finally:
        if draft.exists():
            draft.unlink()
