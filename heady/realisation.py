"""From a pattern to a headline: fill the slots, and add the details that the articles share."""

from heady.extraction import Occurrence
from heady.grammar import places_in
from heady.salience import Salience, stems

MIN_WORDS = 3
MIN_GAIN = 0.4  # a detail is added if, word for word, it is this share as salient as the rest


def realise(occurrence: Occurrence, salience: Salience, max_length: int) -> str | None:
    """None if the pattern is too long, or says next to nothing."""
    wording, kept = occurrence.statement.wording, occurrence.words
    text = wording.write(kept, {})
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
        longer = wording.write(kept | best, {})
        if len(longer) <= max_length:
            kept, text = kept | best, longer
        details = {detail & ~kept for detail in gains if detail != best} - {0}
    if len(text.split()) < MIN_WORDS:
        return None
    if names := occurrence.statement.full_names:
        text = full if len(full := wording.write(kept, names)) <= max_length else text
    return capitalised(text)


def capitalised(text: str) -> str:
    first = text.partition(" ")[0]
    return text[:1].upper() + text[1:] if first.islower() else text  # "eBay" stays
