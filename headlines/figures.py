"""Figures that a story revises as it runs: tolls above all."""

import re
from collections import defaultdict
from statistics import median

from headlines.evidence import Evidence
from headlines.reports import Report
from headlines.wording import FUNCTION_TERMS, term, terms

CONFIRMING_OUTLETS = 2
ON_TOPIC = 0.6  # of the median centrality; below it, a lone toll may be some other disaster's

_TOLLS = {
    "dead": "dead|die[sd]?|deaths|kill(?:s|ed|ing)?|bodies|lives|fatalities|drown(?:s|ed)?|toll",
    "injured": "injur(?:es|ed|ing|ies)|wound(?:s|ed|ing)|hurt|hospitali[sz]ed",
    "missing": "missing|unaccounted",
    "arrested": "arrest(?:s|ed)?|detain(?:s|ed)",
    "rescued": "rescue[sd]",
    "evacuated": "evacuate[sd]|displace[sd]",
}
_COUNT = (
    r"(?<![\w$£€.,-])(?P<count>\d{1,3}(?:,\d{3})+|(?!(?:19|20)\d\d)\d+|one|two|three|four|five|six"
    r"|seven|eight|nine|ten|eleven|twelve|\w+teen|twenty)\b"
    r"(?![-%]|[.,]\d| (?:years?|months?|weeks?|days?|hours?|of)\b)"
)
_WORD = rf"(?!(?:{'|'.join(_TOLLS.values())}|and|as|after|in|at)\b)[a-z]+ "
_ABOUT = r"(?:at least |more than |over |nearly |about |up to )?"
_COUNT_FIRST, _COUNT_LAST = (
    {kind: re.compile(shape.replace("KIND", words), re.I) for kind, words in _TOLLS.items()}
    for shape in (
        rf"{_COUNT} (?:{_WORD}){{0,6}}(?:KIND)\b",
        rf"\b(?:KIND)\b(?:(?<=toll) [^\d,;]*?\b(?:to|at|hits|reaches|passes|tops|nears|now))? "
        rf"{_ABOUT}{_COUNT}",
    )
)
_AGE = re.compile(r", \d\d?,(?!\d)|\b\d+-years?-old")
_ANY_TOLL = re.compile("|".join(_TOLLS.values()), re.I)


def figures_in(text: str) -> dict[str, str]:
    """What is counted, and its figure: "Fire kills three" gives {"dead": "3"}."""
    figures: dict[str, str] = {}
    text = _AGE.sub(" ", text)
    wording = terms(text)
    counts = [i for i, word in enumerate(wording) if word[0].isdigit()]
    if counts and _ANY_TOLL.search(text):
        for kind in _TOLLS:
            found = _COUNT_LAST[kind].search(text) or _COUNT_FIRST[kind].search(text)
            if found and term(found["count"]).isdigit():
                figures[kind] = term(found["count"])
    for i in counts:
        unit = wording[i + 1 : i + 2]
        if unit and unit[0] not in FUNCTION_TERMS and wording[i] not in figures.values():
            figures.setdefault(f"in {unit[0]}", wording[i])
    return figures


def revised_figures(evidence: Evidence) -> dict[str, str]:
    """The figure that stands now, for each thing whose count the story has changed."""
    mentions: defaultdict[str, list[tuple[Report, str]]] = defaultdict(list)
    for report in evidence.reports:
        for kind, figure in (figures_in(report.lead) | figures_in(report.title)).items():
            mentions[kind].append((report, figure))
    standing = {kind: _standing(kind, said, evidence) for kind, said in mentions.items()}
    return {kind: figure for kind, figure in standing.items() if figure}


def _standing(kind: str, mentions: list[tuple[Report, str]], evidence: Evidence) -> str | None:
    by_figure: defaultdict[str, list[Report]] = defaultdict(list)
    for report, figure in mentions:
        by_figure[figure].append(report)
    if len(by_figure) == 1:
        return None
    standing, *later = by_figure  # in the order of first mention, so a straggler changes nothing
    revised = False
    for figure in later:
        old, new = by_figure[standing], by_figure[figure]
        repeats_old = sum(report.place > new[0].place for report in old)
        if len({report.outlet for report in new}) >= CONFIRMING_OUTLETS:
            # Two figures that run side by side count different things.
            replaces = repeats_old < len(new) if kind in _TOLLS else repeats_old == 0
        else:
            replaces = (
                kind in _TOLLS
                and int(figure) > int(standing)
                and repeats_old < CONFIRMING_OUTLETS
                and evidence.centrality[new[0].place]
                >= ON_TOPIC * median(evidence.centrality.values())
            )
        if replaces:
            standing, revised = figure, True
    return standing if revised else None
