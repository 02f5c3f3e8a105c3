"""Topic discovery, stage 1: phrases by minimum description length."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array, csr_array

from topiary.corpus import Block, Corpus

ROUNDS = 2  # each joins pairs of terms, so a phrase has up to four words
MIN_PHRASE_COUNT = 4
MIN_COHESION = 0.15  # the share of its rarer half's uses that a phrase must account for


def join_phrases(corpus: Corpus) -> None:
    """Rewrites the corpus with a new term for each pair that makes its description shorter."""
    for _ in range(ROUNDS):
        size = len(corpus.spellings)
        left, right, saving = _phrases(corpus)
        if not len(saving):
            return
        keys = left * size + right
        for block in corpus.blocks:
            _rewrite(block, keys, saving, size)
        spellings = corpus.spellings
        spellings += [f"{spellings[a]} {spellings[b]}" for a, b in zip(left, right, strict=True)]


def description_saving(
    together: NDArray[np.float64], left: NDArray[np.int64], right: NDArray[np.int64], total: int
) -> NDArray[np.float64]:
    """Nats saved by coding a pair as one term, less those spent on spelling it in the lexicon."""
    apart = np.log(total / left) + np.log(total / right)
    saving: NDArray[np.float64] = together * (apart - np.log(total / together)) - apart
    return saving


def _phrases(corpus: Corpus) -> tuple[NDArray[np.int64], NDArray[np.int64], NDArray[np.float64]]:
    """The pairs worth joining, in sorted order. A name is never joined to an ordinary word."""
    size, frequency = len(corpus.spellings), corpus.frequencies()
    joinable = corpus.content() & (frequency >= MIN_PHRASE_COUNT)
    joinable &= np.array([spelling[0].isalpha() for spelling in corpus.spellings])
    lower = np.array([spelling.islower() for spelling in corpus.spellings])
    counts = csr_array((size, size), dtype=np.int32)
    for block in corpus.blocks:
        a, b = block.terms[:-1], block.terms[1:]
        pair = joinable[a] & joinable[b] & (lower[a] == lower[b])
        counts += coo_array((np.ones(pair.sum(), np.int32), (a[pair], b[pair])), (size, size))
    counts.sort_indices()
    pairs = counts.tocoo()
    common = pairs.data >= MIN_PHRASE_COUNT
    left, right = (side[common].astype(np.int64) for side in pairs.coords)
    together = pairs.data[common].astype(np.float64)
    saving = description_saving(together, frequency[left], frequency[right], frequency.sum())
    kept = (saving > 0) & (together >= MIN_COHESION * np.minimum(frequency[left], frequency[right]))
    return left[kept], right[kept], saving[kept]


def _rewrite(block: Block, keys: NDArray[np.int64], saving: NDArray[np.float64], size: int) -> None:
    """Where two phrases overlap, the one that saves more is taken."""
    terms = block.terms
    here = terms.astype(np.int64) * size + np.roll(terms, -1)
    phrase = np.minimum(np.searchsorted(keys, here), len(keys) - 1)
    gain = np.where(keys[phrase] == here, saving[phrase], 0)
    starts = np.flatnonzero((gain > np.roll(gain, 1)) & (gain >= np.roll(gain, -1)))
    lost = np.bincount(block.owners()[starts], minlength=len(block.lengths))
    terms[starts] = size + phrase[starts]
    block.terms, block.lengths = (
        np.delete(terms, starts + 1),
        (block.lengths - lost).astype(np.int32),
    )
