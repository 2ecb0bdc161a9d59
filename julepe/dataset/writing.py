"""Samples, in the folders that Ultralytics and CVAT expect."""

import csv
from collections import Counter
from collections.abc import Iterable, Sequence
from math import ceil
from pathlib import Path

from julepe.dataset.samples import Sample
from vision.sighting import NAMES

HELD_OUT = 0.2
_ABOUT = """Cards played at a Julepe table, as an Ultralytics oriented-box data set.

Every outline is model-labelled. labels.csv has a row for each line of each label file. Its
"named_by" is "person" if somebody confirmed or corrected that card, and "model" if it is
model-labelled: the table did not object, but nobody checked it.

Other cards are blurred, and so are those in question. People are not.
"""


def write(samples: Iterable[Sample], folder: Path) -> Counter[str]:
    """Counts the `pictures`, and the labels named by a `person` and by the `model`."""
    for part in ("images", "labels"):
        for split in ("train", "val"):
            (folder / part / split).mkdir(parents=True)
    kept: dict[str, Sample] = {}
    for number, sample in enumerate(samples):
        name = f"{sample.source}-hand{sample.hand}-{number:05}"
        (folder / "images" / "train" / f"{name}.jpg").write_bytes(sample.picture)
        kept[name] = sample._replace(picture=b"")
    counts, held_out = Counter(pictures=len(kept)), _held_out(list(kept.items()))
    with (folder / "labels.csv").open("w", newline="", encoding="utf-8") as file:
        sheet = csv.writer(file)
        sheet.writerow(("image", "line", "card", "named_by", "camera_read", "shows"))
        for name, sample in kept.items():
            split = "val" if name in held_out else "train"
            image, shows = f"images/{split}/{name}.jpg", "table" if sample.whole_table else "card"
            (folder / "images" / "train" / f"{name}.jpg").replace(folder / image)
            lines = []
            for line, (card, confirmed, corners, reading) in enumerate(sample.labels, 1):
                counts[who := "person" if confirmed else "model"] += 1
                sheet.writerow((image, line, card, who, reading, shows))
                numbers = " ".join(f"{number:.5f}" for number in corners.ravel())
                lines.append(f"{NAMES.index(card)} {numbers}\n")
            (folder / "labels" / split / f"{name}.txt").write_text("".join(lines))
    classes = "".join(f'  {number}: "{card}"\n' for number, card in enumerate(NAMES))
    val = "val" if held_out else "train"  # both programs refuse an empty folder
    (folder / "data.yaml").write_text(f"train: images/train\nval: images/{val}\nnames:\n{classes}")
    (folder / "README.txt").write_text(_ABOUT)
    return counts


def _held_out(samples: Sequence[tuple[str, Sample]]) -> set[str]:
    """The last evenings; of one evening, the last hands; and of one hand, the last pictures."""
    for depth in (1, 2, 3):
        groups = {name: (sample.source, sample.hand, name)[:depth] for name, sample in samples}
        if len(distinct := list(dict.fromkeys(groups.values()))) > 1:
            last = set(distinct[-ceil(HELD_OUT * len(distinct)) :])
            return {name for name, group in groups.items() if group in last}
    return set()
