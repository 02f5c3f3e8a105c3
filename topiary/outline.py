"""A sentence as a core that must stay, with nested parts that the rules allow to go."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from newstext.sentence import Sentence, Word
from topiary.abbreviations import abbreviate
from topiary.clause import main_clause
from topiary.headlinese import headlinese
from topiary.meaning import carries_meaning, is_denied_time
from topiary.punctuation import Punctuation
from topiary.rules import RULES, TIME_RELATIONS, time_expression
from topiary.style import Style
from topiary.syntax import NAMES, first_place, is_hyphen, last_place, subject_of

MAX_WORDS = 150  # a longer "sentence" is a list or a table, and its parse is worthless

_RULES_BY_RELATION = {
    relation: [(rank, rule) for rank, rule in enumerate(RULES) if relation in rule.relations]
    for relation in {relation for rule in RULES for relation in rule.relations}
}


@dataclass(slots=True)
class Part:
    head: Word
    rule: int  # its place in RULES; -1 for the core
    cost: float = 0.0  # of cutting it, and
    clutter: float = 0.0  # of keeping it, both in expected words
    end: int = 0  # the parts within this one run up to here, in `Outline.parts`
    places: list[int] = field(default_factory=list)  # its own words, without those parts'


class Outline:
    """`parts` is in preorder, the core first. It is empty if no clause can be trusted."""

    def __init__(self, sentence: Sentence, style: Style, story: str = "") -> None:
        self.sentence, self.style = sentence, style
        self.parts: list[Part] = []
        self.depths = [0] * len(sentence)
        clause = main_clause(sentence, style) if len(sentence) <= MAX_WORDS else None
        if clause is None:
            return
        self.forms = headlinese(sentence, clause.top, style)
        if not style.paper:
            abbreviate(sentence, self.forms, story)
        self._marks = Punctuation(sentence, self.forms)
        self._dropped = clause.dropped
        # A finite verb with no subject is a misparse: the subject is somewhere to its left.
        lost = clause.top.tag in ("VBD", "VBZ", "VBP") and not subject_of(sentence, clause.top)
        self._suspect_before = clause.top.i if lost else 0
        self._add_part(clause.top, -1, 0)

    def render(self, parts: Iterable[Part]) -> str:
        return self._marks.render(sorted(place for part in parts for place in part.places))

    def width(self, part: Part) -> int:
        """The characters that a part adds, counting a space before each word."""
        return sum(map(self._marks.widths.__getitem__, part.places))

    def _add_part(self, head: Word, rule: int, depth: int) -> Part:
        part = Part(head, rule)
        if rule >= 0:
            part.cost, part.clutter = RULES[rule].cost, RULES[rule].clutter
        self.parts.append(part)
        self._gather(head, part, depth)
        part.end = len(self.parts)
        return part

    def _gather(self, word: Word, part: Part, depth: int) -> None:
        self.depths[word.i] = depth
        if self.forms[word.i]:
            part.places.append(word.i)
        conjunctions: list[Word] = []  # "and" stays or goes with what it brings in
        for below in self.sentence.children[word.i]:
            if below.dep == "cc" and below.i > word.i and below.i not in self._dropped:
                conjunctions.append(below)
                continue
            if below.i in self._dropped or self._is_always_cut(below):
                continue
            rule = self._rule_for(below)
            if rule is None:
                self._gather(below, part, depth + 1)
                owner = part
            else:
                owner = self._add_part(below, rule, depth + 1)
            while below.dep == "conj" and conjunctions:
                self._gather(conjunctions.pop(), owner, depth + 1)
        for conjunction in conjunctions:
            if conjunction.entity or conjunction.i < last_place(self.sentence, word):
                self._gather(conjunction, part, depth + 1)

    def _is_always_cut(self, word: Word) -> bool:
        return (
            word.dep in TIME_RELATIONS
            and time_expression(self.sentence, word)
            and self._comes_away_whole(word)
            and (self.style.paper or not is_denied_time(self.sentence, word))
        )

    def _rule_for(self, word: Word) -> int | None:
        if word.i < self._suspect_before:
            return None
        for rank, rule in _RULES_BY_RELATION.get(word.dep, ()):
            if (self.style.emergency or not rule.emergency) and rule.applies(self.sentence, word):
                if not self._comes_away_whole(word):
                    return None
                return (
                    rank if self.style.paper or not carries_meaning(self.sentence, word) else None
                )
        return None

    def _comes_away_whole(self, word: Word) -> bool:
        """False if a cut would split a name, a hyphenated word or a short quotation."""
        start, end = first_place(self.sentence, word), last_place(self.sentence, word)
        return not (self._is_joined(start) or self._is_joined(end + 1))

    def _is_joined(self, place: int) -> bool:
        """Whether the word here must stay with the one before it."""
        sentence = self.sentence
        if not 0 < place < len(sentence):
            return False
        word, before = sentence.words[place], sentence.words[place - 1]
        if word.entity in NAMES and not word.starts_entity and self.forms[place - 1]:
            return True
        if word.tag == "NNP" and before.tag == "NNP" and not (word.entity or before.entity):
            return True
        return (
            is_hyphen(sentence, place)
            or is_hyphen(sentence, place - 1)
            or (place in self._marks.inside_quotes)
        )
