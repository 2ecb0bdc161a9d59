"""The command line: its options, and errors as one line and exit status 2."""

import argparse
import importlib
import io
import os
import re
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from decimal import Decimal, InvalidOperation
from pathlib import Path
from typing import NoReturn

from platformdirs import user_data_path

from julepe.hosting.terminal import system_language
from referee.journal import JournalError
from referee.refusal import Refusal
from referee.release import version
from vision.capture.passwords import may_hold_one

DEFAULT_PORT = 8040
_AT_THE_TABLE = ("start", "serve", "demo")  # the rest answer in English, which programs may read


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        """It quotes what it did not understand, which may be a camera's address."""
        words = message.split(" ")
        super().error(" ".join("…" if may_hold_one(w.rstrip(":")) else w for w in words))


def _port(text: str) -> int:
    if not (text.isascii() and text.isdigit() and int(text) < 65536):
        raise argparse.ArgumentTypeError("a port is a number from 0 to 65535")
    return int(text)


def _money(text: str) -> Decimal:
    if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", text.strip()):
        whole, decimals = re.sub("[.,]", "", text), f"{text.replace(',', '.')}0"
        raise argparse.ArgumentTypeError(
            f"{text} could be {whole} or {decimals}: write one of them"
        )
    try:
        if 0 < (value := Decimal(text.replace(",", "."))) < 10**9:
            return value
    except InvalidOperation:
        pass
    raise argparse.ArgumentTypeError("a chip's value is a positive number, such as 0.05")


def _rate(text: str) -> float:
    with suppress(ValueError):
        if 1 <= (rate := float(text.replace(",", "."))) <= 240:
            return rate
    raise argparse.ArgumentTypeError("a film has from 1 to 240 frames a second")


def parser() -> argparse.ArgumentParser:
    top = _Parser(
        prog="julepe",
        description="A referee for Julepe and Tomate, played with real cards in front of a camera.",
        epilog=(
            "Exit status: 0 when the input was understood, violations or not; 2 when it was not."
        ),
    )
    top.add_argument("--version", action="version", version=f"julepe {version()}")
    commands = top.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, purpose: str, *shared: str) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=purpose, description=purpose)
        if "json" in shared:
            sub.add_argument("--json", action="store_true", help="print JSON, for programs")
        if "deck" in shared:
            sub.add_argument("--deck", metavar="NAME", help="a deck taught with 'julepe learn'")
        if "weights" in shared:
            sub.add_argument(
                "--weights",
                type=Path,
                metavar="DIR|FILE",
                help="a folder with the networks, or an Ultralytics oriented-box model in ONNX "
                "to locate the cards",
            )
        if "rate" in shared:
            sub.add_argument(
                "--rate",
                type=_rate,
                metavar="N",
                help="frames a second, for a film that lacks them",
            )
        if "data" in shared:
            usual = user_data_path("julepe", appauthor=False)
            sub.add_argument(
                "--data",
                type=Path,
                default=usual,
                metavar="DIR",
                help="where evenings and decks are kept (default: %(default)s)",
            )
        if "listen" in shared:
            sub.add_argument(
                "--host", default="0.0.0.0", metavar="H", help="address to listen on (default: all)"
            )
            sub.add_argument(
                "--port",
                type=_port,
                default=DEFAULT_PORT,
                metavar="N",
                help="the page's port; 0 picks a free one (default: %(default)s)",
            )
        return sub

    for name, purpose in (
        ("start", "run the table, or find the running one, and open its page (the default)"),
        ("serve", "run the table and print the page's address"),
    ):
        table = command(name, purpose, "listen", "data", "deck", "weights", "rate")
        table.add_argument(
            "--camera",
            metavar="N|URL|FILE",
            help="a webcam's number, a stream, a video, or 'none' (default: the webcam last "
            "chosen on the page, or else the first)",
        )
        table.add_argument("--unpair", action="store_true", help="make every device pair again")
    demo = command("demo", "run the table on a rendered hand; needs no camera", "listen")
    demo.add_argument("--no-browser", action="store_true", help="do not open the page")
    scan = command("scan", "name the face-up cards in pictures", "json", "deck", "data", "weights")
    scan.add_argument("pictures", nargs="+", metavar="PICTURE", help="JPEG, PNG, HEIC or WebP")
    judge = command("judge", "judge a game record", "json")
    judge.add_argument("record", type=Path, metavar="RECORD", help="the record, as plain text")
    judge.add_argument("--ledger", action="store_true", help="list every movement of chips")
    judge.add_argument(
        "--chip-value", type=_money, metavar="X", help="what a chip is worth, for who pays whom"
    )
    watch = command("watch", "referee a filmed game", "json", "deck", "data", "weights", "rate")
    watch.add_argument("video", type=Path, metavar="VIDEO", help="the film, or a saved hand")
    watch.add_argument(
        "--game",
        type=Path,
        metavar="RECORD",
        help="the header, and perhaps the first deal; a saved hand has its own",
    )
    watch.add_argument("--record", type=Path, metavar="FILE", help="write the game record here")
    watch.add_argument(
        "--annotate",
        type=Path,
        metavar="FILE",
        help="write a video with played cards outlined and held ones blurred (.mp4 or .avi)",
    )
    watch.add_argument(
        "--masks", action="store_true", help="draw faces, backs, hands and who holds what in it"
    )
    learn = command("learn", "learn a deck from photographs of it spread out", "data")
    learn.add_argument("name", metavar="NAME", help="what to call the deck")
    learn.add_argument(
        "pictures", nargs="+", type=Path, metavar="PICTURE", help="cards face up, not touching"
    )
    learn.add_argument(
        "--in-order",
        action="store_true",
        help="any deck, from one picture of four rows: oros, copas, espadas and bastos, 1 to 12",
    )
    score = command(
        "score", "score the weights on a folder of labelled photographs", "json", "weights"
    )
    score.add_argument(
        "folder",
        type=Path,
        metavar="FOLDER",
        help="pictures and labels.json; without that file, any card named is wrong",
    )
    _commands_for_what_is_stored(command)
    command("doctor", "check cameras, weights, speed, port and data folder", "listen", "data")
    return top


