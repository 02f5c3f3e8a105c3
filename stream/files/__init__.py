"""Articles and collections from JSON Lines, JSON and CSV files, gzipped or not."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime

from newstext.article import Article, Rejected
from newstext.dates import DateOrder
from newstext.errors import HeadwireError
from newstext.records import FIELDS, MAX_RECORD_BYTES, NO_MAPPING, BadRecord, read_article
from stream.files.entry import Entry
from stream.files.formats import read_entries

MAX_COLLECTION_BYTES = 200_000_000


@dataclass(frozen=True, slots=True)
class CollectionRecord:
    id: object  # as the file gives it, or the collection's place if it gives none
    articles: tuple[Article, ...]  # oldest first
    references: tuple[str, ...] = ()


def read_articles(
    path: str,
    fields: Mapping[str, str] = NO_MAPPING,
    date_order: DateOrder | None = None,
    encoding: str | None = None,
) -> Iterator[Article | Rejected]:
    """Reads a file, or standard input for "-". A file that cannot be read raises HeadwireError."""
    if unknown := sorted(set(fields) - set(FIELDS)):
        raise HeadwireError(f"No field is called {unknown[0]}; the fields are {', '.join(FIELDS)}.")
    unseen, origin = set(fields.values()), ""
    for entry in read_entries(path, fields, date_order, MAX_RECORD_BYTES, encoding):
        if isinstance(entry, Rejected):
            yield entry
            continue
        for member in entry.unwrapped(fields):
            yield (item := _article(member, fields, date_order))
            if unseen and isinstance(item, Article):
                unseen, origin = {key for key in unseen if not member.has(key)}, member.origin
    if unseen and origin:  # A slip in the mapping would store every article without that field.
        raise HeadwireError(f"No article in {origin} has the key {min(unseen)}; check --field.")


def read_collections(path: str) -> Iterator[CollectionRecord | Rejected]:
    """A bad article is reported on its own, before the collection that holds the others."""
    for entry in read_entries(path, NO_MAPPING, None, MAX_COLLECTION_BYTES):
        if isinstance(entry, Rejected):
            yield entry
            continue
        record = entry.record
        if not isinstance(record, dict) or not isinstance(record.get("articles"), list):
            yield entry.rejected('not a collection: {"id": ..., "articles": [...]}')
            continue
        members = [_article(member, NO_MAPPING, None) for member in entry.members("articles")]
        yield from (member for member in members if isinstance(member, Rejected))
        articles = [member for member in members if isinstance(member, Article)]
        articles.sort(key=lambda article: article.published or datetime.min.replace(tzinfo=UTC))
        given = record.get("references")
        references = [r for r in given if isinstance(r, str)] if isinstance(given, list) else []
        yield CollectionRecord(record.get("id", entry.place), tuple(articles), tuple(references))


def _article(
    entry: Entry, fields: Mapping[str, str], date_order: DateOrder | None
) -> Article | Rejected:
    try:
        return read_article(entry.record, fields, datetime.now(UTC), date_order=date_order)
    except BadRecord as error:
        return entry.rejected(str(error))
