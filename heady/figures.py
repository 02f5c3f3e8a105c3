"""Counts that later titles have overtaken, so that the commonest pattern is not a stale one."""

from heady.vocabulary import NUMERALS
from newstext.collection import Collection
from newstext.sentence import Sentence

_MAX_DIGITS = 9


def overtaken_counts(collection: Collection) -> set[int]:
    """Those that several titles gave, and none since the first title with a higher count."""
    places: dict[int, list[int]] = {}
    for place in sorted(collection.parses):
        for count in counts_in(collection.parses[place].title):
            places.setdefault(count, []).append(place)
    return {
        old
        for old, before in places.items()
        if len(before) > 1
        and any(new > old and after[0] > before[-1] for new, after in places.items())
    }


def counts_in(sentence: Sentence) -> set[int]:
    """Not dates, sums, ages or parts of names."""
    counts = set()
    for word in sentence.words:
        if word.tag == "CD" and word.entity in ("CARDINAL", "") and word.dep != "appos":
            digits = word.text.replace(",", "")
            is_number = digits.isdecimal() and len(digits) <= _MAX_DIGITS
            counts.add(int(digits) if is_number else NUMERALS.get(word.text.lower(), 0))
    return counts - {0}
