"""Films hands with one fault at a time, ever stronger, to find where following gives way."""

from collections import Counter
from functools import partial
from multiprocessing import Pool

from benchmarks.filmed import evening_on_film, options_of, shoot_for
from simulator.room import Room

STRENGTHS = {
    "tremor": (8, 16, 32),
    "swing": (32, 64, 128),
    "sag": (150, 600),
    "knock": (100, 200, 400),
    "turn": (1, 2),
    "resize": (0.4, 0.65),
    "shadows": (0.7, 0.9),
    "bands": (0.35, 0.7),
    "flicker": (0.3, 0.7),
    "exposure": (0.5, 0.9),
    "colour": (0.3, 0.6),
    "lamp": (0.75, 0.85, 0.95),
    "blur": (2, 3, 5, 8),
    "cover": (0.15, 0.35, 0.6, 1),
    "freeze": (1, 2, 3, 5),
}
TILT = 25  # degrees
THREE_PLAYERS = 5  # seeds that are multiples of this


def main() -> None:
    parser = options_of(__doc__)
    parser.add_argument("--tables", type=int, default=2, help="hands at each strength")
    parser.add_argument("--faults", nargs="+", choices=STRENGTHS, default=list(STRENGTHS))
    options = parser.parse_args()
    seeds = [options.first_seed + THREE_PLAYERS * n for n in range(options.tables)]
    trials = [(fault, strength) for fault in options.faults for strength in STRENGTHS[fault]]
    shoots = [
        shoot_for(options, seed, room=Room(**{fault: strength}), hands=1, tilt=TILT)
        for fault, strength in trials
        for seed in seeds
    ]
    with Pool(options.workers) as pool:
        tallies = pool.imap(partial(evening_on_film, store=options.store, quiet=True), shoots)
        for fault, strength in trials:
            print(
                f"{fault} {strength}:", "; ".join(_told(next(tallies)) for _ in seeds), flush=True
            )


def _told(tally: Counter[str]) -> str:
    notes = [name for name in tally if name.startswith(("warned", "asked"))]
    notes += [name for name in ("false accusations", "hands wrong unasked") if tally[name]]
    return ", ".join([f"{tally['plays right']} of {tally['plays']}", *notes])


if __name__ == "__main__":
    main()
