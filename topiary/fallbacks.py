"""Headlines for a lead whose main clause will not fit, the most informative kind first."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from newstext.english import present_form
from newstext.sentence import Sentence, Word
from topiary import labels, remarks
from topiary.cuts import Cuts
from topiary.importance import word_values
from topiary.outline import Outline
from topiary.salience import Salience
from topiary.story_topics import Topic
from topiary.stubs import stubs
from topiary.style import SQUEEZED
from topiary.tense import is_plural
from topiary.terms import is_ordinary, roots
from topiary.trimmer import Trim, Trimmer

LABELS_TRIED = 3


class Lead(NamedTuple):
    cuts: Cuts
    salience: Salience
    topics: Sequence[Topic]
    limit: int

    @property
    def sentence(self) -> Sentence:
        return self.cuts.sentence

    def outline(self, top: Word | None, without: frozenset[int] = frozenset()) -> Outline:
        return Outline(
            self.sentence,
            SQUEEZED,
            self.salience.text,
            top.i if top else None,
            without=without,
            longest=self.limit,
            cuts=self.cuts,
        )

    def trimmer(self, top: Word | None, without: frozenset[int] = frozenset()) -> Trimmer:
        outline = self.outline(top, without)
        values = word_values(outline, self.salience)
        return Trimmer(outline, self.limit, values=values, must_fit=True)


class Fallback(NamedTuple):
    trimmer: Trimmer
    opening: str = ""  # what goes before the trim, in place of topics
    reads_well: Callable[[Trim], bool] = bool


def comment(lead: Lead) -> str | None:
    """ "Quillon comments on Fenwold": true whatever she said, denied or doubted."""
    speaker = remarks.commentator(lead.sentence)
    if speaker is None or (plural := is_plural(lead.sentence, speaker)) is None:
        return None
    outline = lead.outline(speaker)
    name = outline.render(outline.parts[:1]).partition(",")[0]
    opening = f"{name} {present_form('comment', plural)} on "
    room = lead.limit - len(opening)
    for phrase in remarks.matters(lead.sentence)[:LABELS_TRIED]:
        trim = lead.trimmer(phrase).within(room, fewest_words=1)
        # "Comments on cost" says nothing.
        fewest = 2 if phrase.pos == "NOUN" and labels.is_definite(lead.sentence, phrase) else 1
        if trim and "," not in trim.text and len(roots(trim.text) - roots(name)) >= fewest:
            first = lead.sentence.words[trim.kept[0]]
            if first.text.islower() or (first.i == 0 and is_ordinary(first.text)):
                return opening + trim.text[0].lower() + trim.text[1:]
            return opening + trim.text
    names = remarks.names_mentioned(lead.sentence)
    fitting = (each for each in names if len(each) <= room and not roots(each) & roots(name))
    return next((opening + each for each in fitting), None)


def stub(lead: Lead) -> Trim | None:
    """The fullest opening of a noun phrase that fits."""
    spans = sorted(stubs(lead.sentence), key=len, reverse=True)
    outline = lead.outline(None) if spans else None
    if outline is None or not outline.parts:
        return None
    for span in spans:
        kept = tuple(filter(outline.forms.__getitem__, span))
        text = outline.write(kept)
        if len(text) <= lead.limit and labels.reads_as_label(text):
            return Trim(text, kept, 0.0)
    return None


def _squeezed(lead: Lead) -> Iterator[Fallback]:
    yield Fallback(lead.trimmer(None))


def _quoted(lead: Lead) -> Iterator[Fallback]:
    """ "Quillon: Pier unsafe", which is shorter than "..., Quillon says"."""
    if quotation := remarks.quotation(lead.sentence):
        speaker = lead.outline(quotation.speaker)
        said = lead.trimmer(quotation.statement, quotation.without)
        for name in remarks.speaker_names(speaker, quotation.speaker):
            yield Fallback(said, f"{name}: ", lambda trim: ":" not in trim.text)


def _other_clauses(lead: Lead) -> Iterator[Fallback]:
    for verb in labels.stated_clauses(lead.sentence):
        yield Fallback(lead.trimmer(verb, labels.links(lead.sentence, verb)))


def _noun_phrases(lead: Lead) -> Iterator[Fallback]:
    for phrase in labels.label_phrases(lead.sentence)[:LABELS_TRIED]:
        yield Fallback(lead.trimmer(phrase), "", lambda trim: labels.reads_as_label(trim.text))


KINDS = (_squeezed, _quoted, _other_clauses, _noun_phrases)
