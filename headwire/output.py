"""Printing: tables for people, JSON Lines for programs."""

import re
from collections.abc import Iterable, Sequence
from datetime import datetime

import click
import orjson

# Control characters and direction overrides: feed text must not drive the terminal.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]+")


def printable(value: object) -> str:
    if isinstance(value, datetime):
        return f"{value:%Y-%m-%d %H:%M}"
    return "" if value is None else _UNPRINTABLE.sub(" ", str(value))


def print_json(value: object) -> None:
    """One line. Dataclasses become objects, and times ISO 8601 in UTC."""
    click.echo(orjson.dumps(value, option=orjson.OPT_UTC_Z))


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Put free text in the last column, which is not padded."""
    lines = [list(header), *([printable(cell) for cell in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    click.echo("\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines))


def note(message: str) -> None:
    """A remark for the person at the terminal, kept out of the data."""
    click.echo(printable(message), err=True)
