import json
import socket
import subprocess
import sys
from pathlib import Path

import cv2
import pytest

from benchmarks.filmed import evening_on_film
from julepe.storage.photos import Photos
from referee import Card
from simulator import demo
from simulator.camera import write_video
from simulator.shoots import Shoot
from vision.capture.video import Video

RECORDS = Path(__file__).parents[1] / "referee" / "records"
# The command, without its long wait for a camera that may yet be plugged in.
IMPATIENT = "-c", "import julepe.commands.serve as s; s.UNATTENDED = 1; import julepe.__main__"


@pytest.mark.slow
def test_watch_gives_every_play_the_revoke_and_the_chips(julepe, tmp_path):
    video, game, record, marked = (
        tmp_path / name for name in ("mano ñ.mp4", "game.txt", "out.txt", "marked.avi")
    )
    write_video(video, demo.film(rate=12, pace=1), demo.SIZE, 12)
    game.write_text(demo.HEADER + "deal Este 7O\n")
    status, out, _ = julepe(
        "watch", video, "--game", game, "--json", "--record", record, "--annotate", marked
    )
    result = json.loads(out)
    assert status == 0
    assert [
        f"play {play['player']} {play['card']}" for play in result["plays"]
    ] == demo.RECORD.splitlines()[6:]
    assert result["hands"][0]["violations"] == [
        {"player": "Sur", "rule": "follow_suit", "trick": 1, "card": "4E", "proof": "12C"}
    ]
    assert (result["chips"], result["pot"]) == (
        {"Norte": 47, "Oeste": 53, "Sur": 35, "Este": 53},
        12,
    )
    assert (result["questions"], result["warnings"]) == ([], [])
    assert json.loads(julepe("judge", record, "--json")[1])["chips"] == result["chips"]
    assert Video(marked).seconds == pytest.approx(Video(video).seconds)


@pytest.mark.slow
def test_watch_marks_what_it_missed_in_its_verdict_and_its_record(julepe, tmp_path):
    video, game, record = (tmp_path / name for name in ("a.mp4", "game.txt", "out.txt"))
    cut = (pair for pair in demo.film(rate=12, pace=1) if not 14.5 < pair[0] < 17.5)  # a card
    write_video(video, cut, demo.SIZE, 12)
    game.write_text(demo.HEADER + "deal Este 7O\n")
    seen = json.loads(julepe("watch", video, "--game", game, "--json", "--record", record)[1])
    assert None in [play["time"] for play in seen["plays"]]
    assert "# guess" in record.read_text()
    assert "play Sur 4E\ndoubt card" in record.read_text()
    assert [(v["player"], v["doubtful"]) for v in seen["hands"][0]["violations"]] == [("Sur", True)]
    judged = json.loads(julepe("judge", record, "--json")[1])
    assert judged == {name: seen[name] for name in judged}


@pytest.mark.slow
@pytest.mark.parametrize("seed", [500, 501], ids=["cards in front", "a central pile"])
def test_a_filmed_evening_with_fidgeting_players_in_a_poor_room(seed):
    tally = evening_on_film(Shoot(seed, hands=2))
    assert tally["false accusations"] == 0
    assert tally["hands exact"] == 2
    assert tally["plays right"] >= tally["plays"] - 1  # before any question is answered
    assert tally["questions"] <= 2


def test_judge_for_programs_and_for_people(julepe):
    record = RECORDS / "one-revoke.txt"
    assert json.loads(julepe("judge", record, "--json")[1]) == json.loads(
        record.with_suffix(".json").read_text()
    )
    told = julepe("judge", record, "--ledger", "--chip-value", "0,10")[1]
    for line in (
        "P4 had to follow suit in trick 4",
        "P4: -12 (breach)",
        "P4 pays P3 12 chips (1.20)",
    ):
        assert line in told


def test_scan_reads_the_good_pictures_and_names_the_bad_one(julepe, photograph, tmp_path):
    cv2.imwrite(str(tmp_path / "a.jpg"), photograph("1O 12B", 2))
    status, out, errors = julepe("scan", "--json", tmp_path / "gone.jpg", tmp_path / "a.jpg")
    cards = json.loads(out)["cards"]
    assert {card["card"] for card in cards} == {"1O", "12B"}
    assert len(cards[0]["corners"]) == 4
    assert (status, errors.count("\n"), "gone.jpg" in errors) == (2, 1, True)


