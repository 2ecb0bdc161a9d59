"""Films whole evenings, gives the referee the pixels, and compares what it made of them."""

import argparse
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from multiprocessing import Pool
from pathlib import Path
from random import Random

import cv2

from benchmarks.decks import learned, worn_deck
from julepe.following.follower import Follower
from models import weights
from models.deck import FACES
from models.film.camera import Camera
from models.film.director import Director, Manners
from models.film.players import play_hand
from models.render.tables import any_table
from models.render.wardrobe import CALIBRATION_DECK, SCORING_DECK, french_photographs
from models.weights import Image
from referee.corrections import correct
from referee.evening import Entry, Evening, Splice
from referee.events import Deal, Event, Force, In, Play, Postre
from referee.game import Game
from referee.hand import Hand
from referee.refusal import Refusal
from referee.table import Table
from vision.recogniser import Recogniser
from vision.tracker import Tracker

HANDS_AN_EVENING = 5  # the first has everybody in it, and one has a breach


@dataclass(frozen=True)
class Shoot:
    seed: int
    deck: Path = FACES
    data: Path | None = None
    weights: Path = weights.FOLDER
    rate: float = 10
    size: tuple[int, int] = (1280, 720)
    learn: bool = False  # the deck, before playing
    hands: int = HANDS_AN_EVENING
    photographs: str = "french-test"


def table_top(shoot: Shoot, rng: Random) -> Image:
    """Half the tables are real: a photograph's largest strip without cards, mirrored to fit."""
    if shoot.data is None or shoot.seed // 2 % 2:
        return any_table((640, 360), rng)
    photograph = rng.choice(
        [p for p in french_photographs(shoot.data / "photos" / shoot.photographs) if p.boxes]
    )
    top, bottom = min(box[1] for box in photograph.boxes), max(box[3] for box in photograph.boxes)
    strip = max(photograph.picture[: max(top, 8)], photograph.picture[bottom:], key=len)[:360, :640]
    return cv2.copyMakeBorder(
        strip, 0, 360 - strip.shape[0], 0, 640 - strip.shape[1], cv2.BORDER_REFLECT
    )


def evening_on_film(shoot: Shoot) -> Counter[str]:
    cv2.setNumThreads(1)
    rng = Random(shoot.seed)
    start = Game.start([f"P{n + 1}" for n in range(3 + shoot.seed % 5)], 3, 50)
    director = Director(
        start, Manners(pile=bool(shoot.seed % 2), face_up_tricks=rng.random() < 0.4), rng
    )
    camera = Camera(table_top(shoot, rng), rng, shoot.size, shoot.deck)
    table = Table()
    table.begin(start)
    recogniser = Recogniser(shoot.weights, threads=1)
    if shoot.learn:
        recogniser.read.familiar = learned(recogniser, worn_deck(shoot.deck, Random(0)), Random(0))
    tracker, follower = Tracker(recogniser), Follower(table)
    tally: Counter[str] = Counter()
    breach, filmed = rng.randrange(shoot.hands), 0.0
    for number in range(shoot.hands):
        director.actors.clear()
        events = play_hand(director.game, rng, number == breach, everybody=number == 0)
        if number == 0:  # as `watch` is told of the first deal
            table.commit(table.evening.adding(Entry(events[0])))
        director.act(events)
        if rng.random() < 0.08:
            camera.bumps.append(rng.uniform(filmed, director.time))
        accused = set()
        for time, frame in camera.film(director.actors, director.time, shoot.rate, filmed):
            follower.follow(tracker.see(frame, time), time)
            if (
                (hand := table.evening.game.hand)
                and not table.evening.asking
                and table.evening.game.number > number
            ):
                accused |= {(found.player, found.card) for found in hand.violations}
        filmed = director.time
        truth = director.game.hand
        assert truth is not None
        result = _score(table, director.game, truth, events)
        result["false accusations"] = len(accused - {(v.player, v.card) for v in truth.violations})
        if (
            result["plays right"] < result["plays"]
            or result["questions"]
            or result["false accusations"]
            or not result["hands exact"]
        ):
            print(f"seed {shoot.seed} hand {number + 1}: {dict(+result)}", flush=True)
        tally += result
        if not result[
            "hands exact"
        ]:  # the table would put it right by taps; later hands start level
            first = next(
                (n for n, game in enumerate(table.evening.games) if game.number > number), 0
            )
            stop = len(table.evening.entries)
            table.commit(
                table.evening.splicing(
                    Splice(first - 1 if first else stop, stop, tuple(map(Entry, events)))
                )
            )
    return tally


