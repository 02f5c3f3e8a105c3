"""Telling old news that deserves a window of its own from stragglers."""

from collections.abc import Sequence

from clustering import WINDOW_SECONDS, Clusterer
from newstext.article import Article, Rejected
from storage import windows
from storage.database import Database

Items = Sequence[Article | Rejected]

# This many articles behind the live window are an archive, not stragglers.
ARCHIVE_ARTICLES = 100


def live_watermark(db: Database) -> float | None:
    with db.read() as conn:
        state = windows.checkpoint(conn, windows.LIVE)
    return Clusterer.restore(state, ()).watermark if state else None


def is_archive(behind: int, total: int, from_file: bool = True) -> bool:
    """A small file counts too if most of it is behind; a feed's one late article never does."""
    return behind >= ARCHIVE_ARTICLES or (from_file and 2 * behind > total)


def split_archive(items: Items, watermark: float | None, from_file: bool) -> tuple[Items, Items]:
    """What goes to the archive window, and what to the live one."""
    if watermark is None:
        return [], items
    old: list[Article | Rejected] = []
    recent: list[Article | Rejected] = []
    side = recent
    for item in items:
        if isinstance(item, Article) and item.published:  # the undated follow the article before
            side = old if item.published.timestamp() < watermark - WINDOW_SECONDS else recent
        side.append(item)
    return (old, recent) if is_archive(len(old), len(items), from_file) else ([], items)
