"""Starting with something missing, and what a crash leaves behind."""

import subprocess
import sys
from pathlib import Path

import pytest

import game
from game import cli, crashes, packaged

ROOT = Path(game.__file__).parents[1]


@pytest.mark.parametrize("arguments", [[], ["run", "--random", "9", "-g", "1"]])
def test_a_missing_requirement_names_the_command_to_run(arguments):
    without_packages = [sys.executable, "-S", "-X", "utf8", ROOT / "main.py", *arguments]
    done = subprocess.run(without_packages, input="", capture_output=True, encoding="utf-8")
    assert done.returncode == 2 and "Traceback" not in done.stderr
    assert "needs numpy" in done.stderr and "-m pip install -r" in done.stderr


def test_a_crash_of_the_packaged_program_is_logged_and_shown_where_there_is_no_terminal(
    monkeypatch,
):
    boxes = []
    monkeypatch.setattr(cli, "main", lambda _: 1 / 0)
    monkeypatch.setattr(packaged, "_show_in_a_box", boxes.append)
    monkeypatch.setattr(sys, "stderr", None)
    assert packaged.run(["--lang", "en"]) == packaged.CRASHED
    assert boxes == [f"Lifepad has crashed. The details are in {crashes.log_path()}"]
    assert "ZeroDivisionError" in crashes.log_path().read_text()


def test_a_crash_in_machine_code_is_logged_and_told_once():
    def start(then):
        program = f"from game import crashes\nwith crashes.watching() as news: print(news); {then}"
        command = [sys.executable, "-u", "-c", program]
        return subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout.strip()

    assert start("import faulthandler; faulthandler._sigsegv()") == "None"
    assert "Segmentation fault" in crashes.log_path().read_text()
    assert start("pass").endswith(str(crashes.log_path()))
    assert start("pass") == "None"
