"""Text as a sequence of terms, so that two wordings can be compared without a parse."""

import re
import unicodedata
from functools import lru_cache

from newstext.english import snowball_stem

CACHED_WORDS = 50_000
ROOT_LETTERS = 5
CACHED_TEXTS = 10_000

UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff"
_TOKEN = re.compile(
    rf"(?:[A-Za-z]\.){{2,}}|\d+(?:[.,]\d+)*|n['’]t\b|['’]s\b|[{UNSPACED}]"
    rf"|[^\W\d_{UNSPACED}]+?(?=n['’]t\b)|[^\W\d_{UNSPACED}]+"
)
_NUMBER_WORDS = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen twenty"""
_SAME_AS = {word: str(n) for n, word in enumerate(_NUMBER_WORDS.split(), 1)} | {
    "n't": "not",
    "wo": "will",
    "bn": "billion",
    "b": "billion",
    "m": "million",
}


def tokens(text: str) -> list[str]:
    """Words and numbers as written. In scripts without spaces, each character is a token."""
    return _TOKEN.findall(text)


@lru_cache(CACHED_WORDS)
def term(token: str) -> str:
    if token[0].isdigit():
        return token.replace(",", "")
    word = token.lower().replace("’", "'").replace(".", "")
    if word == "'s":
        return word
    if not word.isascii():
        word = unicodedata.normalize("NFD", word).encode("ascii", "ignore").decode() or word
    return _SAME_AS.get(word) or snowball_stem(word)


@lru_cache(CACHED_TEXTS)
def terms(text: str) -> tuple[str, ...]:
    return tuple(map(term, tokens(text)))


def roots(text: str) -> set[str]:
    """Coarser than terms: "Fenwold" and "Fenwoldian" have one root."""
    return {word[:ROOT_LETTERS] for word in terms(text) if word not in HEADLINESE}


def term_set(words: str) -> frozenset[str]:
    return frozenset(terms(words))


ARTICLES = term_set("a an the")
AUXILIARIES = term_set("be is are was were been being am has have had having 's")
LINKS = term_set(
    """of in on at to for from by with as after before over under into about against amid during
    despite between through without and or but that than while"""
)
PRONOUNS = term_set("he she it they his her its their him them who which this these those")
HEADLINESE = ARTICLES | AUXILIARIES  # may come and go without a change of meaning
FUNCTION_TERMS = HEADLINESE | LINKS | PRONOUNS
