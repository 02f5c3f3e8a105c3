"""The public JSON form of an article, read into a cleaned Article and written back."""

import json
import re
from collections.abc import Mapping, Sequence
from datetime import datetime
from types import MappingProxyType

import orjson

from newstext.article import FIELDS, Article, Rejected
from newstext.boilerplate import report_paragraphs
from newstext.dates import AmbiguousDate, DateOrder, parse_date
from newstext.errors import HeadwireError
from newstext.identity import digest
from newstext.language import guess_language, language_code
from newstext.lead import MAX_LEAD_LENGTH, find_lead
from newstext.markup import plain_paragraphs, printable
from newstext.titles import clean_title
from newstext.urls import clean_url, outlet_of

NO_MAPPING: Mapping[str, str] = MappingProxyType({})

MAX_RECORD_BYTES = 5_000_000
MAX_MARKUP_LENGTH = 100_000  # characters of a text that are read at all
MAX_TEXT_LENGTH = 10_000
MAX_TITLE_LENGTH = 500
MAX_NAME_LENGTH = 200  # of a source or an id
MAX_KEPT_PAYLOAD_BYTES = 65_536

# Marks a record that is already clean. Cleaning twice would eat text: "&lt;b&gt;" becomes "<b>".
_CLEANED_LEAD = "headwire_lead"
_UNSTORABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


class BadRecord(HeadwireError):
    """The record is not an article."""


def read_article(
    record: object,
    fields: Mapping[str, str] = NO_MAPPING,
    now: datetime | None = None,
    *,
    date_order: DateOrder | None = None,
    outlet_names: Sequence[str] = (),
) -> Article:
    """Cleans a record. `fields` maps our names to the producer's, which may be dotted paths."""
    if not isinstance(record, dict):
        raise BadRecord("not a JSON object")
    is_clean = isinstance(record.get(_CLEANED_LEAD), str)
    if fields and not is_clean:
        record = {name: look_up(record, fields.get(name, name)) for name in FIELDS}
    url = clean_url(printable(_label(record.get("url"))))
    source = printable(_label(record.get("source")))[:MAX_NAME_LENGTH].rstrip()
    source = source or outlet_of(url)[:MAX_NAME_LENGTH]
    title, markup = _prose(record, "title")[: 10 * MAX_TITLE_LENGTH], _prose(record, "text")
    tag = _label(record.get("language")).strip()
    language = language_code(tag) if tag else None
    if is_clean:
        title, paragraphs = printable(title), [printable(line) for line in markup.split("\n")]
        language, lead = language or "", printable(_prose(record, _CLEANED_LEAD))[:MAX_LEAD_LENGTH]
    else:
        title = clean_title(title, (source, *outlet_names))
        paragraphs = report_paragraphs(plain_paragraphs(markup))
        if paragraphs and _repeats(paragraphs[0], title, (source, *outlet_names)):
            del paragraphs[0]
        language = language or guess_language(title, paragraphs[0] if paragraphs else "")
        lead = find_lead(paragraphs, language)
    text = _shortened("\n".join(paragraphs), MAX_TEXT_LENGTH)
    if not title and not text:
        raise BadRecord("neither a title nor a text")
    try:
        published = parse_date(record.get("published"), now, date_order)
    except AmbiguousDate as date:
        raise BadRecord(
            f"the date {printable(str(date))} could be day or month first: write it as YYYY-MM-DD"
        ) from None
    title = _shortened(title, MAX_TITLE_LENGTH)
    return Article(title, text, lead, source, url, published, language, _id(record.get("id")))


def decode_article(
    payload: bytes | None,
    origin: str,
    place: str,
    fields: Mapping[str, str] = NO_MAPPING,
    now: datetime | None = None,
) -> Article | Rejected:
    try:
        return read_article(decode_record(payload), fields, now)
    except BadRecord as error:
        return Rejected(origin, place, str(error), (payload or b"")[:MAX_KEPT_PAYLOAD_BYTES])


def decode_record(payload: bytes | None, limit: int = MAX_RECORD_BYTES) -> object:
    if not payload:
        raise BadRecord("an empty message")
    if len(payload) > limit:
        raise BadRecord(f"larger than {limit:,} bytes")
    try:
        # Not orjson, which refuses the NaN of pandas and half emoji, and rounds long ids.
        return json.loads(payload, strict=False)
    except UnicodeDecodeError:
        raise BadRecord("not UTF-8 text") from None
    except ValueError as error:
        raise BadRecord(f"not JSON: {getattr(error, 'msg', 'a number is too long')}") from None
    except RecursionError:
        raise BadRecord("nested too deeply") from None


def encode_article(article: Article) -> bytes:
    return orjson.dumps(
        {
            "id": article.external_id,
            "title": article.title,
            "text": article.text,
            "url": article.url,
            "source": article.source,
            "published": article.published,
            "language": article.language,
            _CLEANED_LEAD: article.lead,
        },
        option=orjson.OPT_UTC_Z,
    )


def look_up(record: object, path: str) -> object:
    """The value at a key, or at a dotted path such as "links.0.href"."""
    if isinstance(record, dict) and path in record:
        return record[path]
    for step in path.split("."):
        if isinstance(record, dict):
            record = record.get(step)
        elif isinstance(record, list) and step.isdecimal() and int(step) < len(record):
            record = record[int(step)]
        else:
            return None
    return record


def _repeats(paragraph: str, title: str, outlets: Sequence[str]) -> bool:
    """Whether the paragraph is only the title again, perhaps with the outlet's name."""
    if not title or not paragraph.startswith(title):
        return False
    return paragraph[len(title) :].strip(" -–—|()") in ("", *outlets)


def _prose(record: Mapping[str, object], name: str) -> str:
    value = record.get(name)
    if isinstance(value, list) and all(isinstance(paragraph, str) for paragraph in value):
        value = "\n".join(value)
    if isinstance(value, dict | list | bool):
        raise BadRecord(f"the {name} is not text")
    return _label(value)[:MAX_MARKUP_LENGTH]


def _label(value: object) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, dict):  # {"name": "Harbour Post"}, as news services give a source
        return next((value[k] for k in ("name", "title") if isinstance(value.get(k), str)), "")
    if isinstance(value, float) and value == value:
        return str(int(value) if value.is_integer() else value)
    return str(value) if type(value) is int else ""


def _id(value: object) -> str | None:
    if isinstance(value, dict) and len(value) == 1:  # {"$oid": "..."}
        (value,) = value.values()
    given = _label(value).strip()
    if len(given) <= MAX_NAME_LENGTH and not _UNSTORABLE.search(given):
        return given or None
    # Two ids stay two, even if they differ only in what cannot be stored.
    return f"{printable(given)[: MAX_NAME_LENGTH - 33]}~{digest(ascii(given)).hex()}"


def _shortened(text: str, limit: int) -> str:
    if len(text) <= limit:
        return text
    return text[: limit - 1].rsplit(" ", 1)[0].rstrip() + "…"
