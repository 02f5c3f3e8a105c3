"""Candidates for `best`: the outlets' titles, trims of titles and leads, and other methods'."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from headlines.evidence import Evidence
from headlines.style import clean_title, polish
from headlines.witness import Source
from newstext import spelling
from newstext.casing import LONGEST_ACRONYM, POSSIBLE_NAME, CaseGuide
from topiary.outline import Outline
from topiary.style import FAITHFUL
from topiary.trimmer import Trimmer

CENTRAL_TITLES = 10
LATEST_TITLES = 4
WORD_COSTS = (0.0, 0.15, 0.27)  # the chance below which a word is not worth its place

_CAPITALS = re.compile(r"\b[A-Z]{3,}\b(?![-\d])")
_TAIL = re.compile(
    r"[;:,] | [-–—]+ |(?<=[a-z]{4})\. | (?=(?:after|as|amid|despite|following|ahead of|while|but|in|at|over|during) )"
)

Kind = Literal["title", "title trim", "lead trim", "fusion", "proposal"]


@dataclass(frozen=True, slots=True)
class Draft:
    text: str
    kind: Kind
    method: str
    origin: str
    places: tuple[int, ...]  # of the articles that it came from
    stem: "Draft | None" = None  # of a fusion: what another article's words were added to


def titles(evidence: Evidence) -> list[Draft]:
    """The most central titles, the latest and the parsed, whole but in the house style."""
    articles, parses = evidence.collection.articles, evidence.collection.parses
    reports = [report for report in evidence.reports if report.title]
    central = sorted(reports, key=lambda report: -evidence.centrality[report.place])
    chosen = dict.fromkeys(central[:CENTRAL_TITLES] + reports[-LATEST_TITLES:])
    guide = CaseGuide(articles[report.place] for report in chosen)
    drafts = []
    for report in chosen:
        article, text = articles[report.place], report.title
        if report.place in parses:
            text = clean_title(parses[report.place].title.text, article.source)
        if evidence.is_english:
            text = in_house_style(
                guide.sentence_case(text) if report.place not in parses else text, evidence
            )
        drafts.append(Draft(text, "title", "frequent-title", article.title, (report.place,)))
    return drafts


def trims(sources: Sequence[Source], evidence: Evidence, max_length: int) -> Iterator[Draft]:
    """Hedge Trimmer's rules say what may go; the story's agreement says what should."""
    for source in sources:
        kind: Kind = "title trim" if source.is_title else "lead trim"
        outlet = evidence.by_place[source.place].outlet
        texts = [*_weighted_trims(source, evidence, max_length)]
        if source.is_title:
            title = clean_title(source.sentence.text, outlet)
            texts += (title[: tail.start()] for tail in _TAIL.finditer(title, 15, max_length + 12))
        for text in dict.fromkeys(texts):
            styled = in_house_style(clean_title(text, outlet), evidence)
            yield Draft(styled, kind, "trimmer", source.sentence.text, (source.place,))


def _weighted_trims(source: Source, evidence: Evidence, max_length: int) -> Iterator[str]:
    outline = Outline(source.sentence, FAITHFUL)
    if not outline.parts:
        return
    chances = [(sum(map(evidence.chance, own)), len(own)) for own in source.word_terms]
    for cost in WORD_COSTS if len(outline.parts) > 1 else WORD_COSTS[:1]:
        values = [chance - cost * size for chance, size in chances]
        if found := Trimmer(outline, max_length, values=values).within(max_length):
            yield found.text


def in_house_style(text: str, evidence: Evidence) -> str:
    return polish(_CAPITALS.sub(lambda word: _unshouted(word[0], evidence), text))


def _unshouted(word: str, evidence: Evidence) -> str:
    """ "BANNED" is emphasis, "NATO" is not: the leads tell which, or else common usage does."""
    written = evidence.lead_tokens
    if word in written:
        return word
    for form in (word.lower(), word.title()):
        if form in written and word != "WHO":
            return form
    is_common = len(word) > LONGEST_ACRONYM and spelling.leaning(word.lower()) < POSSIBLE_NAME
    return word.lower() if is_common or word in ("NOT", "ALL", "OUT", "HUGE", "FREE") else word
