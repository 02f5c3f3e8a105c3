"""Topiary (section 3.4): a trimmed sentence, after the topics that it lacks."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from newstext.collection import Collection
from newstext.sentence import Sentence
from topiary.fallbacks import KINDS, Fallback, Lead, comment, stub
from topiary.importance import word_values
from topiary.leads import central_sentences
from topiary.outline import Outline
from topiary.punctuation import capitalised
from topiary.salience import Salience
from topiary.story_topics import Topic, story_topics
from topiary.style import FAITHFUL, Style
from topiary.terms import roots
from topiary.topics import TopicModel
from topiary.trimmer import Trim, Trimmer

SENTENCES_TRIMMED = 3
SENTENCES_TRIED = 8
TITLE_TOPICS = 3  # in "Fenwold, Quillon and Tarnwick Steel", when nothing better can be said
MAX_TOPICS = 2  # before one headline; a longer list stops reading as a headline
MIN_TOPIC_CHANCE = 0.14  # that an editor would use a word of its name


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
    ranked = story_topics(salience, topics, publishable=True)
    worthy = [topic for topic in ranked if topic.value >= MIN_TOPIC_CHANCE * len(topic.stems)]
    proposals = _best_proposals(collection, salience, worthy, max_length)
    return proposals or _topic_list(collection, ranked, max_length, as_title=True)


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
    trimmer: Trimmer, topics: Sequence[Topic], limit: int, style: Style = FAITHFUL
) -> tuple[Trim, list[Topic]] | None:
    """Lowers the threshold for the best topic that the trim lacks; others fill what is left.

    The paper always makes that room. We do if the topic is worth more than the words it displaces.
    """
    plain = trimmer.within(limit)
    if plain is None:
        return None
    if topics and not style.paper:  # the paper's form may truncate even the core
        said = roots(trimmer.core_words())
        topics = [topic for topic in topics if topic.roots.isdisjoint(said)]
    if ":" in plain.text or not topics:
        return plain, []  # a second colon would be one too many
    most = len(topics) if style.paper else MAX_TOPICS
    options = [(plain, _fill_beside(plain, [], topics, limit, most))]
    chosen: list[Topic] = []
    for topic in topics:
        if any(topic.roots & each.roots for each in chosen):
            continue
        trim = trimmer.within(limit - _width([*chosen, topic]))
        # Trimming harder can take a topic out of the sentence, and so make it eligible.
        if trim is None or topic.roots & roots(trim.text):
            continue
        chosen.append(topic)
        options.append((trim, _fill_beside(trim, chosen, topics, limit, most)))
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
    """Trimmed clauses or, failing any, fallbacks."""
    found: list[Proposal] = []
    unfit = []
    for place, sentence in islice(central_sentences(collection, salience), SENTENCES_TRIED):
        outline = Outline(sentence, FAITHFUL, salience.text, longest=limit)
        if pair := combine(_trimmer(outline, salience, limit), topics, limit):
            found.append(_proposal(outline.sentence, place, *pair))
            if len(found) == SENTENCES_TRIMMED:
                break
        elif outline.parts:
            unfit.append((place, Lead(outline.cuts, salience, topics, limit)))
    found = found or _fall_back(unfit)
    unique: dict[str, Proposal] = {}
    for proposal in sorted(found, key=lambda proposal: -proposal.score):
        unique.setdefault(proposal.text, proposal)
    return list(unique.values())


def _trimmer(outline: Outline, salience: Salience, limit: int) -> Trimmer:
    return Trimmer(outline, limit, values=word_values(outline, salience), must_fit=True)


def _fall_back(unfit: Sequence[tuple[int, Lead]]) -> list[Proposal]:
    """The best kind of fallback that any of the leads allows."""
    for kind in KINDS:
        found = [p for place, lead in unfit if (p := _first_fitting(kind(lead), lead, place))]
        if found:
            return found
    remarks = ((comment(lead), lead, place) for place, lead in unfit)
    found = [Proposal(text, lead.sentence, (place,)) for text, lead, place in remarks if text]
    return found or [
        _proposal(lead.sentence, place, trim, _fill_beside(trim, [], lead.topics, lead.limit, 1))
        for place, lead in unfit
        if (trim := stub(lead))
    ]


def _first_fitting(options: Iterable[Fallback], lead: Lead, place: int) -> Proposal | None:
    for trimmer, opening, reads_well in options:
        pair = combine(trimmer, () if opening else lead.topics, lead.limit - len(opening))
        if pair and reads_well(pair[0]):
            proposal = _proposal(lead.sentence, place, *pair)
            return replace(proposal, text=opening + proposal.text)
    return None


def _proposal(sentence: Sentence, place: int, trim: Trim, topics: Sequence[Topic]) -> Proposal:
    names = tuple(topic.name for topic in topics)
    return Proposal(headline(trim.text, topics), sentence, (place,), _score(trim, topics), names)


def _topic_list(
    collection: Collection, topics: Sequence[Topic], limit: int, as_title: bool = False
) -> list[Proposal]:
    room, most = (limit - len("and"), TITLE_TOPICS) if as_title else (limit, len(topics))
    names = tuple(topic.name for topic in _fill([], topics, frozenset(), room + len(", "), most))
    if not names:
        return []
    text = ", ".join(names)
    if as_title and len(names) > 1:
        text = f"{', '.join(names[:-1])} and {names[-1]}"
    places = tuple(range(len(collection.articles)))
    return [Proposal(capitalised(text), Sentence(), places, 0.0, names)]


def _fill_beside(
    trim: Trim, chosen: Sequence[Topic], topics: Sequence[Topic], limit: int, most: int
) -> list[Topic]:
    return _fill(chosen, topics, roots(trim.text), limit - len(trim.text), most)


def _fill(
    chosen: Sequence[Topic], topics: Sequence[Topic], said: frozenset[str], room: int, most: int
) -> list[Topic]:
    filled = list(chosen)
    said = said.union(*(topic.roots for topic in chosen))
    for topic in topics:
        if len(filled) >= most:
            break
        is_new = len(topic.name) < room and topic.roots.isdisjoint(said)
        if is_new and _width([*filled, topic]) <= room:
            filled.append(topic)
            said |= topic.roots
    return filled


def _width(topics: Sequence[Topic]) -> int:
    return sum([len(topic.name) + len(", ") for topic in topics]) + _looks_like_speaker(topics)


def _score(trim: Trim, topics: Sequence[Topic]) -> float:
    return trim.value + sum(topic.value for topic in topics)
