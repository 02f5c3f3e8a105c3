"""The paper's baselines that pick one of the collection's own titles. Each ranks them all."""

import math
from collections import Counter
from collections.abc import Callable

from heady.content import content_distribution
from heady.extraction import capped
from heady.proposal import Proposal
from heady.salience import stems_in
from newstext.collection import Collection

UNSAID_CHANCE = 0.001


def latest_title(collection: Collection) -> list[Proposal]:
    return _ranked(collection, lambda title, places: places[-1])


def frequent_title(collection: Collection) -> list[Proposal]:
    return _ranked(collection, lambda title, places: len(places))


def topicsum(collection: Collection) -> list[Proposal]:
    """By the divergence of each title from the collection's content distribution."""
    articles = [collection.articles[place] for place in capped(range(len(collection.articles)))]
    content = content_distribution([stems_in(f"{a.title} {a.lead}") for a in articles])
    entropy = -sum(chance * math.log(chance) for chance in content.values())

    def closeness(title: str, _: list[int]) -> float:
        """Minus KL(content || title), where a word that the title lacks has a small chance."""
        counts = Counter(stems_in(title))
        said = sum(
            content.get(word, 0) * math.log1p(count / counts.total() / UNSAID_CHANCE)
            for word, count in counts.items()
        )
        return entropy + math.log(UNSAID_CHANCE) + said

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
