"""Whether a draft may be published, and if not, why."""

import re

from headlines.cleaning import is_opinion_piece, names_outlet
from headlines.drafts import Draft
from headlines.evidence import Evidence
from headlines.freshness import Freshness
from headlines.grammar import is_grammatical
from headlines.omissions import loss, omission_fault
from headlines.qualifiers import HEARSAY, QUALIFIERS, SPEECH, is_doubted, is_qualified
from headlines.seams import Seams
from headlines.style import quotations, style_fault
from headlines.witness import Cut, Source, cuts
from headlines.wording import FUNCTION_TERMS, term_set, terms
from newstext.sentence import Word
from topiary.vocabulary import WRONGDOING

COMMON_GROUND = 0.75  # of a statement's content terms, besides all its verbs and figures
DOUBTING_REPORTS = 2
DOUBTING_SHARE = 0.6  # of the reports that use a verb

_PROCEEDINGS = term_set("arrest indict sue trial probe investigate")
# An accusation keeps its source, however many outlets leave it out.
_WRONGS = term_set(" ".join(WRONGDOING))


class Judge:
    def __init__(self, evidence: Evidence, sources: list[Source], max_length: int) -> None:
        self._evidence, self._sources, self._max_length = evidence, sources, max_length
        self._freshness = Freshness(evidence)
        self._seams = Seams(evidence)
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
        return loss(source, word) is not None or self._seams.needs(source, word)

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
                is_common_ground = self._is_common_ground(text)
                fault = omission_fault(text, cut, is_common_ground)
                if fault is None and is_grammatical(text, cut, self._seams, self._evidence):
                    return cut
                faults.append(fault or "grammar")
        return faults[0] if faults else "unsupported"

    def _style_fault(self, draft: Draft) -> str | None:
        articles = self._evidence.collection.articles
        if draft.places and all(is_opinion_piece(articles[p].title) for p in draft.places):
            return "opinion"
        if any(names_outlet(draft.text, articles[place].source) for place in draft.places):
            return "outlet"
        return (draft.stem and self._style_fault(draft.stem)) or style_fault(draft.text)

    def _source_fault(self, draft: Draft) -> str | None:
        base = draft.stem or draft
        if base.kind == "title":
            return None
        found = self.witness(base.text)
        return found if isinstance(found, str) else None

    def _doubtful(self, place: int) -> bool:
        """No statement can be cut from a question."""
        return style_fault(self._evidence.by_place[place].title) == "question"

    def _is_overstated(self, text: str) -> bool:
        """Whether it states as fact what most reports, and the latest, deny or only allege."""
        wording = terms(text)
        if (QUALIFIERS | SPEECH | _PROCEEDINGS).intersection(wording):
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

    def _is_common_ground(self, text: str) -> bool:
        """Whether most of the titles that say this say it in their own voice."""
        content = set(terms(text)) - FUNCTION_TERMS
        vital = {t for t in content if t[0].isdigit() or t in self._evidence.roles.verbs}
        voices = [
            _is_own_voice(report.title)
            for report in self._evidence.reports
            if vital.issubset(report.title_terms)
            and len(content.intersection(report.title_terms)) >= COMMON_GROUND * len(content)
        ]
        return bool(voices) and 2 * sum(voices) >= len(voices) and _WRONGS.isdisjoint(content)


def _is_own_voice(title: str) -> bool:
    has_marks = re.search(r"[:?]|\s[-–—]\s", title) or quotations(title)
    return not has_marks and (SPEECH | HEARSAY).isdisjoint(terms(title))
