"""The project's own deck. `python -m models.deck` draws it again into `faces/`."""

from pathlib import Path

FACES = Path(__file__).parent / "faces"
