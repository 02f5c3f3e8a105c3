"""A sentence as a core that must stay, with nested parts that the rules allow to go."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from newstext.sentence import Sentence, Word
from topiary.abbreviations import abbreviate, is_spare_forename
from topiary.clause import main_clause, phrase_as_clause
from topiary.emergency import forename
from topiary.headlinese import headlinese
from topiary.meaning import carries_meaning
from topiary.punctuation import Punctuation
from topiary.removals import TIME_RELATIONS, aside, preposed_adjunct, time_expression
from topiary.repairs import repaired
from topiary.rules import RELATIONS, RULES, cost_of_cutting, first_rule
from topiary.scope import has_scope, is_denied_time, narrows
from topiary.seams import comes_away_whole, has_doubtful_subject, looks_misparsed
from topiary.squeezing import squeeze
from topiary.style import Style

MAX_WORDS = 150  # a longer "sentence" is a list or a table, and its parse is worthless


@dataclass(slots=True)
class Part:
    head: Word
    rule: int  # its place in RULES; -1 for the core
    cost: float = 0.0  # of cutting it, and
    clutter: float = 0.0  # of keeping it, both in expected words
    end: int = 0  # the parts within this one run up to here, in `Outline.parts`
    places: list[int] = field(default_factory=list)  # its own words, without those parts'

    @property
    def is_indivisible(self) -> bool:
        """An aside or an opening phrase stays whole or goes whole: half of one reads as debris."""
        return self.rule >= 0 and RULES[self.rule].applies in (aside, preposed_adjunct)


class Outline:
    """`parts` is in preorder, the core first. It is empty if no clause can be trusted.

    `story` is text in which to look for acronyms and surnames. `top` names a phrase to outline
    instead of the main clause, and `without` the heads of what to leave out of it.
    """

    def __init__(
        self,
        sentence: Sentence,
        style: Style,
        story: str = "",
        top: int | None = None,
        without: frozenset[int] = frozenset(),
    ) -> None:
        sentence = repaired(sentence)
        self.sentence, self.style = sentence, style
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
        self._story = story
        self._marks = Punctuation(sentence, self.forms)
        self._dropped = clause.dropped
        self._suspect_before = clause.top.i if has_doubtful_subject(sentence, clause.top) else 0
        self._has_scope = has_scope(sentence)
        self._owners: dict[int, Part] = {}
        self._conjunctions: list[Word] = []
        self._add_part(clause.top, -1, 0)
        for conjunction in self._conjunctions:
            self._place_conjunction(conjunction)

    def render(self, parts: Iterable[Part]) -> str:
        return self.write(sorted(place for part in parts for place in part.places))

    def write(self, places: Sequence[int]) -> str:
        return self._marks.render(places)

    def width(self, part: Part) -> int:
        """The characters that a part adds, counting a space before each word."""
        return sum(map(self._marks.widths.__getitem__, part.places))

    def _add_part(self, head: Word, rule: int, depth: int) -> Part:
        part = Part(head, rule)
        if rule >= 0:
            part.cost = cost_of_cutting(self.sentence, head, RULES[rule])
            part.clutter = RULES[rule].clutter
        self.parts.append(part)
        self._gather(head, part, depth)
        part.end = len(self.parts)
        return part

    def _gather(self, word: Word, part: Part, depth: int) -> None:
        self.depths[word.i], self._owners[word.i] = depth, part
        if word.dep == "cc":
            self._conjunctions.append(word)
        elif self.forms[word.i]:
            part.places.append(word.i)
        for below in self.sentence.children[word.i]:
            rule = None
            if below.i in self._dropped:
                continue
            if below.dep in RELATIONS:
                if self._is_always_cut(below):
                    continue
                rule = None if part.is_indivisible else self._rule_for(below)
            if rule is None:
                self._gather(below, part, depth + 1)
            else:
                self._add_part(below, rule, depth + 1)

    def _place_conjunction(self, conjunction: Word) -> None:
        """An "and" stays or goes with the phrase that it brings in."""
        words = self.sentence.words
        phrase = next((w for w in words[conjunction.i + 1 :] if w.pos != "PUNCT"), None)
        while phrase and phrase.head > conjunction.i and phrase.dep not in ("conj", "ROOT"):
            phrase = words[phrase.head]
        if phrase and phrase.i in self._owners and self.forms[conjunction.i]:
            self._owners[phrase.i].places.append(conjunction.i)

    def _is_always_cut(self, word: Word) -> bool:
        return (
            word.dep in TIME_RELATIONS
            and time_expression(self.sentence, word)
            and comes_away_whole(self.sentence, word, self._marks.inside_quotes)
            and (self.style.paper or not is_denied_time(self.sentence, word))
        )

    def _rule_for(self, word: Word) -> int | None:
        if word.i < self._suspect_before:
            return None
        rank = first_rule(self.sentence, word, self.style.emergency)
        if rank is not None and RULES[rank].applies is forename:
            is_spare = not self.style.paper and is_spare_forename(self.sentence, word, self._story)
            return rank if is_spare and word.head not in self._marks.inside_quotes else None
        return rank if rank is not None and self._may_cut(word) else None

    def _may_cut(self, word: Word) -> bool:
        sentence = self.sentence
        if not comes_away_whole(sentence, word, self._marks.inside_quotes):
            return False
        if self.style.paper:
            return True
        widens = self._has_scope and narrows(sentence, word)
        return not (widens or carries_meaning(sentence, word) or looks_misparsed(sentence, word))
