"""Adding and removing feeds. A running poller notices within seconds."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from pathlib import Path

from yarl import URL

from newstext.article import Rejected
from newstext.errors import HeadwireError
from newstext.records import MAX_NAME_LENGTH
from newstext.urls import without_secrets
from storage import feeds
from storage.database import Database
from storage.feeds import Feed
from stream.feeds.addresses import (
    PRIVATE_REFUSAL,
    BadAddress,
    basic_authorization,
    feed_address,
    is_plainly_private,
    stays_on,
)
from stream.feeds.opml import read_opml


@dataclass(frozen=True, slots=True)
class Subscribed:
    added: list[str] = field(default_factory=list)  # addresses, without user or password
    known: list[str] = field(default_factory=list)
    refused: list[Rejected] = field(default_factory=list)  # entries of lists


def subscribe(
    db: Database,
    addresses_or_lists: Sequence[str],
    allow_private: bool = False,
    headers: Mapping[str, str] | None = None,
) -> Subscribed:
    """Adds feeds by address or from OPML files. `headers` go to the addresses alone.

    A wrong address or an unreadable file raises HeadwireError, and adds nothing.
    """
    wanted: list[Feed] = []
    refused: list[Rejected] = []
    for given in addresses_or_lists:
        if _names_a_file(given):
            listed, bad = _listed_feeds(given, allow_private)
            wanted += listed
            refused += bad
        else:
            wanted.append(_feed(feed_address(given), True, headers or {}))
    return replace(_store(db, wanted), refused=refused)


def import_list(db: Database, path: str, allow_private: bool = False) -> Subscribed:
    listed, refused = _listed_feeds(path, allow_private)
    return replace(_store(db, listed), refused=refused)


def unsubscribe(db: Database, names: Sequence[str]) -> list[str]:
    """Removes feeds by number or address, all or none. Their articles stay."""
    with db.write() as conn:
        known = feeds.all_feeds(conn)
        chosen = {feed.id: feed for name in names for feed in _named(name, known)}
        for feed_id in chosen:
            feeds.remove(conn, feed_id)
    return [feed.url for feed in chosen.values()]


def _named(name: str, known: Sequence[Feed]) -> list[Feed]:
    if name.isdecimal():
        found = [feed for feed in known if str(feed.id) == name]
    else:
        url = str(feed_address(name).with_user(None))
        found = [feed for feed in known if url in (feed.url, feed.added_as)]
        found = found or [feed for feed in known if name == without_secrets(feed.url)]
        if len(found) > 1 and "***" in name:
            raise HeadwireError(f"Several feeds look like {name}; give the number of one.")
    if not found:
        raise HeadwireError(f"There is no feed {without_secrets(name)}; see `headwire feeds list`.")
    return found


def _names_a_file(given: str) -> bool:
    if "://" in given:
        return False
    is_bare_name = "/" not in given and given.lower().endswith(".xml")
    return is_bare_name or given.lower().endswith(".opml") or _exists(given) or given[:1] in "./~"


def _exists(path: str) -> bool:
    try:
        return Path(path).exists()
    except OSError:  # too long to be a file's name
        return False


def _listed_feeds(path: str, allow_private: bool) -> tuple[list[Feed], list[Rejected]]:
    listed, refused = [], []
    for outline in read_opml(path):
        try:
            if not outline.address:
                raise BadAddress(f"{outline.title or 'the entry'} has no address")
            url = feed_address(outline.address)
            if is_plainly_private(url) and not allow_private:
                raise BadAddress(f"{url.host} {PRIVATE_REFUSAL}")
        except BadAddress as error:
            refused.append(Rejected(path, f"line {outline.line}", str(error)))
        else:
            title = "" if outline.title == outline.address else outline.title[:MAX_NAME_LENGTH]
            listed.append(replace(_feed(url, False, {}), title=title))
    return listed, refused


def _feed(url: URL, is_typed: bool, headers: Mapping[str, str]) -> Feed:
    if url.user or url.password:
        headers = {**basic_authorization(f"{url.user or ''}:{url.password or ''}"), **headers}
    address, now = str(url.with_user(None)), datetime.now(UTC)
    return Feed(0, address, address, now, now, is_typed, headers)


def _store(db: Database, wanted: Iterable[Feed]) -> Subscribed:
    new: dict[str, Feed] = {}
    known = []
    with db.write() as conn:
        stored = feeds.all_feeds(conn)
        by_address = {feed.added_as: feed for feed in stored} | {feed.url: feed for feed in stored}
        for feed in wanted:
            if old := by_address.get(feed.url):
                known.append(old.url)
                if feed.is_typed and (feed.headers or not old.is_typed or old.failures):
                    # The old headers were meant for the old host.
                    kept = old.headers if stays_on(URL(old.added_as), URL(feed.url)) else {}
                    feeds.set_access(conn, replace(feed, id=old.id, headers=feed.headers or kept))
            elif feed.url not in new or feed.is_typed:
                new[feed.url] = feed
        feeds.add(conn, list(new.values()))
    return Subscribed(list(new), known)
