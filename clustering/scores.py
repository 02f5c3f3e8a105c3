"""B-cubed scores of found stories against true ones (Bagga and Baldwin, 1998)."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from statistics import fmean, harmonic_mean
from typing import NamedTuple

from newstext.article import HEADLINE_SIZE


class Credit(NamedTuple):
    """One article's share of the scores."""

    precision: float
    recall: float
    big: bool  # Its true or its found story is large enough for a headline.


@dataclass(frozen=True, slots=True)
class Scores:
    precision: float
    recall: float
    f1: float
    big_precision: float | None  # None if no story is big
    big_recall: float | None
    big_f1: float | None


def credits(true: Sequence[Hashable], found: Sequence[Hashable | None]) -> list[Credit]:
    """Takes each article's story in both groupings. One that is in none stands alone."""
    found = [object() if story is None else story for story in found]
    pairs = list(zip(true, found, strict=True))
    true_size, found_size, both = Counter(true), Counter(found), Counter(pairs)
    return [
        Credit(
            both[t, f] / found_size[f],
            both[t, f] / true_size[t],
            max(true_size[t], found_size[f]) >= HEADLINE_SIZE,
        )
        for t, f in pairs
    ]


def b_cubed(articles: Sequence[Credit]) -> Scores:
    big = [article for article in articles if article.big]
    return Scores(*_means(articles), *(_means(big) if big else (None, None, None)))


def _means(articles: Sequence[Credit]) -> tuple[float, float, float]:
    precision, recall = fmean(a.precision for a in articles), fmean(a.recall for a in articles)
    return precision, recall, harmonic_mean([precision, recall])
