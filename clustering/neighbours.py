"""Finds the articles most like a given one, with a bounded amount of work."""

from clustering.centroids import cosine_with_left, load_article
from clustering.compiled import Row, Rows, kernel
from clustering.layout import DAY, FULL_WEIGHT
from clustering.vocabulary import LEAST_INDEXED_WEIGHT
from clustering.window import Scratch, Window

REACH_SECONDS = 5 * DAY  # Articles further apart are never compared, whatever the watermark.
POSTINGS_PER_COSINE = 10_000  # A term's newest postings are read in proportion to its square.
LEAST_ESTIMATE = 0.06  # of the cosine, from the postings alone
_SCORE_SHIFT = 1  # so that a whole dot product fits in 16 bits
_LEAST_SCORE = int(LEAST_ESTIMATE * FULL_WEIGHT**2) >> _SCORE_SHIFT


@kernel
def find_neighbours(window: Window, scratch: Scratch, row: int) -> None:
    """Fills `scratch.neighbours`, nearest first, and leaves the article as the left side."""
    article, scores, neighbours = window.articles[row], window.scores, scratch.neighbours
    kept, least = 0, _LEAST_SCORE
    for other in scratch.touched[: _add_postings(window, scratch.touched, article)]:
        score, scores[other] = scores[other], 0
        if score > least and abs(window.articles[other].time - article.time) <= REACH_SECONDS:
            kept = min(kept + 1, len(neighbours))
            _insert(neighbours, kept - 1, int(other), float(score))
            if kept == len(neighbours):
                least = int(neighbours[kept - 1].similarity)

    load_article(window, scratch, row)
    for at in range(kept):
        nearby = neighbours[at].row
        _insert(neighbours, at, nearby, cosine_with_left(window, scratch, nearby))
    scratch.counts[0].neighbours = kept


@kernel
def _add_postings(window: Window, touched: Rows, article: Row) -> int:
    """Adds up dot products in `window.scores`. Returns how many rows it listed in `touched`."""
    scores, read = window.scores, 0
    for entry in window.entries[article.first : article.end]:
        weight = entry.weight
        if weight < LEAST_INDEXED_WEIGHT:
            break
        term = window.terms[entry.term]
        count = min(
            term.posted, POSTINGS_PER_COSINE * weight**2 // FULL_WEIGHT**2, len(touched) - read
        )
        end = term.postings + term.posted
        postings, rows = window.postings[end - count : end], touched[read:]
        for at in range(count):
            rows[at] = postings[at] >> 8
            scores[rows[at]] += weight * (postings[at] & 255) >> _SCORE_SHIFT
        read += count
    return read


@kernel
def _insert(neighbours: Rows, free: int, row: int, similarity: float) -> None:
    while free > 0 and neighbours[free - 1].similarity < similarity:
        neighbours[free].row = neighbours[free - 1].row
        neighbours[free].similarity = neighbours[free - 1].similarity
        free -= 1
    neighbours[free].row, neighbours[free].similarity = row, similarity
