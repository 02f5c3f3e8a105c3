"""Sentence case for titles, learnt from the prose of their story."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from newstext.article import Article

_WORD = re.compile(r"[^\W\d_]+")


class CaseGuide:
    """How a story's own prose writes each word."""

    def __init__(self, articles: Iterable[Article]) -> None:
        self._forms: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for article in articles:
            prose = (
                [article.text] if is_title_case(article.title) else [article.text, article.title]
            )
            for text in prose:
                for word in _WORD.findall(text)[1:]:
                    self._forms[word.lower()][word] += 1

    def sentence_case(self, title: str) -> str:
        if not is_title_case(title):
            return title
        cased = _WORD.sub(lambda match: self._usual_form(match[0]), title)
        return cased[:1].upper() + cased[1:]

    def _usual_form(self, word: str) -> str:
        forms = self._forms.get(word.lower())
        if forms:
            return forms.most_common(1)[0][0]
        return word.lower() if word.istitle() else word


def is_title_case(title: str) -> bool:
    words = [word for word in _WORD.findall(title) if len(word) > 3]
    return len(words) > 1 and all(word[0].isupper() for word in words)
