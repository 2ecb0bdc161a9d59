import json
import sys
from argparse import Namespace
from pathlib import Path

import cv2

from julepe.commands.scan import recogniser_for
from julepe.following.layout import Layout
from julepe.following.loop import LOST, FrameLoop
from julepe.following.preview import preview, with_masks
from julepe.replays.marks import marked
from julepe.replays.saved import Saved, is_saved
from julepe.reports.watched import findings_json, print_findings, question_json
from julepe.storage.writer import Writer
from referee import taps
from referee.corrections import correct
from referee.doubt import Topic
from referee.events import Deal, Doubt, Play
from referee.exports import as_record
from referee.game import Game, by_hand
from referee.record import Step, load_record, replay
from referee.refusal import Refusal
from referee.release import version
from vision.capture.video import Video
from vision.drawing import boxed
from vision.happenings import TableLost
from vision.health.lapses import Lapse, Trouble


def run(options: Namespace) -> int:
    """The status is 1 if a saved hand does not come out as its record has it."""
    inputs = [path.resolve() for path in (options.video, options.game) if path]
    for output in filter(None, (options.record, options.annotate)):
        if output.resolve() in inputs:
            raise Refusal(f"{output} is also an input: choose another name to write to")
        if not output.parent.is_dir():
            raise Refusal(f"cannot write {output}: there is no such folder")
    if options.masks and not options.annotate:
        raise Refusal("--masks draws on the video that --annotate writes: give that too")
    saved = Saved(options.video) if is_saved(options.video) else None
    if bool(saved) == bool(options.game):
        raise Refusal("give --game for a film, but not for a saved hand, which has its own record")
    writer, corrected = _resume(saved, options.video) if saved else (_set_table(options.game), [])
    lapses = _watch(saved or Video(options.video, options.rate), writer, options)
    evening = writer.table.playing
    questions = [question_json(evening, place) for place in evening.asking]
    if evening.deals and (first := evening.entries[evening.deals[0]]).asks(Topic.DEALER):
        # That the last player deals is the record's own default, and puts no hand in doubt.
        evening = evening.after(correct(evening, evening.deals[0], [first.event]))
    standing = evening.standing(going_on=False)
    if options.record:
        options.record.write_text(as_record(evening, standing), "utf-8")
    marks = marked(corrected, standing.hands[saved.first_hand :]) if saved else None
    if options.json:
        against = {"marks": marks._asdict() | {"exact": marks.exact}} if marks else {}
        print(json.dumps(findings_json(evening, standing, questions, lapses) | against))
    else:
        if saved and saved.made_by:
            print(f"Saved by Julepe {saved.made_by}; this is {version()}.")
        print_findings(standing, questions, lapses)
        for line in marks.lines() if marks else ():
            print(line)
    return int(bool(marks and not marks.exact))


def _set_table(record: Path) -> Writer:
    try:
        first, *steps = replay(load_record(record))
    except Refusal as refusal:
        raise Refusal(f"{record}: {refusal}") from None
    if played := [step.line for step in steps if isinstance(step.event, Play)]:
        raise Refusal(
            f"{record}: line {played[0]}: the plays come from the video; give the header, and "
            "at most the first deal"
        )
    if bare := [s.line for s in steps if isinstance(s.event, Deal) and not s.event.turn_up]:
        raise Refusal(f"{record}: line {bare[0]}: give the turn-up, or leave the deal out")
    return _writer_at(first, steps)


def _resume(saved: Saved, path: Path) -> tuple[Writer, list[Game]]:
    """The table as far as the film's first deal, and the hands that the record has from there."""
    try:
        first, *steps = replay(saved.record)
    except Refusal as refusal:
        raise Refusal(f"{path}: {refusal}") from None
    deals = [n for n, step in enumerate(steps) if isinstance(step.event, Deal)]
    if not 1 <= saved.first_hand <= len(deals):
        raise Refusal(f"{path}: its record has no hand {saved.first_hand}")
    deal = deals[saved.first_hand - 1]
    told = [step for step in steps[: deal + 1] if not isinstance(step.event, Doubt)]
    named = (hand := steps[deal].game.hand) and hand.turn_up
    corrected = list(by_hand([step.game for step in steps[deal:]]))
    return _writer_at(first, told if named else told[:-1]), corrected


def _writer_at(first: Step, steps: list[Step]) -> Writer:
    writer = Writer()
    writer.begin(first.game)
    writer.tap(lambda table: taps.say(table.playing, [step.event for step in steps if step.event]))
    return writer


def _watch(video: Video | Saved, writer: Writer, options: Namespace) -> list[Lapse]:
    cv2.setNumThreads(1)  # on thumbnails, its other threads only spin
    loop = FrameLoop(writer, recogniser_for(options, threads=1))
    layout = Layout(writer, loop)
    if isinstance(video, Saved):  # they were learned from earlier hands, or placed
        layout.place_seats(video.seats)
    film, size, shown, time = None, (0, 0), -1, 0.0
    try:
        for time, frame in video.frames() if options.annotate else video.frames(loop.wants):
            if loop.wants(time):
                try:
                    layout.tell_the_follower()
                    if TableLost() in loop.see(frame, time, video.damaged):
                        layout.place_seats({})
                except Exception:  # the rest of the film is still worth having
                    loop.fail(time)
            if options.annotate:
                size = size if film else (frame.shape[1], frame.shape[0])
                film = film or _film(options.annotate, video.rate, size)
                shared = preview(frame, time, loop.pipeline, loop.public)
                if options.masks:
                    seats = loop.follower.placed or loop.follower.seats
                    shared = with_masks(shared, loop.pipeline, seats)
                film.write(boxed(shared, size))
            if sys.stderr.isatty() and int(time) != shown:
                shown = int(time)
                print(
                    f"\r{shown} of {video.seconds:.0f} s, hand {writer.table.playing.game.number}",
                    end="",
                    file=sys.stderr,
                )
    finally:
        if film:
            film.release()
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


def _film(path: Path, rate: float, size: tuple[int, int]) -> cv2.VideoWriter:
    codec = cv2.VideoWriter.fourcc(*("MJPG" if path.suffix.lower() == ".avi" else "mp4v"))
    film = cv2.VideoWriter(str(path), cv2.CAP_FFMPEG, codec, rate, size)
    if not film.isOpened():
        raise Refusal(
            f"cannot write {path}: name it .mp4 or .avi, in a folder that can be written to"
        )
    return film
