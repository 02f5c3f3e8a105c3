"""Which articles of a story are worth parsing."""

from newstext.collection import Collection


def choose_for_parsing(collection: Collection, method: str = "best") -> list[int]:
    english = [p for p, a in enumerate(collection.articles) if a.language == "en"]
    return english[-6:]
