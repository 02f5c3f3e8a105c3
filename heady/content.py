"""TopicSum's model (Haghighi and Vanderwende 2009) of what a collection is about.

Each word comes from English at large, from the collection's content, or from its own document.
"""

from collections.abc import Sequence

import numpy as np

from heady.salience import stems_in

ITERATIONS = 20
TOPIC_PRIOR = (10.0, 5.0, 1.0)  # pseudo-counts in a document: background, content, its own
CONTENT_PRIOR = DOCUMENT_PRIOR = 0.1  # pseudo-count of a word

# One collection cannot teach the background, so it is Zipf's law over English's commonest words.
_COMMONEST = stems_in(
    """the of to and a in is that for it on was with as he at by be has from are have his said an
    this but not they will who after their had been were she its new more we her which about you
    up over out or one would than into all can when what how"""
)
_BACKGROUND = {stem: 0.1 / rank for rank, stem in enumerate(_COMMONEST, 1)}
_RARE_WORD = 1e-4


def content_distribution(documents: Sequence[Sequence[str]]) -> dict[str, float]:
    """By collapsed variational inference, which unlike Gibbs sampling always gives one answer."""
    vocabulary: dict[str, int] = {}
    numbers = [vocabulary.setdefault(w, len(vocabulary)) for text in documents for w in text]
    if not numbers:
        return {}
    words, size = np.array(numbers), len(vocabulary)
    owners = np.repeat(np.arange(len(documents)), [len(text) for text in documents])
    pairs = np.unique(owners * size + words, return_inverse=True)[1]
    background = np.array([_BACKGROUND.get(word, _RARE_WORD) for word in vocabulary])[words]
    shares = np.full((3, len(words)), 1 / 3)

    def others(topic: int, keys: np.ndarray) -> np.ndarray:
        """For each token, the topic's count over the other tokens with the same key."""
        return np.asarray(np.bincount(keys, shares[topic])[keys] - shares[topic])

    for _ in range(ITERATIONS):
        in_document = np.array([others(topic, owners) for topic in range(3)])
        content = (others(1, words) + CONTENT_PRIOR) / (shares[1].sum() + size * CONTENT_PRIOR)
        own = (others(2, pairs) + DOCUMENT_PRIOR) / (in_document[2] + size * DOCUMENT_PRIOR)
        shares = (in_document + np.array(TOPIC_PRIOR)[:, None]) * [background, content, own]
        shares /= shares.sum(axis=0)
    counts = np.bincount(words, shares[1])
    return dict(zip(vocabulary, (counts / counts.sum()).tolist(), strict=True))
