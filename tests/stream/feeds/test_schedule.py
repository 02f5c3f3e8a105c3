from datetime import UTC, datetime

from storage.feeds import Feed
from stream.feeds.schedule import after_failure, after_success
from stream.feeds.settings import PollSettings

NOW = datetime(2026, 9, 15, tzinfo=UTC)
FEED = Feed(1, "https://post.example/feed", "https://post.example/feed", NOW, NOW)
SETTINGS = PollSettings()


def wait(feed):
    return (feed.next_poll_at - NOW).total_seconds()


def test_a_quiet_feed_slows_down_and_news_speeds_it_up():
    feed, waits = FEED, []
    for has_news in [False] * 20 + [True] * 5:
        feed = after_success(feed, has_news, 0, NOW, SETTINGS, luck=0)
        waits.append(wait(feed))
    assert waits[:2] == [300, 375]
    assert waits[19:] == [3600, 1800, 900, 450, 300, 300]


def test_a_failing_feed_backs_off_to_a_cap_for_ever():
    feed, waits = FEED, []
    for _ in range(2000):
        feed = after_failure(feed, "HTTP 410 Gone", NOW, SETTINGS, luck=0)
        waits.append(wait(feed))
    assert waits[:3] == [300, 600, 1200]
    assert max(waits) == waits[-1] == 6 * 3600


def test_a_cache_lifetime_of_a_year_is_not_believed():
    assert wait(after_success(FEED, True, 31_536_000, NOW, SETTINGS, luck=0)) == 3600


def test_jitter_only_adds():
    assert wait(after_success(FEED, True, 0, NOW, SETTINGS, luck=1)) == 360
