"""Writing chosen words of a sentence as a headline: present tense, few articles, tidy commas."""

from collections.abc import Mapping
from functools import cached_property

from heady.entities import Mention
from heady.grammar import SUBJECTS, Clause, places_in
from newstext.sentence import Word

_QUANTITIES = frozenset("few lot little couple number dozen third quarter half most same".split())


class Wording:
    def __init__(self, clause: Clause) -> None:
        self.clause = clause

    @cached_property
    def forms(self) -> list[str]:
        """Each word as a headline has it, or "" if a headline does without."""
        sentence = self.clause.sentence
        forms = [word.text for word in sentence.words]
        if sentence.words[-1].text == ".":
            forms[-1] = ""
        if not self.clause.is_title:
            for word in sentence.words:
                if word.tag == "DT" and self._is_spare_article(word):
                    forms[word.i] = ""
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
            if word.tag == "," and self.clause.is_sound:
                continue
            if text and place > previous + 1:
                text = text.rstrip()
                text += "" if word.tag in ("POS", "''") else self._joint(previous, place)
            if forms[place]:
                text += forms[place] + " " * word.space
            previous = place
        return text.strip()

    def _joint(self, left: int, right: int) -> str:
        """What stands between two kept words that were not neighbours."""
        words = self.clause.sentence.words
        gap = words[left + 1 : right]
        if words[left].tag in ("``", "-LRB-"):
            return ""
        if gap[-1].tag != ",":
            return " "
        # A comma stays, unless it only closed a phrase that has gone.
        closes_aside = len(gap) > 1 and gap[0].tag == ","
        speaker = self.clause.root.i >= right and any(
            word.dep == "ccomp" and word.i < right
            for word in self.clause.sentence.children[self.clause.root.i]
        )
        return ", " if speaker or not closes_aside else " "

    def _is_spare_article(self, word: Word) -> bool:
        words = self.clause.sentence.words
        head = words[word.head]
        return (
            word.lemma in ("a", "an", "the")
            and (word.i == 0 or word.text.islower())
            and head.entity not in ("DATE", "TIME", "CARDINAL")
            and head.dep != "npadvmod"
            and word.i + 1 < len(words)
            and words[word.i + 1].lemma not in _QUANTITIES
        )

    def _to_present(self, forms: list[str]) -> None:
        """ "Sued" and "has sued" become "sues"; "was sued" and "has been sued" become "sued"."""
        root, children = self.clause.root, self.clause.sentence.children
        dependents = children[root.i]
        helpers = [word for word in dependents if word.dep in ("aux", "auxpass")]
        subject = next(word for word in dependents if word.dep in SUBJECTS)
        if (
            root.lemma == "be"
            or any(word.dep in ("neg", "conj") for word in dependents)
            or any(word.lemma not in ("be", "have") or word.text == "had" for word in helpers)
            or any(word.lemma in ("ago", "last") for word in self.clause.sentence.words)
        ):
            return
        if any(word.dep == "auxpass" for word in helpers):
            if any(word.dep in ("dobj", "xcomp", "oprd") for word in dependents):
                return  # "was given a fine" is not "given fine", nor "was told to go" "told to go"
            if any(word.tag == "VBG" for word in helpers):
                return
        elif root.tag == "VBD" or (root.tag == "VBN" and helpers):
            plural = subject.tag in ("NNS", "NNPS", "CD") or any(
                word.dep == "conj" for word in children[subject.i]
            )
            if helpers:
                plural = helpers[0].text == "have"
            forms[root.i] = root.lemma if plural else _third_person(root.lemma)
        else:
            return
        for word in helpers:
            forms[word.i] = ""


def _third_person(verb: str) -> str:
    if verb == "have":
        return "has"
    if verb.endswith(("s", "x", "z", "ch", "sh", "o")):
        return verb + "es"
    if verb.endswith("y") and verb[-2:-1] not in "aeiou":
        return verb[:-1] + "ies"
    return verb + "s"
