"""A story's topics, ranked: those that the model assigns, and the names that the story repeats."""

import math
from functools import lru_cache
from typing import NamedTuple

from topiary.importance import Features, chance
from topiary.names import is_fragment, standalone_names
from topiary.salience import Salience
from topiary.terms import CACHED_WORDS, plain_words, roots, stem
from topiary.topics import TopicModel
from topiary.vocabulary import WRONGDOING

NAMES_LISTED = 8  # of the story's most used names, besides the model's topics
NAMES_PUBLISHABLE = 5
MIN_PHRASE_USES = 2
OPENING = 300  # characters; about a lead

_ACCUSING = frozenset(map(stem, WRONGDOING))
_FEATURES = (
    "topic",
    "topic repeats",
    "topic spread",
    "topic titled",
    "topic uses",
    "topic support",
    "topic lateness",
    "topic absent",
    "topic common noun",
    "topic place",
    "topic quoted",
)


class Topic(NamedTuple):
    name: str  # as people write it
    stems: tuple[str, ...]
    roots: frozenset[str]  # a headline with any of these has the topic already
    could_speak: bool
    amounts: tuple[float, ...]  # of `_FEATURES`
    value: float  # about how many of its words an editor's headline would have

    @property
    def features(self) -> Features:
        return tuple(zip(_FEATURES, self.amounts, strict=True))


def story_topics(salience: Salience, model: TopicModel | None, publishable: bool) -> list[Topic]:
    """Best first. With no model, or in a story that is new to it, the story's names serve."""
    text = salience.text
    assigned = model.assign(salience.counts) if model else {}
    names = standalone_names(text)
    uses = dict(names.most_common()[: NAMES_PUBLISHABLE if publishable else NAMES_LISTED])
    for name in assigned:
        if not name.islower():
            uses[name] = names[name]  # not text.count: it may be a piece of another name here
        elif " " in name or not publishable:  # a lone common noun makes a poor label
            uses[name] = text.count(f" {name}")
    topics = [
        _topic(name, count, assigned.get(name, 0.0), salience)
        for name, count in uses.items()
        if _spelt(name)[0] and (not publishable or _is_publishable(name, count, text))
    ]
    return sorted(topics, key=lambda topic: -topic.value)


def _is_publishable(name: str, uses: int, text: str) -> bool:
    """The story itself must have the name; and "tax fraud" would make a charge a fact."""
    if name.islower():
        return uses >= MIN_PHRASE_USES and _ACCUSING.isdisjoint(_spelt(name)[0])
    return uses > 0 and not is_fragment(name, text) and not _is_obscure(name, uses, text)


def _is_obscure(name: str, uses: int, text: str) -> bool:
    """A lone word from deep in the story tells a reader nothing if it is a source, or used once."""
    if " " in name or name in text[:OPENING]:
        return False
    return f"{name} said" in text or (uses == 1 and f" in {name}" not in text)


@lru_cache(CACHED_WORDS)
def _spelt(name: str) -> tuple[tuple[str, ...], frozenset[str]]:
    """A name's stems, and its roots with those of its initials."""
    initials = "".join(word[0] for word in name.split() if word[0].isupper())
    return tuple(filter(None, map(stem, plain_words(name)))), roots(f"{name} {initials}")


def _topic(name: str, uses: int, support: float, salience: Salience) -> Topic:
    stems, own_roots = _spelt(name)
    repeats, spread, titled = min(map(salience.evidence, stems))
    first = salience.text.find(name) if uses else -1
    common = name.islower()
    is_place = not common and f" in {name}" in salience.text
    amounts = (
        1.0,
        repeats,
        spread,
        titled,
        math.log1p(uses / len(salience.articles)),
        support,
        math.log1p(first / 200) if first >= 0 else 0.0,
        first < 0,
        common,
        is_place,
        f"{name} said" in salience.text,
    )
    value = chance(_FEATURES, amounts) * len(stems)
    return Topic(name, stems, own_roots, not (common or is_place), amounts, value)
