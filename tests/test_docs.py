import doctest
from pathlib import Path


def test_the_python_example_runs():
    page = Path(__file__).parents[1] / "docs" / "api.md"
    example = doctest.DocTestParser().get_doctest(
        page.read_text("utf-8").replace("```", ""), {}, "api", None, 0
    )
    failed, attempted = doctest.DocTestRunner().run(example)
    assert attempted > 5
    assert not failed
