"""How much of what a collection agrees on a text says."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

from newstext.article import Article
from newstext.english import snowball_stem

LEAD_WEIGHT = 0.5  # of a word in a lead, against 1 in a title
HEADLINE_WORDS = 8  # in a typical headline

_WORD = re.compile(r"[^\W_]+")


@lru_cache(maxsize=50_000)
def stems(word: str) -> tuple[str, ...]:
    """A word's stems: one as a rule, none for punctuation, two for "debt-limit"."""
    parts = _WORD.findall(word.lower().replace(".", ""))
    return tuple(map(snowball_stem, parts))


def stems_in(text: str) -> list[str]:
    return [stem for word in text.split() for stem in stems(word)]


class Salience:
    def __init__(self, articles: Sequence[Article]) -> None:
        titles = {article.title for article in articles if article.title}
        leads = {article.lead for article in articles if article.lead}
        in_titles = Counter(stem for title in titles for stem in set(stems_in(title)))
        in_leads = Counter(stem for lead in leads for stem in set(stems_in(lead)))
        total = len(titles) + LEAD_WEIGHT * len(leads)
        self.shares = {
            stem: (in_titles.get(stem, 0) + LEAD_WEIGHT * in_leads.get(stem, 0)) / total
            for stem in in_titles.keys() | in_leads.keys()
        }

    def fit(self, words: Sequence[str], credit: float = 0.0) -> float:
        """The F-measure of these stems against a typical title of the collection; below 2."""
        return 2 * (self.mass(words) + credit) / (len(words) + HEADLINE_WORDS)

    def mass(self, words: Iterable[str]) -> float:
        return sum([self.shares.get(word, 0.0) for word in dict.fromkeys(words)])
