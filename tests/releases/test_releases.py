"""What each release stored must open whole, and go on working."""

import gzip
import json
from datetime import UTC, datetime
from importlib.metadata import version

import pytest

from storage.database import open_database
from tests.news import reports, rows, write_articles
from tests.releases.record import FOLDER, read_views

RELEASES = sorted(path.name.removesuffix(".db.gz") for path in FOLDER.glob("*.db.gz"))
LATER_REPORTS = [
    "Corvane probe lands on Phobos and starts drilling",
    "Corvane probe sends pictures after landing on Mars moon Phobos",
    "Phobos landing of Corvane probe hailed by space agency",
]


@pytest.fixture(params=RELEASES)
def stored(request, tmp_path):
    """Unpacks a release's database as headwire.db, and returns what its views held."""
    data, views = (
        gzip.decompress((FOLDER / f"{request.param}.{kind}.gz").read_bytes())
        for kind in ("db", "json")
    )
    (tmp_path / "headwire.db").write_bytes(data)
    return json.loads(views)


def test_this_release_has_its_database():
    assert version("headwire") in RELEASES


def test_every_row_is_still_there(stored, headwire, tmp_path):
    assert "Phobos" in headwire("search", "corvane").stdout
    assert "ferry" in headwire("watch", "list").stdout
    assert "demo" in headwire("feeds", "list").stdout
    for view, now in read_views(tmp_path / "headwire.db").items():
        assert len(now) == len(stored[view])
        assert all(old.items() <= new.items() for old, new in zip(stored[view], now, strict=True))


def test_its_stories_go_on_with_its_window_parses_and_models(stored, headwire, tmp_path):
    [story] = [s for s in stored["story_headlines"] if "Corvane" in s["headline"]]
    last = datetime.fromisoformat(story["last_published_at"]).replace(tzinfo=UTC)
    path = write_articles(tmp_path / "later.jsonl", reports(LATER_REPORTS, "later", last))
    assert "level=error" not in headwire("replay", path).stderr
    with open_database(tmp_path / "headwire.db") as db:
        query = f"SELECT headlined_count FROM stories WHERE id = {story['story_id']}"
        assert rows(db, query) == [(story["article_count"] + len(LATER_REPORTS),)]
    headwire("train")
