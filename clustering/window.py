"""The clusterer's memory: flat arrays that are a function of the window's articles alone."""

from typing import NamedTuple

import numpy as np

from clustering import layout
from clustering.compiled import Rows

# Bounds on the work for one article, whatever the window holds.
POSTINGS_READ = 5000
NEIGHBOURS = 20  # articles compared in full
STORIES_JUDGED = 6


class Window(NamedTuple):
    totals: Rows  # one row: how much of each array is in use
    articles: Rows  # in order of arrival
    stories: Rows  # each in the row of an article that is or was in it
    entries: Rows
    terms: Rows
    slots: Rows  # open addressing, from a term's hash to its row plus one
    postings: Rows  # an article's row times 256, plus the term's weight in it
    scores: Rows  # for each article; zero between searches


class Scratch(NamedTuple):
    counts: Rows  # one row
    letters: Rows
    words: Rows
    drafts: Rows  # a ring; refitting makes it long enough to read afterwards
    centroids: Rows  # the terms of the two sides under comparison
    sides: Rows
    touched: Rows
    neighbours: Rows
    judged: Rows
    comparisons: Rows  # a ring, as `drafts`
    events: Rows


def empty_window(articles: int = 0, entries: int = 0) -> Window:
    return Window(
        totals=np.zeros(1, layout.TOTALS),
        articles=np.zeros(articles, layout.ARTICLE),
        stories=np.zeros(articles, layout.STORY),
        entries=np.zeros(entries, layout.ENTRY),
        terms=np.zeros(0, layout.TERM),
        slots=np.zeros(0, np.int32),
        postings=np.zeros(0, np.uint32),
        scores=np.zeros(articles, np.uint16),
    )


def new_scratch(drafts: int = layout.MOST_ENTRIES, comparisons: int = 1) -> Scratch:
    return Scratch(
        counts=np.zeros(1, layout.COUNTS),
        letters=np.zeros(layout.WORD_LETTERS, np.int32),
        words=np.zeros(layout.MOST_WORDS, layout.WORD),
        drafts=np.zeros(drafts, layout.DRAFT),
        centroids=np.zeros(2 * layout.SAMPLE * layout.MOST_ENTRIES, layout.CENTROID_TERM),
        sides=np.zeros(2, layout.SIDE),
        touched=np.zeros(POSTINGS_READ, np.uint32),
        neighbours=np.zeros(NEIGHBOURS, layout.NEIGHBOUR),
        judged=np.zeros(STORIES_JUDGED, np.int32),
        comparisons=np.zeros(comparisons, layout.COMPARISON),
        events=np.zeros(0, layout.EVENT),
    )


def grown(array: Rows, used: int, needed: int) -> Rows:
    """`array`, or a longer copy of its used part. Pages that are never written cost no memory."""
    if needed <= len(array):
        return array
    longer = np.zeros(2 * needed, array.dtype)
    longer[:used].view(np.uint8)[:] = array[:used].view(np.uint8)
    return longer
