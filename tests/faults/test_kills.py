import pytest

from storage.database import open_database
from tests.faults.chaos import Chaos
from tests.faults.stream import invent_news
from tests.faults.verdict import agreement, damage
from tests.news import rows

KILLS = 7
STORIES = 200

pytestmark = pytest.mark.timeout(900)


def survive(folder, url, least_agreement, **services):
    articles, chaos = invent_news(STORIES, days=100), Chaos(folder, url, **services)
    chaos.run(articles, KILLS)
    roles = ("poll", "cluster", "headline", "train", "web")
    assert all(chaos.faults[f"kill {role}"] for role in roles), chaos.faults
    with open_database(url) as db:
        found = damage(db, articles, len(chaos.notices), services.get("kafka"))
        assert not any(found.values()), found
        assert len(rows(db, "SELECT * FROM story_headlines")) > STORIES / 4
        assert agreement(db, articles, folder / "unbroken.db") >= least_agreement
    logs = "".join(log.read_text() for log in folder.glob("*.log"))
    # A child whose parent is killed while starting it says so with an EOFError.
    assert logs.count("Traceback") == logs.count("EOFError: Ran out of input"), logs


def test_embedded_mode_loses_nothing(tmp_path, db_url, request):
    postgres = request.getfixturevalue("postgres") if "://" in db_url else None
    survive(tmp_path, db_url, 0.99, postgres=postgres)


def test_kafka_mode_loses_nothing(tmp_path, postgres, broker, kafka):
    survive(tmp_path, postgres.new_database(), 0.97, postgres=postgres, broker=broker, kafka=kafka)
