"""Which stories alert, and how often."""

from datetime import timedelta

import pytest

from storage import stories, watches
from stream.alerts import matching, send_alerts
from tests.operations.news import ago

STRIKE = "Dockers strike at Port Ansel"


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("strike", [1, 6]),
        ("strike -football", [1]),
        ('"port ansel"', [1]),
        ('"ansel port"', []),
        ("dockers OR bridge", [1, 11]),
        ("dockers bridge", []),
    ],
)
def test_a_watch_alerts_on_what_its_feed_lists(db, news, watch, receiver, query, expected):
    added = watch(query)
    for title in STRIKE, "Football referees are striking", "Bridge reopens":
        news.story(title)
    send_alerts(db)
    assert receiver.stories == expected
    with db.read() as conn:
        assert sorted(s.story_id for s in watches.matching_stories(conn, added, 10)) == expected


def test_a_story_waits_for_its_headline(db, news, watch, receiver):
    watch("strike")
    story = news.report(STRIKE, count=5)
    send_alerts(db)
    assert receiver.stories == []
    news.headline(story, "Port Ansel shuts")
    send_alerts(db)
    assert [alert["story"]["headline"] for alert in receiver.alerts] == ["Port Ansel shuts"]


def test_a_later_article_can_make_the_match(db, news, watch, receiver):
    watch("minister")
    story = news.story(STRIKE)
    send_alerts(db)
    assert receiver.stories == []
    news.report("Minister joins port talks", story)
    send_alerts(db)
    (alert,) = receiver.alerts
    assert [article["title"] for article in alert["articles"]] == ["Minister joins port talks"]


def test_growth_revisions_and_a_withdrawal_do_not_alert_again(db, news, watch, receiver):
    watch("strike")
    watch("dockers")
    story = news.story(STRIKE)
    send_alerts(db)
    news.report(STRIKE, story)
    send_alerts(db)
    with db.write() as conn:
        stories.withdraw(conn, [story])
    send_alerts(db)
    news.headline(story, "Strike ends")
    send_alerts(db)
    assert sorted(alert["watch"]["name"] for alert in receiver.alerts) == ["dockers", "strike"]


def test_a_chain_of_merges_does_not_alert_again(db, news, watch, receiver):
    watch("strike")
    last, middle, first = news.story("Port shuts"), news.report("Ships wait"), news.story(STRIKE)
    send_alerts(db)
    news.merge(first, middle)
    news.merge(middle, last)
    news.headline(last, "Strike shuts port")
    send_alerts(db)
    assert receiver.stories == [first]


def test_a_merge_can_make_the_match(db, news, watch, receiver):
    watch("strike")
    large, small = news.story("Port shuts"), news.report(STRIKE)
    send_alerts(db)
    news.merge(small, large)
    send_alerts(db)
    assert receiver.stories == [large]


def test_a_merge_during_matching_alerts_once(db, news, watch, receiver, monkeypatch):
    watch("strike")
    survivor, dead = news.story(STRIKE), news.story(STRIKE)
    encode = matching.encode_alert

    def merge_first(*arguments):
        monkeypatch.setattr(matching, "encode_alert", encode)
        news.merge(dead, survivor)
        return encode(*arguments)

    monkeypatch.setattr(matching, "encode_alert", merge_first)
    send_alerts(db)
    assert receiver.stories == [survivor]


def test_old_news_alerts_nobody_but_hours_of_downtime_are_made_up(db, news, watch, receiver):
    watch("strike")
    news.story(STRIKE, at=ago(days=900))
    reissued = news.story(STRIKE, at=ago(days=2))
    news.report(STRIKE, reissued, repeat=True)
    misdated = news.story(STRIKE, at=ago(days=900))
    news.report(STRIKE, misdated, at=ago(days=-400))
    missed = news.story(STRIKE, at=ago(hours=20))
    send_alerts(db)
    assert receiver.stories == [missed]


def test_a_new_watch_alerts_only_on_stories_that_move_afterwards(db, news, watch, receiver):
    reworded, growing = news.story(STRIKE), news.story(STRIKE)
    waiting = news.report(STRIKE, count=5)
    watch("strike")
    news.headline(reworded, "Strike goes on")
    send_alerts(db)
    assert receiver.stories == []
    news.report(STRIKE, growing)
    news.headline(waiting, STRIKE)
    send_alerts(db)
    assert receiver.stories == [growing, waiting]


def test_one_round_works_off_many_batches(db, news, watch, receiver, monkeypatch):
    monkeypatch.setattr(matching, "BATCH_STORIES", 2)
    watch("strike")
    expected = [news.story(STRIKE) for _ in range(5)]
    send_alerts(db)
    assert sorted(receiver.stories) == expected


def test_an_idle_round_writes_nothing(db, news, watch, monkeypatch):
    watch("strike")
    news.story(STRIKE)
    news.story("Bridge reopens")
    send_alerts(db)
    monkeypatch.setattr(db, "write", lambda: pytest.fail("took the write lock"))
    send_alerts(db)


def test_an_alert_is_forgotten_only_once_its_story_has_ended(db, news, watch):
    watch("strike")
    news.story(STRIKE)
    merged, survivor = news.story(STRIKE), news.story("Port shuts")
    send_alerts(db)
    news.merge(merged, survivor)
    later = ago(days=-1) + matching.REMEMBER_FOR
    news.report(STRIKE, survivor, at=later - timedelta(hours=1))
    matching.queue_alerts(db, later)
    assert news.sql("SELECT story_id FROM alerts") == [(merged,)]
    assert news.sql("SELECT story_id FROM alert_checks") == [(survivor,)]
