import json
import sys
from argparse import Namespace
from pathlib import Path
from typing import Any

import cv2

from julepe.commands.scan import recogniser_for
from julepe.following.follower import Follower
from julepe.report import report
from models.weights import Image
from referee.evening import Entry, Evening
from referee.events import Play
from referee.game import by_hand
from referee.notation import write_event
from referee.record import load_record, replay, write_record
from referee.refusal import Refusal
from referee.table import Table
from referee.verdict import verdict
from vision.drawing import outlined
from vision.sources import Video
from vision.tracker import Tracker


def run(options: Namespace) -> None:
    for output in filter(None, (options.record, options.annotate)):
        if output.resolve() in (options.video.resolve(), options.game.resolve()):
            raise Refusal(f"{output} is also an input: choose another name to write to")
        if not output.parent.is_dir():
            raise Refusal(f"cannot write {output}: there is no such folder")
    table = _set_table(options.game)
    _watch(Video(options.video), table, options)
    evening = table.evening
    if options.record:
        options.record.write_text(
            write_record(evening.games[0], (e.event for e in evening.entries)), "utf-8"
        )
    hands, questions = (
        list(by_hand(evening.games)),
        [_question(evening, place) for place in evening.asking],
    )
    doubtful = {
        question["hand"]
        for question in questions
        if question["about"] not in ("dealer", "turn_up_taken")
    }
    if not options.json:
        print("\n".join(report(hands, doubtful=doubtful)))
        for question in questions:
            print(
                f"Doubt in hand {question['hand']} ({question['about'].replace('_', ' ')}): "
                f"{question['reading']}"
            )
        return
    result = verdict(hands)
    for number in doubtful:
        for violation in result["hands"][number - 1]["violations"]:
            violation["doubtful"] = True
    plays = [
        {"player": entry.event.player, "card": str(entry.event.card), "time": entry.time}
        for place, entry in enumerate(evening.entries)
        if isinstance(entry.event, Play) and evening.counts(place)
    ]
    print(json.dumps(result | {"plays": plays, "questions": questions}))


def _set_table(record: Path) -> Table:
    try:
        first, *steps = replay(load_record(record))
    except Refusal as refusal:
        raise Refusal(f"{record}: {refusal}") from None
    if played := [step.line for step in steps if isinstance(step.event, Play)]:
        raise Refusal(
            f"{record}: line {played[0]}: the plays come from the video; give the header, and "
            "at most the first deal"
        )
    table = Table()
    table.begin(first.game)
    table.commit(table.evening.adding(*(Entry(step.event) for step in steps if step.event)))
    return table


def _watch(video: Video, table: Table, options: Namespace) -> None:
    tracker, follower = Tracker(recogniser_for(options)), Follower(table)
    writer, shown = None, -1
    try:
        for time, frame in video.frames():
            follower.follow(tracker.see(frame, time), time)
            if options.annotate:
                writer = writer or _writer(options.annotate, video.rate, frame)
                writer.write(outlined(frame, tracker.in_view))
            if sys.stderr.isatty() and int(time) != shown:
                shown = int(time)
                print(
                    f"\r{shown} of {video.seconds:.0f} s, hand {table.evening.game.number}",
                    end="",
                    file=sys.stderr,
                )
    finally:
        if writer:
            writer.release()
        if shown >= 0:
            print(file=sys.stderr)
    follower.finish()


def _writer(path: Path, rate: float, frame: Image) -> cv2.VideoWriter:
    codec = cv2.VideoWriter.fourcc(*("MJPG" if path.suffix.lower() == ".avi" else "mp4v"))
    writer = cv2.VideoWriter(str(path), cv2.CAP_FFMPEG, codec, rate, frame.shape[1::-1])
    if not writer.isOpened():
        raise Refusal(
            f"cannot write {path}: name it .mp4 or .avi, in a folder that can be written to"
        )
    return writer


def _question(evening: Evening, place: int) -> dict[str, Any]:
    entry = evening.entries[place]
    assert entry.question is not None
    return {
        "hand": evening.games[place + 1].number,
        "time": entry.time,
        "about": entry.question.about,
        "reading": write_event(entry.event),
        "likely": [*map(str, entry.question.cards), *entry.question.players],
    }
