"""Articles in the form that the compiled code reads."""

from collections.abc import Sequence
from typing import NamedTuple
from zlib import crc32

import numpy as np

from clustering import layout
from clustering.characters import fold
from clustering.compiled import Rows
from clustering.stopwords import ENGLISH, FOREIGN
from clustering.window import Window, grown
from newstext.article import Article

TITLE_CHARACTERS, TEXT_CHARACTERS, SLUG_CHARACTERS = 300, 900, 160
SLUG_HYPHENS = 3  # With fewer, a part of an address is a section or a code.


class Arrival(NamedTuple):
    article_id: int
    article: Article
    time: float


def queue(window: Window, arrivals: Sequence[Arrival]) -> Window:
    """Writes the arrivals into the rows after the window's last article."""
    used = int(window.totals[0]["articles"])
    needed = used + len(arrivals)
    window = window._replace(
        articles=grown(window.articles, used, needed),
        stories=grown(window.stories, used, needed),
        scores=grown(window.scores, used, needed),
    )
    rows = window.articles[used:needed]
    rows["id"], articles, rows["time"] = zip(*arrivals, strict=True)
    rows["outlet"] = [crc32(a.source.lower().encode(errors="replace")) for a in articles]
    rows["url"] = [crc32(a.url.encode(errors="replace")) for a in articles]
    rows["copy_of"] = layout.NONE
    return window


def texts(arrivals: Sequence[Arrival]) -> tuple[Rows, Rows]:
    """All their characters, and where each article's fields lie among them."""
    fields: list[str] = []
    for _, article, _ in arrivals:
        text = article.text or article.lead
        fields += article.title[:TITLE_CHARACTERS], text[:TEXT_CHARACTERS], _slug(article.url)
    bounds = np.cumsum([0, *map(len, fields)])
    incoming = np.zeros(len(arrivals), layout.INCOMING)
    incoming["title"], incoming["text"] = bounds[:-1:3], bounds[1::3]
    incoming["slug"], incoming["end"] = bounds[2::3], bounds[3::3]
    incoming["language"] = [ENGLISH if a.language == "en" else FOREIGN for _, a, _ in arrivals]
    return fold("".join(fields)), incoming


def _slug(url: str) -> str:
    """The words in an address, which are often another title for the article."""
    for part in url.partition("?")[0].split("/")[:2:-1]:
        if part.count("-") >= SLUG_HYPHENS:
            return part.partition(".")[0][:SLUG_CHARACTERS]
    return ""
