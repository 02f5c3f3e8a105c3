import threading
import time
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pytest

from storage import feed_items, feeds, quarantine
from storage.tables.feeds import feed_items as items_table
from stream.feeds.poller import Poller, PollSettings
from stream.feeds.subscriptions import subscribe, unsubscribe
from tests.stream.feeds.site import FERRY, MONDAY, item, rss

PAGE = """<!doctype html><html><head>
<link rel="alternate" type="application/rss+xml" title="Comments" href="/comments">
<link rel=alternate type="application/rss+xml" href="/feed"></head></html>"""


def with_validators(body):
    def handle(request):
        if request.headers["If-None-Match"] == '"v1"':
            request.answer(b"", 304)
        else:
            request.answer(body, ETag='"v1"', Last_Modified=MONDAY)

    return handle


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_validators_are_sent_but_once_a_day_are_not(newsroom, site):
    newsroom.poll(site.route("/feed", with_validators(FERRY)))
    newsroom.poll()
    newsroom.poll()
    newsroom.rewrite_feeds(read_at=datetime.now(UTC) - timedelta(hours=25))
    newsroom.poll()
    sent = [(h["If-None-Match"], h["If-Modified-Since"]) for _, h in site.requests]
    assert sent == [(None, None), ('"v1"', MONDAY), ('"v1"', MONDAY), (None, None)]
    assert (len(newsroom.sent), newsroom.errors) == (1, [""])
    assert site.requests[0][1]["User-Agent"].startswith("Headwire/")


@pytest.mark.parametrize("articles_got_through", [False, True])
def test_a_crash_neither_hides_nor_repeats_an_article(
    articles_got_through, newsroom_on_each_database, site
):
    newsroom, attempted = newsroom_on_each_database, []

    def crash(articles):
        attempted.extend(articles)
        if articles_got_through:
            newsroom.sink(articles)
        raise MemoryError

    feed = rss(item("Mill to hire 2,000", "a", "1", date=""))
    subscribe(newsroom.db, [site.route("/feed", with_validators(feed))])
    with pytest.raises(MemoryError):
        Poller(newsroom.db, crash).poll_once()
    site.route("/feed", with_validators(feed.replace(b"2,000", b"200")))
    (resent,) = newsroom.poll()
    assert newsroom.titles == ["Mill to hire 200"]
    assert resent.published == attempted[0].published


@pytest.mark.parametrize("date", ["", "Thu, 01 Jan 1970 00:00:00 GMT", "2099-01-01", "03/04/2026"])
def test_an_unusable_date_is_first_sight_once(date, newsroom, site):
    before = datetime.now(UTC)
    (first,) = newsroom.poll(site.serve(rss(item("Mill to hire 2,000", "a", "1", date))))
    assert before <= first.published <= datetime.now(UTC)
    (edit,) = newsroom.poll(site.serve(rss(item("Mill to hire 200", "a", "1", date))))
    assert edit.published == first.published


def test_a_bad_item_is_set_aside_once_wherever_it_moves(newsroom, site):
    bad = item("", "empty")
    newsroom.poll(site.serve(rss(bad)))
    newsroom.poll(site.serve(rss(item("Ferry resumes", "ferry"), bad)))
    with newsroom.db.read() as conn:
        (entry,) = quarantine.entries(conn)
    assert entry.item.place == "item https://post.example/empty"
    assert entry.item.reason == "neither a title nor a text"
    assert newsroom.titles == ["Ferry resumes"]


def test_health_tells_since_when_and_why_and_clears(newsroom_on_each_database, site):
    newsroom = newsroom_on_each_database
    newsroom.poll(
        site.serve(b"", status=500), site.serve(FERRY, "/old"), site.serve(rss(), "/none")
    )
    since = newsroom.feeds[0].failing_since
    newsroom.poll()
    with newsroom.db.read() as conn:
        broken, old, empty = feeds.health(conn, datetime(2026, 9, 24, 9, tzinfo=UTC))
    assert (broken.status, broken.since, broken.failures) == ("broken", since, 2)
    assert broken.reason == "HTTP 500 Internal Server Error"
    assert (old.status, old.reason) == ("silent", "no news for 10 days")
    assert (empty.status, empty.reason) == ("silent", "it has never had an article")
    newsroom.poll(site.serve(FERRY))
    assert (newsroom.feeds[0].failures, newsroom.feeds[0].failing_since) == (0, None)


@pytest.mark.parametrize(
    ("statuses", "stored"),
    [([301], "/1"), ([308], "/1"), ([302], "/0"), ([301, 307], "/1"), ([302, 301], "/0")],
)
def test_only_a_permanent_redirect_changes_the_address(statuses, stored, newsroom, site):
    for hop, status in enumerate(statuses):
        site.redirect(f"/{hop}", f"/{hop + 1}", status)
    site.serve(FERRY, f"/{len(statuses)}")
    newsroom.poll(site.url("/0"))
    newsroom.poll(site.url("/0"))
    assert [feed.url for feed in newsroom.feeds] == [site.url(stored)]
    assert newsroom.titles == ["Ferry resumes"]


