"""Articles as small blobs, and a window built from them or from another window."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping

import numpy as np

from clustering import layout
from clustering.changes import Member
from clustering.compiled import Rows, entry_point
from clustering.stories import enter, found_story
from clustering.vocabulary import has_room, register, term_row, with_room
from clustering.window import Window, empty_window

FORMAT = 1  # Raise it when the layout of a blob or the hash of a term changes.
_KEPT = ("story_start", "frame", "copy_of", "outlet", "url", "repeat")
_HEADER = np.dtype([("format", "u1"), *((name, layout.ARTICLE[name]) for name in _KEPT)])


def to_blobs(window: Window, first: int) -> list[bytes]:
    """A blob for each article from row `first` on: a header, then its entries."""
    articles = window.articles[first : window.totals[0]["articles"]]
    headers = np.full(len(articles), FORMAT, _HEADER)
    for name in _KEPT:
        headers[name] = articles[name]
    offset = articles["first"][0]
    entries = window.entries[offset : articles["end"][-1]].view(np.uint8).copy().view(layout.ENTRY)
    entries["term"] = window.terms["hash"][entries["term"]]
    heads, bodies, size = headers.tobytes(), entries.tobytes(), _HEADER.itemsize
    ends = ((articles["end"] - offset) * layout.ENTRY.itemsize).tolist()
    return [
        heads[at * size : (at + 1) * size] + bodies[start:end]
        for at, (start, end) in enumerate(zip([0, *ends], ends, strict=False))
    ]


def copies_of(window: Window, article_id: int) -> Iterator[int]:
    articles = window.articles[: window.totals[0]["articles"]]
    row = bisect_left(articles["id"], article_id)
    while (row := articles["next_copy"][row]) != layout.NONE:
        yield int(articles["id"][row])


def from_members(members: Iterable[Member], horizon: float, starts: Mapping[int, float]) -> Window:
    """Members in another format are left out: their stories stay stored, but take no more."""
    heads, bodies, size, tag = bytearray(), bytearray(), _HEADER.itemsize, bytes([FORMAT])
    ids, story_ids, times, ends = [], [], [], []
    for article_id, story_id, time, blob in members:
        if time >= horizon and blob[:1] == tag:
            heads += blob[:size]
            bodies += blob[size:]
            ids.append(article_id)
            story_ids.append(story_id)
            times.append(time)
            ends.append(len(bodies))
    articles, headers = np.zeros(len(ids), layout.ARTICLE), np.frombuffer(heads, _HEADER)
    for name in _KEPT:
        articles[name] = headers[name]
    articles["id"], articles["time"] = ids, times
    articles["end"] = np.array(ends, np.int64) // layout.ENTRY.itemsize
    articles["first"][1:] = articles["end"][:-1]
    return _build(
        articles, np.frombuffer(bodies, layout.ENTRY), np.array(story_ids, np.int64), starts
    )


def without_expired(window: Window, horizon: float) -> tuple[Window, dict[int, float]]:
    """The window that a restart would build, and the stories' starts that no member remembers."""
    articles = window.articles[: window.totals[0]["articles"]]
    articles = articles[articles["time"] >= horizon]
    stories = window.stories[articles["story"]]
    remembered = np.full(len(window.stories), np.inf)
    np.minimum.at(remembered, articles["story"], articles["story_start"])
    forgotten = stories[stories["start"] < remembered[articles["story"]]]
    starts = dict(zip(forgotten["id"].tolist(), forgotten["start"].tolist(), strict=True))
    _keep_entries(window, articles)
    return _build(articles, window.entries, stories["id"], starts), starts


@entry_point
def _keep_entries(window: Window, articles: Rows) -> None:
    """Closes up the entries of these articles, with hashes for terms. This ruins the window."""
    entries, used = window.entries, 0
    for article in articles:
        first, article.first = article.first, used
        for at in range(first, article.end):
            entries[used] = entries[at]
            entries[used].term = window.terms[entries[at].term].hash
            used += 1
        article.end = used


def _build(articles: Rows, entries: Rows, story_ids: Rows, starts: Mapping[int, float]) -> Window:
    count = len(articles)
    window = empty_window(count)._replace(articles=articles, entries=entries)
    _, first_rows, inverse = np.unique(story_ids, return_index=True, return_inverse=True)
    articles["story"] = first_rows[inverse]
    originals = np.searchsorted(articles["id"], articles["copy_of"])
    # A copy whose original has left the window stands in for it.
    present = articles["id"][originals] == articles["copy_of"]
    articles["original"] = np.where(present, originals, np.arange(count))
    window.stories["id"] = story_ids
    window.stories["inherited_start"] = np.inf
    for row in np.flatnonzero(np.isin(story_ids, list(starts))):
        window.stories["inherited_start"][row] = starts[story_ids[row]]
    while window.totals[0]["articles"] < count:
        window = with_room(window)
        _enter_articles(window, count)
    return window


@entry_point
def _enter_articles(window: Window, count: int) -> None:
    for row in range(window.totals[0].articles, count):
        if not has_room(window):
            return
        article = window.articles[row]
        for entry in window.entries[article.first : article.end]:
            entry.term = term_row(window, entry.term)
        if article.story == row:
            story = window.stories[row]
            found_story(story, story.id, story.inherited_start)
        enter(window, row, article.story)
        register(window, row)
