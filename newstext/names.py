"""Repairing the names in a title from its story's leads, which the recogniser reads far better."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from newstext.sentence import Entity, Sentence

_NUMERIC = frozenset({"DATE", "TIME", "PERCENT", "MONEY", "QUANTITY", "ORDINAL", "CARDINAL"})


class NameGuide:
    def __init__(self, leads: Iterable[Sentence]) -> None:
        """Where an article has no lead, a title that was written in sentence case will do."""
        votes: defaultdict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
        for lead in leads:
            for start, end, label in lead.entities:
                words = lead.words[start:end]
                words = words[words[0].lemma == "the" : len(words) - (words[-1].tag == "POS")]
                if words and label not in _NUMERIC and not words[-1].text.islower():
                    name = tuple(word.text.lower() for word in words)
                    votes[name][label] += 1
                    if label == "PERSON":
                        votes[name[-1:]][label] += 1
        self._labels = {name: labels.most_common(1)[0][0] for name, labels in votes.items()}
        self._longest = max(map(len, votes), default=0)

    def repair(self, title: Sentence) -> Sentence:
        """Labels the names that the title's reading missed, mislabelled or ran together."""
        known = self._known_names(title)
        kept = []
        for entity in title.entities:
            overlapping = [k for k in known if k.start < entity.end and entity.start < k.end]
            if not overlapping or _is_longer_name(entity, overlapping, title):
                kept.append(entity)
                known = [name for name in known if name not in overlapping]
        entities = sorted(kept + known)
        if entities == list(title.entities):
            return title
        labels = {i: (e.label, i == e.start) for e in entities for i in range(e.start, e.end)}
        return Sentence(
            tuple(
                word._replace(entity=label, starts_entity=starts)
                for word in title.words
                for label, starts in [labels.get(word.i, ("", False))]
            )
        )

    def _known_names(self, title: Sentence) -> list[Entity]:
        texts = tuple(word.text.lower() for word in title.words)
        found: list[Entity] = []
        for word in title.words:
            if word.text.islower() or (found and word.i < found[-1].end):
                continue
            for end in range(min(word.i + self._longest, len(texts)), word.i, -1):
                if label := self._labels.get(texts[word.i : end]):
                    found.append(Entity(word.i, end, label))
                    break
        return found


def _is_longer_name(entity: Entity, inside: list[Entity], title: Sentence) -> bool:
    """ "Fenwold Gazette" holds the known "Fenwold", but "Acme buys Fenwold" is no name."""
    (start, end, _), *others = inside
    words = title.words[entity.start : entity.end]
    rest = [word for word in words if not start <= word.i < end]
    return (
        not others
        and entity.start <= start
        and end <= entity.end
        and any(word.tag != "POS" for word in rest)
        and not any(w.pos == "VERB" or (w.text.islower() and w.pos == "NOUN") for w in rest)
    )