def test_a_permanent_redirect_to_a_page_changes_nothing(newsroom, site):
    site.serve(b"<html>For sale</html>", "/parked")
    newsroom.poll(site.redirect("/feed", "/parked", 301))
    assert newsroom.feeds[0].url == site.url("/feed")
    assert newsroom.errors == ["the answer is an HTML page, not a feed"]


def test_a_page_leads_to_its_feed(newsroom, site):
    site.serve(FERRY)
    site.serve(rss(item("A comment", "c")), "/comments")
    newsroom.poll(site.serve(PAGE.encode(), "/"))
    assert (newsroom.feeds[0].url, newsroom.titles) == (site.url("/feed"), ["Ferry resumes"])


def test_a_feed_that_turns_into_a_page_has_failed(newsroom, site):
    site.serve(FERRY)
    newsroom.poll(site.serve(FERRY, "/trade"))
    newsroom.poll(site.serve(PAGE.encode(), "/trade"))
    assert (newsroom.feeds[0].url, newsroom.feeds[0].failures) == (site.url("/trade"), 1)


@pytest.mark.parametrize(("status", "as_date"), [(429, False), (429, True), (503, False)])
def test_retry_after_pauses_the_whole_host_across_restarts(
    status, as_date, newsroom, site, other_site
):
    until = datetime.now(UTC).replace(microsecond=0) + timedelta(hours=2)
    header = format_datetime(until, usegmt=True) if as_date else 7200
    refusing = site.serve(b"", status=status, Retry_After=header)
    newsroom.poll(refusing, site.serve(FERRY, "/b"), other_site.serve(FERRY), host_requests=1)
    newsroom.poll()
    assert (len(site.requests), len(other_site.requests)) == (1, 2)
    assert [feed.next_poll_at >= until for feed in newsroom.feeds] == [True, True, False]
    assert [feed.failures for feed in newsroom.feeds] == [1, 0, 0]


def test_cache_control_puts_off_the_next_poll(newsroom, site):
    newsroom.poll(site.serve(FERRY, Cache_Control="public, max-age=2000", Age=200))
    (feed,) = newsroom.feeds
    assert 1800 <= (feed.next_poll_at - feed.polled_at).total_seconds() <= 1800 * 1.2


def test_requests_to_a_host_are_limited(newsroom, site):
    inside, counts, three_inside = [], [], threading.Barrier(3)

    def handle(request):
        inside.append(request)
        three_inside.wait(30)
        time.sleep(0.05)
        counts.append(len(inside))
        inside.remove(request)
        request.answer(FERRY)

    newsroom.poll(*(site.route(f"/{n}", handle) for n in range(9)), host_requests=3)
    assert (max(counts), newsroom.errors) == (3, [""] * 9)


def test_the_running_poller_follows_changes_while_slow_feeds_hang(newsroom, site):
    hanging = [site.route(f"/slow{n}", lambda request: site.closing.wait()) for n in range(6)]
    subscribe(newsroom.db, hanging)
    newsroom.rewrite_feeds(is_slow=True)
    stop = threading.Event()
    poller = Poller(newsroom.db, newsroom.sink, PollSettings(0.1, 0.1, deadline=600))
    thread = threading.Thread(target=poller.run, args=(stop,))
    thread.start()
    try:
        subscribe(newsroom.db, [site.serve(FERRY)])
        wait_for(lambda: newsroom.titles == ["Ferry resumes"])
        site.serve(rss(item("Mill hires", "mill")))
        wait_for(lambda: len(newsroom.titles) == 2)
        unsubscribe(newsroom.db, [site.url()])
    finally:
        stop.set()
        thread.join()
    assert [feed.url for feed in newsroom.feeds] == hanging


def test_memory_of_items_is_bounded(newsroom_on_each_database, site, monkeypatch):
    newsroom = newsroom_on_each_database

    def remembered():
        with newsroom.db.read() as conn:
            return sorted(row.title for row in conn.execute(items_table.select()))

    newsroom.poll(site.serve(rss(item("Gone", "a"), item("Stays", "b"))))
    with newsroom.db.write() as conn:
        conn.execute(items_table.update().values(seen_at=datetime.now(UTC) - timedelta(days=90)))
    assert newsroom.poll(site.serve(rss(item("Stays", "b")))) == []
    assert remembered() == ["Stays"]
    monkeypatch.setattr(feed_items, "MAX_ITEMS_PER_FEED", 1)
    newsroom.poll(site.serve(rss(item("Newer", "c"))))
    assert remembered() == ["Newer"]
