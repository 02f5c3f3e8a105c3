"""How likely a word is to be in an editor's headline: a logistic model of its role and use.

The weights hold no words. `python -m benchmarks.topiary_fit` refits them.
"""

import math
from collections.abc import Iterator
from functools import cache
from operator import mul
from pathlib import Path

import orjson

from topiary.outline import Outline
from topiary.salience import NO_EVIDENCE, Salience
from topiary.terms import stem
from topiary.vocabulary import REPORTING

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
WEIGHTS: dict[str, float] = orjson.loads(WEIGHTS_FILE.read_bytes())
DEEPEST = 7

Features = tuple[tuple[str, float], ...]
Role = tuple[str, str, str]  # part of speech, dependency label and kind of name

_KINDS = {"NOUN": "noun", "PROPN": "name", "VERB": "verb", "ADJ": "adjective", "NUM": "number"}
_RELATIONS = {"nsubjpass": "nsubj", "nmod": "compound"} | {
    dep: dep for dep in ("nsubj", "dobj", "pobj", "compound", "amod", "poss", "conj", "xcomp")
}
_ENTITIES = {"GPE": "place", "LOC": "place", "NORP": "people", "DATE": "time", "TIME": "time"}
_LINKS = frozenset({"to", "of", "in", "for"})


def chance(names: tuple[str, ...], amounts: tuple[float, ...]) -> float:
    return _logistic(sum(map(mul, _named_weights(names), amounts)))


def word_values(outline: Outline, salience: Salience | None = None) -> list[float]:
    """`chance` of `word_features`, by the word's place, with the weights looked up once a role."""
    values = [0.0] * len(outline.sentence)
    for place, role, amounts in _described(outline, salience):
        base, weights = _weights(role)
        values[place] = _logistic(sum(map(mul, weights, amounts), base) if amounts else base)
    return values


def word_features(outline: Outline, salience: Salience | None) -> Iterator[tuple[int, Features]]:
    for place, role, amounts in _described(outline, salience):
        flags, scales = _feature_names(role)
        yield place, (*((flag, 1.0) for flag in flags), *zip(scales, amounts, strict=True))


def _logistic(score: float) -> float:
    return 1 / (1 + math.exp(-score))


@cache
def _named_weights(names: tuple[str, ...]) -> tuple[float, ...]:
    return tuple(WEIGHTS.get(name, 0.0) for name in names)


@cache
def _weights(role: Role) -> tuple[float, tuple[float, ...]]:
    flags, scales = _feature_names(role)
    return sum(_named_weights(flags)), _named_weights(scales)


def _feature_names(role: Role) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Of the role's flags, and of the amounts that `_described` gives with it."""
    pos, dep, entity = role
    if not dep:
        return (pos,), ()
    kind = pos if pos.islower() else _KINDS.get(pos, "other")
    named = entity if entity.islower() else _ENTITIES.get(entity, "plain")
    repeats = "name repeats" if kind == "name" else "repeats"
    scales = ("depth", "lateness", "sentence length", repeats, "spread", "titled")
    return (kind, _RELATIONS.get(dep, "other role"), named), scales


def _described(
    outline: Outline, salience: Salience | None
) -> Iterator[tuple[int, Role, tuple[float, ...]]]:
    """Each word of the outline, but for marks, repeats and what cannot fit, which are worthless."""
    if not (outline.parts and outline.parts[0].fits):
        return
    words, seen = outline.sentence.words, set()
    places = sorted([place for part in outline.parts for place in part.places])
    hopeless = {place for part in outline.parts if not part.fits for place in part.places}
    length = math.log(max(len(places), 1) / 20)
    for rank, place in enumerate(places):
        if place in hopeless:
            continue
        _, text, _, lemma, pos, tag, dep, head, entity, _ = words[place]
        word_stem = stem(text)
        if pos == "PUNCT" or tag == "POS" or word_stem in seen:
            continue
        if not word_stem:
            is_link = lemma in _LINKS and lemma not in seen
            seen.add(lemma)
            yield place, ("link" if is_link else "function word", "", ""), ()
            continue
        seen.add(word_stem)
        if entity == "PERSON":
            entity = "forename" if dep == "compound" else "surname"
        elif dep == "compound" and words[head].entity == "PERSON":
            entity = "title"
        evidence = salience.evidence(word_stem) if salience else NO_EVIDENCE
        amounts = (min(outline.depths[place], DEEPEST), rank / 10, length, *evidence)
        yield place, ("reporting" if lemma in REPORTING else pos, dep, entity), amounts
