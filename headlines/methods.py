"""Every headline method, behind one function."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice

import heady
import topiary
from headlines.best import best
from headlines.records import MAX_LENGTH, Candidate, Models, Outcome
from headlines.shortening import shorten
from newstext.collection import Collection
from newstext.errors import HeadwireError

SHOWN_CANDIDATES = 5

# A method of the papers gives its headlines best first, as the paper has it: unchecked.
Method = Callable[[Collection, Models, int], Iterable[Candidate]]


def _heady(collection: Collection, models: Models, max_length: int) -> Iterator[Candidate]:
    name = "heady" if models.events else "frequent-pattern"
    for found in heady.propose(heady.extract(collection), models.events, max_length):
        yield Candidate(found.text, name, found.pattern, found.places, found.score)


def _frequent_pattern(collection: Collection, _: Models, max_length: int) -> Iterator[Candidate]:
    return _heady(collection, Models(), max_length)


def _msc(collection: Collection, _: Models, max_length: int) -> Iterator[Candidate]:
    for found in heady.msc(collection, max_length):
        yield Candidate(found.text, "msc", found.text, found.places, found.score)


def _trimming(
    name: str, propose: Callable[[Collection, Models, int], list[topiary.Proposal]]
) -> Method:
    def method(collection: Collection, models: Models, max_length: int) -> Iterator[Candidate]:
        for found in propose(collection, models, max_length):
            origin = found.sentence.text or found.text
            yield Candidate(found.text, name, origin, found.places, found.score)

    return method


def _picking(name: str, rank: Callable[[Collection], list[heady.Proposal]]) -> Method:
    def method(collection: Collection, _: Models, max_length: int) -> Iterator[Candidate]:
        for found in rank(collection):
            if text := shorten(found.text, max_length):
                yield Candidate(text, name, found.text, found.places, found.score)

    return method


_PAPER_METHODS: dict[str, Method] = {
    "heady": _heady,
    "frequent-pattern": _frequent_pattern,
    "topiary": _trimming("topiary", lambda c, models, n: topiary.propose(c, models.topics, n)),
    "trimmer": _trimming("trimmer", lambda c, _, n: topiary.propose_trims(c, n)),
    "topics": _trimming("topics", lambda c, models, n: topiary.propose_topics(c, models.topics, n)),
    "topicsum": _picking("topicsum", heady.topicsum),
    "msc": _msc,
    "frequent-title": _picking("frequent-title", heady.frequent_title),
    "latest-title": _picking("latest-title", heady.latest_title),
}
METHODS = ("best", *_PAPER_METHODS)
_NO_MODELS = Models()


def write_headline(
    collection: Collection,
    method: str = "best",
    models: Models = _NO_MODELS,
    max_length: int = MAX_LENGTH,
    current: str | None = None,
) -> Outcome:
    """A headline for a collection in which `choose_for_parsing`'s articles are parsed.

    `current` is the story's published headline. `best` returns that same text unless the news
    has moved on from it or a rival is clearly better.
    """
    if method not in METHODS:
        raise HeadwireError(f"there is no method {method!r}; choose from {', '.join(METHODS)}")
    if not collection.articles:
        return Outcome(None)
    if method == "best":
        return best(collection, models, max_length, current)
    found = tuple(islice(_PAPER_METHODS[method](collection, models, max_length), SHOWN_CANDIDATES))
    return Outcome(found[0] if found else None, found)
