"""Sentence case for titles, learnt from the prose of their story."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from newstext import spelling
from newstext.article import Article

PROSE_CHARACTERS = 1500  # of each article; names are introduced early
MAX_SIGHTINGS = 16  # of each word; more would not change the vote
# Bounds on `spelling.leaning`.
LIKELY_NAME = 1  # from here up a word keeps its capital without evidence
POSSIBLE_NAME = -2  # and from here up, next to a name: "Bill Roe"
LONGEST_ACRONYM = 4

_TITLE_WORD = re.compile(r"(?<![\w@#/])(?<!\w[.'’&])[^\W\d_]+(?![\w@&]|\.\w)")
_SHOUTED_ENDING = re.compile(
    r"(?<=\w['’])(?:S|T|RE|VE|LL|D|M|Re|Ve|Ll)\b|(?<=\d)(?:ST|ND|RD|TH|St|Nd|Rd|Th)\b"
)
_OPENS_SENTENCE = re.compile(r"(?:^|[.?!:|\n]['\"’”)]*\s|\n|\s[-–—]+\s)[\s'\"‘“`(\[]*\Z|[\"“‘`]\Z")
_OPENS_TITLE = re.compile(r"(?:^|[?!:|]['\"’”]?\s|[a-z]{4}\.\s)\W*\Z")
_WORD_BEFORE = re.compile(r"([^\W\d_]+)[ -]\Z")
_WORD_AFTER = re.compile(r"[ -]([^\W\d_]+)")
_ARTICLE = re.compile(r"[ '‘\"“]A [^\s:,&-]")
_LETTERED = frozenset({"plan", "class", "serie", "series", "group", "type", "vitamin", "hepatitis"})
_LOOK_BACK = 24


class _Sighting(NamedTuple):
    form: str
    before: str  # the neighbouring words, or "" across punctuation
    after: str
    opens_sentence: bool


class CaseGuide:
    """How a story's own prose writes each word. It reads nothing until a title needs it."""

    def __init__(self, articles: Iterable[Article]) -> None:
        self._articles = tuple(articles)
        self._sightings: dict[str, list[_Sighting]] = {}

    def sentence_case(self, title: str) -> str:
        """English Title Case, Start Case or SHOUTING in sentence case; any other as it is."""
        if not is_title_case(title) or title in self._foreign_titles:
            return title
        shouted = title.isupper()
        cased = _TITLE_WORD.sub(lambda match: self._form(match, shouted), title)
        return _SHOUTED_ENDING.sub(lambda ending: ending[0].lower(), cased)

    def _form(self, match: re.Match[str], shouted: bool) -> str:
        title, written = match.string, match[0]
        before, after = (word.lower() for word in _neighbours(title, *match.span()))
        if len(written) == 1:
            is_article = written == "A" and _ARTICLE.match(title, match.start() - 1)
            form = "a" if is_article and before not in _LETTERED else written
        elif title[match.end() : match.end() + 2].lower() in ("'t", "’t"):
            form = written.lower()
        elif shouted or written.istitle() or self._is_emphasis(written):
            form = self._from_story(written, before, after) or self._from_usage(
                written, before, after
            )
        else:
            return written
        opens = _OPENS_TITLE.search(title, max(0, match.start() - _LOOK_BACK), match.start())
        return form.capitalize() if opens and form.islower() else form

    def _is_emphasis(self, written: str) -> bool:
        return (
            written.isupper()
            and len(written) > LONGEST_ACRONYM
            and spelling.leaning(written.lower()) < POSSIBLE_NAME
            and all(seen.form != written for seen in self._seen(written.lower()))
        )

    def _from_story(self, written: str, before: str, after: str) -> str | None:
        word = written.lower()
        seen = [s for s in self._seen(word) if _is_telling(s, written)]
        # The same neighbour settles it: "White House" says nothing about a "house fire".
        alike = [s for s in seen if _shares_neighbour(s, before, after)]
        if not alike and _in_known_pair(word, before, after):
            return None
        votes = Counter(s.form for s in alike or seen if alike or _holds_anywhere(s))
        return votes.most_common(1)[0][0] if votes else None

    def _from_usage(self, written: str, before: str, after: str) -> str:
        word = written.lower()
        if word == "us":
            is_pronoun = written == "Us" or (not after and before not in spelling.MINOR_WORDS)
            return "us" if is_pronoun else "US"
        if own := spelling.own_spelling(word):
            return own
        if word in spelling.FUNCTION_WORDS:
            return word
        leaning = spelling.leaning(word)
        named = (
            leaning >= LIKELY_NAME
            or _in_known_pair(word, before, after)
            or (word in spelling.NAME_SUFFIXES and self._is_name(before))
            or (word in spelling.NAME_PREFIXES and self._is_name(after))
            or (leaning >= POSSIBLE_NAME and self._is_name(after) and not word.endswith("s"))
        )
        return written.capitalize() if named else word

    def _is_name(self, word: str) -> bool:
        return (
            len(word) > 1
            and spelling.leaning(word) > LIKELY_NAME
            and spelling.own_spelling(word) is None
            and all(seen.form != word for seen in self._seen(word))
        )

    def _seen(self, word: str) -> list[_Sighting]:
        """Searching for a title's few words is far quicker than indexing all the prose."""
        if word not in self._sightings:
            found = self._sightings[word] = list[_Sighting]()
            prose, folded = self._prose
            start = folded.find(word)
            while start >= 0 and len(found) < MAX_SIGHTINGS:
                end = start + len(word)
                if not (prose[start - 1].isalnum() or prose[end].isalnum()):
                    opens = _OPENS_SENTENCE.search(prose, max(0, start - _LOOK_BACK), start)
                    neighbours = _neighbours(prose, start, end)
                    found.append(_Sighting(prose[start:end], *neighbours, opens is not None))
                start = folded.find(word, end)
        return self._sightings[word]

    @cached_property
    def _prose(self) -> tuple[str, str]:
        """As written, and in lower case letter for letter."""
        texts = (
            text
            for article in self._articles
            if article.language == "en"
            for text in (article.title, article.text[:PROSE_CHARACTERS].removeprefix(article.title))
            if not is_title_case(text)
        )
        prose = "\n" + "\n".join(texts) + "\n"
        return prose, prose.replace("İ", "I").lower()  # the one letter that lower() lengthens

    @cached_property
    def _foreign_titles(self) -> frozenset[str]:
        return frozenset(article.title for article in self._articles if article.language != "en")


