"""The options of every command that fetches feeds."""

from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from typing import Any

import click

from headwire.options import Duration, option
from stream.feeds.settings import DEFAULT_SETTINGS as DEFAULTS
from stream.feeds.settings import PollSettings

_LONGEST_INTERVAL = timedelta(days=7)

allow_private_option = option(
    "--allow-private-feeds",
    is_flag=True,
    help="Let lists, pages and redirects lead to private and loopback addresses.",
)


def _interval(ctx: click.Context, param: click.Parameter, value: timedelta) -> float:
    if value > _LONGEST_INTERVAL:
        raise click.BadParameter(f"at most {_LONGEST_INTERVAL.days}d")
    return value.total_seconds()


def _header_value(ctx: click.Context, param: click.Parameter, value: str) -> str:
    if not value.isprintable():
        raise click.BadParameter("must be one line of text")
    return value


def _duration(name: str, seconds: float, purpose: str) -> Callable[[Any], Any]:
    default = f"{seconds / 60:g}m" if seconds % 60 == 0 else f"{seconds:g}s"
    return option(name, type=Duration(), default=default, callback=_interval, help=purpose)


_OPTIONS = (
    _duration("--poll-every", DEFAULTS.min_interval, "How often a busy feed is polled."),
    _duration("--poll-quiet-every", DEFAULTS.max_interval, "How often a quiet feed is polled."),
    _duration("--feed-timeout", DEFAULTS.deadline, "The time allowed for a feed's whole answer."),
    option(
        "--max-feed-bytes",
        type=click.IntRange(1),
        default=DEFAULTS.max_bytes,
        help="The largest feed, after decompression.",
    ),
    option(
        "--host-requests",
        type=click.IntRange(1),
        default=DEFAULTS.host_requests,
        help="Requests to one host at a time.",
    ),
    option(
        "--user-agent",
        default=DEFAULTS.user_agent,
        callback=_header_value,
        help="How Headwire names itself to publishers.",
    ),
    allow_private_option,
)


def poll_options(command: Callable[..., None]) -> Callable[..., None]:
    """Adds the options, and passes them on as one argument, `poll_settings`."""

    @wraps(command)
    def with_settings(*args: Any, **given: Any) -> None:
        settings = PollSettings(
            min_interval=given.pop("poll_every"),
            max_interval=given.pop("poll_quiet_every"),
            deadline=given.pop("feed_timeout"),
            max_bytes=given.pop("max_feed_bytes"),
            host_requests=given.pop("host_requests"),
            user_agent=given.pop("user_agent"),
            allow_private=given.pop("allow_private_feeds"),
        )
        command(*args, poll_settings=settings, **given)

    for add_option in reversed(_OPTIONS):
        add_option(with_settings)
    return with_settings
