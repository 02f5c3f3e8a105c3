"""A story's topics, ranked: those that the model assigns, and the names that the story repeats."""

import math
from typing import NamedTuple

from topiary.importance import Features, chance
from topiary.names import is_fragment, standalone_names
from topiary.salience import Salience
from topiary.terms import plain_words, roots, stem
from topiary.topics import TopicModel
from topiary.vocabulary import WRONGDOING

MAX_NAMES = 6
MIN_NOUN_USES = 2


_ACCUSING = frozenset(map(stem, WRONGDOING))


class Topic(NamedTuple):
    name: str  # as people write it
    stems: tuple[str, ...]
    roots: frozenset[str]  # a headline with any of these has the topic already
    publishable: bool  # the story itself has the name, and it is neither bland nor an accusation
    could_speak: bool
    features: Features
    value: float  # about how many of its words an editor's headline would have


def story_topics(salience: Salience, model: TopicModel | None) -> list[Topic]:
    """Best first. With no model, or in a story that is new to it, the story's names serve."""
    assigned = model.assign(salience.counts) if model else {}
    names = standalone_names(salience.text)
    uses = dict(names.most_common(MAX_NAMES))
    for name in assigned:
        if name not in uses:
            # A capitalised word may be only a piece of this story's name for something.
            uses[name] = salience.text.count(f" {name}") if name.islower() else names[name]
    topics = [_topic(name, n, assigned.get(name, 0.0), salience) for name, n in uses.items()]
    return sorted((topic for topic in topics if topic.stems), key=lambda topic: -topic.value)


def _topic(name: str, uses: int, support: float, salience: Salience) -> Topic:
    stems = tuple(filter(None, map(stem, plain_words(name))))
    evidence = [salience.evidence(each) for each in stems] or [(0.0, 0.0, 0.0)]
    repeats, spread, titled = map(min, zip(*evidence, strict=True))
    first = salience.text.find(name) if uses else -1
    common = name.islower()
    is_place = not common and f" in {name}" in salience.text
    features = (
        ("topic", 1.0),
        ("topic repeats", repeats),
        ("topic spread", spread),
        ("topic titled", titled),
        ("topic uses", math.log1p(uses / len(salience.articles))),
        ("topic support", support),
        ("topic words", len(stems) - 1.0),
        ("topic lateness", math.log1p(first / 200) if first >= 0 else 0.0),
        ("topic absent", float(first < 0)),
        ("topic common noun", float(common)),
        ("topic place", float(is_place)),
        ("topic quoted", float(f"{name} said" in salience.text)),
    )
    # A lone common noun makes a poor label, and "tax fraud" would make an accusation a fact.
    unfit = common and (uses < MIN_NOUN_USES or len(stems) < 2 or not _ACCUSING.isdisjoint(stems))
    initials = "".join(word[0] for word in name.split() if word[0].isupper())
    return Topic(
        name,
        stems,
        roots(f"{name} {initials}"),
        first >= 0 and not unfit and not is_fragment(name, salience.text),
        not (common or is_place),
        features,
        chance(features) * len(stems),
    )
