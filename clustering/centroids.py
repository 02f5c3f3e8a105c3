"""The two sides of a comparison, each an article or a story, as sums of their vectors."""

import math

from clustering.compiled import Row, kernel
from clustering.layout import FULL_WEIGHT, IN_TITLE, NAME, NONE, SAMPLE
from clustering.window import Scratch, Window

LEFT, RIGHT = 0, 1


@kernel
def sample_story(window: Window, side: Row, story: int, without: int) -> None:
    """Takes a story's newest reports. Copies are left out, so that they outvote nothing."""
    side.size, side.sampled = window.stories[story].reports, 0
    row = window.stories[story].newest
    while row != NONE and side.sampled < SAMPLE:
        if row != without:
            side.rows[side.sampled] = row
            side.sampled += 1
        row = window.articles[row].next_report
    if without < window.totals[0].articles and window.articles[without].story == story:
        side.size -= 1


@kernel
def load_article(window: Window, scratch: Scratch, row: int) -> None:
    side = scratch.sides[LEFT]
    side.size, side.sampled, side.rows[0] = 1, 1, row
    scratch.counts[0].left_story = NONE
    sum_side(window, scratch, LEFT)


@kernel
def load_story(window: Window, scratch: Scratch, story: int) -> None:
    sample_story(window, scratch.sides[LEFT], story, window.totals[0].articles)
    scratch.counts[0].left_story = story
    sum_side(window, scratch, LEFT)


@kernel
def left_row(window: Window, scratch: Scratch, term: int) -> int:
    """Where the left side has a term, or NONE."""
    row = window.terms[term].row
    found = row < scratch.counts[0].left_terms and scratch.centroids[row].term == term
    return int(row) if found else NONE


@kernel
def sum_side(window: Window, scratch: Scratch, which: int) -> None:
    """Adds up a side's sample. The left side's terms come first in `scratch.centroids`."""
    counts, side, table = scratch.counts[0], scratch.sides[which], scratch.centroids
    used = 0 if which == LEFT else counts.left_terms
    for cell in table[:used]:
        cell.total[RIGHT] = cell.title[RIGHT] = cell.reports[RIGHT] = 0
    words, time = 0, 0.0
    for row in side.rows[: side.sampled]:
        article = window.articles[row]
        time += article.time
        for entry in window.entries[article.first : article.end]:
            term = window.terms[entry.term]
            if term.row >= used or table[term.row].term != entry.term:
                term.row, cell = used, table[used]
                cell.term, cell.flags = entry.term, entry.flags
                cell.total[LEFT] = cell.title[LEFT] = cell.reports[LEFT] = 0
                cell.total[RIGHT] = cell.title[RIGHT] = cell.reports[RIGHT] = 0
                used += 1
            cell, weight = table[term.row], entry.weight * (1 / FULL_WEIGHT)
            cell.total[which] += weight
            cell.title[which] += weight * (entry.flags & IN_TITLE)
            cell.reports[which] += 1
            words += entry.weight > 0
    if which == LEFT:
        counts.left_terms = used

    squares = title_squares = name_squares = 1e-9
    for cell in table[:used]:
        squares += cell.total[which] ** 2
        title_squares += cell.title[which] ** 2
        name_squares += cell.total[which] ** 2 * (cell.flags & NAME != 0)
    side.norm, side.title_norm = math.sqrt(squares), math.sqrt(title_squares)
    side.name_norm = math.sqrt(name_squares)
    side.words, side.time = words / side.sampled, time / side.sampled


@kernel
def cosine_with_left(window: Window, scratch: Scratch, row: int) -> float:
    article, dot = window.articles[row], 0.0
    for entry in window.entries[article.first : article.end]:
        at = left_row(window, scratch, entry.term)
        if at != NONE:
            dot += scratch.centroids[at].total[LEFT] * entry.weight
    return float(dot / (FULL_WEIGHT * scratch.sides[LEFT].norm))
