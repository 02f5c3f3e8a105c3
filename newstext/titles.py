"""A title without its markup and its outlet's name."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

from newstext.markup import plain_line

_LAST_SEGMENT = re.compile(r"(.*\S) (?:[-–—|·•»~]|--|::) (.{2,60})")
# On a club's own site, its name after a dash is the away team.
_FIXTURE = re.compile(r" [-–] (?:(?:A?FC|SC|SV|AC) \w+|\w+ A?FC)$")
_OPINION = re.compile(r"opinion|comment|editorial|analysis|letters|satire", re.I)
_MIN_SUFFIXED, _SUFFIXED_SHARE = 4, 0.8
_NOT_NAME = re.compile(r"\W+")
_GENERIC = re.compile(r"^the|(?:news|online|com|org|net|couk)$")
_HOST_FILLER = frozenset({"com", "org", "net", "co", "gov", "www", "news", "example"})


def clean_title(markup: str, outlets: Iterable[str] = ()) -> str:
    """`outlets` are the publisher's names and hosts: only a suffix that names one is removed."""
    title = plain_line(markup)
    names = tuple(outlets)
    if _FIXTURE.search(title):
        return title
    for name in names:
        # A name may itself hold a separator, as in "Harbour Post - Business".
        if name and title.endswith(name) and title[: -len(name)].endswith((" - ", " | ")):
            return _without_section(title[: -len(name) - 3], title)
    parts = _LAST_SEGMENT.fullmatch(title)
    if parts and any(_squeezed(parts[2]) in _spellings(name) for name in names):
        return _without_section(parts[1], title)
    return title


def common_suffix(titles: Sequence[str]) -> str:
    """The name that nearly all of a feed's titles end in, if there is one."""
    endings = (_LAST_SEGMENT.fullmatch(plain_line(title[-200:])) for title in set(titles))
    for name, count in Counter(parts[2] for parts in endings if parts).most_common(1):
        if name[0].isupper() and count >= max(_MIN_SUFFIXED, _SUFFIXED_SHARE * len(set(titles))):
            return name
    return ""


def _without_section(rest: str, title: str) -> str:
    """As in "Ferry resumes after repair | Local news | Harbour Post"."""
    head, _, section = rest.rpartition(" | ")
    is_section = title.startswith(" | ", len(rest)) and section.count(" ") < 3 <= head.count(" ")
    return head if is_section and not _OPINION.search(section) else rest


def _squeezed(name: str) -> str:
    letters = _NOT_NAME.sub("", name.casefold())
    return _GENERIC.sub("", letters) or letters


@lru_cache(maxsize=4096)
def _spellings(outlet: str) -> frozenset[str]:
    """Both "harbourpost.co.uk" and "Harbour Post: top stories" give "harbourpost"."""
    if " " in outlet:
        parts = re.split(r" [-–—|»>] |: ", outlet)
    else:
        parts = [label for label in outlet.split(".")[:-1] if label not in _HOST_FILLER]
    return frozenset(filter(None, map(_squeezed, [outlet, *parts])))
