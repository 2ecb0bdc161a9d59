"""The files that go with a change to the journal, moved when that change is certain.

The change itself notes what is left to do, so a kill leaves either the old state, or one that the
next start finishes.
"""

from referee.journal import Journal

FOLDERS = {"decks": "deck-*.npz", "photos": "card-*.jpg", "replays": "*.reel"}
STAGED = "restoring"  # where a backup is unpacked


def finish(journal: Journal) -> None:
    """Safe to repeat, from wherever it was cut off."""
    if not (left := journal.leftovers()):
        return
    data, files = journal.path.parent, set(left.files)
    for folder, pattern in FOLDERS.items():
        for path in list((data / folder).glob(pattern)):
            if path.name in files or path.name.split("-")[0] == str(left.evening):
                path.unlink(missing_ok=True)
        for path in list((data / STAGED / folder).glob(pattern)) if left.staged else ():
            (data / folder).mkdir(exist_ok=True)
            path.replace(data / folder / path.name)
    journal.leave(None)
