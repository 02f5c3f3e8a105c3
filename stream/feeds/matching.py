"""Which of an outlet's remembered articles an item is, if any.

No one mark can be trusted. Guids are regenerated or reused, notices share a link, a briefing keeps
its title, and a correction changes both title and link. So the marks vote, and where they disagree
the words and the date decide.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import lru_cache

from newstext.identity import digest
from newstext.urls import clean_url, url_key
from storage.feed_items import Marks, RememberedItem
from stream.feeds.items import Sighting

_EDITION_GAP = timedelta(hours=12)  # A title that returns after this long may be a new edition.
_SOME_WORDS, _MOST_WORDS = 0.2, 0.5  # shares of the words of two versions that both have
_CANDIDATES = 20  # the latest that are compared, of the articles that share a mark
_LEAD_KEPT = 200  # characters
_WORD = re.compile(r"[\u3040-\u9fff]|\d+|\w{4,}")


def marks_of(sighting: Sighting) -> Marks:
    article = sighting.article

    def key(kind: str, value: str) -> str:
        return digest(kind, article.source, sighting.carrier, value).hex()[:16] if value else ""

    address = url_key(article.url)
    return Marks(
        guid=key("guid", url_key(clean_url(sighting.guid)) or sighting.guid),
        link=key("link", address),
        name=key("name", (article.title or article.lead).casefold()),
        slug=key("slug", address.partition("?")[0].rpartition("/")[2] + address.partition("?")[2]),
        title=article.title,
        lead=article.lead[:_LEAD_KEPT],
        stated=article.published,
        version=digest(article.title, article.text, article.url).hex()[:16],
    )


def superseded(items: Sequence[Marks]) -> set[Marks]:
    """Earlier versions that a feed still lists beside their correction."""
    pairs = defaultdict(list)
    for item in items:
        if item.guid and item.link and item.stated:
            pairs[item.guid, item.link].append(item)
    return {
        min(both, key=lambda item: item.stated or datetime.min)
        for both in pairs.values()
        if len(both) == 2
        and (_gap(both[0].stated, both[1].stated) or _EDITION_GAP) < _EDITION_GAP
        and _shared_words(*both) >= _MOST_WORDS
    }


def match(
    items: Sequence[Marks], remembered: Iterable[RememberedItem], feed_id: int
) -> list[RememberedItem | None]:
    """For each of one poll's distinct items, what it is. No article is given to two items."""
    by_mark: dict[str, list[RememberedItem]] = defaultdict(list)
    for known in sorted(remembered, key=lambda known: known.published, reverse=True):
        for mark in (*known.marks.keys, known.marks.link + known.marks.name):
            by_mark[mark].append(known)
    shared = _shared(items) | {mark for mark, bearers in by_mark.items() if len(bearers) > 1}
    pairs = []
    for place, item in enumerate(items):
        marks = (*item.keys, item.link + item.name)
        candidates = {k.id: k for mark in marks for k in by_mark.get(mark, ())[:_CANDIDATES]}
        for known in candidates.values():
            evidence = _weigh(item, known.marks, shared, feed_id == known.feed_id)
            # The marks are of another feed's version, which may since have been rewritten.
            is_unchanged = not evidence.same_feed and known.feeds.get(feed_id) == item.version
            if is_unchanged or _is_same(evidence):
                pairs.append((evidence.strength, place, known))
    matches: list[RememberedItem | None] = [None] * len(items)
    taken: set[str] = set()
    for _, place, known in sorted(pairs, key=lambda pair: pair[0], reverse=True):
        if matches[place] is None and known.id not in taken:
            matches[place] = known
            taken.add(known.id)
    return matches


@dataclass(frozen=True, slots=True)
class _Evidence:
    same_feed: bool
    guid: bool
    other_guid: bool  # The feed itself says that this is another item.
    link: bool
    slug: bool
    name: bool
    own_guid: bool  # The guid agrees, and no other article has it.
    own_link: bool
    words: float
    leads: float | None  # None unless both have a lead
    gap: timedelta | None  # None unless both have a date

    @property
    def strength(self) -> float:
        same_time = self.gap == timedelta(0)
        return 2 * self.words + self.name + self.link + self.guid + same_time


def _is_same(e: _Evidence) -> bool:
    redated = bool(e.gap)
    days_apart = e.gap is not None and e.gap >= _EDITION_GAP
    other_lead = e.leads is not None and e.leads < _SOME_WORDS
    if e.name and e.link:
        if other_lead:
            return not (days_apart or (e.other_guid and e.gap != timedelta(0)))
        return not (days_apart and e.other_guid and e.leads != 1)
    if e.own_guid and e.link:
        return e.words > 0 or not redated
    if e.own_guid and e.same_feed:  # The link changed.
        if e.name:
            return not (days_apart and e.leads != 1)
        return not days_apart and e.words >= (_MOST_WORDS if redated else _SOME_WORDS)
    if e.own_link:  # The title changed, and there is no guid to go by.
        if e.other_guid:
            return not redated and e.words >= _MOST_WORDS
        return e.words >= (_MOST_WORDS if days_apart else _SOME_WORDS) or (
            e.gap == timedelta(0) and e.words > 0
        )
    if e.guid and e.link:  # Other articles have both as well.
        return not redated and e.words >= _MOST_WORDS
    # Neither guid nor link: a site that moved, or one article filed under two sections.
    return (
        e.name
        and not days_apart
        and e.leads in (1, None)
        and (e.slug or e.own_guid or (e.same_feed and e.gap == timedelta(0)))
    )


def _weigh(item: Marks, known: Marks, shared: set[str], same_feed: bool) -> _Evidence:
    guid = bool(item.guid) and item.guid == known.guid
    link = bool(item.link) and item.link == known.link
    return _Evidence(
        same_feed=same_feed,
        guid=guid,
        other_guid=same_feed and bool(item.guid and known.guid) and not guid,
        # Two items with no link do not differ in it.
        link=link or (not item.link and not known.link),
        slug=bool(item.slug) and item.slug == known.slug,
        name=item.name == known.name,
        own_guid=guid and item.guid not in shared,
        own_link=link and item.link not in shared,
        words=_shared_words(item, known),
        leads=_overlap(item.lead, known.lead) if item.lead and known.lead else None,
        gap=_gap(item.stated, known.stated),
    )


def _shared(items: Sequence[Marks]) -> set[str]:
    seen: set[str] = set()
    shared: set[str] = set()
    for item in items:
        for mark in item.keys:
            (shared if mark in seen else seen).add(mark)
    return shared


def _gap(one: datetime | None, other: datetime | None) -> timedelta | None:
    return abs(one - other) if one and other else None


def _shared_words(one: Marks, other: Marks) -> float:
    return _overlap(f"{one.title} {one.lead}", f"{other.title} {other.lead}")


def _overlap(one: str, other: str) -> float:
    if one == other:
        return 1
    ours, theirs = _words(one), _words(other)
    return len(ours & theirs) / (len(ours | theirs) or 1)


@lru_cache(maxsize=4096)
def _words(text: str) -> frozenset[str]:
    return frozenset(_WORD.findall(text.casefold()))
