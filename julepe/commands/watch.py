import json
import sys
from argparse import Namespace
from pathlib import Path
from typing import Any

import cv2

from julepe.commands.scan import recogniser_for
from julepe.loop import LOST, FrameLoop
from julepe.report import report
from referee.evening import Entry, Evening
from referee.events import Play
from referee.game import by_hand
from referee.notation import write_event
from referee.record import load_record, replay, write_record
from referee.refusal import Refusal
from referee.table import Table
from referee.verdict import verdict
from vision.drawing import boxed, outlined
from vision.health import Lapse, Trouble
from vision.video import Video


def run(options: Namespace) -> None:
    for output in filter(None, (options.record, options.annotate)):
        if output.resolve() in (options.video.resolve(), options.game.resolve()):
            raise Refusal(f"{output} is also an input: choose another name to write to")
        if not output.parent.is_dir():
            raise Refusal(f"cannot write {output}: there is no such folder")
    table = _set_table(options.game)
    lapses = _watch(Video(options.video), table, options)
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
        if question["about"] != "turn_up_taken"
        and (question["about"], question["hand"]) != ("dealer", 1)  # the record's own default
    }
    if not options.json:
        for lapse in lapses:
            print(
                f"julepe: from {lapse.time:.1f} to {lapse.until:.1f} s the picture could not be "
                f"followed ({lapse.trouble})",
                file=sys.stderr,
            )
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
    warnings = [
        {"time": round(lapse.time, 1), "until": round(lapse.until, 1), "trouble": lapse.trouble}
        for lapse in lapses
    ]
    print(json.dumps(result | {"plays": plays, "questions": questions, "warnings": warnings}))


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


def _watch(video: Video, table: Table, options: Namespace) -> list[Lapse]:
    cv2.setNumThreads(1)  # on thumbnails, its other threads only spin
    loop = FrameLoop(table, recogniser_for(options, threads=1))
    writer, size, shown, time = None, (0, 0), -1, 0.0
    try:
        for time, frame in video.frames() if options.annotate else video.frames(loop.wants):
            if loop.wants(time):
                try:
                    loop.see(frame, time, video.damaged)
                except Exception:  # the rest of the film is still worth having
                    loop.fail(time)
            if options.annotate:
                size = size if writer else (frame.shape[1], frame.shape[0])
                writer = writer or _writer(options.annotate, video.rate, size)
                writer.write(boxed(outlined(frame, loop.pipeline.in_view), size))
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
    if video.seconds - time > LOST:
        loop.wait(video.seconds, Trouble.DAMAGED)
        print(
            f"julepe: the film ends at {time:.0f} s, before its stated {video.seconds:.0f} s",
            file=sys.stderr,
        )
    loop.follower.finish()
    return loop.lapses


def _writer(path: Path, rate: float, size: tuple[int, int]) -> cv2.VideoWriter:
    codec = cv2.VideoWriter.fourcc(*("MJPG" if path.suffix.lower() == ".avi" else "mp4v"))
    writer = cv2.VideoWriter(str(path), cv2.CAP_FFMPEG, codec, rate, size)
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
