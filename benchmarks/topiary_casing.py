"""Puts real sentence-case titles in other cases, and counts how much `CaseGuide` restores.

python -m benchmarks.topiary_casing COLLECTIONS...
"""

import re
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import replace

from newstext.article import Article, Rejected
from newstext.casing import CaseGuide, is_title_case
from newstext.spelling import MINOR_WORDS
from stream.files import read_collections

Story = tuple[Article, ...]


def title_case(title: str) -> str:
    def raised(match: re.Match[str]) -> str:
        return match[0] if match[0] in MINOR_WORDS else match[0].capitalize()

    return re.sub(r"(?<![\w'’.])[a-z]+\b|(?<=\s['‘])[a-z]+\b", raised, title)


def trials(
    stories: list[Story], spoil: Callable[[str], str], prose: bool
) -> Iterator[tuple[str, str, str]]:
    """Every title of a story is spoilt at once, so that none gives another away."""
    for story in stories:
        spoilt = [replace(a, title=spoil(a.title), text=a.text if prose else "") for a in story]
        guide = CaseGuide(spoilt)
        for article, changed in zip(story, spoilt, strict=True):
            if article.title and not is_title_case(article.title):
                yield article.title, changed.title, guide.sentence_case(changed.title)


def share_right(pairs: list[tuple[str, str]]) -> str:
    words = [a == b for true, got in pairs for a, b in zip(true.split(), got.split(), strict=True)]
    return f"{sum(words) / len(words):8.3f}{sum(a == b for a, b in pairs) / len(pairs):8.3f}"


def main(paths: list[str]) -> None:
    records = (record for path in paths for record in read_collections(path))
    stories = [tuple(r.articles) for r in records if not isinstance(r, Rejected)]
    print(f"{'':24}{'words':>8}{'titles':>8}{'capitalize()':>16}{'ms a title':>12}")
    for name, spoil in (("Title Case", title_case), ("SHOUTED", str.upper)):
        for prose in (True, False):
            start = time.process_time()
            rows = list(trials(stories, spoil, prose))
            cost = (time.process_time() - start) / len(rows) * 1000
            ours = share_right([(true, got) for true, _, got in rows])
            plain = share_right([(true, spoilt.capitalize()) for true, spoilt, _ in rows])
            label = name + (", with prose" if prose else ", titles only")
            print(f"{label:24}{ours}{plain}{cost:12.2f}")


if __name__ == "__main__":
    main(sys.argv[1:])
