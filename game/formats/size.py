"""The one limit on files, which holds for writing too so that whatever is saved opens again."""

from game.model.limits import MIB
from game.model.messages import Text, TooLarge

MAX_FILE_SIZE = 256 * MIB


def require_file_size(size: int) -> None:
    if size > MAX_FILE_SIZE:
        raise TooLarge(
            Text("the pattern is more than {size} MB of text", size=MAX_FILE_SIZE // MIB)
        )
