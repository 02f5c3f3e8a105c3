"""Every headline method, behind one function."""

import textwrap
from collections import Counter

from headlines.records import MAX_LENGTH, Candidate, Models, Outcome
from newstext.collection import Collection

METHODS = ("best",)


def write_headline(
    collection: Collection,
    method: str = "best",
    models: Models = Models(),  # noqa: B008
    max_length: int = MAX_LENGTH,
    current: str | None = None,
) -> Outcome:
    titles = [a.title or a.lead or a.text for a in collection.articles]
    if not titles:
        return Outcome(None)
    words = [set(title.lower().split()) for title in titles]
    counts = Counter(word for bag in words for word in bag)
    place = max(
        range(len(titles)), key=lambda p: sum(counts[w] - 1 for w in words[p]) / (len(words[p]) + 5)
    )
    text = (
        current
        or textwrap.shorten(titles[place], max_length, placeholder="")
        or titles[place][:max_length]
    )
    picked = Candidate(text, "frequent-title", titles[place], (place,))
    return Outcome(picked, (picked,))
