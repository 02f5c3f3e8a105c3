"""Topiary (section 3.4): a trimmed sentence, after the topics that it lacks."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from newstext.collection import Collection
from newstext.sentence import Sentence
from topiary.importance import word_values
from topiary.leads import central_sentences
from topiary.outline import Outline
from topiary.punctuation import capitalised
from topiary.salience import Salience
from topiary.story_topics import Topic, story_topics
from topiary.style import FAITHFUL, Style
from topiary.terms import plain_words, stem
from topiary.topics import TopicModel
from topiary.trimmer import Trim, Trimmer

SENTENCES_TRIMMED = 3
SENTENCES_TRIED = 8
MAX_TOPICS = 2  # before one headline; a longer list stops reading as a headline
MIN_TOPIC_VALUE = 0.08  # in expected words, as `Topic.value`
SAME_ROOT = 4  # letters that "Fenwold" and "Fenwoldian" must share to count as one topic


@dataclass(frozen=True, slots=True)
class Proposal:
    text: str
    sentence: Sentence  # what was trimmed; empty for topics alone
    places: tuple[int, ...]  # of the articles that it came from
    score: float = 0.0
    topics: tuple[str, ...] = ()  # those that `text` opens with


def propose(collection: Collection, topics: TopicModel | None, max_length: int) -> list[Proposal]:
    """The `topiary` method's headlines, best first. Every topic in them is named by the story."""
    salience = Salience(collection.articles)
    ranked = [topic for topic in story_topics(salience, topics) if topic.stated]
    worthy = [topic for topic in ranked if topic.value >= MIN_TOPIC_VALUE]
    proposals = _best_proposals(collection, salience, worthy, max_length)
    return proposals or _topic_list(collection, ranked[: MAX_TOPICS + 1], max_length)


def propose_trims(collection: Collection, max_length: int) -> list[Proposal]:
    """The `trimmer` method's headlines, best first."""
    return _best_proposals(collection, Salience(collection.articles), (), max_length)


def propose_topics(
    collection: Collection, topics: TopicModel | None, max_length: int
) -> list[Proposal]:
    """The `topics` method's headline: as many topics as fit."""
    return _topic_list(collection, story_topics(Salience(collection.articles), topics), max_length)


def combine(
    trimmer: Trimmer, topics: Sequence[Topic], limit: int, style: Style
) -> tuple[Trim, list[Topic]] | None:
    """Lowers the threshold for the best topic that the trim lacks; others fill what is left.

    The paper always makes that room. We do if the topic is worth more than the words it displaces.
    """
    plain = trimmer.within(limit)
    if plain is None:
        return None
    if ":" in plain.text:
        return plain, []  # it has its label already
    most = len(topics) if style.paper else MAX_TOPICS
    options = [(plain, _fill([], topics, _stems(plain), limit - len(plain.text), most))]
    chosen: list[Topic] = []
    for topic in topics:
        if _repeats(topic, [s for each in chosen for s in each.stems]):
            continue
        trim = trimmer.within(limit - _width([*chosen, topic]))
        # Trimming harder can take a topic out of the sentence, and so make it eligible.
        if trim is None or _repeats(topic, said := _stems(trim)):
            continue
        chosen.append(topic)
        options.append((trim, _fill(chosen, topics, said, limit - len(trim.text), most)))
        if style.paper:
            return options[-1]
        if len(chosen) == most:
            break
    return max(options, key=lambda option: _score(*option))


def headline(trim_text: str, topics: Sequence[Topic]) -> str:
    names = capitalised(", ".join(topic.name for topic in topics))
    return ": ".join(filter(None, (names, trim_text)))


def _best_proposals(
    collection: Collection, salience: Salience, topics: Sequence[Topic], limit: int
) -> list[Proposal]:
    found = islice(_proposals(collection, salience, topics, limit), SENTENCES_TRIMMED)
    ranked = sorted(found, key=lambda proposal: -proposal.score)
    return list({proposal.text: proposal for proposal in reversed(ranked)}.values())[::-1]


def _proposals(
    collection: Collection, salience: Salience, topics: Sequence[Topic], limit: int
) -> Iterator[Proposal]:
    for place, sentence in islice(central_sentences(collection, salience), SENTENCES_TRIED):
        outline = Outline(sentence, FAITHFUL, salience.text)
        trimmer = Trimmer(outline, limit, values=word_values(outline, salience), must_fit=True)
        if found := combine(trimmer, topics, limit, FAITHFUL):
            trim, chosen = found
            names = tuple(topic.name for topic in chosen)
            yield Proposal(headline(trim.text, chosen), sentence, (place,), _score(*found), names)


def _topic_list(collection: Collection, topics: Sequence[Topic], limit: int) -> list[Proposal]:
    chosen = _fill([], topics, [], limit + len(": "), len(topics))
    if not chosen:
        return []
    places = tuple(range(len(collection.articles)))
    names = tuple(topic.name for topic in chosen)
    return [Proposal(headline("", chosen), Sentence(), places, 0.0, names)]


def _fill(
    chosen: Sequence[Topic], topics: Sequence[Topic], said: list[str], room: int, most: int
) -> list[Topic]:
    filled = list(chosen)
    said = said + [each for topic in chosen for each in topic.stems]
    for topic in topics:
        if len(filled) < most and _width([*filled, topic]) <= room and not _repeats(topic, said):
            filled.append(topic)
            said += topic.stems
    return filled


def _width(topics: Sequence[Topic]) -> int:
    return sum(len(topic.name) + len(", ") for topic in topics)


def _stems(trim: Trim) -> list[str]:
    return [s for s in map(stem, plain_words(trim.text)) if s]


def _repeats(topic: Topic, said: Sequence[str]) -> bool:
    return any(ours[:SAME_ROOT] == theirs[:SAME_ROOT] for ours in topic.stems for theirs in said)


def _score(trim: Trim, topics: Sequence[Topic]) -> float:
    return trim.value + sum(topic.value for topic in topics)
