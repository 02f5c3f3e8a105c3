"""Which phrases of one sentence may go: the rules, less what the guards veto."""

from collections.abc import Container

from newstext.sentence import Sentence, Word
from topiary.abbreviations import is_spare_forename
from topiary.emergency import forename
from topiary.meaning import carries_meaning, is_colon_label
from topiary.removals import time_expression
from topiary.rules import RULES, first_rule
from topiary.scope import has_scope, is_denied_time, narrows
from topiary.seams import comes_away_whole, looks_misparsed
from topiary.style import Style


class Cuts:
    """Remembers its answers, as a lead that is hard to fit is outlined several times."""

    def __init__(self, sentence: Sentence, style: Style, story: str) -> None:
        self.sentence, self._style, self._story = sentence, style, story
        self._has_scope = has_scope(sentence)
        self._has_colon = ":" in [word.text for word in sentence.words]
        self._rules: dict[int, int | None] = {}

    def is_always_cut(self, word: Word, quoted: Container[int]) -> bool:
        return (
            time_expression(self.sentence, word)
            and comes_away_whole(self.sentence, word, quoted)
            and (self._style.paper or not is_denied_time(self.sentence, word))
        )

    def rule_for(self, word: Word, quoted: Container[int]) -> int | None:
        """The place in RULES of the rule by which the word's phrase may go."""
        if word.i not in self._rules:
            rank = first_rule(self.sentence, word, self._style.emergency)
            is_allowed = rank is not None and self._allows(word, rank, quoted)
            self._rules[word.i] = rank if is_allowed else None
        return self._rules[word.i]

    def _allows(self, word: Word, rank: int, quoted: Container[int]) -> bool:
        sentence, paper = self.sentence, self._style.paper
        if RULES[rank].applies is forename:
            is_own = not paper and word.i not in quoted and word.head not in quoted
            return is_own and is_spare_forename(sentence, word, self._story)
        if not comes_away_whole(sentence, word, quoted):
            return False
        if paper:
            return True
        if self._has_colon and is_colon_label(sentence, word):
            return False
        widens = self._has_scope and narrows(sentence, word)
        return not (widens or carries_meaning(sentence, word) or looks_misparsed(sentence, word))
