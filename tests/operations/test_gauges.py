import threading
from datetime import UTC, datetime, timedelta

import pytest
from prometheus_client import REGISTRY

from newstext.article import Rejected
from storage import inbox, jobs, quarantine
from storage.database import open_database
from stream import gauges
from stream.alerts.matching import queue_alerts
from tests.operations.news import ago


@pytest.fixture(autouse=True)
def no_database_afterwards(monkeypatch):
    monkeypatch.setattr(gauges._GAUGES, "db", None)


def scrape():
    samples = (sample for family in REGISTRY.collect() for sample in family.samples)
    return {sample.name.removeprefix("headwire_"): sample.value for sample in samples}


def test_the_gauges_follow_the_database(db, news, watch):
    gauges.register_gauges(db)
    assert scrape()["live_stories"] == scrape()["pending_jobs"] == 0
    watch("strike")
    news.story("Ferry sinks", at=ago(days=40))
    story = news.story("Dockers strike", in_window=True)
    news.report("Bridge reopens", in_window=True)
    news.merge(news.report("Port shuts", in_window=True), story)
    queue_alerts(db, datetime.now(UTC))
    with db.write() as conn:
        inbox.append(conn, [b"{}"] * 3)
        jobs.queue(conn, {story: timedelta(hours=-2)})
        quarantine.set_aside(conn, [Rejected("file", str(n), "not JSON") for n in range(4)])
    expected = {
        "database_up": 1,
        "live_stories": 2,
        "inbox_articles": 3,
        "quarantined_records": 4,
        "pending_jobs": 1,
        "oldest_job_age_seconds": pytest.approx(7200, abs=300),
        "pending_alerts": 1,
    }
    found = scrape()
    assert {name: found[name] for name in expected} == expected
    assert "model_age_seconds" not in found


def test_a_scrape_works_while_postgres_is_down(postgres, request):
    postgres = type(postgres)()  # the shared one would take long to recover all its databases
    request.addfinalizer(postgres.remove)
    with open_database(postgres.new_database()) as db:
        gauges.register_gauges(db)
        postgres.stop()
        try:
            away = scrape()
        finally:
            postgres.start()
        assert away["database_up"] == 0
        assert "pending_jobs" not in away
        assert "headline_delay_seconds_count" in away
        assert scrape()["database_up"] == 1


def test_scrapes_neither_wait_for_a_silent_database_nor_pile_up(db, monkeypatch):
    answer, calls = threading.Event(), []
    monkeypatch.setattr(gauges, "PATIENCE_SECONDS", 0.01)
    monkeypatch.setattr(gauges, "read_status", lambda conn: calls.append(answer.wait()))
    gauges.register_gauges(db)
    assert [scrape()["database_up"] for _ in range(3)] == [0, 0, 0]
    answer.set()
    gauges._GAUGES._reading.join()
    assert len(calls) == 1
