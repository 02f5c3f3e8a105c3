from dataclasses import replace
from datetime import timedelta

import pytest

from newstext.article import Rejected
from storage import announcements, headlines, jobs, leases, stories
from storage.stories import StoryState
from storage.tables.models import event_model_versions
from stream.stages import headline, schedule
from stream.stages.cluster import Batch, ClusterStage
from stream.stages.headline import HeadlineStage
from tests.news import FERRY, LAWSUIT, START, public_data, reports, rows, undated

ferry, lawsuit = reports(FERRY, "ferry"), reports(LAWSUIT, "lawsuit")


@pytest.fixture
def new_cluster_stage(db):
    with db.write() as conn:
        lease = leases.acquire(conn, "cluster")
    return lambda: ClusterStage(db, lease, announce=True)


@pytest.fixture
def cluster(new_cluster_stage):
    stage = new_cluster_stage()
    return lambda items: +stage.process(Batch(items))


@pytest.fixture
def work(db, parser):
    stage = HeadlineStage(db, parser, max_length=75, announce=True)
    return lambda: stage.process([key for (key,) in rows(db, "SELECT story_id FROM headline_jobs")])


def test_the_fifth_distinct_article_brings_the_headline(db, cluster, work):
    again = replace(ferry[0], external_id="resent")
    cluster([*ferry[:4], again])
    work()
    assert rows(db, "SELECT * FROM story_headlines") == []
    cluster(ferry[4:5])
    work()
    [(text, *counts)] = rows(
        db, "SELECT headline, article_count, source_count FROM story_headlines"
    )
    assert "Port Alder" in text
    assert counts == [5, 5]


def test_a_growing_story_gets_a_revision_and_keeps_its_history(db, cluster, work):
    cluster(ferry[:5])
    work()
    cluster(ferry[5:])
    work()
    (first,), (second,) = rows(db, "SELECT headline FROM headline_history ORDER BY revision")
    assert "three" in first.lower()
    assert "11" in second
    assert rows(db, "SELECT headline, revision FROM story_headlines") == [(second, 2)]


def test_delivering_everything_again_changes_nothing(db, cluster, work):
    assert cluster([*ferry, *lawsuit]) == {"clustered": 13}
    work()
    before = public_data(db)
    assert cluster([*lawsuit, *ferry]) == {"duplicate": 13}
    assert work().stories == 0
    assert public_data(db) == before


def test_an_edit_updates_its_article_but_not_its_date(db, cluster):
    cluster(ferry[:1])
    date = rows(db, "SELECT published_at FROM story_articles")[0][0]
    edit = replace(ferry[0], title="Four dead in ferry fire", published=START + timedelta(hours=1))
    assert cluster([edit]) == {"edited": 1}
    assert rows(db, "SELECT title, published_at FROM story_articles") == [(edit.title, date)]


def test_an_edit_outdates_the_stored_parse(db, cluster, work):
    cluster(lawsuit)
    work()
    by_id = dict(enumerate(lawsuit, start=1))
    with db.read() as conn:
        assert headlines.load_parses(conn, by_id)
        edited = {key: replace(article, title="New") for key, article in by_id.items()}
        assert headlines.load_parses(conn, edited) == {}


def test_a_story_goes_on_after_a_restart(db, new_cluster_stage):
    for article in lawsuit:
        new_cluster_stage().process(Batch([article]))
    assert rows(db, "SELECT count(DISTINCT story_id), count(*) FROM story_articles") == [(1, 5)]


def test_bad_input_is_set_aside_and_the_rest_goes_on(db, cluster):
    outcomes = cluster([Rejected("topic", "offset 3", "not JSON", b"{"), ferry[0]])
    assert outcomes == {"clustered": 1, "rejected": 1}
    assert rows(db, "SELECT place, reason FROM quarantine") == [("offset 3", "not JSON")]


def test_undated_articles_take_the_time_of_the_stream(db, cluster):
    cluster(ferry)
    cluster(undated(lawsuit))
    [(latest,)] = rows(db, "SELECT max(published_at) FROM story_articles")
    assert str(latest).startswith("2026-03-02")


def test_an_article_older_than_the_window_has_no_story(db, cluster):
    cluster(ferry)
    assert cluster([replace(lawsuit[0], published=START - timedelta(days=90))]) == {"too_old": 1}
    assert rows(db, "SELECT external_id FROM story_articles WHERE story_id IS NULL") == [
        ("lawsuit-0",)
    ]


def test_merges_lead_to_the_live_survivor_which_alone_has_a_headline(db, cluster, work):
    cluster([*ferry, *lawsuit, *reports(["Rare orchid found on disused airfield"], "orchid")])
    work()
    first, second, third = (key for (key,) in rows(db, "SELECT id FROM stories ORDER BY id"))
    with db.write() as conn:
        stories.merge(conn, {third: second})
        stories.merge(conn, {second: first})
        stories.recount(conn, [first])
    assert public_data(db)["story_redirects"] == [(second, first), (third, first)]
    assert rows(db, "SELECT story_id, article_count FROM story_headlines") == [(first, 14)]
    assert len(public_data(db)["headline_history"]) == 2


def test_a_story_merged_away_while_a_worker_writes_gets_no_headline(db, cluster, work, monkeypatch):
    cluster([ferry[0], *lawsuit])
    (survivor,), (dead,) = rows(db, "SELECT id FROM stories ORDER BY article_count")
    write = headline.write_headline

    def merge_meanwhile(*arguments):
        with db.write() as conn:
            stories.merge(conn, {dead: survivor})
        return write(*arguments)

    monkeypatch.setattr(headline, "write_headline", merge_meanwhile)
    assert work().stories == 1
    assert public_data(db)["headline_history"] == []


def test_articles_that_arrive_while_a_worker_writes_keep_the_job(db, cluster, work, monkeypatch):
    cluster(ferry[:5])
    write = headline.write_headline
    monkeypatch.setattr(headline, "write_headline", lambda *a: cluster(ferry[5:]) and write(*a))
    work()
    with db.read() as conn:
        assert jobs.count(conn) == 1
    work()
    assert "11" in rows(db, "SELECT headline FROM story_headlines")[0][0]


def test_a_story_that_breaks_the_best_method_still_gets_a_title(db, cluster, work, monkeypatch):
    write = headline.write_headline
    monkeypatch.setattr(
        headline,
        "write_headline",
        lambda c, method, *a: 1 / 0 if method == "best" else write(c, method, *a),
    )
    cluster(lawsuit)
    work()
    assert rows(db, "SELECT headline, method FROM story_headlines") == [
        (LAWSUIT[-1], "latest-title")
    ]
    with db.read() as conn:
        assert b'"type":"headline"' in announcements.oldest(conn, 9)[0].payload


def test_a_story_of_a_thousand_articles_is_urgent_only_a_few_times():
    urgent, seen = 0, None
    for count in range(1, 1001):
        story = StoryState(1, count, count, seen and 1, seen, seen)
        if schedule.delays([story]).get(1) == timedelta():
            urgent, seen = urgent + 1, count
    assert 10 < urgent < 20


def test_headlines_go_on_without_a_damaged_model(db, cluster, work):
    damaged = {"version": 1, "trained_at": START, "active": True, "report": {}, "data": b"?"}
    with db.write() as conn:
        conn.execute(event_model_versions.insert(), damaged)
    cluster(lawsuit)
    work()
    assert rows(db, "SELECT revision, model_version FROM headline_history") == [(1, None)]
