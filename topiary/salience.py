"""What a story's own wording says it is about, read with no parse."""

import math
from collections import Counter
from collections.abc import Sequence

from newstext.article import Article
from topiary.terms import plain_words, stem

MAX_ARTICLES = 12
STORY_CHARACTERS = 1800  # shared among the articles read
MIN_CHARACTERS = 400
NO_EVIDENCE = (0.0, 0.0, 0.0)


class Salience:
    """Counts of word stems in a sample of a story that leans to its newest articles."""

    def __init__(self, articles: Sequence[Article]) -> None:
        sample = _sample([article for article in articles if article.language == "en"])
        allowance = max(MIN_CHARACTERS, STORY_CHARACTERS // max(len(sample), 1))
        texts = [_opening(article.text, allowance) for article in sample]
        self.articles = sample
        self.text = "\n".join(texts)
        self._titles = sum(bool(article.title) for article in sample)
        used: list[str] = []
        in_articles: list[str] = []
        in_titles: list[str] = []
        for article, text in zip(sample, texts, strict=True):
            stems = list(filter(None, map(stem, plain_words(text))))
            if article.title:
                title = dict.fromkeys(filter(None, map(stem, plain_words(article.title))))
                in_titles += title
                stems += title
            used += stems
            if len(sample) > 1:
                in_articles += set(stems)
        self.counts = Counter(used)  # in the order of first use
        self._articles_with: dict[str, int] = Counter(in_articles) if in_articles else {}
        self._titles_with: dict[str, int] = Counter(in_titles) if in_titles else {}

    def evidence(self, word_stem: str) -> tuple[float, float, float]:
        """How much an article repeats the word, and the shares of articles and titles with it."""
        count = self.counts.get(word_stem)
        if not count:
            return NO_EVIDENCE
        if len(self.articles) == 1:
            return math.log(count), 0.0, self._titles_with.get(word_stem, 0)
        articles = self._articles_with.get(word_stem, 1)
        return (
            math.log(count / articles),
            (articles - 1) / max(len(self.articles) - 1, 1),
            self._titles_with.get(word_stem, 0) / max(self._titles, 1),
        )


def _sample(articles: Sequence[Article]) -> list[Article]:
    """The newest, and as many again spread over the rest."""
    if len(articles) <= MAX_ARTICLES:
        return list(articles)
    half = MAX_ARTICLES // 2
    older = len(articles) - half
    return [articles[n * older // half] for n in range(half)] + list(articles[-half:])


def _opening(text: str, length: int) -> str:
    return text if len(text) <= length else text[:length].rpartition(" ")[0]
