"""Trims of titles and leads. Hedge Trimmer says what may go; the story says what should."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from headlines.cleaning import clean_title
from headlines.drafts import Draft, in_house_style
from headlines.evidence import Evidence
from headlines.faithfulness import Judge
from headlines.openings import light_edits
from headlines.witness import Source
from headlines.wording import terms
from topiary.outline import Outline
from topiary.style import FAITHFUL
from topiary.trimmer import Trimmer

TRIMMED_SENTENCES = 7
ROOM_FOR_DETAIL = 12  # characters
WORD_COSTS = (0.05, 0.17, 0.28)  # the chance below which a word is not worth its place
BOUND = 10.0  # more than any phrase is worth
SPARE_NAME = 0.3  # the chance below which a forename or title may go
SHORTENED_NAMES = 3  # of a sentence; each doubles its drafts


def trims(
    sources: Sequence[Source], evidence: Evidence, judge: Judge, max_length: int
) -> Iterator[Draft]:
    promising = sorted(sources, key=lambda source: -evidence.promise(terms(source.sentence.text)))
    for rank, source in enumerate(promising):
        sentence = source.sentence
        outlet = evidence.by_place[source.place].outlet
        texts = [*light_edits(source)] if source.is_title else []
        if rank < TRIMMED_SENTENCES:
            texts += _weighted_trims(source, evidence, judge, max_length)
        for spare in islice(_spare_names(source, evidence), SHORTENED_NAMES):
            texts += [spare.sub("", text) for text in texts]
        for text in dict.fromkeys(texts):
            styled = in_house_style(clean_title(text, outlet), evidence)
            yield Draft(styled, "trim", "trimmer", sentence.text, (source.place,))


def _weighted_trims(
    source: Source, evidence: Evidence, judge: Judge, max_length: int
) -> Iterator[str]:
    outline = Outline(source.sentence, FAITHFUL)
    if not outline.parts:
        return
    chances = [sum(map(evidence.chance, own)) for own in source.word_terms]
    for part in outline.parts[1:]:
        if judge.needs(source, part.head) and part.places:
            # Worth nothing together, and ruinous apart.
            chances[part.places[0]] += BOUND
            chances[part.head.head] -= BOUND
    for cost in WORD_COSTS if len(outline.parts) > 1 else WORD_COSTS[:1]:
        values = [c - cost * len(own) for c, own in zip(chances, source.word_terms, strict=True)]
        trimmer = Trimmer(outline, max_length, values=values)
        if found := trimmer.within(max_length):
            yield found.text
            shorter = max_length - ROOM_FOR_DETAIL
            if len(found.text) > shorter and (found := trimmer.within(shorter)):
                yield found.text


def _spare_names(source: Source, evidence: Evidence) -> Iterator[re.Pattern[str]]:
    """The "Mayor Ana" of "Mayor Ana Roe quits", if some title calls her "Roe"."""
    words = source.sentence.words
    for name in source.sentence.entities:
        start, surname = name.start, words[name.end - 1]
        if (
            name.label != "PERSON"
            or not surname.text.istitle()
            or not surname.text.isalpha()
            or surname.text in ("Jr", "Sr")
        ):
            continue
        while start and words[start - 1].dep == "compound" and words[start - 1].text.istitle():
            start -= 1
        spare = source.sentence.render(range(start, name.end - 1))
        is_known = any(
            own[0] in report.title_terms and not set(terms(spare)) & set(report.title_terms)
            for report in evidence.reports
            for own in [terms(surname.text)]
        )
        if spare and is_known and max(map(evidence.chance, terms(spare)), default=1) < SPARE_NAME:
            yield re.compile(rf"\b{re.escape(spare)} (?={re.escape(surname.text)})")
