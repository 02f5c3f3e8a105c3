"""What the window knows about each term, and which articles have it."""

import math

import numpy as np

from clustering.compiled import Row, entry_point, kernel
from clustering.layout import CAPITAL, CASED, DAY, IN_TEXT, IN_TITLE, MARK, MOST_ENTRIES
from clustering.window import Window, grown

RECENT_SECONDS = DAY
FIRST_POSTINGS = 2
LEAST_INDEXED_WEIGHT = 25  # Lighter terms count only once an article has been found.
MOST_POSTINGS = 4096  # kept for a term; then the older half is dropped
_ARTICLES_OF_ROOM = 64
_POSTINGS_OF_ROOM = MOST_ENTRIES * MOST_POSTINGS


@kernel
def term_row(window: Window, value: int) -> int:
    """The row of the term with this hash, which is added if it is new."""
    slot = _slot(window, value)
    if window.slots[slot] == 0:
        totals = window.totals[0]
        window.terms[totals.terms].hash = value
        totals.terms += 1
        window.slots[slot] = totals.terms
    return int(window.slots[slot] - 1)


@kernel
def _slot(window: Window, value: int) -> int:
    mask = len(window.slots) - 1
    slot = (value ^ value >> 15) & mask
    while window.slots[slot] != 0 and window.terms[window.slots[slot] - 1].hash != value:
        slot = (slot + 1) & mask
    return slot


@kernel
def recent_reports(term: Row, time: float) -> float:
    return float(term.recent * math.exp(-max(time - term.recent_time, 0.0) / RECENT_SECONDS))


@kernel
def register(window: Window, row: int) -> None:
    """Makes an article findable, and counts its terms unless it is a copy."""
    totals, article = window.totals[0], window.articles[row]
    is_report = article.original == row
    for entry in window.entries[article.first : article.end]:
        term = window.terms[entry.term]
        if entry.weight >= LEAST_INDEXED_WEIGHT:
            _post(window, term, row << 8 | entry.weight)
        if is_report:
            _count(term, entry.flags, article)
    if is_report:
        totals.reports += 1
        totals.handovers += article.outlet != totals.outlet or not article.outlet
        totals.outlet = article.outlet
    totals.articles, totals.entries = row + 1, article.end


@kernel
def _count(term: Row, flags: int, article: Row) -> None:
    term.reports += 1
    if flags & MARK:
        return
    if flags & IN_TEXT:
        term.in_text += 1
        term.in_both += flags & IN_TITLE != 0
    if flags & CASED:
        term.cased += 1
        term.capital += flags & CAPITAL != 0
    term.handovers += article.outlet != term.outlet or not article.outlet
    term.outlet = article.outlet
    term.recent = recent_reports(term, article.time) + 1
    term.recent_time = article.time


@kernel
def _post(window: Window, term: Row, posting: int) -> None:
    """A term's postings are contiguous, and move to twice the room at each power of two."""
    totals, postings, count = window.totals[0], window.postings, term.posted
    if count == MOST_POSTINGS:
        count //= 2
        for index in range(term.postings, term.postings + count):
            postings[index] = postings[index + count]
    elif count == 0 or (count >= FIRST_POSTINGS and count & (count - 1) == 0):
        for index in range(count):
            postings[totals.postings + index] = postings[term.postings + index]
        term.postings = totals.postings
        totals.postings += max(2 * count, FIRST_POSTINGS)
    postings[term.postings + count] = posting
    term.posted = count + 1


@kernel
def has_room(window: Window) -> bool:
    """Whether any article would fit."""
    totals = window.totals[0]
    return bool(
        totals.entries + MOST_ENTRIES <= len(window.entries)
        and totals.terms + MOST_ENTRIES <= len(window.terms)
        and totals.postings + _POSTINGS_OF_ROOM <= len(window.postings)
    )


def with_room(window: Window) -> Window:
    """The same window, for which `has_room` holds."""
    totals, room = window.totals[0], _ARTICLES_OF_ROOM * MOST_ENTRIES
    entries, terms, postings = (int(totals[name]) for name in ("entries", "terms", "postings"))
    window = window._replace(
        entries=grown(window.entries, len(window.entries), entries + room),
        terms=grown(window.terms, terms, terms + room),
        postings=grown(window.postings, postings, postings + 2 * _POSTINGS_OF_ROOM),
    )
    if len(window.slots) < 1.5 * len(window.terms):
        window = window._replace(slots=np.zeros(2 << len(window.terms).bit_length(), np.int32))
        _fill_slots(window)
    return window


@entry_point
def _fill_slots(window: Window) -> None:
    for row in range(window.totals[0].terms):
        window.slots[_slot(window, window.terms[row].hash)] = row + 1
