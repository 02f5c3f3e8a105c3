"""The query language of searches and watches: words, "phrases", OR and -exclusions."""

import re
import unicodedata
from dataclasses import dataclass

from newstext.english import snowball_stem
from newstext.errors import HeadwireError

MAX_QUERY_LENGTH = 500
SHORTEST_INFLECTED = 3  # "US" is not a form of "use"

_TERM = re.compile(r'(-?)(?:"([^"]*)"?|([^\s"]+))')
_QUOTES = str.maketrans("“”„«»", '"""""')
_WORD_CATEGORIES = "LNM"  # Unicode's letters, numbers and marks
_ENDINGS = ("", "s", "es", "ed", "ing")

Choice = tuple[str, ...]  # phrases of plain words, of which any one will do


class BadQuery(HeadwireError):
    pass


@dataclass(frozen=True, slots=True)
class Query:
    required: tuple[Choice, ...]
    excluded: Choice


def parse_query(text: str) -> Query:
    """Punctuation only parts words, so none of the text can reach a search engine as syntax."""
    if len(text) > MAX_QUERY_LENGTH:
        raise BadQuery(f"a search may have at most {MAX_QUERY_LENGTH} characters")
    required: list[Choice] = []
    excluded: Choice = ()
    after_or = False
    for minus, quoted, bare in _TERM.findall(text.translate(_QUOTES)):
        if bare == "OR" and required and not minus:
            after_or = True
        elif phrase := _plain_words(quoted or bare):
            choice = (phrase,) if quoted else _inflections(phrase)
            if minus:
                excluded += choice
            else:
                required.append(required.pop() + choice if after_or else choice)
            after_or = False
    if not required:
        raise BadQuery('a search needs a word or a "phrase" to look for')
    return Query(tuple(required), excluded)


def _plain_words(text: str) -> str:
    kept = (
        c if unicodedata.category(c)[0] in _WORD_CATEGORIES else " "
        for c in unicodedata.normalize("NFC", text)
    )
    return " ".join(word for word in "".join(kept).split() if any(map(str.isalnum, word)))


def _inflections(word: str) -> Choice:
    """The regular English forms of a word: "strike" gives "strikes" and "striking".

    The index holds words unstemmed, so that quotes can tell "Shell" from "shelling", and both
    databases agree. Forms are guessed freely, and the stemmer throws out the wrong guesses.
    """
    if not (word.isascii() and word.isalpha() and len(word) >= SHORTEST_INFLECTED):
        return (word,)
    word = word.lower()
    roots = {word.removesuffix(ending) for ending in (*_ENDINGS, "e", "y", "ies", "ied")}
    roots |= {root[:-1] for root in roots if root[-2:-1] == root[-1:]}
    guesses = {
        root + ending
        for root in roots
        for ending in (*_ENDINGS, "e", "y", "ies", "ied", root[-1:] + "ed", root[-1:] + "ing")
    }
    stem = snowball_stem(word)
    return tuple(sorted(guess for guess in guesses if snowball_stem(guess) == stem))
