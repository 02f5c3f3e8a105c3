"""How likely a word is to be in an editor's headline: a logistic model of its role and use.

The weights hold no words. `python -m benchmarks.topiary_fit` refits them.
"""

import math
from collections.abc import Iterator
from pathlib import Path

import orjson

from topiary.outline import Outline
from topiary.salience import Salience
from topiary.terms import stem
from topiary.vocabulary import REPORTING

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
WEIGHTS: dict[str, float] = orjson.loads(WEIGHTS_FILE.read_bytes())
DEEPEST = 7

Features = tuple[tuple[str, float], ...]

_KINDS = {"NOUN": "noun", "PROPN": "name", "VERB": "verb", "ADJ": "adjective", "NUM": "number"}
_ROLES = {"nsubjpass": "nsubj", "nmod": "compound"} | {
    role: role for role in ("nsubj", "dobj", "pobj", "compound", "amod", "poss", "conj", "xcomp")
}
_ENTITIES = {"GPE": "place", "LOC": "place", "NORP": "people", "DATE": "time", "TIME": "time"}


def chance(features: Features) -> float:
    score = 0.0
    for name, amount in features:
        score += WEIGHTS.get(name, 0.0) * amount
    return 1 / (1 + math.exp(-score))


def word_values(outline: Outline, salience: Salience | None = None) -> list[float]:
    values = [0.0] * len(outline.sentence)
    for place, features in word_features(outline, salience):
        values[place] = chance(features)
    return values


def word_features(outline: Outline, salience: Salience | None) -> Iterator[tuple[int, Features]]:
    words = outline.sentence.words
    seen = set()
    places = sorted(place for part in outline.parts for place in part.places)
    for rank, place in enumerate(places):
        word = words[place]
        if word.pos == "PUNCT" or word.tag == "POS":
            continue
        word_stem = stem(word.text)
        if not word_stem:
            linking = word.lemma in ("to", "of", "in", "for") and word.lemma not in seen
            seen.add(word.lemma)
            yield place, (("link" if linking else "function word", 1.0),)
            continue
        if word_stem in seen:
            continue
        seen.add(word_stem)
        kind = "reporting" if word.lemma in REPORTING else _KINDS.get(word.pos, "other")
        entity = _ENTITIES.get(word.entity, "")
        if word.entity == "PERSON":
            entity = "forename" if word.dep == "compound" else "surname"
        elif word.dep == "compound" and words[word.head].entity == "PERSON":
            entity = "title"
        repeats, spread, titled = salience.evidence(word_stem) if salience else (0.0, 0.0, 0.0)
        yield (
            place,
            (
                (kind, 1.0),
                (_ROLES.get(word.dep, "other role"), 1.0),
                (entity or "plain", 1.0),
                ("depth", min(outline.depths[place], DEEPEST)),
                ("lateness", rank / 10),
                ("sentence length", math.log(len(places) / 20)),
                ("name repeats" if kind == "name" else "repeats", repeats),
                ("letters", math.log(len(word.text) / 6)),
                ("spread", spread),
                ("titled", titled),
            ),
        )
