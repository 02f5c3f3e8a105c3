"""The last resorts: a title cut to length, or the story's subject with nothing said of it."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

from headlines.drafts import Draft, in_house_style
from headlines.evidence import Evidence
from headlines.witness import Source
from headlines.wording import FUNCTION_TERMS, LINKS, UNSPACED, terms

ELLIPSIS = "…"

_SPACE = re.compile(r"\s+|[，、。：；！？]")
# With no spaces, a word surely ends where a Japanese particle or ending gives way to other script.
_KANA_END = re.compile("(?<=[\u3041-\u309f])(?![\u3041-\u309f])")
_CHARACTER = re.compile(f"(?<=[{UNSPACED}])")
_NAME_PARTICLES = frozenset({"of", "de", "da", "del", "van", "von", "der", "bin", "al", "la", "&"})


def shorten(text: str, max_length: int) -> str | None:
    """The text if it fits, else cut between words and outside names, with an ellipsis."""
    if len(text) <= max_length:
        return text or None
    for end in _cutting_points(text, max_length - len(ELLIPSIS)):
        if kept := text[:end].rstrip(" ,;:-–—('\"‘“"):
            return kept + ELLIPSIS
    return None


def _cutting_points(text: str, room: int) -> Iterator[int]:
    spaces, kana, characters = (
        [found.start() for found in pattern.finditer(text, 1, room + 2) if found.start() <= room][
            ::-1
        ]
        for pattern in (_SPACE, _KANA_END, _CHARACTER)
    )
    clean = [end for end in spaces if _is_clean_cut(text[:end].split(), text[end:].split())]
    long_enough = [end for end in clean if 2 * end >= room]
    yield from (end for end in long_enough if LINKS.issuperset(terms(text[end:])[:1]))
    yield from long_enough
    yield from kana
    yield from clean
    yield from (end for end in characters if not unicodedata.category(text[end]).startswith("M"))
    yield from spaces  # a title that is all capitals shows no names


def _is_clean_cut(before: list[str], after: list[str]) -> bool:
    if not before or not after or not before[-1][-1].isalnum():
        return True
    last, following = before[-1], after[0]
    if FUNCTION_TERMS.issuperset(terms(last)) or last in _NAME_PARTICLES or last[-1].isdigit():
        return False
    if following in _NAME_PARTICLES and len(after) > 1:
        following = after[1]
    return not (last[0].isupper() and (following[0].isupper() or following[0].isdigit()))


def subjects(sources: Sequence[Source], evidence: Evidence) -> Iterator[Draft]:
    """Noun phrases, such as "Fenwold harbour tunnel". They assert nothing, so cannot be wrong."""
    for source in sources:
        sentence = source.sentence
        for noun in sentence.words:
            if noun.pos not in ("NOUN", "PROPN") or noun.dep == "compound":
                continue
            start = noun.i
            while (
                start
                and (word := sentence.words[start - 1]).head >= start
                and (word.dep in ("compound", "amod", "nmod") or word.tag == "HYPH")
                and word.pos != "AUX"
            ):
                start -= 1
            text = in_house_style(sentence.render(range(start, noun.i + 1)), evidence)
            yield Draft(text, "proposal", "topics", sentence.text, (source.place,))
