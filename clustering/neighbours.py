"""Finds the articles most like a given one, with a fixed amount of work."""

from clustering.centroids import cosine_with_left, load_article
from clustering.compiled import Rows, kernel
from clustering.layout import DAY
from clustering.window import Scratch, Search, Window

REACH_SECONDS = 5 * DAY  # Articles further apart are never compared, whatever the watermark.


@kernel
def find_neighbours(window: Window, scratch: Scratch, search: Search, row: int) -> None:
    """Fills `scratch.neighbours`, nearest first, and leaves the article as the left side."""
    article, scores, touched = window.articles[row], window.scores, scratch.touched
    found, budget = 0, search.budget
    for entry in window.entries[article.first : article.end]:
        if not entry.weight:
            break
        term = window.terms[entry.term]
        count = min(term.posted, search.postings, budget)
        budget -= count
        end = term.postings + term.posted
        for posting in window.postings[end - count : end]:
            other = posting >> 8
            touched[found] = other
            found += scores[other] == 0
            scores[other] += entry.weight * (posting & 255)

    neighbours, kept, least = scratch.neighbours, 0, 0.0
    for other in touched[:found]:
        score, scores[other] = scores[other], 0
        if (
            score > least
            and other != row
            and abs(window.articles[other].time - article.time) <= REACH_SECONDS
        ):
            kept = min(kept + 1, len(neighbours))
            _insert(neighbours, kept - 1, other, float(score))
            if kept == len(neighbours):
                least = neighbours[kept - 1].similarity

    load_article(window, scratch, row)
    for at in range(kept):
        other = neighbours[at].row
        _insert(neighbours, at, other, cosine_with_left(window, scratch, other))
    scratch.counts[0].neighbours = kept


@kernel
def _insert(neighbours: Rows, free: int, row: int, similarity: float) -> None:
    while free > 0 and neighbours[free - 1].similarity < similarity:
        neighbours[free] = neighbours[free - 1]
        free -= 1
    neighbours[free].row, neighbours[free].similarity = row, similarity
