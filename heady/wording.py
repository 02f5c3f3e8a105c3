"""Writing chosen words of a sentence as a headline: present tense, few articles, tidy commas."""

from collections.abc import Mapping
from functools import cached_property

from heady.entities import Mention
from heady.grammar import Clause, places_in
from heady.vocabulary import DAYS, HEDGES, QUANTITIES, QUOTES, SUBJECTS
from newstext.english import present_form
from newstext.sentence import Word


class Wording:
    def __init__(self, clause: Clause) -> None:
        self.clause = clause

    @cached_property
    def forms(self) -> list[str]:
        """Each word as a headline has it, or "" if a headline does without."""
        words = self.clause.sentence.words
        forms = [word.text for word in words]
        last = -2 if words[-1].text in QUOTES and len(words) > 1 else -1
        if words[last].text == ".":
            forms[last] = ""
        if not self.clause.is_title:
            quoted = False
            for word in words:
                quoted ^= word.text in QUOTES and word.tag != "POS"
                if not quoted and word.tag == "DT" and self._is_spare_article(word):
                    forms[word.i] = ""
                elif not quoted and word.i == self.clause.root.i and self._is_fresh():
                    self._to_present(forms)
        return forms

    def write(self, kept: int, names: Mapping[Mention, str]) -> str:
        """The kept words, with these mentions replaced."""
        words, forms = self.clause.sentence.words, self.forms
        if names:
            forms = forms.copy()
            for mention, name in names.items():
                forms[mention.start : mention.end] = [""] * (mention.end - mention.start)
                forms[mention.end - 1] = name
        text = ""
        previous = -1
        for place in places_in(kept):
            word = words[place]
            if word.tag == ",":
                continue
            if text and place > previous + 1:
                text = text.rstrip() + self._joint(previous, place)
            if forms[place]:
                text += forms[place] + " " * word.space
            previous = place
        if text[-2:-1] == "," and text[-1] in QUOTES:
            text = text[:-2] + text[-1]
        return text.strip()

    def _joint(self, left: int, right: int) -> str:
        """What stands between two kept words that were not neighbours, or had a comma between."""
        sentence, root = self.clause.sentence, self.clause.root
        gap = sentence.words[left + 1 : right]
        if len(gap) == 1 and gap[0].tag == ",":
            return gap[0].text + " " * gap[0].space
        if gap[-1].tag != ",":
            return "" if sentence.words[right].tag in ("POS", "-RRB-") else " "
        # A comma stays, unless it only closed an aside that has gone.
        before_source = root.i >= right and any(
            word.dep == "ccomp" and word.i < right for word in sentence.children[root.i]
        )
        return ", " if before_source or gap[0].tag != "," else " "

    def _is_spare_article(self, word: Word) -> bool:
        words = self.clause.sentence.words
        head = words[word.head]
        return (
            word.lemma in ("a", "an", "the")
            and (word.i == 0 or word.text.islower())
            and head.entity not in ("DATE", "TIME", "CARDINAL")
            and head.dep != "npadvmod"
            and word.i + 1 < len(words)
            and words[word.i + 1].lemma not in QUANTITIES
        )

    def _is_fresh(self) -> bool:
        """Prose about something that has just happened, not in some month or year gone by."""
        words = self.clause.sentence.words
        return any(word.text == "." for word in words[-2:]) and not any(
            (word.entity == "DATE" and word.dep in ("pobj", "npadvmod") and word.lemma not in DAYS)
            or (word.head == self.clause.root.i and word.lemma in HEDGES)
            for word in words
        )

    def _to_present(self, forms: list[str]) -> None:
        """ "Sued" and "has sued" become "sues"; "was sued" and "has been sued" become "sued"."""
        root = self.clause.root
        dependents = self.clause.sentence.children[root.i]
        links = {word.dep for word in dependents}
        helpers = [word for word in dependents if word.dep in ("aux", "auxpass")]
        if (
            root.lemma == "be"
            or "conj" in links
            or any(
                word.lemma not in ("be", "have") or word.text in ("had", "being")
                for word in helpers
            )
        ):
            return
        if "auxpass" in links:
            if links & {"dobj", "xcomp", "oprd", "ccomp"}:
                return  # "was told to go" is not "told to go"
        elif root.tag in ("VBD", "VBN") and [w.text for w in helpers] in (["has"], ["have"]):
            forms[root.i] = present_form(root.lemma, plural=helpers[0].text == "have")
        elif root.tag == "VBD" and not helpers and (is_plural := self._is_plural()) is not None:
            forms[root.i] = present_form(root.lemma, is_plural)
        else:
            return
        for word in helpers:
            forms[word.i] = ""

    def _is_plural(self) -> bool | None:
        """None if it cannot be told: "Brackley Mills" is one firm, and "the Rovers" are many."""
        children = self.clause.sentence.children
        subject = next(word for word in children[self.clause.root.i] if word.dep in SUBJECTS)
        if any(word.dep == "conj" for word in children[subject.i]):
            return True
        if subject.pos == "PROPN":
            is_clear = subject.entity in ("PERSON", "GPE") or not subject.text.endswith("s")
            return False if is_clear and subject.lemma != "police" else None
        return subject.tag == "NNS" or subject.lemma == "police" if subject.pos == "NOUN" else None
