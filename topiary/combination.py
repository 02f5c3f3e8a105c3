"""Topiary: a trimmed sentence, with the topics that it lacks."""

from collections import Counter
from dataclasses import dataclass

from newstext.collection import Collection
from newstext.sentence import Sentence
from topiary.topics import NAME, TopicModel
from topiary.trimmer import trims


@dataclass(frozen=True, slots=True)
class Proposal:
    text: str
    sentence: Sentence  # what was trimmed; empty for topics alone
    places: tuple[int, ...]  # of the articles that it came from
    score: float = 0.0
    topics: tuple[str, ...] = ()  # those that `text` opens with


def propose(collection: Collection, topics: TopicModel | None, max_length: int) -> list[Proposal]:
    """The `topiary` method's headlines, best first."""
    return propose_trims(collection, max_length)


def propose_trims(collection: Collection, max_length: int) -> list[Proposal]:
    """The `trimmer` method's headlines, best first."""
    proposals = [
        Proposal(found.text, sentence, (place,), found.value)
        for place, parse in sorted(collection.parses.items())[-3:]
        for sentence in [parse.lead or parse.title]
        for found in trims(sentence, max_length)[:1]
    ]
    return sorted(proposals, key=lambda proposal: -proposal.score)


def propose_topics(
    collection: Collection, topics: TopicModel | None, max_length: int
) -> list[Proposal]:
    """The `topics` method's headline: a list of topics."""
    names = Counter(name for a in collection.articles for name in NAME.findall(a.text))
    chosen: list[str] = []
    for name, _ in names.most_common():
        if len(", ".join([*chosen, name])) <= max_length:
            chosen.append(name)
    places = tuple(range(len(collection.articles)))
    return [Proposal(", ".join(chosen), Sentence(), places, 0.0, tuple(chosen))] if chosen else []
