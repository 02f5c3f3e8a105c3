"""Telling old news that deserves a window of its own from stragglers."""

from collections.abc import Sequence

from clustering import WINDOW_SECONDS, Clusterer
from newstext.article import Article, Rejected
from storage import windows
from storage.database import Database
from storage.spool import Spool

Items = Sequence[Article | Rejected]

# This many articles behind the live window are an archive, not stragglers.
ARCHIVE_ARTICLES = 100


def count_archived(db: Database, spool: Spool) -> int:
    """How many of the spool's oldest articles go to the archive window."""
    watermark = _live_watermark(db)
    behind = spool.count(before=watermark - WINDOW_SECONDS) if watermark else 0
    return behind if _is_archive(behind, spool.count(), from_file=True) else 0


def split_archive(db: Database, items: Items, from_file: bool) -> tuple[Items, Items]:
    """What goes to the archive window, and what to the live one."""
    watermark = _live_watermark(db)
    if watermark is None:
        return [], items
    old: list[Article | Rejected] = []
    recent: list[Article | Rejected] = []
    side = recent
    for item in items:
        if isinstance(item, Article) and item.published:  # the undated follow the article before
            side = old if item.published.timestamp() < watermark - WINDOW_SECONDS else recent
        side.append(item)
    return (old, recent) if _is_archive(len(old), len(items), from_file) else ([], items)


def _live_watermark(db: Database) -> float | None:
    with db.read() as conn:
        state = windows.checkpoint(conn, windows.LIVE)
    return Clusterer.restore(state, ()).watermark if state else None


def _is_archive(behind: int, total: int, from_file: bool) -> bool:
    """A small file counts too if most of it is behind; a feed's one late article never does."""
    return behind >= ARCHIVE_ARTICLES or (from_file and 2 * behind > total)