def is_title_case(title: str) -> bool:
    """Whether capitals here are a house style, and so say nothing about names."""
    capitals = lower = 0
    for match in _TITLE_WORD.finditer(title):
        word = match[0]
        if not word.islower():
            capitals += word[0].isupper()
        elif len(word) > 2 and word not in spelling.MINOR_WORDS and title[match.start() - 1] != "-":
            lower += 1
            if lower > 1:
                return False
    return capitals >= (8 if lower else 2)


def _neighbours(text: str, start: int, end: int) -> tuple[str, str]:
    before = _WORD_BEFORE.search(text, max(0, start - _LOOK_BACK), start)
    after = _WORD_AFTER.match(text, end)
    return before[1] if before else "", after[1] if after else ""


def _is_telling(seen: _Sighting, written: str) -> bool:
    """A sentence's first capital says nothing, and nor does a dateline or a shouted phrase."""
    if seen.form.isupper():
        shouted = seen.opens_sentence or seen.after.isupper() or seen.before.isupper()
        is_short = len(seen.form) <= LONGEST_ACRONYM
        if spelling.leaning(seen.form.lower()) < POSSIBLE_NAME and not written.isupper():
            return False  # "Who" is not "WHO"
        return written != "Us" and (not shouted or (is_short and seen.after.islower()))
    if seen.opens_sentence and seen.form.istitle():
        return seen.after.istitle() and seen.form.lower() not in spelling.FUNCTION_WORDS
    return True


def _shares_neighbour(seen: _Sighting, before: str, after: str) -> bool:
    pairs = ((seen.before, before), (seen.after, after))
    return any(
        ours and theirs.lower() == ours and ours not in spelling.MINOR_WORDS
        for theirs, ours in pairs
    ) and not (seen.opens_sentence and spelling.leaning(seen.form.lower()) < -5)


def _holds_anywhere(seen: _Sighting) -> bool:
    """Whether the word would be written so in other company: a surname is, a "Court" is not."""
    if not seen.form.istitle():
        return True
    word = seen.form.lower()
    if word in spelling.FUNCTION_WORDS or word in spelling.NAME_PREFIXES or seen.opens_sentence:
        return False
    if seen.after.istitle() or seen.after == "of":
        return spelling.leaning(word) >= LIKELY_NAME
    if seen.before.istitle():
        after_name = spelling.leaning(seen.before.lower()) >= POSSIBLE_NAME
        return after_name and word not in spelling.DESIGNATORS
    return True


def _in_known_pair(word: str, before: str, after: str) -> bool:
    return (before, word) in spelling.KNOWN_PAIRS or (word, after) in spelling.KNOWN_PAIRS
