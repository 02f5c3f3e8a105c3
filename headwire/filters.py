"""The filters that the reading commands and the web server share."""

from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, datetime, timedelta
from typing import Any, TypeVar

import click

from headwire.options import Duration, F, option
from headwire.output import note, printable

TABLE_ROWS = 50
MAX_COUNT = 2**31 - 1

T = TypeVar("T")


def read_time(text: str, is_end: bool = False) -> datetime:
    """An ISO 8601 time (UTC unless it says otherwise), or a duration back from now.

    As the end of a period, a date without a time includes that whole day.
    """
    text = text.strip()
    try:
        if text[-1:].isalpha() and not text.endswith("Z"):
            ago: timedelta = Duration().convert(text, None, None)
            return datetime.now(UTC) - ago
        time = datetime.fromisoformat(text)
        if is_end and len(text) <= len("2027-01-31"):
            time += timedelta(days=1)
        return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)
    except (ValueError, OverflowError, click.BadParameter):
        raise ValueError(
            f"{text!r} is not a time such as 2027-01-31, 2027-01-31T09:00Z or 24h"
        ) from None


def read_outlet(text: str) -> str:
    return printable(text).strip()


def _time(ctx: click.Context, param: click.Parameter, text: str | None) -> datetime | None:
    try:
        return None if text is None else read_time(text, is_end=param.name == "until")
    except ValueError as error:
        raise click.BadParameter(str(error)) from None


def filter_options(command: F) -> F:
    """Adds --since, --until, --outlet and --limit."""
    options: list[Callable[[Any], Any]] = [
        option(
            "--since",
            metavar="TIME",
            callback=_time,
            help="From this date or time (UTC), or from so long ago, as in 24h.",
        ),
        option("--until", metavar="TIME", callback=_time, help="Up to this time or whole date."),
        option("--outlet", metavar="NAME", type=read_outlet, help="Only from this source."),
        option(
            "--limit",
            type=click.IntRange(1, MAX_COUNT),
            metavar="N",
            help=f"At most this many. By default a table has {TABLE_ROWS}, and an export has all.",
        ),
    ]
    for add in reversed(options):
        command = add(command)
    return command


def limited(read: Callable[[int | None], Iterable[T]], limit: int | None) -> Iterator[T]:
    """Says so if there are more rows: a limit may have come from a settings file."""
    for count, row in enumerate(read(limit and limit + 1)):
        if count == limit:
            note(f"These are only the newest {limit}. For more, raise --limit.")
        else:
            yield row
