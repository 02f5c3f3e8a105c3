"""The paper's baselines that pick one of the collection's own titles. Each ranks them all."""

import math
from collections import Counter
from collections.abc import Callable

from heady.extraction import capped
from heady.proposal import Proposal
from heady.salience import stems_in
from newstext.collection import Collection


def latest_title(collection: Collection) -> list[Proposal]:
    return _ranked(collection, lambda title, places: places[-1])


def frequent_title(collection: Collection) -> list[Proposal]:
    return _ranked(collection, lambda title, places: len(places))


def topicsum(collection: Collection) -> list[Proposal]:
    """By the divergence of each title from the collection's content distribution."""
    articles = [collection.articles[place] for place in capped(range(len(collection.articles)))]
    content = Counter(s for a in articles for s in stems_in(f"{a.title} {a.lead}"))

    def closeness(title: str, _: list[int]) -> float:
        words = stems_in(title)
        return sum(content[w] * math.log(1 + 100 / len(words)) for w in set(words))

    return _ranked(collection, closeness)


def _ranked(collection: Collection, score: Callable[[str, list[int]], float]) -> list[Proposal]:
    """Ties go to the title that was published first."""
    copies: dict[str, list[int]] = {}
    for place, article in enumerate(collection.articles):
        if article.title:
            copies.setdefault(article.title.casefold(), []).append(place)
    proposals = []
    for places in copies.values():
        title = collection.articles[places[0]].title
        proposals.append(Proposal(title, "", score(title, places), tuple(places)))
    return sorted(proposals, key=lambda proposal: -proposal.score)
