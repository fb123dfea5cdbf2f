"""Files in the user's rules folder."""

from pathlib import Path

from game.formats.disk import replacing
from game.formats.rulefiles import rules_folder


def own_path(name: str) -> Path:
    """The name is that of a rule that was read, so it holds no separator."""
    return rules_folder() / f"{name}.rule"


def store(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as file:
        file.write(text.encode(errors="replace"))
