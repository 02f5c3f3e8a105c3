"""Reading quarantined input again, as after a change to the field mapping."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from datetime import UTC, datetime

from newstext.article import Article
from newstext.records import decode_article, encode_article
from storage import inbox, quarantine, windows
from storage.database import Database
from storage.spool import Spool
from stream.archive import count_archived
from stream.stages.cluster import BATCH_ARTICLES


def retry_quarantined(
    db: Database, ids: Sequence[int], fields: Mapping[str, str]
) -> tuple[int, int]:
    """Moves what now decodes to the inbox, oldest first. Returns how many went, and stayed."""
    readable: list[int] = []
    unreadable: list[int] = []

    def read() -> Iterator[Article]:
        now = datetime.now(UTC)
        with db.read() as conn:
            for entry in quarantine.entries(conn, ids):
                item = entry.item
                decoded = decode_article(item.payload, item.origin, item.place, fields, now)
                if isinstance(decoded, Article):
                    readable.append(entry.id)
                    yield decoded
                else:
                    unreadable.append(entry.id)

    with closing(Spool()) as spool:
        spool.fill(read())
        split, total = count_archived(db, spool), spool.count()
        for window, start, end in (windows.ARCHIVE, 0, split), (windows.LIVE, split, total):
            for articles in spool.batches(BATCH_ARTICLES, start, end):
                with db.write() as conn:
                    inbox.append(conn, [encode_article(article) for article in articles], window)
    with db.write() as conn:  # last, so that an interrupted retry loses nothing
        quarantine.remove(conn, readable)
    return len(readable), len(unreadable)
