"""Words as the topic models and the word counts see them, with no parse."""

import re
import sys
from collections.abc import Callable
from functools import lru_cache

from newstext.english import snowball_stem
from newstext.spelling import leaning
from topiary.vocabulary import CALENDAR, STOP_WORDS

TOKEN = re.compile(r"(?:[A-Z]\.){2,}|\w+(?:-\w+|(?<=\b[A-Z])['’]\w\w+)*|[^\w\s]")
ROOT_LETTERS = 4
CACHED_WORDS = 50_000
CACHED_TEXTS = 16  # the trims of the sentence in hand
_MARKS = ",;:!?\"'`()[]/-_“”‘’—–…$"


def plain_words(text: str) -> list[str]:
    """Far quicker than `TOKEN`. Full stops stay on their words, for `stem` to remove."""
    for mark in _MARKS:
        if mark in text:
            text = text.replace(mark, " ")
    return text.split()


class _Stems(dict[str, str]):
    """A plain look-up takes half the time of `lru_cache`, and every word of a story needs one."""

    def __missing__(self, word: str) -> str:
        if len(self) >= CACHED_WORDS:
            self.clear()
        bare = word.replace(".", "")
        self[word] = found = sys.intern(snowball_stem(bare.lower())) if is_content(bare) else ""
        return found


# What "Talks", "talked" and "talk" share; "" for a mark or a function word.
stem: Callable[[str], str] = _Stems().__getitem__


@lru_cache(CACHED_TEXTS)
def roots(text: str) -> frozenset[str]:
    """Rougher than stems, so that "Fenwold" and "Fenwoldian" are seen to repeat each other."""
    return frozenset([each[:ROOT_LETTERS] for each in map(stem, plain_words(text)) if each])


def is_content(word: str) -> bool:
    if len(word) < 2 or not word[0].isalnum():
        return False
    lower = word.lower()
    return lower not in CALENDAR and (lower not in STOP_WORDS or word in ("US", "WHO"))


def is_ordinary(word: str) -> bool:
    """Whether a capitalised word is no name, going by usage."""
    return word.istitle() and (word.lower() in STOP_WORDS or leaning(word.lower()) < 1)
