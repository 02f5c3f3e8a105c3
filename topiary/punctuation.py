"""Writing out the words that were kept, with only the punctuation that they still need."""

from collections.abc import Sequence
from operator import add

from newstext.sentence import Sentence, Word
from topiary.syntax import first_place, is_break, is_hyphen, last_place
from topiary.vocabulary import FIRST_PERSON, HEDGES

SHORT_QUOTE_WORDS = 6  # up to here a quotation is a borrowed phrase, and is kept as it stands
_QUOTES = frozenset({'"', "“", "”", "‘", "’", "'", "``", "''", "`"})
_CLOSING = frozenset({".", ")", "]", "!", "...", "…"})


class Punctuation:
    """Takes the marks out of `forms`, and remembers which words each one belongs to."""

    def __init__(self, sentence: Sentence, forms: list[str]) -> None:
        self._sentence, self._forms = sentence, forms
        self.inside_quotes: set[int] = set()  # places before which a quotation must not be cut
        self._breaks: dict[int, list[int]] = {}  # a mark's place -> the heads that it sets off
        self._read_marks()
        self._clinging = {w.i for w in sentence.words if w.tag == "POS" or forms[w.i] in (",", "?")}
        self._spaced = [True] * len(forms)
        for place in self._clinging:
            self._spaced[place] = False
        for word in [sentence.words[w.i + 1] for w in sentence.words[:-1] if not w.space]:
            spelt_out = forms[word.i] == "not" != word.text  # from "n't"
            if forms[word.i - 1] and not spelt_out:
                self._spaced[word.i] = False
        self.widths = list(map(add, map(len, forms), self._spaced))
        for place, heads in self._breaks.items():
            if heads:
                self.widths[heads[0]] += len(self._mark(place))

    def render(self, places: Sequence[int]) -> str:
        kept = set(places)
        marks = [p for p, heads in self._breaks.items() if not kept.isdisjoint(heads)]
        text, previous = "", -1
        for place in places:
            if text:
                if marks and place > previous + 1:
                    text += next((self._mark(m) for m in marks if previous < m < place), "")
                clings = place == previous + 1 or place in self._clinging
                text += " " if self._spaced[place] or not clings else ""
            text += self._forms[place]
            previous = place
        return capitalised(text.replace(",,", ","))

    def _mark(self, place: int) -> str:
        text = self._sentence.words[place].text
        return text if text in (";", ":") else ","

    def _read_marks(self) -> None:
        sentence, forms = self._sentence, self._forms
        opened: int | None = None
        quotations = []
        for word in [word for word in sentence.words if not word.text[0].isalnum()]:
            if word.text == "`" and opened == word.i - 1:  # the second half of a TeX quotation mark
                forms[word.i], opened = "", word.i
                continue
            closes = opened is not None and not sentence.words[word.i - 1].text.endswith("s")
            if word.text in _QUOTES and (word.tag != "POS" or closes):
                forms[word.i] = ""
                if opened is None:
                    opened = word.i
                else:
                    quotations.append((opened + 1, word.i))
                    opened = None
            elif word.text in _CLOSING or word.text.isspace():
                forms[word.i] = ""
                if word.text in ")]":
                    self._drop_bracket(word)
            elif is_break(word) and not is_hyphen(sentence, word.i):
                forms[word.i] = ""
                self._breaks[word.i] = self._set_off_by(word)
        for start, end in quotations:
            self._keep_quotation(start, end)

    def _drop_bracket(self, closing: Word) -> None:
        """What is in brackets goes, unless it qualifies the rest: "will (not) stand"."""
        words = self._sentence.words
        start = next((w.i for w in reversed(words[: closing.i]) if w.text in "(["), closing.i)
        self._breaks.pop(start, None)
        inside = words[start + 1 : closing.i]
        if closing.text == ")" and not any(word.lemma in HEDGES for word in inside):
            self._forms[start : closing.i] = [""] * (closing.i - start)

    def _keep_quotation(self, start: int, end: int) -> None:
        """A long quotation becomes reported speech, unless it says "I" or "we"."""
        quoted = [
            w for w in self._sentence.words[start:end] if w.pos != "PUNCT" or self._forms[w.i]
        ]
        personal = any(w.pos == "PRON" and w.text.lower() in FIRST_PERSON for w in quoted)
        if not quoted or (len(quoted) > SHORT_QUOTE_WORDS and not personal):
            return
        for word in quoted:
            self._forms[word.i] = word.text
        first, last = quoted[0].i, quoted[-1].i
        self._forms[first] = "'" + self._forms[first]
        self._forms[last] += "'"
        self.inside_quotes.update(range(first + 1, last + 1))

    def _set_off_by(self, mark: Word) -> list[int]:
        """The phrase that a mark opens, and the one that it closes."""
        sentence, words = self._sentence, self._sentence.words
        heads = []
        after = next((w for w in words[mark.i + 1 :] if w.text not in _QUOTES), None)
        while after and after.head > mark.i and after.head != after.i:
            after = words[after.head]
        opens = after and after.head < mark.i <= first_place(sentence, after)
        if after and opens and self._needs_mark(after):
            heads.append(after.i)
        before = next((w for w in reversed(words[: mark.i]) if w.text not in _QUOTES), None)
        while before and before.head != before.i:
            if last_place(sentence, before) > mark.i:
                break
            start = first_place(sentence, before)
            opened = start in self._breaks or start - 1 in self._breaks
            if before.head > mark.i:
                if before.dep not in ("nsubj", "nsubjpass", "amod") or mark.text == ":":
                    heads.append(before.i)
                    self._breaks.get(start - 1, []).append(before.i)
                break
            if opened and before.dep not in ("conj", "cc", "punct", "prep"):
                if after and after.tag == "VB":
                    heads.clear()  # the comma closes this phrase, and opens nothing
                heads.append(before.i)
            before = words[before.head]
        return heads

    def _needs_mark(self, phrase: Word) -> bool:
        if phrase.dep == "conj":
            siblings = self._sentence.children[phrase.head]
            return not any(word.dep == "cc" and word.i < phrase.i for word in siblings)
        if phrase.dep == "prep":
            return phrase.lemma in ("accord", "include")
        return phrase.dep not in ("cc", "punct")


def capitalised(text: str) -> str:
    """With a capital first letter, unless the first word has its own spelling, as "iPhone" has."""
    start = 1 if text.startswith("'") else 0
    if not text[start:].partition(" ")[0].partition("-")[0].islower():
        return text
    return text[:start] + text[start].upper() + text[start + 1 :]
