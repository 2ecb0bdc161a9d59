import doctest
import re
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_the_python_example_runs():
    page = ROOT / "docs" / "api.md"
    example = doctest.DocTestParser().get_doctest(
        page.read_text("utf-8").replace("```", ""), {}, "api", None, 0
    )
    failed, attempted = doctest.DocTestRunner().run(example)
    assert attempted > 5
    assert not failed


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_and_picture_leads_somewhere():
    pages = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), ROOT / "models/README.md"]
    links = [
        (page, *link)
        for page in pages
        for link in re.findall(r"]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8"))
    ]
    assert len(links) > 60
    for page, path, anchor in links:
        target = page.parent / path if path else page
        assert target.exists(), f"{page.name}: {path}"
        assert not anchor or anchor in anchors(target), f"{page.name}: {path}#{anchor}"
