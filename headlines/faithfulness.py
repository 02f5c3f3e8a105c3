"""Whether a draft may be published, and if not, why."""

import re
from functools import cached_property

from headlines.drafts import Draft
from headlines.evidence import Evidence
from headlines.freshness import Freshness
from headlines.grammar import Grammar
from headlines.omissions import loss, omission_fault
from headlines.qualifiers import HEARSAY, QUALIFIERS, SPEECH, is_doubted, is_qualified
from headlines.style import is_opinion_piece, quotations, style_fault
from headlines.witness import Cut, Source, cuts
from headlines.wording import FUNCTION_TERMS, terms
from newstext.sentence import Word

COMMON_GROUND = 0.6  # of a statement's content terms, besides all its verbs and figures
DOUBTING_REPORTS = 2
DOUBTING_SHARE = 0.6  # of the reports that use a verb


class Judge:
    def __init__(self, evidence: Evidence, sources: list[Source], max_length: int) -> None:
        self._evidence, self._sources, self._max_length = evidence, sources, max_length
        self._freshness = Freshness(evidence)
        self._grammar = Grammar(evidence)
        self._witnesses: dict[str, Cut | str] = {}

    def fault(self, draft: Draft) -> str | None:
        """One of a fixed few words, so that it can label a metric."""
        if len(draft.text) > self._max_length:
            return "too long"
        if not self._evidence.is_english:
            return "question" if style_fault(draft.text) == "question" else None
        return self._style_fault(draft) or self._source_fault(draft) or self.story_fault(draft.text)

    def story_fault(self, text: str) -> str | None:
        """A wording can be true to one article and still wrong about the story."""
        if self._is_overstated(text):
            return "overstated"
        return "outdated" if self._freshness.is_outdated(text) else None

    def needs(self, source: Source, word: Word) -> bool:
        """Whether a trim that kept this word's head and not the word would be rejected."""
        return loss(source, word) is not None or self._grammar.needs(source, word)

    def witness(self, text: str) -> Cut | str:
        """The sentence that says what the text says, or else the fault of the nearest one."""
        if text not in self._witnesses:
            self._witnesses[text] = self._find_witness(text)
        return self._witnesses[text]

    def _find_witness(self, text: str) -> Cut | str:
        faults = []
        for source in self._sources:
            if source.is_title and self._doubtful(source.place):
                continue
            for cut in cuts(text, source, self._evidence):
                fault = omission_fault(text, cut, self._is_common_ground(text, cut))
                if fault is None and self._grammar.is_sound(text, cut):
                    return cut
                faults.append(fault or "grammar")
        return faults[0] if faults else "unsupported"

    def _style_fault(self, draft: Draft) -> str | None:
        articles = self._evidence.collection.articles
        if draft.places and all(is_opinion_piece(articles[p].title) for p in draft.places):
            return "opinion"
        return style_fault(draft.text)

    def _source_fault(self, draft: Draft) -> str | None:
        if draft.kind == "title":
            return None
        found = self.witness((draft.stem or draft).text)
        return found if isinstance(found, str) else None

    def _doubtful(self, place: int) -> bool:
        """No statement can be cut from a question."""
        return style_fault(self._evidence.by_place[place].title) == "question"

    def _is_overstated(self, text: str) -> bool:
        """Whether it states as fact what most reports, and the latest, deny or only allege."""
        wording = terms(text)
        if (QUALIFIERS | SPEECH).intersection(wording):
            return False
        quoted = {word for quotation in quotations(text) for word in terms(quotation)}
        verbs = self._evidence.roles.verbs - self._evidence.names - FUNCTION_TERMS - quoted
        for at, verb in enumerate(wording):
            if verb in verbs and not is_qualified(wording, at):
                doubts = [
                    is_doubted(said, said.index(verb))
                    for report in self._evidence.reports
                    if verb in report.terms
                    for said in [
                        report.title_terms if verb in report.title_terms else report.lead_terms
                    ]
                ]
                if sum(doubts) >= max(DOUBTING_REPORTS, DOUBTING_SHARE * len(doubts)) and any(
                    doubts[-2:]
                ):
                    return True
        return False

    def _is_common_ground(self, text: str, cut: Cut) -> bool:
        content = set(terms(text)) - FUNCTION_TERMS
        vital = {t for t in content if t[0].isdigit() or t in self._evidence.roles.verbs}
        return any(
            place != cut.source.place
            and vital <= said
            and len(content & said) >= COMMON_GROUND * len(content)
            for place, said in self._plain_statements
        )

    @cached_property
    def _plain_statements(self) -> list[tuple[int, set[str]]]:
        """The titles that name no speaker and raise no doubt."""
        return [
            (report.place, set(report.title_terms))
            for report in self._evidence.reports
            if (SPEECH | HEARSAY).isdisjoint(report.title_terms)
            and not re.search(r"[:?]|\s[-–—]\s", report.title)
            and not quotations(report.title)
        ]
