"""A wording in the running for `best`, and the first of them: the outlets' own titles."""

import re
from dataclasses import dataclass
from typing import Literal

from headlines.cleaning import clean_title
from headlines.evidence import Evidence
from headlines.style import polish
from newstext import spelling
from newstext.casing import LONGEST_ACRONYM, POSSIBLE_NAME, CaseGuide

CENTRAL_TITLES = 10
LATEST_TITLES = 4

_CAPITALS = re.compile(r"\b[A-Z]{3,}\b(?![-\d])")

Kind = Literal["title", "pattern", "trim", "fusion"]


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
