"""When to poll a feed next. No I/O and no clock: the time and a random number are passed in."""

from dataclasses import replace
from datetime import datetime, timedelta

from storage.feeds import Feed
from stream.feeds.settings import PollSettings

FULL_FETCH_EVERY = timedelta(hours=24)  # Some servers say 304 to anything.
MAX_BACKOFF_SECONDS = 6 * 3600
_SPEED_UP, _SLOW_DOWN = 0.5, 1.25  # the interval's factor after news, and after none
_JITTER = 0.2  # the most that is added to a wait, as a share of it


def needs_full_fetch(feed: Feed, now: datetime) -> bool:
    return feed.read_at is None or now - feed.read_at >= FULL_FETCH_EVERY or feed.failures > 0


def after_success(
    feed: Feed, has_news: bool, fresh_for: float, now: datetime, settings: PollSettings, luck: float
) -> Feed:
    """`fresh_for` is the server's Cache-Control in seconds, and `luck` is between 0 and 1."""
    longest = max(settings.min_interval, settings.max_interval)
    interval = feed.interval * (_SPEED_UP if has_news else _SLOW_DOWN)
    interval = min(max(interval, settings.min_interval), longest)
    return replace(
        feed,
        interval=interval,
        polled_at=now,
        succeeded_at=now,
        next_poll_at=_later(now, max(interval, min(fresh_for, longest)), luck),
        failures=0,
        failing_since=None,
        error="",
    )


def after_failure(
    feed: Feed, error: str, now: datetime, settings: PollSettings, luck: float
) -> Feed:
    backoff = settings.min_interval * 2 ** min(feed.failures, 30)
    return replace(
        feed,
        polled_at=now,
        next_poll_at=_later(now, min(backoff, MAX_BACKOFF_SECONDS), luck),
        failures=feed.failures + 1,
        failing_since=feed.failing_since or now,
        error=error,
    )


def after_pause(feed: Feed, until: datetime, now: datetime, luck: float) -> Feed:
    """The feed's host has asked to be left alone."""
    due = _later(now, (until - now).total_seconds(), luck)
    return replace(feed, paused_until=until, next_poll_at=max(due, feed.next_poll_at))


def _later(now: datetime, seconds: float, luck: float) -> datetime:
    return now + timedelta(seconds=seconds * (1 + _JITTER * luck))
