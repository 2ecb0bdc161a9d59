"""Builds the Windows package: a zip that holds Python and everything else."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent.parent
PYTHON = "3.12"
_UNUSED = (
    "conda-meta", "include", "libs", "tcl", "Tools", "Scripts", "**/*.pdb", "**/__pycache__",
    "Library/include", "Library/lib", "Library/bin/*.exe", "Library/bin/t[ck]*.dll", "Lib/test",
    "Lib/ensurepip", "Lib/idlelib", "Lib/tkinter", "Lib/turtledemo", "DLLs/_tkinter.pyd",
    "lib/python3.*", "bin", "etc", "share", "Library/bin/*.pl", "Lib/site-packages/numpy/**/tests",
    "Lib/site-packages/bin", "Lib/site-packages/*.dist-info/direct_url.json",
)  # fmt: skip


def build(zipped: Path, wheel: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch) / "Julepe"
        _add_python(folder / "python", Path(scratch) / "downloads")
        _add_packages(folder / "python/Lib/site-packages", wheel)
        _trim(folder / "python")
        shutil.copy(CHECKOUT / "LICENSE", folder / "LICENSE.txt")
        for name in ("Julepe.cmd", "LEEME.txt"):
            text = (CHECKOUT / "bundle" / name).read_text("utf-8")
            (folder / name).write_text(text, "utf-8", newline="\r\n")
        made = shutil.make_archive(str(folder), "zip", scratch, folder.name)
        zipped.parent.mkdir(parents=True, exist_ok=True)
        shutil.move(made, zipped)


def _add_python(prefix: Path, downloads: Path) -> None:
    """From conda-forge, whose build brings the C++ runtime that a bare Windows lacks."""
    run(
        "micromamba", "create", "--yes", "--quiet", "--prefix", prefix, "--root-prefix", downloads,
        "--override-channels", "--channel", "conda-forge", "--platform", "win-64", "--always-copy",
        "--no-py-pin", "--no-pyc", f"python={PYTHON}",
    )  # fmt: skip
    for licences in downloads.rglob("info/licenses"):
        shutil.copytree(licences, prefix / "licenses" / licences.parents[1].name)


def _add_packages(target: Path, wheel: Path) -> None:
    """With uv, since pip would read the lock's markers as those of this machine."""
    run(
        sys.executable, "-m", "uv", "pip", "install", "--quiet", "--target", target,
        "--python-platform", "x86_64-pc-windows-msvc", "--python-version", PYTHON,
        "--only-binary", ":all:", "--reinstall-package", "julepe",
        "--link-mode", "copy", "--requirements", CHECKOUT / "requirements/play.txt", wheel,
    )  # fmt: skip


def _trim(prefix: Path) -> None:
    for unused in _UNUSED:
        for path in list(prefix.glob(unused)):
            shutil.rmtree(path) if path.is_dir() else path.unlink()
    for path in prefix.iterdir():  # to Windows, an emptied `lib` is the same as `Lib`
        if path.is_dir() and not any(path.iterdir()):
            path.rmdir()


def run(*command: object) -> None:
    try:
        subprocess.run([str(word) for word in command], check=True)
    except FileNotFoundError:
        sys.exit(f"the package is built with {command[0]}: install it first")
    except subprocess.CalledProcessError:
        sys.exit("the package was not built: see above")
