import shutil
import tempfile
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from julepe.backups.borrowing import borrowed
from julepe.dataset import samples
from julepe.dataset.samples import Sample
from julepe.dataset.writing import write
from julepe.replays.reel import Reel
from julepe.replays.saved import Saved
from referee.journal import Journal
from referee.refusal import Refusal


def run(options: Namespace) -> None:
    out: Path = options.out.resolve()
    if out.exists() and not (out.is_dir() and not any(out.iterdir())):
        raise Refusal(f"{options.out} is there already: choose a new name, or an empty folder")
    out.parent.mkdir(parents=True, exist_ok=True)
    found = (
        sample
        for sample in _samples(options)
        if not options.confirmed or any(label.confirmed for label in sample.labels)
    )
    with tempfile.TemporaryDirectory(dir=out.parent) as name:
        counts = write(found, draft := Path(name) / "set")
        if not counts["pictures"]:
            kind = "that a person named" if options.confirmed else "that was played"
            raise Refusal(f"there is no film or photograph of a card {kind}")
        if out.is_dir():
            for part in list(draft.iterdir()):
                part.replace(out / part.name)
        elif out.suffix.lower() == ".zip":
            Path(shutil.make_archive(str(draft), "zip", draft)).replace(out)
        else:
            draft.replace(out)
    print(
        f"Wrote {counts['pictures']} pictures to {options.out}. Of their labels, a person named "
        f"{counts['person']} and {counts['model']} are model-labelled, as all outlines are."
    )


def _samples(options: Namespace) -> Iterator[Sample]:
    for number, path in enumerate(options.saved, 1):
        yield from samples.of_saved(f"saved{number}", Saved(path))
    if options.saved:
        return
    with borrowed(options.data) as writer:
        reel = Reel(options.data / "replays")
        for listed in reversed(writer.read(Journal.evenings)):
            if evening := writer.stored(listed.id):
                yield from samples.of_evening(listed.id, evening, reel, options.data / "photos")
