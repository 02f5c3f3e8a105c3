"""Cutting a title to length, in any language."""

import re
import unicodedata
from collections.abc import Iterator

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
    yield room  # one word, longer than a headline


def _is_clean_cut(before: list[str], after: list[str]) -> bool:
    if not before or not after or not before[-1][-1].isalnum():
        return True
    last, following = before[-1], after[0]
    if FUNCTION_TERMS.issuperset(terms(last)) or last in _NAME_PARTICLES or last[-1].isdigit():
        return False
    if following in _NAME_PARTICLES and len(after) > 1:
        following = after[1]
    return not (last[0].isupper() and (following[0].isupper() or following[0].isdigit()))
