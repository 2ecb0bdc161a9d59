"""Builds what a release holds: the wheel, the Windows zip, their checksums and the notes."""

import argparse
import hashlib
import json
import re
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

from bundle import windows
from bundle.windows import CHECKOUT, run

ZIP, CHECKSUMS, NOTES = "Julepe-Windows.zip", "SHA256SUMS.txt", "NOTES.md"
FORM = "hand.yml"  # in .github/ISSUE_TEMPLATE


def version() -> str:
    return str(
        tomllib.loads((CHECKOUT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    )


def notes() -> str:
    """This version's part of the changelog."""
    changelog = (CHECKOUT / "CHANGELOG.md").read_text("utf-8")
    if not (found := re.search(rf"(?ms)^## {re.escape(version())}\n(.*?)(?=^## |\Z)", changelog)):
        sys.exit(f"CHANGELOG.md has no heading '## {version()}'")
    return found[1].strip() + "\n"


def build_wheel(folder: Path, repository: str | None) -> Path:
    """With the address of a `repository`, the page links to its form for reports."""
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    names = subprocess.check_output(listing, cwd=CHECKOUT, encoding="utf-8").split("\0")
    with tempfile.TemporaryDirectory() as scratch:
        for name in (name for name in names if (CHECKOUT / name).is_file()):
            (copy := Path(scratch, name)).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(CHECKOUT / name, copy)
        if repository:
            form = f"{repository.rstrip('/')}/issues/new?template={FORM}&version={version()}"
            with open(Path(scratch, "pyproject.toml"), "a", encoding="utf-8") as project:
                project.write(f"\n[project.urls]\nReports = {json.dumps(form)}\n")
        run(sys.executable, "-m", "uv", "build", "--quiet", "--wheel", "-o", folder, scratch)
    return next(folder.glob(f"julepe-{version()}-*.whl"))


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return f"{hashlib.file_digest(file, 'sha256').hexdigest()}  {path.name}\n"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bundle.release", description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?", default=Path("dist"))
    parser.add_argument("--tag", help="refuse to build unless this is v and the version")
    parser.add_argument("--repository", metavar="URL", help="where reports are to be filed")
    options = parser.parse_args()
    if options.tag not in (None, f"v{version()}"):
        sys.exit(f"the tag is {options.tag}, but pyproject.toml has version {version()}")
    if options.repository and not options.repository.startswith("https://"):
        sys.exit("give the repository's whole address, from https://")
    folder, written = options.folder.resolve(), notes()
    wheel = build_wheel(folder, options.repository)
    windows.build(zipped := folder / ZIP, wheel)
    (folder / CHECKSUMS).write_text(_checksum(zipped) + _checksum(wheel), "ascii", newline="\n")
    (folder / NOTES).write_text(written, "utf-8")
    for path in zipped, wheel:
        print(f"{path}: {path.stat().st_size >> 20} MB")


if __name__ == "__main__":
    main()
