"""PreprocessData and GetRelevantEntities: who a collection is about, without a knowledge base."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from heady.vocabulary import SUBJECTS
from newstext.sentence import Sentence, Word

RELEVANT_ENTITIES = 4
MIN_NAMES = 2  # with fewer recurring names than this, recurring nouns stand in
MAX_ROLES = 2  # types taken from titles and appositions, besides the recogniser's

PERSON, PLACE, THING = "person", "place", "thing"
_TYPES = {"PERSON": PERSON, "ORG": "organisation", "NORP": "group", "EVENT": "event"}
_TYPES |= dict.fromkeys(("GPE", "LOC", "FAC"), PLACE)
_TYPES |= dict.fromkeys(("PRODUCT", "WORK_OF_ART", "LAW", "LANGUAGE", ""), THING)
_SHORT_ROLES = {"sen": "senator", "gov": "governor", "rep": "representative", "dr": "doctor"}
_NOT_ROLES = frozenset({"mr", "mrs", "ms", "miss", "sir"})


class Mention(NamedTuple):
    start: int
    end: int  # exclusive
    head: int
    name: str  # normalised
    kind: str


@dataclass(frozen=True, slots=True)
class Entity:
    name: str  # normalised; orders the slots
    types: tuple[str, ...]  # the recogniser's first
    surface: str  # how the collection usually writes it
    mentions: dict[int, list[Mention]] = field(hash=False)  # by the sentence's number


def relevant_entities(sentences: Sequence[Sentence]) -> list[Entity]:
    """The entities in the most sentences, in alphabetical order."""
    found = _gather(sentences, [list(_names(sentence)) for sentence in sentences])
    names = [name for name in found if len(found[name]) > 1][:RELEVANT_ENTITIES]
    if len(names) < MIN_NAMES:
        nouns = _gather(sentences, [list(_nouns(sentence)) for sentence in sentences])
        found = dict(sorted((nouns | found).items(), key=lambda item: -len(item[1])))
        names += [name for name in found if name not in names][: RELEVANT_ENTITIES - len(names)]
    return [_entity(name, found[name], sentences) for name in sorted(names)]


def full_name(entity: Entity, number: int, sentences: Sequence[Sentence]) -> str | None:
    """What the lead calls a person whom the title, sentence `number`, gives one name.

    Relatives share a surname, so both sentences must have the person as their subject.
    """
    in_lead = entity.mentions.get(number + 1, [])
    if number % 2 or entity.types[0] != PERSON or len(in_lead) != 1:
        return None
    title, lead = sentences[number : number + 2]
    short, long = entity.mentions[number][0], in_lead[0]
    is_same = title.words[short.head].dep in SUBJECTS and lead.words[long.head].dep in SUBJECTS
    is_bare = short.end - short.start == 1 and not title.children[short.head]
    return lead.render(range(long.start, long.end)) if is_same and is_bare else None


_Mentions = dict[int, list[Mention]]


def _gather(sentences: Sequence[Sentence], mentions: list[list[Mention]]) -> dict[str, _Mentions]:
    """Mentions by entity, the most widely mentioned first."""
    full_names = resolve_aliases([mention for some in mentions for mention in some])
    found: defaultdict[str, _Mentions] = defaultdict(dict)
    for number, some in enumerate(mentions):
        for mention in some:
            found[full_names[mention.name]].setdefault(number, []).append(mention)
    return dict(sorted(found.items(), key=lambda item: -len(item[1])))


def resolve_aliases(mentions: Sequence[Mention]) -> dict[str, str]:
    """Each name's full form: "anthony" -> "carmelo anthony", "who" -> "world health ..."."""
    counts = Counter(mention.name for mention in mentions)
    places = Counter(mention.name for mention in mentions if mention.kind == PLACE)
    longer: dict[str, str] = {}
    for name, _ in counts.most_common():
        parts = name.split()
        if len(parts) > 1:
            longer.setdefault("".join(part[0] for part in parts if part != "of"), name)
            longer.setdefault("".join(parts), name)
            for short in (parts[0], parts[-1], " ".join(parts[-2:])):
                # Manchester is not Manchester United.
                if short != name and 2 * places[short] <= counts[short]:
                    longer.setdefault(short, name)
    full_names = {}
    for name in counts:
        full = longer.get(name, name)
        full_names[name] = longer.get(full, full)
    return full_names


def _names(sentence: Sentence) -> Iterator[Mention]:
    words = sentence.words
    spans = [span for span in sentence.entities if span.label in _TYPES]
    unlabelled = [
        (word.i, word.i + 1, "")
        for word in words
        if word.pos == "PROPN" and not word.entity and word.dep != "compound"
    ]
    for start, end, label in (*spans, *unlabelled):
        while not label and start and words[start - 1].pos == "PROPN":
            if words[start - 1].entity or words[start - 1].dep != "compound":
                break
            start -= 1
        while start < end and (words[start].text == "the" or words[start].pos == "PUNCT"):
            start += 1
        while start < end and (words[end - 1].tag == "POS" or words[end - 1].pos == "PUNCT"):
            end -= 1
        span = words[start:end]
        name = " ".join([word.text for word in span]).lower().replace(".", "")
        if name.strip():
            heads = [word.i for word in span if not start <= word.head < end or word.head == word.i]
            yield Mention(start, end, heads[-1], name.removeprefix("the "), _TYPES[label])


def _nouns(sentence: Sentence) -> Iterator[Mention]:
    for word in sentence.words:
        if word.pos == "NOUN" and not word.entity and word.lemma.isalpha():
            yield Mention(word.i, word.i + 1, word.i, word.lemma, THING)


def _entity(name: str, found: _Mentions, sentences: Sequence[Sentence]) -> Entity:
    mentions = [(sentences[n], mention) for n, some in found.items() for mention in some]
    kind = Counter(mention.kind for _, mention in mentions).most_common(1)[0][0]
    forms = Counter(s.render(range(mention.start, mention.end)) for s, mention in mentions)
    surface = max(forms, key=lambda form: (forms[form], len(form)))
    roles = Counter(role for pair in mentions for role in _roles(*pair) if kind == PERSON)
    types = (kind, *(role for role, _ in roles.most_common(MAX_ROLES) if role != kind))
    return Entity(name, types, surface, found)


def _roles(sentence: Sentence, mention: Mention) -> Iterator[str]:
    """What a person is called: "singer Ana Reyes", "Ana Reyes, a senator"."""
    head = sentence.words[mention.head]
    nouns = [
        word
        for word in sentence.children[head.i]
        if (word.dep == "appos" and word.pos == "NOUN" and _stands_alone(word, sentence))
        or (word.i == mention.start - 1 and word.pos in ("NOUN", "PROPN"))
    ]
    if head.dep == "appos" and sentence.words[head.head].pos == "NOUN":
        nouns.append(sentence.words[head.head])
    for noun in nouns:
        role = noun.lemma.rstrip(".")
        if role.isalpha() and not noun.entity and role not in _NOT_ROLES:
            yield _SHORT_ROLES.get(role, role)


def _stands_alone(noun: Word, sentence: Sentence) -> bool:
    """Not in brackets, and not the title of the next person in a list."""
    after = sentence.words[noun.i + 1 : noun.i + 2]
    return not any(word.tag == "-RRB-" or word.entity == "PERSON" for word in after)
