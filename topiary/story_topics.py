"""A story's topics, ranked: those that the model assigns, and the names that the story repeats."""

import math
import re
from collections import Counter
from typing import NamedTuple

from newstext.spelling import NAME_PREFIXES, leaning
from topiary.importance import Features, chance
from topiary.salience import Salience
from topiary.terms import is_content, is_ordinary, plain_words, stem
from topiary.topics import TopicModel
from topiary.vocabulary import STOP_WORDS, WRONGDOING

MAX_NAME_WORDS = 3
MAX_NAMES = 8

_CAPITALISED = r"[A-ZÀ-Þ](?:\.(?:[A-Z]\.)*|(?:['’](?=[A-Z]))?[\w&]*(?:-\w+)*)"
_PARTICLE = r"(?:of|de|del|da|van|von|der|bin|la) |al-|el-"
_NAME = re.compile(
    rf"({_CAPITALISED}(?: (?:{_PARTICLE})?{_CAPITALISED})*(?: \d\d?\b)?)(?=( [a-z]+|\. [A-Z]|))"
)
_PEOPLES = ("ian", "ean", "can", "ese", "ish", "aeli", "aqi", "ani", "ench", "utch", "reek", "ic")
_ABBREVIATIONS = frozenset({"St", "Corp", "Inc", "Co", "Ltd", "Jr", "Sr", "AP", "Prof", "Rev"})


class Topic(NamedTuple):
    name: str  # as people write it
    stems: tuple[str, ...]
    stated: bool  # whether the story itself has the name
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


def standalone_names(text: str) -> Counter[str]:
    """Whole names that the text uses as nouns: "Fenwold" and "Petra Quillon", never "Petra"."""
    names: Counter[str] = Counter()
    for (written, following), count in Counter(_NAME.findall(text)).items():
        words = written.split()
        while words and _is_no_part_of_name(words[0], alone=len(words) == 1):
            del words[0]
        if not 0 < len(words) <= MAX_NAME_WORDS or not words[0][0].isupper():
            continue
        last = words[-1]
        if last in _ABBREVIATIONS or last.lower() in NAME_PREFIXES or not is_content(last):
            continue
        describes_next_word = following[1:].islower() and following[1:] not in STOP_WORDS
        if not last.endswith(_PEOPLES) or not (describes_next_word or last.endswith("ish")):
            names[" ".join(words)] += count
    return names


def _is_no_part_of_name(word: str, alone: bool) -> bool:
    if alone:
        return is_ordinary(word) or (len(word) > 4 and word.isupper())
    return not is_content(word) or leaning(word.lower()) < -4


def _topic(name: str, uses: int, support: float, salience: Salience) -> Topic:
    stems = tuple(filter(None, map(stem, plain_words(name))))
    evidence = [salience.evidence(each) for each in stems] or [(0.0, 0.0, 0.0)]
    repeats, spread, titled = map(min, zip(*evidence, strict=True))
    first = salience.text.find(name) if uses else -1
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
        ("topic common noun", float(name.islower())),
    )
    stated = first >= 0 and name.lower() not in WRONGDOING
    return Topic(name, stems, stated, features, chance(features) * len(stems))
