"""Data flows one way: each folder may import only those that the architecture allows."""

import ast
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
ALLOWED = {
    "referee": (),
    "bundle": (),
    "models": ("referee", "vision.arrays", "vision.weights", "vision.privacy"),
    "vision": ("referee.cards", "referee.names", "referee.refusal"),
    "webui": ("referee",),
    "julepe": ("referee", "vision", "webui"),
    "simulator": ("referee", "models", "vision.arrays", "vision.weights", "julepe.demo"),
}


VALUES = ("vision.happenings.", "vision.sighting.", "vision.arrays.", "vision.area.")
PURE = ("julepe.inference.", "referee.", *VALUES)
IMPURE = ("referee.journal.", "referee.table.", "threading", "time.", "pathlib", "os.", "cv2.")


def imports(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{path} has a relative import"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("folder", ALLOWED)
def test_import_directions(folder):
    allowed = tuple(f"{name}." for name in (folder, *ALLOWED[folder]))
    for path in (ROOT / folder).rglob("*.py"):
        for name in imports(path):
            if name.split(".")[0] in (*ALLOWED, "tests", "benchmarks", "fitting"):
                assert f"{name}.".startswith(allowed), f"{path} imports {name}"
            if name.split(".")[0] in ("timm", "torch", "ultralytics"):
                assert "training" in path.parts, f"{path} would make playing need {name}"


def test_the_inference_has_no_table_lock_disk_or_clock():
    for path in (ROOT / "julepe" / "inference").glob("*.py"):
        for name in (f"{name}." for name in imports(path)):
            assert not name.startswith(IMPURE), f"{path} imports {name}"
            assert name.split(".")[0] not in ALLOWED or name.startswith(PURE), f"{path}: {name}"


def test_no_modules_import_each_other_in_a_circle():
    paths = (path for folder in ALLOWED for path in (ROOT / folder).rglob("*.py"))
    modules = {".".join(path.relative_to(ROOT).with_suffix("").parts): path for path in paths}
    needs = {
        module: {name if name in modules else name.rpartition(".")[0] for name in imports(path)}
        for module, path in modules.items()
    }
    assert "referee.banking" in needs["referee.game"]
    TopologicalSorter(needs).prepare()  # its CycleError names the circle
