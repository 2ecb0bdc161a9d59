"""A served table that is shown frames one by one, with a screen of each role."""

import uuid
from contextlib import closing, contextmanager

from julepe.live.camera import LAPTOP, Frame
from julepe.live.eyes import Live
from julepe.storage.writer import Writer
from referee import Game
from referee.journal import Journal
from webui.access import Access, new_keys
from webui.addresses import Addresses
from webui.app import create_app


class Served:
    def __init__(self, writer, recogniser, data):
        self.writer, self.live = writer, Live(writer, recogniser, data)
        self.live.replays.recorder.offer = self.live.replays.recorder.keep
        app = create_app(writer, self.live, access := Access(new_keys()), Addresses())
        self.player, self.watcher = app.test_client(), app.test_client()
        self.player.get(f"/pair/{access.player_key}")
        self.watcher.get(f"/pair/{access.watcher_key}")

    def see(self, time, frame):
        self.live._see(Frame(time, frame, LAPTOP))
        self.writer.announce()

    def tap(self, **command):
        view = {
            "id": uuid.uuid4().hex,
            "evening": 1,
            "revision": self.writer.table.evening.revision,
        }
        assert self.player.post("/api/commands", json=view | command).status_code == 200


@contextmanager
def served(recogniser, data, players="A B C D"):
    """The second time on one folder, it is a restart."""
    with closing(Journal(data / "journal.sqlite")) as journal, closing(Writer(journal)) as writer:
        if not writer.table.number:
            writer.begin(Game.start(players.split(), 3, 50))
        yield Served(writer, recogniser, data)
