import subprocess
import sys
from importlib.metadata import version

import pytest

from bundle import release


def test_the_notes_are_this_versions_part_of_the_changelog():
    assert release.version() == version("julepe")
    assert release.notes().startswith("### For the table")
    assert "\n## " not in release.notes()


def test_a_tag_of_another_version_builds_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "argv", ["release", str(tmp_path), "--tag", "v0.0.1"])
    with pytest.raises(SystemExit, match="the tag is v0.0.1"):
        release.main()
    assert not any(tmp_path.iterdir())


@pytest.mark.slow
def test_a_released_wheel_knows_the_form_of_the_repository_that_built_it(tmp_path):
    wheel = release.build_wheel(tmp_path, "https://forge.example/a/b/")
    asking = "from referee.release import report_form; print(report_form())"
    said = subprocess.check_output(
        [sys.executable, "-c", asking], cwd=tmp_path, env={"PYTHONPATH": str(wheel)}, text=True
    )
    form = f"https://forge.example/a/b/issues/new?template={release.FORM}"
    assert said == f"{form}&version={release.version()}\n"
    assert (release.CHECKOUT / ".github/ISSUE_TEMPLATE" / release.FORM).is_file()
