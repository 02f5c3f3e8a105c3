"""Topiary (section 3.4): a trimmed sentence, after the topics that it lacks."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from newstext.collection import Collection
from newstext.sentence import Sentence
from topiary.importance import word_values
from topiary.labels import label_phrases, reads_as_label
from topiary.leads import central_sentences
from topiary.outline import Outline
from topiary.punctuation import capitalised
from topiary.repairs import repaired
from topiary.salience import Salience
from topiary.story_topics import Topic, story_topics
from topiary.style import FAITHFUL, Style
from topiary.terms import roots
from topiary.topics import TopicModel
from topiary.trimmer import Trim, Trimmer

SENTENCES_TRIMMED = 3
SENTENCES_TRIED = 8
MAX_TOPICS = 2  # before one headline; a longer list stops reading as a headline
MIN_TOPIC_CHANCE = 0.14  # that an editor would use a word of its name


@dataclass(frozen=True, slots=True)
class Proposal:
    text: str
    sentence: Sentence  # what was trimmed; empty for topics alone
    places: tuple[int, ...]  # of the articles that it came from
    score: float = 0.0
    topics: tuple[str, ...] = ()  # those that `text` opens with
    trim: str = ""  # the rest of `text`


def propose(collection: Collection, topics: TopicModel | None, max_length: int) -> list[Proposal]:
    """The `topiary` method's headlines, best first. Every topic in them is named by the story."""
    salience = Salience(collection.articles)
    ranked = story_topics(salience, topics, publishable=True)
    worthy = [topic for topic in ranked if topic.value >= MIN_TOPIC_CHANCE * len(topic.stems)]
    proposals = _best_proposals(collection, salience, worthy, max_length)
    return proposals or _topic_list(collection, ranked, max_length)


def propose_trims(collection: Collection, max_length: int) -> list[Proposal]:
    """The `trimmer` method's headlines, best first."""
    return _best_proposals(collection, Salience(collection.articles), (), max_length)


def propose_topics(
    collection: Collection, topics: TopicModel | None, max_length: int
) -> list[Proposal]:
    """The `topics` method's headline: as many topics as fit."""
    ranked = story_topics(Salience(collection.articles), topics, publishable=False)
    return _topic_list(collection, ranked, max_length)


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
    options = [(plain, _fill([], topics, roots(plain.text), limit - len(plain.text), most))]
    chosen: list[Topic] = []
    for topic in topics:
        if any(topic.roots & each.roots for each in chosen):
            continue
        trim = trimmer.within(limit - _width([*chosen, topic]))
        # Trimming harder can take a topic out of the sentence, and so make it eligible.
        if trim is None or topic.roots & (said := roots(trim.text)):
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
    return (" - " if _looks_like_speaker(topics) else ": ").join(filter(None, (names, trim_text)))


def _looks_like_speaker(topics: Sequence[Topic]) -> bool:
    """ "Quillon: Pier is unsafe" would put the words in her mouth."""
    return len(topics) == 1 and topics[0].could_speak


def _best_proposals(
    collection: Collection, salience: Salience, topics: Sequence[Topic], limit: int
) -> list[Proposal]:
    sentences = list(islice(central_sentences(collection, salience), SENTENCES_TRIED))
    clauses = ((place, Outline(each, FAITHFUL, salience.text)) for place, each in sentences)
    labels = (
        (place, Outline(each, FAITHFUL, salience.text, phrase.i))
        for place, each in sentences
        for phrase in label_phrases(repaired(each))
    )
    found = list(islice(_proposals(clauses, salience, topics, limit), SENTENCES_TRIMMED))
    if not found:
        labelled = _proposals(islice(labels, SENTENCES_TRIED), salience, topics, limit)
        found = [proposal for proposal in labelled if reads_as_label(proposal.trim)]
    ranked = sorted(found, key=lambda proposal: -proposal.score)
    return list({proposal.text: proposal for proposal in reversed(ranked)}.values())[::-1]


def _proposals(
    outlines: Iterable[tuple[int, Outline]], salience: Salience, topics: Sequence[Topic], limit: int
) -> Iterator[Proposal]:
    for place, outline in outlines:
        trimmer = Trimmer(outline, limit, values=word_values(outline, salience), must_fit=True)
        if found := combine(trimmer, topics, limit, FAITHFUL):
            trim, chosen = found
            names = tuple(topic.name for topic in chosen)
            text = headline(trim.text, chosen)
            yield Proposal(text, outline.sentence, (place,), _score(*found), names, trim.text)


def _topic_list(collection: Collection, topics: Sequence[Topic], limit: int) -> list[Proposal]:
    chosen = _fill([], topics, frozenset(), limit + len(": "), len(topics))
    if not chosen:
        return []
    places = tuple(range(len(collection.articles)))
    names = tuple(topic.name for topic in chosen)
    return [Proposal(headline("", chosen), Sentence(), places, 0.0, names)]


def _fill(
    chosen: Sequence[Topic], topics: Sequence[Topic], said: frozenset[str], room: int, most: int
) -> list[Topic]:
    filled = list(chosen)
    said = said.union(*(topic.roots for topic in chosen))
    for topic in topics:
        if len(filled) < most and _width([*filled, topic]) <= room and not topic.roots & said:
            filled.append(topic)
            said |= topic.roots
    return filled


def _width(topics: Sequence[Topic]) -> int:
    return sum(len(topic.name) + len(", ") for topic in topics) + _looks_like_speaker(topics)


def _score(trim: Trim, topics: Sequence[Topic]) -> float:
    return trim.value + sum(topic.value for topic in topics)
