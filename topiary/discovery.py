"""Unsupervised Topic Discovery (section 3.3): from articles to a `TopicModel`."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array, csr_array, vstack

from newstext.article import Article
from topiary.corpus import Corpus, read_corpus
from topiary.em import train_topic_models
from topiary.phrases import join_phrases
from topiary.terms import stem
from topiary.topics import TopicModel
from topiary.vocabulary import NOUN_OPENERS

NAMES_PER_ARTICLE = 5
MIN_ARTICLES = 4  # the paper's: a name is a topic only if this many articles offer it
MAX_TOPICS = 5000
WORDS_PER_ARTICLE = 24  # the most telling ones, on which the topic models are trained
MAX_WORDS = 30_000
# A topic's name must be able to stand alone, as a noun phrase does. Shares of its uses:
MIN_OPENED = 0.25  # after "the", "of" and the like (not asked of a proper name)
MIN_CLOSED = 0.35  # before a function word or a mark


def discover_topics(articles: Iterable[Article]) -> TopicModel:
    """Stages 1 to 3. Stage 4 is `TopicModel.assign`."""
    corpus = read_corpus(articles)
    if len(corpus) < MIN_ARTICLES:
        return TopicModel.empty()
    words, telling = _telling_words(corpus)
    join_phrases(corpus)
    names, labels = topic_names(corpus)
    del corpus
    numbers = {word: n for n, word in enumerate(words)}
    own_words = [[numbers[s] for s in map(stem, name.split()) if s in numbers] for name in names]
    support = train_topic_models(telling, labels, own_words)
    used = np.flatnonzero(np.diff(support.indptr))
    return TopicModel(names, [words[n] for n in used], support[used])


def topic_names(corpus: Corpus) -> tuple[list[str], csr_array]:
    """Stage 2: the names, and an articles-by-names table of which article offers which."""
    terms = np.where(_noun_phrases(corpus), np.arange(len(corpus.spellings)), -1)
    offered = _best_by_tf_idf(corpus, terms, _article_counts(corpus, terms), NAMES_PER_ARTICLE)
    chosen = _most_common(np.bincount(offered.indices), MIN_ARTICLES, MAX_TOPICS)
    return [corpus.spellings[term] for term in chosen], offered[:, chosen]


def _telling_words(corpus: Corpus) -> tuple[list[str], csr_array]:
    """The word stems, and each article's most telling ones."""
    numbers: dict[str, int] = {}
    stems = np.array(
        [numbers.setdefault(s, len(numbers)) if s else -1 for s in map(stem, corpus.spellings)]
    )
    counts = _article_counts(corpus, stems)
    chosen = _most_common(counts, 2, MAX_WORDS)
    renumbered = np.full(len(counts) + 1, -1)  # the extra place keeps -1 as -1
    renumbered[chosen] = np.arange(len(chosen))
    telling = _best_by_tf_idf(corpus, renumbered[stems], counts[chosen], WORDS_PER_ARTICLE)
    words = list(numbers)
    return [words[n] for n in chosen], telling


def _noun_phrases(corpus: Corpus) -> NDArray[np.bool_]:
    size, content = len(corpus.spellings), corpus.content()
    opener = np.array([spelling in NOUN_OPENERS for spelling in corpus.spellings])
    opened, closed = np.zeros(size), np.zeros(size)
    for block in corpus.blocks:
        before, after = block.terms[:-1], block.terms[1:]
        opened += np.bincount(after[opener[before]], minlength=size)
        closed += np.bincount(before[~content[after]], minlength=size)
    uses = corpus.frequencies()
    proper = np.array([not spelling.islower() for spelling in corpus.spellings])
    lettered = np.array([spelling[0].isalpha() for spelling in corpus.spellings])
    standing = (proper | (opened >= MIN_OPENED * uses)) & (closed >= MIN_CLOSED * uses)
    return np.asarray(content & lettered & standing & (uses >= MIN_ARTICLES))


def _tables(corpus: Corpus, columns: NDArray[np.int64], width: int) -> Iterable[csr_array]:
    """Each block's articles-by-columns counts. `columns` gives each term's column, or -1."""
    for block in corpus.blocks:
        column = columns[block.terms]
        used = column >= 0
        cells = (block.owners()[used], column[used].astype(np.int32))
        ones = np.ones(used.sum(), np.float32)
        yield coo_array((ones, cells), (len(block.lengths), width)).tocsr()


def _article_counts(corpus: Corpus, columns: NDArray[np.int64]) -> NDArray[np.int64]:
    counts = np.zeros(len(columns), np.int64)
    for table in _tables(corpus, columns, len(counts)):
        counts += np.bincount(table.indices, minlength=len(counts))
    return counts


def _best_by_tf_idf(
    corpus: Corpus, columns: NDArray[np.int64], article_counts: NDArray[np.int64], most: int
) -> csr_array:
    idf = np.log((len(corpus) + 1) / np.maximum(article_counts, 1))
    best = []
    for table in _tables(corpus, columns, len(idf)):
        rows = np.repeat(np.arange(table.shape[0]), np.diff(table.indptr))
        order = np.lexsort((-table.data * idf[table.indices], rows))
        table.data[order[np.arange(len(order)) - table.indptr[rows] >= most]] = 0
        table.eliminate_zeros()
        best.append(table.astype(np.bool_))
    return vstack(best, format="csr")


def _most_common(counts: NDArray[np.int64], least: int, most: int) -> NDArray[np.int64]:
    order = np.argsort(-counts, kind="stable")[:most]
    return order[counts[order] >= least]
