"""Makes the manual's pictures, by showing the demo's film to a real table in Chromium."""

import io
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from PIL import Image
from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.server import LOCAL, Client
from julepe import demo
from vision.capture.pictures import jpeg
from vision.capture.video import Video

FOLDER = Path(__file__).with_name("pictures")
LANGUAGES = {"en": "en-GB", "es": "es-ES"}
FRAME_MS, LAST_FRAME_MS = 130, 4000
FILM_SIZE, PAGE_SIZE = (512, 288), (448, 320)
SHOWN_PLAYS = 1, 2, 3, 13, 14  # how many so far: round the wrong card, and round its proof
_IN_LOCKSTEP = (
    "from tests import lockstep; lockstep.UPLOAD_INTERVAL_S = 1 / 15; lockstep.install();"
    "import julepe.cli; julepe.cli.main()"
)
_DRAWN = """async (version) => {
  const { session } = await import("/static/link.js");
  while (!(session.state?.version >= version)) await new Promise((on) => setTimeout(on, 20));
  await Promise.all([...document.images].map((picture) => picture.decode().catch(() => {})));
}"""


@contextmanager
def _table() -> Iterator[Client]:
    with tempfile.TemporaryDirectory() as data:
        command = [sys.executable, "-c", _IN_LOCKSTEP, "serve", "--camera=none", "--data", data]
        with subprocess.Popen([*command, *LOCAL], stdout=subprocess.PIPE, text=True) as process:
            assert process.stdout is not None
            try:
                yield Client(process.stdout.readline())
            finally:
                process.terminate()


class Illustrator:
    def __init__(self, table: Client, browser: Browser) -> None:
        self._table, self._browser = table, browser
        self._pages = {language: self._opened(locale) for language, locale in LANGUAGES.items()}

    def _opened(self, locale: str) -> Page:
        page = self._browser.new_page(viewport={"width": 1120, "height": 800}, locale=locale)
        page.goto(self._table.link)
        return page

    def _state(self) -> Any:
        return self._table.ask("/api/state")[1]

    def _screenshot(self, page: Page) -> Image.Image:
        page.evaluate(_DRAWN, self._state()["version"])
        return Image.open(io.BytesIO(page.screenshot())).convert("RGB")

    def still(self, name: str, view: str) -> None:
        page = self._opened(LANGUAGES["en"])
        page.goto(f"{page.url}#{view}")
        page.wait_for_timeout(1000)  # for the views that load what they show
        self._screenshot(page).save(FOLDER / f"{name}.webp", quality=80)
        page.close()

    def begin(self) -> None:
        players, price = (
            ["Sur", "Este", "Norte", "Oeste"],
            {"chip_value": "0.10", "currency": "EUR"},
        )
        game = {"preset": "julepe", "options": {}, "stake": 3, "chips": 50}
        self._table.ask("/api/evenings", {"evening": 0, "players": players, **game, **price})
        self._table.ask("/api/camera", {"seats": demo.SEATS})

    def say(self, lines: str) -> None:
        self._table.tap(self._state(), do="say", lines=[line.split() for line in lines.split(";")])

    def follow_the_film(self) -> None:
        frames: dict[str, list[Image.Image]] = {language: [] for language in LANGUAGES}
        stills, caught = {10: [("table", "table"), ("camera", "camera")]}, False
        for number, (_, frame) in enumerate(Video(demo.FILM).frames()):
            self._table.ask("/api/frames?source=phone", jpeg(frame))
            table = self._state()["table"]
            plays = len(table["hand"]["gone"]) - 1 if table["hand"] else 0
            for name, view in stills.pop(plays, []):
                self.still(name, view)
            if number % 2 and not caught and (plays in SHOWN_PLAYS or table["violations"]):
                film, caught = Image.fromarray(frame[..., ::-1]), bool(table["violations"])
                for language, page in self._pages.items():
                    frames[language].append(_side_by_side(film, self._screenshot(page)))
        if not caught:
            sys.exit("the demo's renuncio was not caught")
        for language, some in frames.items():
            _save_moving(some, FOLDER / f"renuncio-{language}.gif")


def _side_by_side(film: Image.Image, page: Image.Image) -> Image.Image:
    both = Image.new("RGB", (FILM_SIZE[0] + PAGE_SIZE[0], PAGE_SIZE[1]), "#2b2118")
    both.paste(
        film.resize(FILM_SIZE, Image.Resampling.LANCZOS), (0, (PAGE_SIZE[1] - FILM_SIZE[1]) // 2)
    )
    both.paste(page.resize(PAGE_SIZE, Image.Resampling.LANCZOS), (FILM_SIZE[0], 0))
    return both


def _save_moving(frames: list[Image.Image], path: Path) -> None:
    """With one palette and no dithering, so that a frame holds only what has changed."""
    palette = frames[-1].quantize(255, Image.Quantize.MEDIANCUT, kmeans=1)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    durations = [FRAME_MS] * len(rest) + [LAST_FRAME_MS]
    first.save(path, save_all=True, append_images=rest, duration=durations, loop=0, optimize=True)


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    names = "chromium-headless-shell", "chromium", "google-chrome"
    chromium = next(filter(None, map(shutil.which, names)), None)
    with _table() as table, sync_playwright() as playwright:
        drawing = Illustrator(table, playwright.chromium.launch(executable_path=chromium))
        drawing.still("guide", "guide/place")
        drawing.still("setup", "setup")
        drawing.begin()
        drawing.follow_the_film()
        drawing.say("uphold Sur")
        drawing.still("board", "board")
        drawing.say("deal Norte; in Sur Norte Oeste; tricks Sur 3 Norte 1 Oeste 1")
        drawing.say("deal Oeste; in Sur Este; tricks Sur 2 Este 3")
        drawing.still("history", "history")
        drawing.still("summary", "summary")
        drawing.still("standings", "standings")


if __name__ == "__main__":
    main()
