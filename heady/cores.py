"""A pattern's core: its lemmas, untyped and in the active voice.

Full patterns seldom recur in a small corpus, and cores do. "[1] was sued by [2] on Monday" and
"[2] sues [1] over patents" both have the core "[2] sue [1]".
"""

from collections.abc import Mapping

from heady.grammar import Clause, places_in
from heady.vocabulary import NEGATIONS, OBJECTS, VERBS
from newstext.sentence import Word

_RANKS = {"nsubj": 0, "agent": 0, "aux": 1, "neg": 1, "prt": 3, "nsubjpass": 4, "dobj": 4}
_PASSIVE_RANKS = _RANKS | {"nsubj": _RANKS["nsubjpass"]}
_VERB_RANK, _LAST_RANK = 2, 5
_UNSPOKEN = frozenset({"agent", "cc", "punct"})


class CoreWriter:
    """Writes the cores of one clause."""

    def __init__(self, clause: Clause) -> None:
        self._clause = clause
        self._order = [word for root in clause.sentence.roots for word in self._active(root)]
        self._predicate = self._complements(clause.root)

    def write(self, tree: int, slots: Mapping[int, str], names: int) -> str:
        """`tree` spans the mentions, `names` is their words, and `slots` is by their heads."""
        words, root = self._clause.sentence.words, self._clause.root
        if root.pos not in VERBS or names >> root.i & 1:
            return ""
        kept = tree | self._predicate
        for place in places_in(tree & ~self._predicate):
            if words[place].pos in VERBS:
                kept |= self._complements(words[place])
        kept &= ~names
        return " ".join(
            [
                slots.get(word.i) or _lemma(word)
                for word in self._order
                if word.i in slots or (kept >> word.i & 1 and word.dep not in _UNSPOKEN)
            ]
        )

    def _complements(self, head: Word) -> int:
        """A word with what completes its meaning: object, particle, negation and modal."""
        kept = 1 << head.i
        for word in self._clause.sentence.children[head.i]:
            if word.dep in OBJECTS or word.dep == "nsubjpass":
                if word.pos not in ("PROPN", "PRON"):
                    kept |= self._complements(word)
            elif (
                word.dep == "prt"
                or word.tag == "MD"
                or word.lemma in NEGATIONS
                or (word.tag == "TO" and head == self._clause.root)
            ):
                kept |= 1 << word.i
        return kept

    def _active(self, head: Word) -> list[Word]:
        children = self._clause.sentence.children[head.i]
        if not children:
            return [head]
        if head.pos in VERBS:
            ranks = _PASSIVE_RANKS if self._is_bare_passive(head) else _RANKS
            ranked = [(ranks.get(word.dep, _LAST_RANK), word) for word in children]
            ordered = [word for _, word in sorted([*ranked, (_VERB_RANK, head)])]
        else:
            ordered = sorted([*children, head])
        return [w for word in ordered for w in ([head] if word is head else self._active(word))]

    def _is_bare_passive(self, verb: Word) -> bool:
        """The parser takes the title "Mayor arrested" for an active past tense."""
        return (
            self._clause.is_title
            and verb.tag in ("VBD", "VBN")
            and verb.lemma not in ("be", "die", "say")
            and not any(
                word.dep in ("aux", "dobj", "ccomp")
                for word in self._clause.sentence.children[verb.i]
            )
        )


def _lemma(word: Word) -> str:
    if word.lemma in NEGATIONS:
        return "not"
    if word.pos == "NUM":
        return "#"
    return "will" if word.tag == "TO" else word.lemma.replace("[", "(")
