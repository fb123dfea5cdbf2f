"""The packaged program, unpacked and started as on a computer that has no Python."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

from tests.window.desktop import App, until

SYSTEM = os.environ["LIFEPAD_SYSTEM"]
UNDER_WINE = SYSTEM == "windows" and sys.platform == "linux"
WINE = [shutil.which("wine")] if UNDER_WINE else []


def download(pattern):
    (found,) = Path(os.environ["LIFEPAD_DOWNLOADS"]).glob(f"Lifepad-*-{SYSTEM}-{pattern}")
    return found


def unpacked(folder):
    """The folder of the executables."""
    if SYSTEM != "macos":
        shutil.unpack_archive(download("*.zip" if SYSTEM == "windows" else "*.tar.gz"), folder)
        return folder / "Lifepad"
    disk = folder / "disk"
    subprocess.run(["hdiutil", "attach", download("*.dmg"), "-mountpoint", disk], check=True)
    shutil.copytree(disk / "Lifepad.app", folder / "Lifepad.app", symlinks=True)
    subprocess.run(["hdiutil", "detach", disk], check=True)
    return folder / "Lifepad.app" / "Contents" / "MacOS"


def environment(**more):
    kept = {name: text for name, text in os.environ.items() if not name.startswith("PYTHON")}
    kept.pop("LIFEPAD_CPU", None)
    home = os.environ["LIFEPAD_HOME"]
    kept |= {"LIFEPAD_CACHE": f"{home}-cache", "LIFEPAD_FILE_DIALOG": "built-in"}
    return kept | ({} if UNDER_WINE else {"PATH": ""}) | more


def output_of(*command, status=0, **more):
    done = subprocess.run(command, input=b"", capture_output=True, env=environment(**more))
    said = (done.stdout + done.stderr).decode(errors="replace")
    assert done.returncode == status, said
    return said.replace("\r", "")


class Program:
    def __init__(self, folder):
        self.folder = folder
        names = ("lifepad-cli.exe", "Lifepad.exe") if SYSTEM == "windows" else ("lifepad",) * 2
        self.terminal, self.window = ([*WINE, folder / name] for name in names)

    def __call__(self, *arguments, **more):
        return output_of(*self.terminal, *map(str, arguments), **more)


class Window(App):
    def __init__(self, display, *command):
        self.environment = environment(DISPLAY=display) | {"PATH": os.environ["PATH"]}
        started = time.perf_counter()
        # Under Wine, Python does not start with plain files as its standard streams.
        streams = (
            dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE) if UNDER_WINE else {}
        )
        self.process = subprocess.Popen(command, env=environment(DISPLAY=display), **streams)
        self.window = until(self._drawn_window, 60)
        self.seconds_to_open = time.perf_counter() - started
        self.xdotool("windowfocus", self.window)

    def _drawn_window(self):
        found = self.xdotool("search", "--onlyvisible", "--class", "lifepad").split()
        titles = {self.xdotool("getwindowname", window): window for window in found}
        return next((titles[title] for title in titles if title.endswith(" - Lifepad")), None)

    def close(self):
        self.keys("ctrl+q")
        until(lambda: not self._drawn_window())
        assert self.process.wait(60) == 0
