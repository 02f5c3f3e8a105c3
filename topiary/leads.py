"""Which of a story's sentences to trim: the most central, and never one that is out of date."""

from collections.abc import Iterator

from newstext.collection import Collection
from newstext.sentence import Sentence
from topiary.salience import Salience
from topiary.terms import stem
from topiary.vocabulary import NUMERALS

NEWEST = 3  # articles whose figures are taken to be current
_COUNTS = ("CARDINAL", "MONEY", "PERCENT")


def central_sentences(collection: Collection, salience: Salience) -> Iterator[tuple[int, Sentence]]:
    """(place, sentence) for the leads, the most central first, and then for the titles."""
    parses = [
        (place, parse)
        for place, parse in sorted(collection.parses.items(), reverse=True)
        if collection.articles[place].language == "en"
    ]
    if len(parses) == 1:
        place, parse = parses[0]
        yield from ((place, sentence) for sentence in (parse.lead, parse.title) if sentence)
        return
    current = {f for _, p in parses[:NEWEST] for s in (p.title, p.lead) for f in _figures(s)}
    ranked = [
        (_is_outdated(sentence, current), is_title, -_centrality(sentence, salience), n, place)
        for n, (place, parse) in enumerate(parses)
        for is_title, sentence in enumerate((parse.lead, parse.title))
        if sentence
    ]
    ranked.sort()
    for outdated, is_title, *_, place in ranked:
        if outdated == ranked[0][0]:
            parse = collection.parses[place]
            yield place, parse.title if is_title else parse.lead


def _centrality(sentence: Sentence, salience: Salience) -> float:
    """How much of what the other articles say is said early in this sentence."""
    stems = dict.fromkeys(filter(None, (stem(word.text) for word in sentence.words)))
    shares = (sum(salience.evidence(each)[1:]) for each in stems)
    return sum(share / (1 + rank / 12) for rank, share in enumerate(shares))


def _figures(sentence: Sentence) -> set[str]:
    return {
        NUMERALS.get(word.lemma, word.lemma)
        for word in sentence.words
        if word.tag == "CD" and (word.entity in _COUNTS or not word.entity)
    }


def _is_outdated(sentence: Sentence, current: set[str]) -> bool:
    return bool(current) and not _figures(sentence) <= current
