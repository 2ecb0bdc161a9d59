"""What an evening at an old laptop does not need is neither loaded nor kept."""

import gc
import subprocess
import sys
import weakref

import numpy as np

from tests.julepe.scene import Scene
from vision.happenings import Laid


def test_a_table_starts_without_the_libraries_for_films_uploads_and_typed_files():
    check = "import sys, julepe.commands.serve; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", check], text=True).split()
    assert "julepe.hosting.table" in loaded
    assert not {"av", "chardet", "pillow_heif"} & set(loaded)


def test_a_cards_photograph_is_let_go_once_the_card_is_final():
    scene, photo = Scene("deal D 7O; in A B"), np.zeros((320, 224, 3), np.uint8)
    kept = weakref.ref(photo)
    scene.report(Laid(1, 1, scene.sighting("1C"), photo, {0: 0.99}, frozenset()))
    del photo
    assert kept() is not None
    scene.say("concede B").wait()
    gc.collect()
    assert kept() is None
