"""Hedge Trimmer: the best headline that the rules allow, for any length."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from newstext.sentence import Sentence
from topiary.importance import word_values
from topiary.outline import Outline, Part
from topiary.rules import LAST_RESORT
from topiary.seams import dangles, is_joined
from topiary.style import FAITHFUL, Style

Unit = Literal["characters", "words"]
SHORTER_TRIMS = (1.0, 0.85, 0.7, 0.55)  # shares of the limit at which `trims` looks for others
MIN_WORDS = 3


@dataclass(frozen=True, slots=True)
class Trim:
    text: str
    kept: tuple[int, ...]  # the places of its words in the sentence
    value: float  # about how many of its words an editor's headline would have, less its faults


def trim(
    sentence: Sentence, limit: int, unit: Unit = "characters", style: Style = FAITHFUL
) -> str | None:
    """The sentence as a headline within the limit, or None if no sound one fits."""
    found = Trimmer(Outline(sentence, style), limit, unit).within(limit)
    return found.text if found else None


def trims(sentence: Sentence, limit: int) -> list[Trim]:
    """Several trims that keep the meaning, the fullest first."""
    trimmer = Trimmer(Outline(sentence, FAITHFUL), limit)
    found = (trimmer.within(int(limit * share)) for share in SHORTER_TRIMS)
    return list({each.text: each for each in found if each}.values())


class Trimmer:
    """One outline, trimmed to any limit up to `longest`.

    `values` says what each word is worth. `must_fit` allows the last-resort rules, which keep the
    grammar but may leave a phrase vague.
    """

    def __init__(
        self,
        outline: Outline,
        longest: int,
        unit: Unit = "characters",
        values: Sequence[float] | None = None,
        must_fit: bool = False,
    ) -> None:
        self._outline, self._in_words = outline, unit == "words"
        self._has_core = bool(outline.parts) and outline.parts[0].fits
        if not self._has_core:
            return
        self._values = word_values(outline) if values is None else values
        self._sizes = [self._size(part) for part in outline.parts]
        self._costs = [
            math.inf if part.cost >= LAST_RESORT and not must_fit else part.cost
            for part in outline.parts
        ]
        if not outline.style.paper:
            self._room = min(max(longest, 0) + 1, sum(self._sizes)) - self._sizes[0]
            self._written: dict[tuple[int, ...], str] = {}
            if self._room >= 0:
                self._fill_table(self._room)

    def within(self, limit: int, fewest_words: int = MIN_WORDS) -> Trim | None:
        if not self._has_core:
            return None
        if self._outline.style.paper:
            return self._in_rule_order(limit)
        sentence = self._outline.sentence
        room = min(limit + (not self._in_words) - self._sizes[0], self._room)
        # Sizes can be a comma out, so the text has the last word.
        while room >= 0 and self._best[1, room] > -math.inf:
            value = self._value(self._outline.parts[0]) + self._best[1, room]
            kept = _places(self._most_valuable(room))
            if kept not in self._written:
                self._written[kept] = self._outline.write(kept)
            found = Trim(self._written[kept], kept, value)
            if found.text.count(" ") + 1 < fewest_words:
                break
            if self._length(found.text) <= limit and not dangles(sentence, found.kept[-1]):
                return found
            room -= 1
        return None

    def core_words(self) -> str:
        """What every trim has, in no order."""
        return " ".join(map(self._outline.forms.__getitem__, self._outline.parts[0].places))

    def _fill_table(self, room: int) -> None:
        """A knapsack over the tree: `_best[n, r]` is the most that parts n... give in room r."""
        parts = self._outline.parts
        best = np.zeros((len(parts) + 1, room + 1))
        self._best = best.data  # read cell by cell, which is quicker through a memoryview
        for n in range(len(parts) - 1, 0, -1):
            part, size = parts[n], self._sizes[n]
            np.subtract(best[part.end], self._costs[n], best[n])
            if part.fits and size <= room:
                value = self._value(part)
                np.maximum(
                    best[n, size:], best[n + 1, : room + 1 - size] + value, out=best[n, size:]
                )

    def _most_valuable(self, room: int) -> list[Part]:
        parts, best = self._outline.parts, self._best
        kept, n = [parts[0]], 1
        while n < len(parts):
            if best[n, room] > best[parts[n].end, room] - self._costs[n]:
                kept.append(parts[n])
                room -= self._sizes[n]
                n += 1
            else:
                n = parts[n].end
        return kept

    def _in_rule_order(self, limit: int) -> Trim | None:
        """The paper's way: rule by rule, the rightmost phrase first, until the rest fits."""
        parts = self._outline.parts
        kept = dict(enumerate(parts))
        for n in sorted(range(1, len(parts)), key=lambda n: (parts[n].rule, -parts[n].head.i)):
            if self._length(self._outline.render(kept.values())) <= limit:
                break
            for inner in range(n, parts[n].end):
                kept.pop(inner, None)
        return self._truncated(_places(kept.values()), limit)

    def _truncated(self, places: tuple[int, ...], limit: int) -> Trim | None:
        """What still does not fit is cut off, though not in a name or after a function word."""
        sentence = self._outline.sentence
        for end in range(len(places), 0, -1):
            text, last = self._outline.write(places[:end]), places[end - 1]
            is_clean = end == len(places) or not is_joined(sentence, last + 1)
            if self._length(text) <= limit and is_clean and not dangles(sentence, last):
                return Trim(text, places[:end], sum(self._values[p] for p in places[:end]))
        return None

    def _value(self, part: Part) -> float:
        return sum(map(self._values.__getitem__, part.places)) - part.clutter

    def _size(self, part: Part) -> int:
        if self._in_words:
            return len(self._outline.render([part]).split())
        return self._outline.width(part)

    def _length(self, text: str) -> int:
        return len(text.split()) if self._in_words else len(text)


def _places(parts: Iterable[Part]) -> tuple[int, ...]:
    return tuple(sorted([place for part in parts for place in part.places]))
