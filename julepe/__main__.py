import sys
from pathlib import Path

# `python -m` looks in the working directory first, where somebody's vision.py would hide ours.
if Path(sys.path[0]).resolve() == Path.cwd() != Path(__file__).resolve().parents[1]:
    del sys.path[0]

from julepe.cli import main  # noqa: E402

sys.exit(main())
