"""CSV that a spreadsheet opens as text, never as formulas."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from datetime import datetime
from itertools import chain

import click

from headwire.output import printable

# Where a cell may begin: a spreadsheet set for another country also splits lines at semicolons.
_FORMULA = re.compile(r"""(^|;)(?=[\s"]*[=+\-@＝＋－＠])""")


def print_csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    for row in chain([header], rows):
        line = io.StringIO()
        csv.writer(line).writerow(map(_cell, row))
        click.echo(line.getvalue().encode(), nl=False)


def _cell(value: object) -> str:
    if isinstance(value, datetime):
        return value.isoformat(timespec="seconds").replace("+00:00", "Z")
    return _FORMULA.sub(r"\1'", printable(value))
