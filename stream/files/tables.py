"""CSV as spreadsheets save it: any usual delimiter, with titles above the header."""

import csv
import io
import re
from collections.abc import Iterator, Mapping
from itertools import islice

from newstext.article import Rejected
from newstext.dates import AmbiguousDate, DateOrder, evident_order, parse_date
from newstext.errors import HeadwireError
from newstext.markup import printable
from newstext.records import FIELDS, MAX_RECORD_BYTES
from stream.files.entry import Entry

_DELIMITERS = ",;\t|"
_ROWS_ABOVE_HEADER = 30
_SPACING = re.compile(r"[\s_-]+")


def table_entries(
    text: str, origin: str, fields: Mapping[str, str], order: DateOrder | None
) -> Iterator[Entry | Rejected]:
    # The text is in memory already. The limit is the whole process's, so it is only ever raised.
    csv.field_size_limit(max(csv.field_size_limit(), len(text) + 1))
    wanted = {_folded(fields.get(name, name)): fields.get(name, name) for name in FIELDS}
    delimiter, header_line, header = _find_header(text, origin, fields, wanted)
    names = [wanted.get(_folded(cell), cell) for cell in header]
    for name in wanted.values():
        if names.count(name) > 1:
            raise HeadwireError(f"{origin} has two columns called {name}. Rename one.")
        if name in fields.values() and name not in names:
            raise HeadwireError(f"{origin} has no column {name}, only {_listed(header)}.")
    rows = [(line, row) for line, row in _rows(text, delimiter) if line > header_line]
    date_column = fields.get("published", "published")
    if date_column in names:
        _settle_dates(rows, names.index(date_column), origin, order)
    id_column = fields.get("id", "id")
    for line, row in rows:
        record = dict(zip(names, row, strict=False))
        record[id_column] = _restored_id(record.get(id_column, ""))
        entry = Entry(origin, f"line {line}", record)
        if any(cell.strip() for cell in row[len(names) :]):
            yield entry._replace(record=row).rejected(
                f"{len(row)} cells under {len(names)} columns: is a quotation mark missing?"
            )
        elif sum(map(len, row)) > MAX_RECORD_BYTES:
            yield entry.rejected(f"larger than {MAX_RECORD_BYTES:,} bytes")
        elif [row[0].lstrip("\ufeff"), *row[1:]] != header:  # Joined files repeat it.
            yield entry


def _restored_id(cell: str) -> str:
    """Spreadsheets write 12 as 12.0, and round long ids to 1.23457E+18, which many rows share."""
    if re.fullmatch(r"\d(?:[.,]\d+)?[Ee]\+\d+", cell):
        return ""
    return cell.removesuffix(".0") if cell.removesuffix(".0").isdecimal() else cell


def _folded(name: str) -> str:
    return _SPACING.sub("", printable(name)).casefold()


def _listed(header: list[str]) -> str:
    return printable(", ".join(header))[:200]


def _rows(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """The rows that are not empty, each with the line on which it starts.

    A line whose quotation marks are not CSV's is split as it stands, and so swallows no other.
    """
    lines = io.StringIO(text, newline="")
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    line = 1
    while (start := lines.tell()) < len(text):
        counted = reader.line_num
        try:
            row, length = next(reader), reader.line_num - counted
        except csv.Error:
            lines.seek(start)
            row, length = lines.readline().rstrip("\r\n").split(delimiter), 1
        if any(cell.strip() for cell in row):
            yield line, row
        line += length


def _find_header(
    text: str, origin: str, fields: Mapping[str, str], wanted: Mapping[str, str]
) -> tuple[str, int, list[str]]:
    """The delimiter, line and cells of the first row that names the most of our fields."""
    needed = {_folded(fields.get(name, name)) for name in ("title", "text")}
    candidates = [
        (len(wanted.keys() & cells), -line, len(row), delimiter, row)
        for delimiter in _DELIMITERS
        for line, row in islice(_rows(text[:100_000], delimiter), _ROWS_ABOVE_HEADER)
        if needed & (cells := set(map(_folded, row)))
    ]
    if not candidates:
        raise HeadwireError(
            f"{origin} is neither JSON nor a table with a {fields.get('title', 'title')} or "
            f"{fields.get('text', 'text')} column; it starts with "
            f'"{printable(text.lstrip()[:100].splitlines()[0])}". '
            "Name its columns with --field title=COLUMN."
        )
    _, line, _, delimiter, header = max(candidates, key=lambda candidate: candidate[:3])
    return delimiter, -line, header


def _settle_dates(
    rows: list[tuple[int, list[str]]], column: int, origin: str, order: DateOrder | None
) -> None:
    """Rewrites dates such as 03/04/2026 in the order that the rest of their column shows."""
    dated = [(line, row) for line, row in rows if column < len(row)]
    shown = {evident_order(row[column]) for _, row in dated} - {None}
    order = order or (shown.pop() if len(shown) == 1 else None)
    for line, row in dated:
        try:
            row[column] = str(parse_date(row[column], order=order) or "")
        except AmbiguousDate:
            raise HeadwireError(
                f"{origin}, line {line}: the date {printable(row[column])} could be day or month "
                "first. Pass --date-order DMY or MDY, or write dates as YYYY-MM-DD."
            ) from None
