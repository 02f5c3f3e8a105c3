"""Whether the news has moved on from a wording."""

import re
from collections.abc import Sequence
from datetime import timedelta
from functools import cached_property
from itertools import accumulate
from statistics import fmean

from headlines.evidence import Evidence
from headlines.figures import figures_in, revised_figures
from headlines.qualifiers import is_qualified
from headlines.reports import Report
from headlines.wording import FUNCTION_TERMS, terms, tokens

# A story has turned where an outcome that was hardly in the titles before is in most since.
MAX_SHARE_BEFORE = 0.15
MIN_SHARE_SINCE = 0.5
MIN_TITLES_SINCE = 2
LATEST_TITLES = 3
PREVIEW_LIFE = timedelta(days=1)
PREVIEW_SHARE, MANY_PREVIEWS = 0.3, 4  # either shows that a story began by looking ahead

_OUTCOMES = {
    "result": "win wins won beat beats defeat defeats defeated lose loses lost draw elected crowned"
    " clinch clinches clinched victory triumph triumphs thrash thrashes concedes",
    "decision": "passes passed approve approves approved rejects rejected vetoes vetoed blocks"
    " blocked upholds overturns overturned adopts",
    "deal": "signs signed agree agrees agreed reach reaches reached",
    "verdict": "guilty convicted convicts acquitted acquits cleared",
    "sentence": "sentenced jailed fined",
    "death": "dies died dead",
    "discovery": "found rescued freed safe",
    "arrest": "arrested captured recaptured caught",
    "charge": "charged indicted",
    "exit": "resigns resigned quits sacked fired ousted",
    "stop": "cancels cancelled canceled postpones postponed scraps scrapped abandons abandoned"
    " lifts lifted ends ended averted suspends suspended reopens withdraws drops dropped reverses",
    "denial": "denies denied false hoax debunked retracts alive",
}
_OUTCOME_OF = {word: outcome for outcome, words in _OUTCOMES.items() for word in words.split()}
_PHRASAL = {
    "stop": re.compile(r"\bcall(?:s|ed)? off\b", re.I),
    "denial": re.compile(r"\brule[sd] out\b|\b(?:will not|won['’]t)\b", re.I),
    "exit": re.compile(r"\bstep(?:s|ped) down\b", re.I),
    "decision": re.compile(r"\bvote[sd] down\b", re.I),
}
_AHEAD = re.compile(
    r"\b(?:will|could|may|might|ahead of|preview|awaits?|braces?|looms?|nears?|vs?\.?(?= ))\b"
    r"|\b(?:set|on track|expected|scheduled|due|poised|likely|about|plans?|prepares?) to\b"
    r"|\b(?:advances? to|into|reach(?:es)?) [\w ]*(?:semi-?)?finals?\b"
    r"|^(?:[\w.'’-]+ ){1,4}(?<!s )to [a-z]+\b|^(?:[A-Z][\w.'’-]* ){1,4}to [a-z]+\b"
)
_COMING_VERB = re.compile(r"\b(?:will|could|may|might|to)(?: be| soon)? ([a-z]+)")


class Freshness:
    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence
        self._reports = [report for report in evidence.reports if report.title]

    def is_outdated(self, text: str) -> bool:
        """It goes by the text alone, so a published headline is judged as its rivals are."""
        if self._has_old_figure(text) or self._misses_turn(text):
            return True
        return bool(_AHEAD.search(text)) and (
            self._previews_ended or self._is_old_preview(text) or self._has_happened(text)
        )

    @cached_property
    def _previews_ended(self) -> bool:
        """Whether the titles looked ahead at first, and have since stopped."""
        ahead = [bool(_AHEAD.search(report.title)) for report in self._reports]
        span = max(len(ahead) // 3, LATEST_TITLES)
        earlier, latest = ahead[:-span], ahead[-span:]
        return sum(earlier) >= max(
            MIN_TITLES_SINCE, min(PREVIEW_SHARE * len(earlier), MANY_PREVIEWS)
        ) and (fmean(latest) <= fmean(earlier) / 4)

    def _is_old_preview(self, text: str) -> bool:
        """Whether reports have gone on for a day and more since the last that awaited this."""
        articles, content = self._evidence.collection.articles, set(terms(text)) - FUNCTION_TERMS
        dated = [(r, time) for r in self._reports if (time := articles[r.place].published)]
        previews = [
            time
            for report, time in dated
            if 2 * len(content.intersection(report.title_terms)) > len(content)
            and _AHEAD.search(report.title)
        ]
        later = sum(time > previews[-1] + PREVIEW_LIFE for _, time in dated) if previews else 0
        return later >= MIN_TITLES_SINCE

    def _has_old_figure(self, text: str) -> bool:
        return any(self._figures.get(kind, n) != n for kind, n in figures_in(text).items())

    @cached_property
    def _figures(self) -> dict[str, str]:
        return revised_figures(self._evidence)

    def _misses_turn(self, text: str) -> bool:
        if self._turn is None:
            return False
        outcome, at = self._turn
        if outcome in _outcomes(text):
            return False
        content = set(terms(text)) - FUNCTION_TERMS
        before, since = self._reports[:at], self._reports[at:]
        return bool(_AHEAD.search(text)) or _echo(content, before) >= _echo(content, since)

    @cached_property
    def _turn(self) -> tuple[str, int] | None:
        """The latest outcome that took over the titles, and the index at which it did."""
        stated = [_outcomes(report.title) for report in self._reports]
        previews = sum(bool(_AHEAD.search(report.title)) for report in self._reports[:-1])
        awaited = 2 * previews > len(self._reports)  # then the first word of a result is enough
        turns = [
            (at, outcome)
            for outcome in set().union(*stated)
            if (at := _takeover([outcome in s for s in stated], 1 if awaited else MIN_TITLES_SINCE))
        ]
        return max(turns)[::-1] if turns else None

    def _has_happened(self, text: str) -> bool:
        """Whether the text awaits what the latest titles report: "to launch", then "launches"."""
        if not (coming := _COMING_VERB.search(text)):
            return False
        verb = terms(coming[1])[0]
        done = [
            not is_qualified(report.title_terms, report.title_terms.index(verb))
            and not _AHEAD.search(report.title)
            for report in self._reports
            if verb in report.title_terms
        ]
        return verb not in FUNCTION_TERMS and bool(_takeover(done, MIN_TITLES_SINCE))


def _outcomes(text: str) -> set[str]:
    found = [(i, _OUTCOME_OF[w]) for i, w in enumerate(tokens(text.lower())) if w in _OUTCOME_OF]
    stated = {outcome for i, outcome in found if not is_qualified(terms(text), i)}
    phrasal = {outcome for outcome, phrase in _PHRASAL.items() if phrase.search(text)}
    return set() if "?" in text else stated | phrasal


def _takeover(present: Sequence[bool], least: int) -> int | None:
    """The first index from which something rare before it is usual."""
    total = sum(present)
    for at, before in enumerate(accumulate(present[:-1]), 1):
        since = total - before
        if (
            present[at]
            and before <= MAX_SHARE_BEFORE * at
            and since >= max(least, MIN_SHARE_SINCE * (len(present) - at))
            and at >= min(MIN_TITLES_SINCE, len(present) - since)
        ):
            return at
    return None


def _echo(content: set[str], reports: Sequence[Report]) -> float:
    return sum(len(content.intersection(r.title_terms)) for r in reports) / len(reports)
