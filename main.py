"""Start Lifepad from a checkout. Old Pythons can read this file, and are told what is needed."""

import os
import sys
from importlib.util import find_spec
from pathlib import Path

HERE = Path(__file__).resolve().parent
OLDEST_PYTHON = (3, 11)

_FOR_THE_WINDOW = "numpy pygame pygame_gui platformdirs filelock PIL matplotlib psutil pysat"
"""Looked for at once, since the window would otherwise miss them in the middle of some work."""


def main() -> int:
    if sys.version_info < OLDEST_PYTHON:
        return _refuse("Lifepad needs Python 3.11 or later.\nLifepad 需要 Python 3.11 或更高版本。")
    from game import cli

    try:
        if cli.COMMANDS.keys().isdisjoint(sys.argv) and not {"-h", "--help"} & {*sys.argv}:
            for name in _FOR_THE_WINDOW.split():
                if not find_spec(name):
                    raise ModuleNotFoundError(name=name)
        return cli.main()
    except ModuleNotFoundError as error:
        if not error.name or error.name.startswith("game"):
            raise
        return _refuse(
            f"Lifepad needs {error.name}, which is not installed. Run this, and start again:\n"
            f"Lifepad 需要 {error.name}，但它尚未安装。请运行下面的命令，然后重新启动：\n\n"
            f"{_cure()}"
        )


def _cure() -> str:
    import shlex
    import subprocess

    line = subprocess.list2cmdline if os.name == "nt" else shlex.join
    install = ["-m", "pip", "install", "-r", str(HERE / "requirements.txt")]
    if os.name == "nt" or sys.prefix != sys.base_prefix:
        return line([sys.executable, *install])
    # A system's own Python may refuse to install anything.
    python = str(HERE / ".venv" / "bin" / "python")
    steps = [sys.executable, "-m", "venv", str(HERE / ".venv")], [python, *install]
    return " && ".join(map(line, [*steps, [python, str(HERE / "main.py")]]))


def _refuse(message: str) -> int:
    print(message, file=sys.stderr)
    if os.name == "nt" and sys.stdin and sys.stdin.isatty() and sys.stderr.isatty():
        input("\nPress Enter to close. 按回车键关闭。")  # A double-click's console would vanish.
    return 2


if __name__ == "__main__":
    sys.exit(main())
