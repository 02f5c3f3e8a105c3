"""A title without its markup and its outlet's name."""

import re
from collections.abc import Iterable
from functools import lru_cache

from newstext.markup import plain_line

_LAST_SEGMENT = re.compile(r"(.*\S) (?:[-–—|·•»~]|--|::) (.{2,60})")
_NOT_NAME = re.compile(r"\W+")
_GENERIC = re.compile(r"^the|(?:news|online|com|org|net|couk)$")
_HOST_FILLER = frozenset({"com", "org", "net", "co", "gov", "www", "news", "example"})


def clean_title(markup: str, outlets: Iterable[str] = ()) -> str:
    """`outlets` are the publisher's names and hosts: only a suffix that names one is removed."""
    title = plain_line(markup)
    names = tuple(outlets)
    for name in names:
        # A name may itself hold a separator, as in "Harbour Post - Business".
        if name and title.endswith(name) and title[: -len(name)].endswith((" - ", " | ")):
            return title[: -len(name) - 3]
    parts = _LAST_SEGMENT.fullmatch(title)
    if parts and any(_squeezed(parts[2]) in _spellings(name) for name in names):
        return parts[1]
    return title


def _squeezed(name: str) -> str:
    letters = _NOT_NAME.sub("", name.casefold())
    return _GENERIC.sub("", letters) or letters


@lru_cache(maxsize=4096)
def _spellings(outlet: str) -> frozenset[str]:
    """ "harbourpost.co.uk" and "Harbour Post: top stories" both give "harbourpost"."""
    if " " in outlet:
        parts = re.split(r" [-–—|»>] |: ", outlet)
    else:
        parts = [label for label in outlet.split(".")[:-1] if label not in _HOST_FILLER]
    return frozenset(filter(None, map(_squeezed, [outlet, *parts])))
