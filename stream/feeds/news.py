"""What is new in a poll, and what to remember of it. No I/O and no clock."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from newstext.article import Article
from newstext.dates import CLOCK_SLACK
from newstext.identity import digest
from newstext.urls import url_key
from storage.feed_items import Marks, RememberedItem
from stream.feeds.items import Sighting
from stream.feeds.matching import marks_of, match, superseded

_SEEN_PRECISION = timedelta(days=1)  # An unchanged item is written again only this often.


@dataclass(frozen=True, slots=True)
class Listed:
    article: Article
    marks: Marks


@dataclass(frozen=True, slots=True)
class News:
    articles: list[Article]  # new, edited, or never confirmed as safe
    memories: list[RememberedItem]  # those that changed
    latest: datetime | None  # the date of the newest article that this feed has not had before


def distinct(sightings: Sequence[Sighting]) -> dict[str, Listed]:
    """The items by the id that each gets if it is new. An item listed twice is one.

    The id follows from the content, so that a fresh database agrees with what is on a topic.
    """
    listed: dict[str, Listed] = {}
    for sighting in sightings:
        a = sighting.article
        day = a.published.date().isoformat() if a.published else ""
        item_id = digest(a.source, url_key(a.url), a.title, a.text, day).hex()
        listed.setdefault(item_id, Listed(a, marks_of(sighting)))
    outdated = superseded([item.marks for item in listed.values()])
    return {item_id: item for item_id, item in listed.items() if item.marks not in outdated}


def find_news(
    listed: Mapping[str, Listed], remembered: Sequence[RememberedItem], feed_id: int, now: datetime
) -> News:
    matches = match([item.marks for item in listed.values()], remembered, feed_id)
    used_ids = {known.id for known in remembered}
    articles, memories, dates = [], [], []
    for (item_id, item), known in zip(listed.items(), matches, strict=True):
        stated = item.article.published
        if known is None:
            while item_id in used_ids:  # An article that once read like this one has been edited.
                item_id = digest(item_id, now.isoformat()).hex()
            published = stated if stated and stated <= now + CLOCK_SLACK else now
            known = RememberedItem(item_id, feed_id, item.marks, published, now, {}, is_sent=False)
        if feed_id not in known.feeds:
            dates.append(known.published)
        memory = _updated(known, item, feed_id, now)
        if memory != known:
            memories.append(memory)
        if not memory.is_sent:
            articles.append(replace(item.article, external_id=known.id, published=known.published))
    return News(articles, memories, max(dates, default=None))


def _updated(known: RememberedItem, item: Listed, feed_id: int, now: datetime) -> RememberedItem:
    """Each feed is compared with its own last version, so two feeds that differ do not flap."""
    version = item.marks.version
    if feed_id in known.feeds:
        is_edit = known.feeds[feed_id] != version
    else:
        is_edit = bool(item.marks.lead) and not known.marks.lead
    leads = is_edit or feed_id == known.feed_id
    return RememberedItem(
        id=known.id,
        feed_id=feed_id if leads else known.feed_id,
        marks=item.marks if leads else known.marks,
        published=known.published,
        seen_at=now if now - known.seen_at > _SEEN_PRECISION else known.seen_at,
        feeds={**known.feeds, feed_id: version},
        is_sent=known.is_sent and not is_edit,
    )
