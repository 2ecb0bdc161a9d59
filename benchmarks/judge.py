"""Hands a second through `julepe judge --json`, start-up included, at two lengths of record."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random

from referee import PRESETS, Game, write_record
from simulator.players import play_evening


def main() -> None:
    start = Game.start(
        [f"P{n}" for n in range(1, 7)], 3, 50, PRESETS["julepe"].with_options({"fall_cap": "30"})
    )
    block = play_evening(start, Random(1), hands=600)  # whole rounds of dealing, so it can repeat
    with tempfile.TemporaryDirectory() as folder:
        for repeats in (10, 100):
            record = Path(folder) / "record.txt"
            record.write_text(write_record(start, block * repeats))
            began = time.perf_counter()
            subprocess.run(
                [sys.executable, "-m", "julepe", "judge", "--json", record],
                check=True,
                stdout=subprocess.DEVNULL,
            )
            seconds, hands = time.perf_counter() - began, 600 * repeats
            print(
                f"{hands} hands of {len(block) / 600:.1f} lines: {seconds:.2f} s, "
                f"{hands / seconds:.0f} a second"
            )


if __name__ == "__main__":
    main()
