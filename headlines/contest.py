"""One story's drafts from every generator, scored."""

from collections.abc import Iterable, Iterator
from itertools import chain

import heady
import topiary
from headlines import ranker
from headlines.details import details
from headlines.drafts import Draft, in_house_style, titles
from headlines.evidence import Evidence
from headlines.faithfulness import Judge
from headlines.fusion import fusions
from headlines.labels import labelled, topic_labels
from headlines.records import Candidate, Models
from headlines.sampling import sample
from headlines.trimming import trims
from headlines.witness import Source, sources_of
from headlines.wording import HEADLINESE, terms
from newstext.collection import Collection

PROPOSALS = 4  # from each of HEADY and Topiary
STEMS = (20, 6)  # the best drafts that may gain a detail, and the best of those, a second


class Contest:
    """Drafts are scored as they enter. The judge is asked later, and only about the leaders."""

    def __init__(self, evidence: Evidence, models: Models, max_length: int) -> None:
        self.evidence, self.max_length = evidence, max_length
        self.sources = sources_of(evidence)
        self.judge = Judge(evidence, self.sources, max_length)
        self.scores: dict[Draft, float] = {}
        self.patterns = b""
        self._wordings: set[tuple[str, ...]] = set()
        self._enter(titles(evidence))
        if evidence.is_english and self.sources:
            self._generate(models)

    def ranked(self) -> list[Draft]:
        return sorted(self.scores, key=lambda draft: -self.scores[draft])

    def candidate(self, draft: Draft, rejected: str | None = None) -> Candidate:
        score = self.scores.get(draft) or ranker.score(draft, self.evidence)
        support = self.evidence.support(draft.text, draft.places)
        return Candidate(draft.text, draft.method, draft.origin, support, round(score, 4), rejected)

    def _generate(self, models: Models) -> None:
        evidence, collection = self.evidence, self.evidence.collection
        extraction = heady.extract(collection)
        self.patterns = heady.training_groups(extraction)
        # A long-running story has many stored parses. Its present sample is enough to cut from.
        places = set(sample(evidence)) & collection.parses.keys() or collection.parses.keys()
        sources = [source for source in self.sources if source.place in places]
        sampled = Collection(collection.articles, {p: collection.parses[p] for p in sorted(places)})
        self._enter(self._proposals(sampled, extraction, models))
        self._enter(trims(sources, evidence, self.judge, self.max_length))
        self._fuse(sources)

    def _proposals(
        self, sampled: Collection, extraction: heady.Extraction, models: Models
    ) -> Iterator[Draft]:
        method = "heady" if models.events else "frequent-pattern"
        for event in heady.propose(extraction, models.events, self.max_length)[:PROPOSALS]:
            text = in_house_style(event.text, self.evidence)
            yield Draft(text, "pattern", method, event.pattern, event.places)
        for trim in topiary.propose(sampled, models.topics, self.max_length)[:PROPOSALS]:
            # Its topics are often names, which would read as speakers; see `labels`.
            text = trim.text.partition(": ")[2] if trim.topics else trim.text
            text = in_house_style(text, self.evidence)
            yield Draft(text, "trim", "topiary", trim.sentence.text, trim.places)

    def _fuse(self, sources: list[Source]) -> None:
        evidence = self.evidence
        agreed, stems = details(sources, evidence), self.ranked()
        for most in STEMS:
            fused = (
                fusions(s, agreed, evidence, self.judge, self.max_length) for s in stems[:most]
            )
            stems = self._enter(chain.from_iterable(fused))
        labels = topic_labels(sources, evidence)
        self._enter(
            draft
            for stem in self.ranked()[: STEMS[0]]
            for draft in labelled(stem, labels, evidence)
        )

    def _enter(self, entrants: Iterable[Draft]) -> list[Draft]:
        """A wording goes to whoever offers it first: no generator is credited with a title."""
        entered = []
        for draft in entrants:
            wording = tuple(word for word in terms(draft.text) if word not in HEADLINESE)
            fits = len(draft.text) <= self.max_length
            if draft.kind == "title" or (fits and wording and wording not in self._wordings):
                if fits:
                    self._wordings.add(wording)
                self.scores[draft] = ranker.score(draft, self.evidence)
                entered.append(draft)
        return sorted(entered, key=lambda draft: -self.scores[draft])
