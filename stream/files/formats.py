"""Opens a file and tells its format from what is in it, so that a pipe works like a file."""

import codecs
import gzip
import io
import re
import sys
import zlib
from collections.abc import Iterator, Mapping
from contextlib import ExitStack
from itertools import chain, islice
from pathlib import Path
from typing import IO, cast

import structlog

from newstext.article import Rejected
from newstext.dates import DateOrder
from newstext.decoding import decode
from newstext.errors import HeadwireError
from stream.files.entry import Entry
from stream.files.json_files import document_entries, line_entries
from stream.files.tables import table_entries

MAX_DOCUMENT_BYTES = 500_000_000  # JSON Lines is read a line at a time, and has no limit.
_LINES_TO_TELL_FORMAT = 20

_OBJECT_ON_A_LINE = re.compile(
    rb"(?:\xef\xbb\xbf)?\{(?!\"\").*\}\s*", re.DOTALL
)  # CSV doubles quotes
_NOT_JSON_LINES = re.compile(rb"(?:\xef\xbb\xbf)?\s*(?:\[|\{(?:.*(?:\[|\},))?\s*$)|.{0,3}\x00")
_ARRAY_OF_NO_OBJECT = re.compile(rb"\[[^{]*\]\s*$")
_GARBLED = re.compile("[À-ÿ]{5}")  # what other scripts become when read as Windows-1252
_ACCENTED = re.compile(r"\b[A-Za-z]{0,20}+[^\x00-\xa0][\w\xa1-\xff]{0,20}")
_WORDS_SHOWN = 5
_OTHER_FORMATS = {
    b"PK\x03\x04": "a ZIP archive or an Excel workbook",
    b"\xd0\xcf\x11\xe0": "an Excel workbook",
    b"PAR1": "a Parquet file",
    b"\x28\xb5\x2f\xfd": "compressed with Zstandard",
    b"\xfd7zXZ": "compressed with xz",
    b"BZh9": "compressed with bzip2",
    b"<?xml": "XML",
}


def read_entries(
    path: str,
    fields: Mapping[str, str],
    date_order: DateOrder | None,
    record_limit: int,
    encoding: str | None = None,
) -> Iterator[Entry | Rejected]:
    origin = "standard input" if path == "-" else path
    try:
        with ExitStack() as stack:
            file = sys.stdin.buffer if path == "-" else stack.enter_context(Path(path).open("rb"))
            if cast(io.BufferedReader, file).peek(1).startswith(b"\x1f"):
                file = stack.enter_context(gzip.open(file))
            yield from _entries(file, origin, fields, date_order, record_limit, encoding)
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise HeadwireError(f"{origin} is a damaged or incomplete gzip file: {error}") from None
    except OSError as error:
        raise HeadwireError(f"Cannot read {origin}: {error.strerror or error}.") from None


def _entries(
    file: IO[bytes],
    origin: str,
    fields: Mapping[str, str],
    order: DateOrder | None,
    limit: int,
    encoding: str | None,
) -> Iterator[Entry | Rejected]:
    head, is_json_lines = _head(file, limit)
    start = b"".join(head)
    for signature, kind in _OTHER_FORMATS.items():
        if start.startswith(signature):
            raise HeadwireError(f"{origin} is {kind}. Save it as CSV, JSON or JSON Lines.")
    if is_json_lines and not encoding:
        yield from line_entries(chain(head, iter(lambda: file.readline(limit), b"")), origin, limit)
        return
    data = start + file.read(MAX_DOCUMENT_BYTES)
    if len(data) > MAX_DOCUMENT_BYTES:
        raise HeadwireError(
            f"{origin} is larger than {MAX_DOCUMENT_BYTES:,} bytes. Split it, or use JSON Lines."
        )
    text = _text_as_told(data, origin, encoding) if encoding else _text(data, origin)
    if re.match(r"\s*[\[{]", text) or re.search(r"\.(?:jsonl?|ndjson)(?:\.gz)?$", origin, re.I):
        yield from document_entries(text, origin)
    elif text.strip():
        yield from table_entries(text, origin, fields, order)


def _text(data: bytes, origin: str) -> str:
    text, is_assumed_western = decode(data)
    if is_assumed_western:
        advice = "Save it as UTF-8, or name its code page, as in --encoding windows-1250."
        if _GARBLED.search(text):
            raise HeadwireError(f"{origin} is neither Unicode nor Western European. {advice}")
        structlog.get_logger().warning(
            f"not UTF-8, so read as Windows-1252. Do these words look wrong? {advice}",
            file=origin,
            words=" ".join(word[0] for word in islice(_ACCENTED.finditer(text), _WORDS_SHOWN)),
        )
    return text


def _text_as_told(data: bytes, origin: str, encoding: str) -> str:
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except LookupError:
        raise HeadwireError(f"No encoding is called {encoding}; try windows-1250.") from None
    except UnicodeError as error:
        raise HeadwireError(f"{origin} is not in {encoding}: {error}.") from None


def _head(file: IO[bytes], limit: int) -> tuple[list[bytes], bool]:
    """The first lines, and whether they are JSON Lines, of which the very first may be bad."""
    head: list[bytes] = []
    while len(head) < _LINES_TO_TELL_FORMAT and (line := file.readline(limit)):
        head.append(line)
        is_first = not b"".join(head[:-1]).removeprefix(codecs.BOM_UTF8).strip()
        if is_first and _NOT_JSON_LINES.match(line) and not _ARRAY_OF_NO_OBJECT.match(line):
            break
        if _OBJECT_ON_A_LINE.fullmatch(line) and b"}\r{" not in line:
            return head, True
    return head, False