def test_a_users_own_modules_hide_none_of_ours(photograph, tmp_path):
    for name in ("models", "vision", "referee", "webui"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit('mine')")
    cv2.imwrite(str(tmp_path / "a.jpg"), photograph("1O 12B", 2))
    command = [sys.executable, "-m", "julepe", "scan", "a.jpg"]
    assert "as de oros" in subprocess.check_output(command, cwd=tmp_path, text=True)


def test_learn_then_scan_with_the_deck(julepe, photograph, tmp_path):
    cv2.imwrite(str(tmp_path / "a.jpg"), photograph("1O 2O 3C 4C 5E 6E 7B 12B"))
    assert "Learned 8 cards" in julepe("learn", "Casa", tmp_path / "a.jpg", "--data", tmp_path)[1]
    cv2.imwrite(str(tmp_path / "b.jpg"), photograph("1O 5O"))
    again = julepe("learn", "CASA", tmp_path / "b.jpg", "--data", tmp_path)[1]
    assert "Learned 2 cards as 'Casa', which keeps 7 others" in again
    assert (
        "rey de bastos"
        in julepe("scan", tmp_path / "a.jpg", "--deck", "casa", "--data", tmp_path)[1]
    )


@pytest.mark.slow
def test_learn_in_order_then_scan(julepe, laid_in_order, novelty, photograph, tmp_path):
    def learn(**more):
        cv2.imwrite(str(tmp_path / "a.jpg"), laid_in_order(novelty, **more))
        return julepe("learn", "Rara", tmp_path / "a.jpg", "--in-order", "--data", tmp_path)

    status, _, error = learn(without="3E")
    assert (status, "row 3 (espadas)" in error, list(tmp_path.glob("decks/*"))) == (2, True, [])
    assert "Learned 40 cards" in learn()[1]
    cv2.imwrite(str(tmp_path / "b.jpg"), photograph(str(novelty[Card.parse("12B")])))
    scanned = julepe("scan", tmp_path / "b.jpg", "--deck", "rara", "--data", tmp_path)[1]
    assert "rey de bastos" in scanned


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("scan game.txt", "not a picture"),
        ("scan .", "cannot read"),
        ("scan a.jpg --deck none --data .", "no deck is called"),
        ("judge gone.txt", "No such file"),
        ("judge broken.mp4", "not a text file"),
        ("watch broken.mp4 --game game.txt", "not a video"),
        ("watch long.txt --game game.txt", "not a video"),
        ("watch gone.mp4 --game game.txt", "no such file"),
        ("watch broken.mp4 --game long.txt", "the plays come from the video"),
        ("watch broken.mp4 --game game.txt --record game.txt", "also an input"),
        ("serve --camera 93 LOCAL", "camera 93"),
        ("serve --camera broken.mp4 LOCAL", "not a video"),
        ("serve --camera rtsp://ana:secret@127.0.0.1:CLOSED/live LOCAL", "rtsp://127.0.0.1"),
        ("serve --camera none LOCAL --port BUSY", "choose another with --port"),
        ("serve --camera none LOCAL --data game.txt", "cannot use"),
        ("doctor LOCAL --port BUSY", "wrong with: port"),
    ],
)
def test_what_cannot_be_used_gets_one_line_and_status_two(arguments, cause, tmp_path):
    (tmp_path / "game.txt").write_text(demo.HEADER)
    (tmp_path / "long.txt").write_text((RECORDS / "julepe.txt").read_text())
    (tmp_path / "broken.mp4").write_bytes(b"\0\0\0\x18ftypmp42" + bytes(range(256)))
    with socket.create_server(("127.0.0.1", 0)) as busy, socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        arguments = arguments.replace("LOCAL", "--host 127.0.0.1 --port 0 --data data")
        arguments = arguments.replace("BUSY", str(busy.getsockname()[1])).replace(
            "CLOSED", str(closed.getsockname()[1])
        )
        how = IMPATIENT if cause.startswith(("camera", "rtsp")) else ("-m", "julepe")
        run = subprocess.run(
            [sys.executable, *how, *arguments.split()],
            cwd=tmp_path,
            capture_output=True,
            text=True,
            timeout=120,
        )
    assert (run.returncode, run.stderr.count("\n")) == (2, 1), run.stderr
    assert cause in run.stderr
    assert "secret" not in run.stdout + run.stderr


def test_doctor_finds_nothing_wrong(julepe, tmp_path):
    status, out, _ = julepe("doctor", "--host", "127.0.0.1", "--port", "0", "--data", tmp_path)
    assert (status, out.count("ok  ")) == (0, 4)


def test_the_oldest_photographs_make_way(photograph, tmp_path):
    photos, picture = Photos(tmp_path, most=3), photograph("1O", 1, 60)
    names = [photos.keep(picture) for _ in range(5)]
    assert sorted(path.name for path in tmp_path.iterdir()) == names[2:]