def _score(table: Table, true_game: Game, truth: Hand, events: list[Event]) -> Counter[str]:
    evening = table.evening
    hand = evening.game.hand
    seen = {play[:3] for play in hand.plays} if hand else set()
    result = Counter(
        {
            "hands": 1,
            "plays": len(truth.plays),
            "plays right": sum(play[:3] in seen for play in truth.plays),
            "questions": len(evening.asking),
            "breaches": len(truth.violations),
        }
    )
    for place in evening.asking:
        result[f"asked: {evening.entries[place].question.about}"] += 1  # type: ignore[union-attr]
    for _ in range(len(evening.asking)):
        try:
            if evening.asking:
                place = evening.asking[0]
                table.commit(correct(evening, place, list(_answer(evening, place, truth, events))))
        except Refusal:
            break
    hand = evening.game.hand
    caught = set(hand.violations) if hand and not evening.asking else set()
    result["breaches caught"] = len(caught & set(truth.violations))
    same_chips = (evening.game.chips, evening.game.pot) == (true_game.chips, true_game.pot)
    result["hands exact"] = int(
        same_chips and caught == set(truth.violations) and evening.game.between_hands
    )
    return result


def _answer(evening: Evening, place: int, truth: Hand, events: list[Event]) -> Iterator[Event]:
    """What the players would tap, knowing what really happened."""
    entry, before = evening.entries[place], evening.games[place].hand
    event = entry.event
    if isinstance(event, Deal):
        yield events[0]
    elif isinstance(event, In):
        yield In(truth.players)
    elif isinstance(event, Postre | Force):
        yield from (e for e in events if e == event)
    elif isinstance(event, Play) and before and entry.question:
        trick = [play for play in truth.plays if play.trick == len(before.winners) + 1]
        by_card = entry.question.about == "seat"
        matches = (
            p for p in trick if (p.card == event.card if by_card else p.player == event.player)
        )
        yield from (Play(play.player, play.card) for play in matches)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--data", type=Path, help="without it, the project's own deck on drawn tables"
    )
    parser.add_argument("--tuning", action="store_true", help="the deck and tables kept for tuning")
    parser.add_argument("--learn", action="store_true", help="learn the deck first")
    parser.add_argument("--hands", type=int, default=200)
    parser.add_argument("--first-seed", type=int, default=1000)
    parser.add_argument("--weights", type=Path, default=weights.FOLDER)
    parser.add_argument("--workers", type=int, default=2)
    options = parser.parse_args()
    name, tables = (
        (CALIBRATION_DECK, "french-train") if options.tuning else (SCORING_DECK, "french-test")
    )
    deck = options.data / "decks" / name if options.data else FACES
    seeds = range(options.first_seed, options.first_seed + options.hands // HANDS_AN_EVENING)
    shoots = [
        Shoot(seed, deck, options.data, options.weights, learn=options.learn, photographs=tables)
        for seed in seeds
    ]
    with Pool(options.workers) as pool:
        tally = sum(pool.imap_unordered(evening_on_film, shoots), Counter({"false accusations": 0}))
    for name in sorted({*tally, "false accusations", "questions"}):
        print(f"{name}: {tally[name]}")


if __name__ == "__main__":
    main()
