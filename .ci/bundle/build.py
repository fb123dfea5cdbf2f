"""Build this system's program in the working folder, and pack it into the folder that is named."""

import os
import platform
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

HERE = Path(__file__).absolute().parent
ROOT = HERE.parents[1]
SYSTEM = {"linux": "linux", "win32": "windows", "darwin": "macos"}[sys.platform]
PROGRAM = Path("dist", "Lifepad")

sys.path.insert(0, str(ROOT))


def build_kernels():
    """Every module's, for every level of processor."""
    from game.model.native import build, llvm
    from game.model.native.__main__ import every_unit
    from game.model.native.cache import CodeFile

    build.leave_all_to_the_linker()
    Path("prebuilt").mkdir()
    for unit in every_unit():
        sources = build.lowered(unit.kernels)
        for level in llvm.levels():
            print(unit.module, level, flush=True)
            os.environ["LIFEPAD_CPU"] = level
            llvm.processor.cache_clear()
            file = CodeFile(unit.module, level)
            Path("prebuilt", file.file_name).write_bytes(file.sealed(llvm.linked(*sources)))


def draw_icons():
    import pygame
    from PIL import Image

    drawn = pygame.image.load_sized_svg(ROOT / "assets" / "icons" / "lifepad.svg", (512, 512))
    icon = Image.frombytes("RGBA", drawn.size, pygame.image.tobytes(drawn, "RGBA"))
    for kind in "png", "ico", "icns":
        icon.save(f"lifepad.{kind}")


def pack_for_linux(download, _):
    for path in Path("lifepad.png"), HERE / "lifepad.desktop", HERE / "add-to-menu.sh":
        shutil.copy(path, PROGRAM)

    def unowned(member):
        member.uid = member.gid = 0
        member.uname = member.gname = ""
        return member

    with tarfile.open(f"{download}.tar.gz", "w:gz") as archive:
        archive.add(PROGRAM, PROGRAM.name, filter=unowned)


def pack_for_windows(download, version):
    # Windows always uses its own. Wine 8's is too old for numpy, and it looks for another here.
    for runtime in PROGRAM.glob("_internal/ucrtbase.dll"):
        shutil.copy(runtime, PROGRAM)
    shutil.make_archive(str(download), "zip", PROGRAM.parent, PROGRAM.name)
    facts = f'!define VERSION "{version}"\n!define DOWNLOAD "{download.name}"\n'
    Path("facts.nsh").write_text(facts)


def pack_for_macos(download, _):
    shutil.rmtree(PROGRAM)
    shutil.copy("NOTICES.txt", "dist")
    Path("dist", "Applications").symlink_to("/Applications")
    options = "-volname", "Lifepad", "-srcfolder", "dist", "-format", "ULMO", "-ov"
    subprocess.run(["hdiutil", "create", *options, f"{download}.dmg"], check=True)


def main(folder):
    from game import __version__

    print("== Kernels", flush=True)
    build_kernels()
    draw_icons()
    print("== Program", flush=True)
    command = [sys.executable, "-m", "PyInstaller", "--log-level", "WARN", HERE / "lifepad.spec"]
    subprocess.run(command, check=True)
    shutil.copy("NOTICES.txt", PROGRAM)
    print("== Download", flush=True)
    machine = platform.machine().lower().replace("amd64", "x86_64")
    pack = {"linux": pack_for_linux, "windows": pack_for_windows, "macos": pack_for_macos}[SYSTEM]
    pack(Path(folder, f"Lifepad-{__version__}-{SYSTEM}-{machine}"), __version__)


if __name__ == "__main__":
    main(sys.argv[1])
