from datetime import timedelta

from sqlalchemy import update

from newstext.article import Rejected
from storage import jobs, quarantine, search, stories
from storage import retention as queries
from storage.search_terms import parse_query
from storage.tables import core
from stream import retention
from tests.operations.news import ago

KEEP = timedelta(days=30)
OLD = ago(days=40)


def prune_all(db, keep=KEEP):
    return list(iter(lambda: retention.prune(db, keep), 0))


def stories_with_articles(news):
    return dict(news.sql("SELECT story_id, count(*) FROM story_articles GROUP BY story_id"))


def test_old_articles_go_and_headlines_stay(db, news):
    old = news.story("Ferry sinks", at=OLD)
    news.headline(old, "Ferry raised")
    news.report("Ferry fares rise", at=OLD)
    news.report("Ferry history", story=False, at=OLD)
    recent = news.story("Ferry returns")
    views = ["SELECT * FROM story_headlines ORDER BY 1", "SELECT * FROM headline_history"]
    before = [news.sql(view) for view in views]
    assert prune_all(db) == [8]  # seven articles, and the story without a headline
    assert stories_with_articles(news) == {recent: 5}
    assert [news.sql(view) for view in views] == before
    with db.read() as conn:
        hits = search.find_articles(conn, search.Search(parse_query("ferry")))
        assert {hit.story_id for hit in hits} == {recent}


def test_a_story_that_is_still_needed_keeps_all_its_articles(db, news):
    running, clustering, waiting = (news.report("Ferry sinks", count=4, at=OLD) for _ in range(3))
    news.report("Ferry inquiry opens", running)
    news.report("Ferry raised", clustering, at=OLD, in_window=True)
    with db.write() as conn:
        jobs.queue(conn, {waiting: timedelta()})
    assert prune_all(db) == []
    with db.write() as conn:
        jobs.finish(conn, [waiting])
    prune_all(db)
    assert stories_with_articles(news) == {running: 5, clustering: 5}


def test_a_story_that_revives_between_the_search_and_the_delete_stays(db, news):
    story = news.story("Ferry sinks", at=OLD)
    with db.read() as conn:
        expired = queries.expired(conn, ago(days=30), 100)
    assert len(expired) == 5
    news.report("Ferry inquiry opens", story)
    with db.write() as conn:
        assert queries.delete_articles(conn, expired, ago(days=30)) == 0


def test_batches_are_small_but_never_split_a_story(db, news, monkeypatch):
    monkeypatch.setattr(retention, "BATCH_ROWS", 3)
    news.story("Ferry sinks", at=ago(days=50))
    news.report("Ferry history", story=False, count=7, at=OLD)
    assert prune_all(db) == [5, 3, 3, 1]


def test_no_redirect_or_predecessor_is_left_dangling(db, news):
    headlined, kept = news.story("Ferry sinks", at=OLD), news.report("Ferry lost", at=OLD)
    dead, gone = news.report("Fares rise", at=OLD), news.report("Fares up", at=OLD)
    news.merge(headlined, kept)
    news.merge(dead, gone)
    follow_up = news.story("Fares fall")
    with db.write() as conn:
        stories.link(conn, {follow_up: gone})
    prune_all(db)
    assert news.sql("SELECT * FROM story_redirects") == [(headlined, kept)]
    assert news.sql("SELECT id FROM stories ORDER BY id") == [(headlined,), (kept,), (follow_up,)]
    assert news.sql("SELECT predecessor_id FROM story_headlines") == [(None,)]


def test_old_quarantine_goes(db, news):
    with db.write() as conn:
        quarantine.set_aside(conn, [Rejected("file", "line 1", "not JSON")])
        conn.execute(update(core.quarantine).values(seen_at=OLD))
        quarantine.set_aside(conn, [Rejected("file", "line 2", "not JSON")])
    prune_all(db)
    assert news.sql("SELECT place FROM quarantine") == [("line 2",)]


def test_a_period_longer_than_the_calendar_deletes_nothing(db, news):
    news.story("Ferry sinks", at=OLD)
    assert prune_all(db, timedelta(weeks=9_999_999)) == []
