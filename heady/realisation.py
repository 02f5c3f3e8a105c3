"""From a pattern to a headline: fill the slots, and add the details that the articles share."""

from collections.abc import Sequence

from heady.entities import Entity, Mention
from heady.extraction import Occurrence
from heady.grammar import places_in
from heady.salience import Salience, stems

MIN_WORDS = 3
MIN_GAIN = 0.6  # a detail is added if, word for word, it is this share as salient as the rest


def realise(
    occurrence: Occurrence, entities: Sequence[Entity], salience: Salience, max_length: int
) -> str | None:
    """None if the pattern is too long, or says next to nothing."""
    statement = occurrence.statement
    wording = statement.wording
    kept = occurrence.words
    names: dict[Mention, str] = {}
    for number, mention in statement.mentions.items():
        if entities[number].interchangeable:
            names[mention] = entities[number].surface
    text = wording.write(kept, names)
    if len(text) > max_length:
        text = wording.write(kept, names := {})
        if len(text) > max_length:
            return None
    word_stems = [stems(form) for form in wording.forms]

    def stems_at(words: int) -> list[str]:
        return [stem for place in places_in(words) for stem in word_stems[place]]

    details = {needed & ~kept for needed in wording.clause.needs} - {0}
    while details:
        said = stems_at(kept)
        gains = {
            detail: salience.mass(stem for stem in added if stem not in said) / len(added)
            for detail in details
            if (added := stems_at(detail))
        }
        best = max(gains, key=gains.__getitem__, default=0)
        if not best or gains[best] < MIN_GAIN * salience.fit(said) / 2:
            break
        longer = wording.write(kept | best, names)
        if len(longer) <= max_length:
            kept, text = kept | best, longer
        details = {detail & ~kept for detail in gains if detail != best} - {0}
    return capitalised(text) if len(text.split()) >= MIN_WORDS else None


def capitalised(text: str) -> str:
    first = text.partition(" ")[0]
    return text[:1].upper() + text[1:] if first.islower() else text  # "eBay" stays
