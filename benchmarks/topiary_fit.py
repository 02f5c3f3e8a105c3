"""Refits topiary/weights.json: which words and topics end up in reference headlines.

python -m benchmarks.topiary_fit COLLECTIONS...

Each file counts the same, whatever its size, and gives at most its first 4,000 collections.
"""

import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

import numpy as np
import orjson
from scipy.special import expit

from newstext.collection import Collection
from topiary import discover_topics
from topiary.importance import WEIGHTS_FILE, Features, word_features
from topiary.leads import central_sentences
from topiary.outline import Outline
from topiary.salience import Salience
from topiary.story_topics import story_topics
from topiary.style import FAITHFUL
from topiary.terms import plain_words, stem

MAX_COLLECTIONS = 4000
MAX_PARSED = 8
RIDGE = 2e-5
NEWTON_STEPS = 12

Example = tuple[Features, float]
Labelled = tuple[Collection, Sequence[str]]


def examples(labelled: Sequence[Labelled]) -> Iterator[Example]:
    """Each word and topic, with the share of the references that have it."""
    model = discover_topics(a for collection, _ in labelled for a in collection.articles)
    for collection, references in labelled:
        wanted = [{stem(word) or word.lower() for word in plain_words(r)} for r in references]

        def share(stems: Sequence[str], wanted: list[set[str]] = wanted) -> float:
            return float(np.mean([each in words for each in stems for words in wanted]))

        salience = Salience(collection.articles)
        for _, sentence in islice(central_sentences(collection, salience), 1):
            outline = Outline(sentence, FAITHFUL, salience.text)
            for place, features in word_features(outline, salience):
                form = outline.forms[place].strip("'%")
                yield features, share([stem(form) or form.lower()])
            opening = {stem(word.text) for word in sentence.words[:12]}
            for topic in story_topics(salience, model, publishable=False):
                if opening.isdisjoint(topic.stems):  # as a trim nearly always keeps those
                    yield topic.features, share(topic.stems)


def fit(sets: Iterable[Sequence[Example]]) -> dict[str, float]:
    """Logistic regression on fractional labels."""
    rows = [(*example, 1 / len(each)) for each in sets for example in each]
    names = sorted({name for features, _, _ in rows for name, _ in features})
    columns = {name: n for n, name in enumerate(names)}
    x = np.zeros((len(rows), len(names)))
    for row, (features, _, _) in enumerate(rows):
        for name, amount in features:
            x[row, columns[name]] = amount
    y, mass = np.array([row[1:] for row in rows]).T
    weights = np.zeros(len(names))
    for _ in range(NEWTON_STEPS):
        p = expit(x @ weights)
        curvature = (x.T * (mass * p * (1 - p))) @ x + RIDGE * np.eye(len(names))
        weights += np.linalg.solve(curvature, x.T @ (mass * (y - p)) - RIDGE * weights)
    return dict(zip(names, np.round(weights, 2).tolist(), strict=True))


def read_labelled(path: str, most: int = MAX_COLLECTIONS) -> list[Labelled]:
    from newstext.article import Rejected
    from newstext.model import locate_model
    from newstext.parsing import Parser
    from stream.files import read_collections

    records = [r for r in islice(read_collections(path), most) if not isinstance(r, Rejected)]
    wanted = [(Collection(r.articles, {}), range(len(r.articles))[:MAX_PARSED]) for r in records]
    parsed = Parser(locate_model()).complete(wanted)
    return [(c, record.references) for c, record in zip(parsed, records, strict=True)]


def save(weights: dict[str, float]) -> None:
    options = orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE
    WEIGHTS_FILE.write_bytes(orjson.dumps(weights, option=options))


if __name__ == "__main__":
    save(fit(list(examples(read_labelled(path))) for path in sys.argv[1:]))
