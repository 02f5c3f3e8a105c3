"""Each folder of `cases` is a kind of fault, beside the articles that must come of it."""

import json
from datetime import UTC, datetime
from pathlib import Path

import pytest

CASES = sorted((Path(__file__).parent / "cases").iterdir())


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_the_case_gives_its_articles(case, newsroom, site):
    started = datetime.now(UTC)
    for file in sorted(set(case.iterdir()) - {case / "expected.json"}):
        newsroom.poll(site.serve(file.read_bytes()))
    stored = [
        {
            "title": article.title,
            "url": article.url,
            "lead": article.lead,
            "published": "first sight"
            if article.published >= started
            else f"{article.published:%Y-%m-%dT%H:%M:%SZ}",
        }
        for article in newsroom.stored.values()
    ]
    for expected in json.loads((case / "expected.json").read_bytes())["articles"]:
        if case.name.startswith("date-"):
            expected.setdefault("published", "first sight")
        matches = [article for article in stored if expected.items() <= article.items()]
        assert matches, (expected, stored)
        stored.remove(matches[0])
    assert stored == []
    assert bool(newsroom.errors[0]) == (case.name == "html-page-200")

    newsroom.rewrite_feeds(read_at=None)
    assert newsroom.poll() == []
