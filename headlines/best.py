"""The `best` method: gather drafts, rank them, and publish the first that is sound."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import chain

import heady
import topiary
from headlines import drafts, ranker, weights
from headlines.details import details
from headlines.drafts import Draft
from headlines.evidence import Evidence
from headlines.faithfulness import Judge
from headlines.fusion import fusions
from headlines.labels import labelled, topic_labels
from headlines.qualifiers import QUALIFIERS, SPEECH
from headlines.records import Candidate, Models, Outcome
from headlines.sampling import sample
from headlines.shortening import shorten, subjects
from headlines.style import style_fault
from headlines.trimming import trims
from headlines.witness import Cut, sources_of
from headlines.wording import HEADLINESE, terms
from newstext.collection import Collection

PROPOSALS = 4  # from each other method
FUSION_ROUNDS = 2
FUSED_DRAFTS = 20  # the best sound drafts, to which details are added
SHOWN_REJECTIONS = 3
CLEAR_LEAD = 0.1  # in expected overlap: what a rival needs to unseat a published headline


class Contest:
    """One story's drafts, and the judge of them."""

    def __init__(
        self,
        evidence: Evidence,
        models: Models,
        max_length: int,
        learnt: Mapping[str, float] = weights.RANK,
    ) -> None:
        self.evidence, self._max_length, self._learnt = evidence, max_length, learnt
        collection = evidence.collection
        places = sample(evidence) if evidence.is_english else []
        parses = {p: collection.parses[p] for p in sorted(places) if p in collection.parses}
        sampled = Collection(collection.articles, parses)
        self.sources = sources_of(evidence)
        self.judge = Judge(evidence, self.sources, max_length)
        self.scores: dict[Draft, float] = {}
        self._wordings: set[tuple[str, ...]] = set()
        self._enter(drafts.titles(evidence))
        self.patterns = b""
        if parses:
            extraction = heady.extract(collection)
            self.patterns = heady.training_groups(extraction)
            sources = [source for source in self.sources if source.place in parses]
            self._enter(self._proposals(sampled, extraction, models))
            self._enter(trims(sources, evidence, self.judge, max_length))
            agreed = details(sources, evidence)
            stems = self.ranked()[:FUSED_DRAFTS]
            for _ in range(FUSION_ROUNDS):
                fused = (fusions(s, agreed, evidence, self.judge, max_length) for s in stems)
                stems = self._enter(chain.from_iterable(fused))[: FUSED_DRAFTS // 3]

            labels = topic_labels(sources, evidence)
            self._enter(d for stem in self.ranked()[:FUSED_DRAFTS] for d in labelled(stem, labels))

    def ranked(self) -> list[Draft]:
        return sorted(self.scores, key=lambda draft: -self.scores[draft])

    def _enter(self, entrants: Iterable[Draft]) -> list[Draft]:
        """A wording belongs to whoever offers it first, so no method is credited with a title."""
        entered = []
        for draft in entrants:
            wording = tuple(word for word in terms(draft.text) if word not in HEADLINESE)
            fits = len(draft.text) <= self._max_length
            if wording and wording not in self._wordings and (fits or draft.kind == "title"):
                if fits:
                    self._wordings.add(wording)
                self.scores[draft] = ranker.score(draft, self.evidence, self._learnt)
                entered.append(draft)
        return sorted(entered, key=lambda draft: -self.scores[draft])

    def _proposals(
        self, sampled: Collection, extraction: heady.Extraction, models: Models
    ) -> Iterator[Draft]:
        def draft(method: str, text: str, origin: str, places: tuple[int, ...]) -> Draft:
            return Draft(
                drafts.in_house_style(text, self.evidence), "proposal", method, origin, places
            )

        method = "heady" if models.events else "frequent-pattern"
        for event in heady.propose(extraction, models.events, self._max_length)[:PROPOSALS]:
            yield draft(method, event.text, event.pattern, event.places)
        for trim in topiary.propose(sampled, models.topics, self._max_length)[:PROPOSALS]:
            # A topic in front would read as a speaker: "Fenwold: Ferry was unsafe".
            text = trim.text.partition(": ")[2] if trim.topics else trim.text
            yield draft("topiary", text, trim.sentence.text, trim.places)


def best(collection: Collection, models: Models, max_length: int, current: str | None) -> Outcome:
    evidence = Evidence(collection)
    contest = Contest(evidence, models, max_length)
    sound: dict[str, Candidate] = {}  # by method; the winner is first
    rejected: list[Candidate] = []
    rejections: Counter[str] = Counter()
    for draft in contest.ranked():
        if draft.method in sound:
            continue
        fault = contest.judge.fault(draft)
        if fault is None:
            sound[draft.method] = _candidate(draft, contest)
            continue
        rejections[fault] += 1
        if len(rejected) < SHOWN_REJECTIONS and fault != "too long":
            rejected.append(replace(_candidate(draft, contest), rejected=fault))
    winner = next(iter(sound.values()), None) or _last_resort(contest, max_length)
    if current and len(current) <= max_length and _stands(current, winner, contest):
        kept = next((d for d in contest.scores if d.text == current), None)
        winner = _candidate(kept or Draft(current, "title", KEPT, current, ()), contest)
    return Outcome(winner, (*sound.values(), *rejected), dict(rejections), contest.patterns)


KEPT = "frequent-title"


def _stands(current: str, rival: Candidate | None, contest: Contest) -> bool:
    """Readers are spared a new wording of the same news."""
    if rival is None:
        return True
    evidence, judge = contest.evidence, contest.judge
    if evidence.is_english and judge.story_fault(current) and not judge.story_fault(rival.text):
        return False
    ours, theirs = (
        evidence.expected_overlap(terms(text))
        + ranker.plainness(Draft(text, "title", KEPT, text, ()), evidence)
        for text in (current, rival.text)
    )
    return theirs < ours + CLEAR_LEAD


def _last_resort(contest: Contest, max_length: int) -> Candidate | None:
    """No draft is sound. A title that loses nothing vital by a cut, or else the bare subject."""
    evidence = contest.evidence
    titles = [draft for draft in contest.ranked() if draft.kind == "title"] or [
        Draft(report.lead, "lead trim", "trimmer", report.lead, (report.place,))
        for report in sorted(evidence.reports, key=lambda r: -evidence.centrality[r.place])
    ]
    cut = [(d, replace(d, text=text)) for d in titles if (text := shorten(d.text, max_length))]
    if evidence.is_english:
        for whole, draft in cut:
            lost = set(terms(whole.text)) - set(terms(draft.text))
            is_sound = not (style_fault(whole.text) or contest.judge.story_fault(whole.text))
            if is_sound and not lost & (QUALIFIERS | SPEECH):
                return _candidate(draft, contest)
        phrases = [
            draft
            for draft in subjects(contest.sources, evidence)
            if 0 < len(draft.text) <= max_length and not style_fault(draft.text)
        ]
        if phrases:
            return _candidate(
                max(phrases, key=lambda d: evidence.expected_overlap(terms(d.text))), contest
            )
    return _candidate(cut[0][1], contest) if cut else None


def _candidate(draft: Draft, contest: Contest) -> Candidate:
    evidence = contest.evidence
    score = contest.scores.get(draft) or ranker.score(draft, evidence)
    support = evidence.support(draft.text, draft.places)
    return Candidate(draft.text, draft.method, draft.origin, support, round(score, 4))
