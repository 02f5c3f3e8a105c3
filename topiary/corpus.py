"""Articles as one array of term numbers, which is all that topic discovery reads."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import count, pairwise

import numpy as np
from numpy.typing import NDArray

from newstext.article import Article
from newstext.casing import CaseGuide
from topiary.terms import TOKEN, is_content, is_ordinary

ARTICLE_CHARACTERS = 1500  # news says what it is about early, and this bounds the memory
BLOCK_ARTICLES = 4000  # worked on at once, so that temporary arrays stay small
STOP = 0  # the number of "."

Numbers = NDArray[np.int32]


@dataclass(slots=True)
class Block:
    terms: Numbers  # every article ends with STOP
    lengths: Numbers  # of each article

    def owners(self) -> Numbers:
        """The article of each term, counted within the block."""
        return np.repeat(np.arange(len(self.lengths), dtype=np.int32), self.lengths)


@dataclass(slots=True)
class Corpus:
    spellings: list[str]  # of each term: a word, a mark, or later a phrase
    blocks: list[Block]

    def __len__(self) -> int:
        return sum(len(block.lengths) for block in self.blocks)

    def frequencies(self) -> NDArray[np.int64]:
        total = np.zeros(len(self.spellings), np.int64)
        for block in self.blocks:
            total += np.bincount(block.terms, minlength=len(total))
        return total

    def content(self) -> NDArray[np.bool_]:
        return np.fromiter(map(is_content, self.spellings), np.bool_, len(self.spellings))


def read_corpus(articles: Iterable[Article]) -> Corpus:
    """Reads the English articles, once."""
    numbers: defaultdict[str, int] = defaultdict(count(1).__next__, {".": STOP})
    blocks = list(_blocks(articles, numbers))
    # A capital that only opens a sentence is not part of the word.
    folded = np.array(
        [numbers[s.lower()] if is_ordinary(s) else n for s, n in list(numbers.items())], np.int32
    )
    for block in blocks:
        opening = np.flatnonzero(np.roll(block.terms, 1) == STOP)
        block.terms[opening] = folded[block.terms[opening]]
    return Corpus(list(numbers), blocks)


def _blocks(articles: Iterable[Article], numbers: dict[str, int]) -> Iterator[Block]:
    guide = CaseGuide(())
    terms, ends = array("i"), [0]
    for article in articles:
        if article.language != "en":
            continue
        text = f"{guide.sentence_case(article.title)} . {article.text[:ARTICLE_CHARACTERS]} ."
        terms.extend(map(numbers.__getitem__, TOKEN.findall(text)))
        ends.append(len(terms))
        if len(ends) > BLOCK_ARTICLES:
            yield _block(terms, ends)
            terms, ends = array("i"), [0]
    if terms:
        yield _block(terms, ends)


def _block(terms: Iterable[int], ends: list[int]) -> Block:
    return Block(np.array(terms, np.int32), np.array([b - a for a, b in pairwise(ends)], np.int32))
