"""ROUGE-1, -2 and -SU4 (Lin 2004), with bootstrap intervals, as in HEADY's Table 2."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

import numpy as np
from rouge_score.tokenizers import DefaultTokenizer

MEASURES = ("rouge1", "rouge2", "rougeSU4")
SKIP = 4  # words between the two of a skip-bigram, at most
RESAMPLES = 1000
INTERVAL = (2.5, 97.5)  # percentiles

_TOKENIZER = DefaultTokenizer(use_stemmer=True)

Units = Counter[tuple[str, ...]]


class Estimate(NamedTuple):
    mean: float
    low: float
    high: float


def rouge(headline: str | None, references: Sequence[str]) -> tuple[float, ...]:
    """Each measure's F-score, averaged over the references. No headline scores zero."""
    ours = _units(headline or "")
    scores = [map(_f_score, ours, _units(reference)) for reference in references]
    return tuple(map(fmean, zip(*scores, strict=True)))


def bootstrap(scores: Sequence[float]) -> Estimate:
    """The mean and its 95% interval. Lists of one length are resampled alike."""
    values, random = np.asarray(scores), np.random.default_rng(0)
    means = [random.choice(values, len(values)).mean() for _ in range(RESAMPLES)]
    return Estimate(fmean(scores), *map(float, np.percentile(means, INTERVAL)))


def _units(text: str) -> tuple[Units, Units, Units]:
    words: list[str] = _TOKENIZER.tokenize(text)
    unigrams: Units = Counter((word,) for word in words)
    skips: Units = Counter(
        (first, second) for n, first in enumerate(words) for second in words[n + 1 : n + SKIP + 2]
    )
    return unigrams, Counter(pairwise(words)), unigrams + skips


def _f_score(ours: Units, theirs: Units) -> float:
    shared = (ours & theirs).total()
    return 2 * shared / (ours.total() + theirs.total()) if shared else 0.0
