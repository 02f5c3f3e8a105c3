"""Topiary's idea, kept safe: the story's topic in front of a headline that lacks it.

Only an event or a subject of debate will do. A name would read as a speaker, as in
"Fenwold: Ferry was unsafe".
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from headlines.details import MIN_OUTLETS
from headlines.drafts import Draft
from headlines.evidence import Evidence
from headlines.lexicon import DECORATIVE
from headlines.qualifiers import QUALIFIERS, is_doubted
from headlines.style import polish
from headlines.witness import Source
from headlines.wording import roots, terms
from newstext.english import word_set
from newstext.sentence import Word

MAX_LABEL_WORDS = 3
MIN_SHARE = 0.5  # of the reports; a rarer phrase is background, and misleads as a label

TOPIC_NOUNS = word_set(
    """war crisis conflict riot protest unrest strike walkout boycott backlash row dispute feud
    scandal controversy shooting stabbing killing murder attack raid bombing explosion blast crash
    collision fire wildfire flood flooding storm earthquake disaster outbreak pandemic epidemic
    trial case inquiry probe investigation hearing indictment impeachment verdict appeal settlement
    election race campaign primary debate vote referendum nomination summit meeting conference talk
    negotiation deal treaty ceasefire visit tour anniversary hack leak breach outage shutdown ban
    sanction tariff bill law reform budget ceiling limit policy plan package funding aid tax cut
    merger takeover layoff bankruptcy launch recall rescue search evacuation withdrawal invasion
    offensive coup mutiny final semifinal championship tournament rate inflation crackdown rally
    mandate restriction lockdown relief stimulus security control change care immigration"""
)


def topic_labels(sources: Sequence[Source], evidence: Evidence) -> dict[str, int]:
    """Such as "Harbour strike", each with the place of an article that uses it."""
    labels: dict[str, int] = {}
    for source in sources:
        for noun in source.sentence.words:
            if noun.lemma in TOPIC_NOUNS and noun.pos == "NOUN" and noun.dep != "compound":
                for phrase in _phrases(source, noun):
                    if _names_story(phrase, evidence) and not _is_in_doubt(phrase, evidence):
                        labels.setdefault(polish(phrase), source.place)
    return labels


def labelled(stem: Draft, labels: dict[str, int], evidence: Evidence) -> Iterator[Draft]:
    if ":" in stem.text:
        return
    said = roots(stem.text)
    # The stem's own article must name the topic, for a story can hold two events.
    own = [evidence.by_place[p] for p in (stem.stem or stem).places if p in evidence.by_place]
    for label, place in labels.items():
        if said.isdisjoint(roots(label)) and any(
            report.terms >= set(terms(label)) for report in own
        ):
            places = tuple(sorted({*stem.places, place}))
            origin = f"{label} + {stem.origin}"
            yield Draft(
                f"{label}: {stem.text}", "fusion", "topiary", origin, places, stem.stem or stem
            )


def _phrases(source: Source, noun: Word) -> Iterator[str]:
    words = source.sentence.words
    for start in range(noun.i - 1, max(noun.i - MAX_LABEL_WORDS, -1), -1):
        word = words[start]
        is_modifier = word.dep == "compound" or (word.dep == "amod" and word.tag == "JJ")
        if not is_modifier or not start < word.head <= noun.i or not word.space:
            return
        if word.text.lower() in DECORATIVE or QUALIFIERS.intersection(source.word_terms[start]):
            return
        is_whole = not source.sentence.children[start] and (word.starts_entity or not word.entity)
        if is_whole and (not start or words[start - 1].space):
            yield source.sentence.render(range(start, noun.i + 1))


def _names_story(phrase: str, evidence: Evidence) -> bool:
    pairs = set(pairwise(terms(phrase)))
    # What one outlet alone puts in its titles may be the name of a column.
    outlets = {r.outlet for r in evidence.reports if pairs.issubset(pairwise(r.title_terms))}
    return len(outlets) >= MIN_OUTLETS and all(
        evidence.pairs.get(pair, 0.0) >= MIN_SHARE for pair in pairs
    )


def _is_in_doubt(phrase: str, evidence: Evidence) -> bool:
    """A "harbour explosion" that was a hoax, or was averted, is no topic."""
    last = terms(phrase)[-1]
    return any(
        is_doubted(wording, wording.index(last))
        for report in evidence.reports
        for wording in (report.title_terms, report.lead_terms)
        if last in wording
    )
