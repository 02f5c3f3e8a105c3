"""Topic discovery, stage 3: which words signify each topic, by OnTopic's EM."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import coo_array, csr_array

ITERATIONS = 4
GENERAL_SHARE = 0.6  # the prior that a word comes from general English and not from any topic
ARTICLES_PER_TOPIC = 20  # spread over the corpus; with the caps on topics, this bounds the work
WORDS_PER_TOPIC = 24
MIN_WITNESSES = 2  # articles in which a word must go with a topic


def train_topic_models(
    words: csr_array, labels: csr_array, own_words: Sequence[Sequence[int]]
) -> csr_array:
    """A words-by-topics table of how far each word supports each topic; a column sums to one.

    An article is a mixture of general English and the topics whose names it offered. `words` and
    `labels` say which words and topics each article has. A name is no support for itself.
    """
    width, topic_count = words.shape[1], labels.shape[1]
    if not topic_count or not words.nnz:
        return csr_array((width, topic_count), dtype=np.float32)
    general = np.bincount(words.indices, minlength=width) / words.nnz
    articles, topics = _sample(labels)
    # One entry for each word of each (article, topic); `use` is the word's place in `words`.
    sizes = np.diff(words.indptr)[articles]
    use = np.repeat(words.indptr[articles] - np.cumsum(sizes) + sizes, sizes) + np.arange(
        sizes.sum()
    )
    keys = np.repeat(topics.astype(np.int32), sizes) * np.int32(width) + words.indices[use]
    pairs, pair, witnesses = np.unique(keys, return_inverse=True, return_counts=True)
    del keys
    topic, word = np.divmod(pairs, width)
    share = np.repeat((1 - GENERAL_SHARE) / np.diff(labels.indptr)[articles], sizes)
    from_general = GENERAL_SHARE * general[words.indices[use]]

    expected = witnesses.astype(np.float64)
    for _ in range(ITERATIONS):
        emission = expected / np.bincount(topic, expected)[topic]  # M: P(word | topic)
        joint = share * emission[pair]
        joint /= np.bincount(use, joint)[use] + from_general  # E: P(topic | word, article)
        expected = np.bincount(pair, joint).astype(np.float64)

    emission = expected / np.bincount(topic, expected)[topic]
    support = emission * np.log(emission / general[word])
    own = [t * width + w for t, name in enumerate(own_words) for w in name]
    kept = np.flatnonzero((support > 0) & (witnesses >= MIN_WITNESSES) & ~np.isin(pairs, own))
    kept = kept[np.lexsort((-support[kept], topic[kept]))]
    kept = kept[np.arange(len(kept)) - np.searchsorted(topic[kept], topic[kept]) < WORDS_PER_TOPIC]
    weights = support[kept] / np.bincount(topic[kept], support[kept])[topic[kept]]
    cells = (word[kept], topic[kept])
    return coo_array((weights.astype(np.float32), cells), (width, topic_count)).tocsr()


def _sample(labels: csr_array) -> tuple[np.ndarray, np.ndarray]:
    """(articles, topics): evenly spaced articles of each topic."""
    by_topic = labels.tocsc()
    counts = np.diff(by_topic.indptr)
    topics = np.repeat(np.arange(len(counts)), counts)
    rank = np.arange(len(topics)) - by_topic.indptr[topics]
    kept = rank * ARTICLES_PER_TOPIC % counts[topics] < ARTICLES_PER_TOPIC
    return by_topic.indices[kept], topics[kept]
