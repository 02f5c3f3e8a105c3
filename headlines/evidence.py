"""What a story's articles agree on: how likely each term is to belong in its headline."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property
from heapq import nlargest
from itertools import pairwise
from typing import NamedTuple

from headlines import weights
from headlines.reports import Report, reports_of
from headlines.style import quotations
from headlines.wording import FUNCTION_TERMS, LINKS, term, terms, tokens
from newstext.collection import Collection

# In a story longer than this the latest report outvotes the first, by at most this factor.
SHORT_STORY, LATEST_VOICE = 12, 5
TEXT_CHARACTERS = 600
LARGE_STORY = 20  # reports; beyond this, more of them say nothing new about agreement
TYPICAL_HEADLINE_TERMS = 10
KEY_TERMS = 3
LIKELY_TERM = 0.2  # a chance
SUPPORTING_SHARE = 0.6  # of a headline's content terms


class Roles(NamedTuple):
    """The terms that the parses show in each of a few parts."""

    verbs: set[str]
    forenames: set[str]  # and titles
    modifiers: set[str]


class Evidence:
    """The reports in a story's main language, oldest first, and their term statistics."""

    def __init__(
        self, collection: Collection, term_weights: Mapping[str, float] = weights.TERM
    ) -> None:
        self.collection = collection
        self.reports = reports_of(collection)
        self.is_english = all(collection.articles[r.place].language == "en" for r in self.reports)
        self.size = math.log(1 + min(len(self.reports), LARGE_STORY)) - math.log(4)
        self._term_weights = term_weights
        self._chances: dict[str, float] = {}

    @cached_property
    def by_place(self) -> dict[int, Report]:
        return {report.place: report for report in self.reports}

    @cached_property
    def voices(self) -> list[float]:
        """Each report's share of the vote. Wire copies and a prolific outlet count for less."""
        size = len(self.reports)
        latest = min(max(size / SHORT_STORY, 1), LATEST_VOICE)
        growth = latest ** (1 / max(size, 1))
        copies = Counter(r.title_terms or r.lead_terms for r in self.reports)
        outlets = Counter(r.outlet for r in self.reports)
        return _normalised(
            (copies[r.title_terms or r.lead_terms] ** 2 * outlets[r.outlet]) ** -0.25 * growth**n
            for n, r in enumerate(self.reports)
        )

    @cached_property
    def centrality(self) -> dict[int, float]:
        """By place, how much of a report's title the other reports repeat, from 0 to 1."""
        shares = self._report_shares
        return {
            r.place: sum(shares[t] - voice for t in own - FUNCTION_TERMS) / (len(own) + 3)
            for r, voice in zip(self.reports, self.voices, strict=True)
            for own in [set(r.title_terms or r.lead_terms)]
        }

    def share(self, term: str) -> float:
        """Of the reports, those that use this term."""
        return self._report_shares.get(term, 0.0)

    def support(self, text: str, origins: Iterable[int] = ()) -> tuple[int, ...]:
        """The places of the articles that it came from, or that say most of what it says."""
        content = set(terms(text)) - FUNCTION_TERMS
        figures = {word for word in content if word[0].isdigit()}
        agreeing = (
            report.place
            for report in self.reports
            if len(content & report.terms) >= SUPPORTING_SHARE * len(content)
            and figures <= report.terms
        )
        return tuple(sorted({*origins, *agreeing}))

    def term_features(self, term: str) -> dict[str, float]:
        titles, leads, texts, central, short = (table.get(term, 0.0) for table in self._tables)
        titles, leads = math.sqrt(titles), math.sqrt(leads)
        return {
            "bias": 1.0,
            "any_title": titles > 0,
            "titles": titles,
            "leads": leads,
            "texts": math.sqrt(texts),
            "titles_and_leads": titles * leads,
            "central_titles": central,
            "short_titles": short,
            "titles_of_large_story": self.size * titles,
            "function_word": (term in FUNCTION_TERMS) * (titles + leads),
            "link": term in LINKS,
            "number": term[0].isdigit(),
            "quoted": term in self._quoted,
            "forename": term in self.roles.forenames,
            "modifier": term in self.roles.modifiers,
        }

    def chance(self, term: str) -> float:
        """The probability that an editor's neutral headline would use this term."""
        if term not in self._chances:
            odds = weights.weigh(self.term_features(term), self._term_weights)
            self._chances[term] = 1 / (1 + math.exp(-odds))
        return self._chances[term]

    def expected_overlap(self, wording: Iterable[str]) -> float:
        """The expected F-measure of these terms against such a headline."""
        wording = tuple(wording)
        shared = sum(map(self.chance, dict.fromkeys(wording)))
        return 2 * shared / (len(wording) + TYPICAL_HEADLINE_TERMS)

    @cached_property
    def key_terms(self) -> frozenset[str]:
        used = sorted({word for r in self.reports for word in r.title_terms} - FUNCTION_TERMS)
        common = nlargest(4 * KEY_TERMS, used, key=self.share)
        return frozenset(nlargest(KEY_TERMS, common, key=self.chance))

    def promise(self, wording: Iterable[str]) -> float:
        """The expected overlap of a sentence, if it could be trimmed to its likely terms."""
        return self.expected_overlap(
            t for t in dict.fromkeys(wording) if self.chance(t) >= LIKELY_TERM
        )

    @cached_property
    def pairs(self) -> dict[tuple[str, str], float]:
        """The share of reports that have two terms side by side."""
        shares: defaultdict[tuple[str, str], float] = defaultdict(float)
        for report, voice in zip(self.reports, self.voices, strict=True):
            for pair in {*pairwise(report.title_terms), *pairwise(report.lead_terms)}:
                shares[pair] += voice
        return dict(shares)

    @cached_property
    def lead_tokens(self) -> frozenset[str]:
        return frozenset(tokens(" ".join(report.lead for report in self.reports)))

    @cached_property
    def names(self) -> frozenset[str]:
        """Terms that the leads write only with a capital."""
        written = self.lead_tokens
        capitalised = {term(token) for token in written if token[0].isupper()}
        plain = {term(token) for token in written if token[0].islower()}
        return frozenset(capitalised - plain - FUNCTION_TERMS)

    @cached_property
    def roles(self) -> Roles:
        roles = Roles(set(), set(), set())
        for parse in self.collection.parses.values():
            for words in (parse.title.words, parse.lead.words):
                for word in words:
                    if word.pos == "VERB" and word.dep not in ("amod", "compound"):
                        roles.verbs.update(terms(word.text), terms(word.lemma))
                    elif word.dep == "compound" and words[word.head].entity == "PERSON":
                        roles.forenames.update(terms(word.text))
                    elif word.pos in ("ADJ", "ADV"):
                        roles.modifiers.update(terms(word.text))
        return roles

    @cached_property
    def _quoted(self) -> set[str]:
        quoted = (words for report in self.reports for words in quotations(report.title))
        return {word for words in quoted for word in terms(words)} - FUNCTION_TERMS

    @cached_property
    def _report_shares(self) -> dict[str, float]:
        return self._shares((r.terms for r in self.reports), self.voices)

    @cached_property
    def _tables(self) -> list[dict[str, float]]:
        reports, articles = self.reports, self.collection.articles
        titles = [r.title_terms or r.lead_terms for r in reports]
        voiced = list(zip(reports, self.voices, strict=True))
        central = _normalised(v * (self.centrality[r.place] + 0.01) ** 2 for r, v in voiced)
        short = [
            v * TYPICAL_HEADLINE_TERMS / (len(r.title_terms or r.lead_terms) + 2) for r, v in voiced
        ]
        texts = (terms(articles[r.place].text[:TEXT_CHARACTERS]) or r.title_terms for r in reports)
        return [
            self._shares(titles, self.voices),
            self._shares((r.lead_terms or r.title_terms for r in reports), self.voices),
            self._shares(texts, self.voices),
            self._shares(titles, central),
            self._shares(titles, short),
        ]

    @staticmethod
    def _shares(texts: Iterable[Iterable[str]], votes: list[float]) -> dict[str, float]:
        shares: defaultdict[str, float] = defaultdict(float)
        for text, vote in zip(texts, votes, strict=True):
            for used in set(text):
                shares[used] += vote
        return shares


def _normalised(values: Iterable[float]) -> list[float]:
    values = list(values)
    total = sum(values)
    return [value / total for value in values]
