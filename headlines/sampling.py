"""Which articles of a story are worth parsing. Parsing is most of what a headline costs."""

import math

from headlines.cleaning import is_opinion_piece
from headlines.evidence import Evidence
from headlines.reports import Report
from headlines.style import style_fault
from heady.extraction import capped
from newstext.collection import Collection

SMALLEST_SAMPLE = 5
LARGEST_SAMPLE = 8
# Factors on what an article promises.
ALREADY_PARSED = 1.3
OUTLET_REPEATED = 0.95
POOR_TITLE = 0.8
COPY = 0.9  # the share of two articles' terms in common from which one copies the other

_UNPARSED_METHODS = ("frequent-title", "latest-title", "topicsum")


def choose_for_parsing(collection: Collection, method: str = "best") -> list[int]:
    """The places of the articles that the method needs parsed, and that are not parsed yet."""
    if method == "best":
        evidence = Evidence(collection)
        wanted = sample(evidence) if evidence.is_english else []
    elif method in _UNPARSED_METHODS:
        wanted = []
    else:
        wanted = list(capped([p for p, a in enumerate(collection.articles) if a.language == "en"]))
    return sorted(place for place in wanted if place not in collection.parses)


def sample(evidence: Evidence) -> list[int]:
    """The newest article and the most promising others: one more each time the story doubles."""
    reports = evidence.reports
    if not reports:
        return []
    doublings = int(math.log2(max(len(reports) / SMALLEST_SAMPLE, 1)))
    size = min(SMALLEST_SAMPLE + doublings, LARGEST_SAMPLE)
    central = sorted(reports[:-1], key=lambda r: -evidence.centrality[r.place])[: 4 * size]
    parsed = [report for report in reports[:-1] if report.place in evidence.collection.parses]
    worth = {report: _worth(report, evidence) for report in central + parsed}
    chosen = [reports[-1]]
    while len(chosen) < size:
        last = chosen[-1]
        worth = {
            report: value * (OUTLET_REPEATED if report.outlet == last.outlet else 1)
            for report, value in worth.items()
            if not _is_copy(report, last)
        }
        if not worth:
            break
        chosen.append(max(worth, key=worth.__getitem__))
    return [report.place for report in chosen]


def _worth(report: Report, evidence: Evidence) -> float:
    title = evidence.collection.articles[report.place].title
    is_poor = is_opinion_piece(title) or style_fault(report.title)
    is_parsed = report.place in evidence.collection.parses
    factor = (POOR_TITLE if is_poor else 1) * (ALREADY_PARSED if is_parsed else 1)
    return factor * max(map(evidence.promise, (report.title_terms, report.lead_terms)))


def _is_copy(report: Report, other: Report) -> bool:
    if report.title_terms == other.title_terms and not report.lead:
        return True
    return len(report.terms & other.terms) >= COPY * len(report.terms | other.terms)
