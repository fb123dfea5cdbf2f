"""Start Lifepad from a checkout. Old Pythons can read this file, and are told what is needed."""

import os
import sys
from importlib.util import find_spec
from pathlib import Path

HERE = Path(__file__).resolve().parent
OLDEST_PYTHON = (3, 11)
REFUSED = 2

_FOR_THE_WINDOW = "numpy pygame pygame_gui platformdirs filelock PIL matplotlib psutil pysat"
"""Looked for at once, since the window would otherwise miss them in the middle of some work."""


def main() -> int:
    if sys.version_info < OLDEST_PYTHON:
        _say("Lifepad needs Python 3.11 or later.\nLifepad 需要 Python 3.11 或更高版本。")
        return REFUSED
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
        return _ask_for(error.name)


def _ask_for(requirement: str) -> int:
    import shlex
    import subprocess

    install = ["-m", "pip", "install", "-r", str(HERE / "requirements.txt")]
    steps = [[sys.executable, *install]]
    if os.name != "nt" and sys.prefix == sys.base_prefix:  # A system's Python may refuse that.
        python = str(HERE / ".venv" / "bin" / "python")
        making = [sys.executable, "-m", "venv", str(HERE / ".venv")]
        steps = [making, [python, *install], [python, str(HERE / "main.py")]]
    command = " && ".join(map(subprocess.list2cmdline if os.name == "nt" else shlex.join, steps))
    answer = _say(
        f"Lifepad needs {requirement}, which is not installed. Run this command:\n"
        f"Lifepad 需要 {requirement}，但它尚未安装。请运行这条命令：\n\n{command}",
        "Type y and press Enter to run it now. 输入 y 并按回车键，即可立即运行。",
    )
    if answer.strip().lower() == "y":
        if not subprocess.call(steps[0]):
            return subprocess.call([sys.executable, str(HERE / "main.py"), *sys.argv[1:]])
        _say("That failed. 安装失败。")
    return REFUSED


def _say(message: str, prompt: str = "Press Enter to close. 按回车键关闭。") -> str:
    """On Windows it waits for an answer, as a double-click's console would vanish."""
    print(message, file=sys.stderr)
    is_watched = os.name == "nt" and sys.stdin and sys.stdin.isatty() and sys.stderr.isatty()
    return input(f"\n{prompt} ") if is_watched else ""


if __name__ == "__main__":
    sys.exit(main())
