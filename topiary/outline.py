"""A sentence as a core that must stay, with nested parts that the rules allow to go."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from newstext.sentence import Sentence, Word
from topiary.abbreviations import abbreviate
from topiary.clause import main_clause, phrase_as_clause
from topiary.cuts import Cuts
from topiary.headlinese import headlinese
from topiary.punctuation import Punctuation
from topiary.removals import TIME_RELATIONS, aside, preposed_adjunct
from topiary.repairs import repaired
from topiary.rules import RELATIONS, RULES, cost_of_cutting
from topiary.seams import has_doubtful_subject
from topiary.squeezing import squeeze
from topiary.style import Style
from topiary.syntax import first_place, last_place

MAX_WORDS = 150  # a longer "sentence" is a list or a table, and its parse is worthless
# An aside or an opening phrase stays whole or goes whole: half of one reads as debris.
_INDIVISIBLE = {n for n, rule in enumerate(RULES) if rule.applies in (aside, preposed_adjunct)}


@dataclass(slots=True)
class Part:
    head: Word
    rule: int  # its place in RULES; -1 for the core
    cost: float = 0.0  # of cutting it, and
    clutter: float = 0.0  # of keeping it, both in expected words
    end: int = 0  # the parts within this one run up to here, in `Outline.parts`
    places: list[int] = field(default_factory=list)  # its own words, without those parts'
    fits: bool = True  # if not, it was left undivided, and can only be cut


class Outline:
    """`parts` is in preorder, the core first. It is empty if no clause can be trusted.

    `story` is text in which to look for acronyms and surnames. `top` names a phrase to outline
    instead of the main clause, and `without` the heads of what to leave out of it. `longest`, in
    characters, saves dividing parts that cannot fit. `cuts` is from an earlier outline of the same
    sentence.
    """

    def __init__(
        self,
        sentence: Sentence,
        style: Style,
        story: str = "",
        top: int | None = None,
        *,
        without: frozenset[int] = frozenset(),
        longest: float = math.inf,
        cuts: Cuts | None = None,
    ) -> None:
        self.cuts = cuts or Cuts(repaired(sentence), style, story)
        self.sentence = sentence = self.cuts.sentence
        self.style = style
        self.parts: list[Part] = []
        self.depths = [0] * len(sentence)
        if len(sentence) > MAX_WORDS:
            return
        clause = (
            main_clause(sentence, style)
            if top is None
            else phrase_as_clause(sentence, top, without)
        )
        if clause is None:
            return
        self.forms = headlinese(sentence, clause.top, style)
        if not style.paper:
            abbreviate(sentence, self.forms, story)
        if style.squeezed:
            squeeze(sentence, clause.top, self.forms)
        self._marks = Punctuation(sentence, self.forms)
        self._dropped = clause.dropped
        self._suspect_before = clause.top.i if has_doubtful_subject(sentence, clause.top) else 0
        self._owners: dict[int, Part] = {}
        self._conjunctions: list[Word] = []
        self._add_part(clause.top, -1, longest + len(" "))
        for conjunction in self._conjunctions:
            self._place_conjunction(conjunction)

    def render(self, parts: Iterable[Part]) -> str:
        return self.write(sorted(place for part in parts for place in part.places))

    def write(self, places: Sequence[int]) -> str:
        return self._marks.render(places)

    def width(self, part: Part) -> int:
        """The characters that a part adds, counting a space before each word."""
        return sum(map(self._marks.widths.__getitem__, part.places))

    def _add_part(self, head: Word, rule: int, room: float) -> None:
        part, sentence = Part(head, rule), self.sentence
        if rule >= 0:
            part.cost = cost_of_cutting(sentence, head, RULES[rule])
            part.clutter = RULES[rule].clutter
        self.parts.append(part)
        inner, room = self._gather(part, room)
        if room < 0:
            span = range(first_place(sentence, head), last_place(sentence, head) + 1)
            part.fits, part.places = False, list(filter(self.forms.__getitem__, span))
        else:
            for place, inner_rule in sorted(inner):
                self._add_part(sentence.words[place], inner_rule, room)
        part.end = len(self.parts)

    def _gather(self, part: Part, room: float) -> tuple[list[tuple[int, int]], float]:
        """Takes the part's own words. Gives (place, rule) for the parts in it, and the room left.

        Asking the rules is the slow step, so it comes last, and only while there is room.
        """
        children, forms, depths = self.sentence.children, self.forms, self.depths
        widths, quoted = self._marks.widths, self._marks.inside_quotes
        certain, inner = [part.head], []
        doubtful: list[Word] = []
        while room >= 0 and (certain or doubtful):
            if certain:
                word = certain.pop()
            else:
                word = doubtful.pop()
                if word.dep in TIME_RELATIONS and self.cuts.is_always_cut(word, quoted):
                    continue
                if word.i >= self._suspect_before and part.rule not in _INDIVISIBLE:
                    rule = self.cuts.rule_for(word, quoted)
                    if rule is not None:
                        inner.append((word.i, rule))
                        continue
            place = word.i
            self._owners[place] = part
            if word.dep == "cc":
                self._conjunctions.append(word)
            elif forms[place]:
                part.places.append(place)
                room -= widths[place]
            for below in children[place]:
                if below.i not in self._dropped:
                    depths[below.i] = depths[place] + 1
                    (doubtful if below.dep in RELATIONS else certain).append(below)
        return inner, room

    def _place_conjunction(self, conjunction: Word) -> None:
        """An "and" stays or goes with the phrase that it brings in."""
        words = self.sentence.words
        phrase = next((w for w in words[conjunction.i + 1 :] if w.pos != "PUNCT"), None)
        while phrase and phrase.head > conjunction.i and phrase.dep not in ("conj", "ROOT"):
            phrase = words[phrase.head]
        if phrase and phrase.i in self._owners and self.forms[conjunction.i]:
            self._owners[phrase.i].places.append(conjunction.i)