def _commands_for_what_is_stored(command: Callable[..., argparse.ArgumentParser]) -> None:
    table = command("standings", "print the standings, and what is still owed", "json", "data")
    table.add_argument("--csv", action="store_true", help="print the table for a spreadsheet")
    table.add_argument("--year", type=int, metavar="Y", help="only that year's evenings")
    table.add_argument("--from", dest="first", metavar="DAY", help="such as 2026-09-01")
    table.add_argument("--until", dest="last", metavar="DAY", help="the last day that counts")
    backup = command("backup", "save all that is stored in one file, even during play", "data")
    backup.add_argument(
        "file", type=Path, metavar="FILE", help="a new zip file, or a folder for it"
    )
    backup.add_argument("--no-film", action="store_true", help="leave out the replays")
    restore = command("restore", "put a backup in place of what is stored", "data")
    restore.add_argument("file", type=Path, metavar="FILE", help="the backup, zipped or not")
    restore.add_argument("--yes", action="store_true", help="though something would be lost")
    dataset = command("dataset", "write the evenings' cards as an oriented-box data set", "data")
    dataset.add_argument("out", type=Path, metavar="OUT", help="a new folder, or a .zip for CVAT")
    dataset.add_argument(
        "saved", nargs="*", type=Path, metavar="SAVED", help="saved hands, in place of the evenings"
    )
    dataset.add_argument(
        "--confirmed", action="store_true", help="only pictures of a card that a person named"
    )


def complain(error: Exception) -> int:
    cause = (
        f"{error.filename}: {error.strerror}"
        if isinstance(error, OSError) and error.filename
        else str(error)
    )
    print("julepe:", " ".join(cause.splitlines()), file=sys.stderr)
    return 2


def main(arguments: Sequence[str] | None = None) -> int:
    options = parser().parse_args((sys.argv[1:] if arguments is None else arguments) or ["start"])
    # OpenCV and FFmpeg would print their own errors, camera passwords and all.
    os.environ["OPENCV_LOG_LEVEL"], os.environ["OPENCV_FFMPEG_LOGLEVEL"] = "SILENT", "-8"
    # With these, Windows takes many seconds to open a webcam.
    os.environ.setdefault("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", "0")
    sys.set_int_max_str_digits(0)  # an uncapped pot grows without bound
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        return int(importlib.import_module(f"julepe.commands.{options.command}").run(options) or 0)
    except BrokenPipeError:
        return 0
    except (Refusal, OSError) as error:
        refusal = error.refusal if isinstance(error, JournalError) else error
        if options.command in _AT_THE_TABLE and isinstance(refusal, Refusal):
            return complain(Exception(refusal.worded(system_language())))
        return complain(error)
    except KeyboardInterrupt:
        return 130
