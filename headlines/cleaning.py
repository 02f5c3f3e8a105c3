"""What an outlet puts around a title: format labels, its own name, a columnist's."""

import re
from functools import lru_cache

from headlines.wording import CACHED_TEXTS

_FORMAT = (
    r"live(?: now| blog| updates?| coverage| stream)?|(?:latest|live)(?: news)?(?: updates?)?"
    r"|updates?(?: \d+)?|updated|breaking(?: news)?|just in|developing|urgent|alert|exclusive|scoop"
    r"|watch(?: live| now)?|listen|read|look|see it|videos?|audio|podcast|photos?|pictured|pics"
    r"|(?:in )?(?:photos|pictures)|gallery|infographic|revealed|in[- ]depth|wrapup(?: \d+)?"
    r"|as it happened|at a glance|briefing|round-?up|recap|highlights|explained|explainer"
    r"|what (?:to|we|you need to) know(?: so far)?|it['’]s official|official|confirmed"
)
_RUNNING = r"live|latest|updates|briefing|round-?up|at a glance|as it happened|newsletter"
_DASH = r"\s[-–—]+\s"
_LABELS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"\s*[\[(](?:with |full )?(?:{_FORMAT})[\])]:?",
        rf"^(?!official:)(?:{_FORMAT})(?:\s*[:!|]\s*|{_DASH}|(?<=\d)-)",
        rf"^[^:]{{1,40}}\b(?:{_RUNNING})(?::\s|{_DASH})",
        rf"(?:{_DASH}|[:|]\s)(?!official$)(?:{_FORMAT})$",
        rf"{_DASH}(?:[\w'’]+ ){{1,3}}(?:live|live updates|video)$",
    )
]
_LAST_PART = re.compile(rf"^(.+)(?:{_DASH}|\s[|·•]\s)(.{{2,40}})$")
_FIRST_PART = re.compile(rf"^(.{{2,40}}?)(?::\s|{_DASH}|\s\|\s)(.+)$")
_MASTHEAD = re.compile(
    r"(?:[A-Z][\w.'’]* ){0,4}(?:News|Times|Post|Herald|Tribune|Journal|Gazette|Chronicle|Courier"
    r"|Observer|Guardian|Telegraph|Mail|Online|Daily|Magazine|Reuters|Bloomberg|Press|Sport)"
    r"|\w+\.(?:com|org|net|co\.\w\w)|AP|AFP|BBC|CNN|NPR"
)
_OPINION_LABEL = re.compile(
    r"(?:^|[|–—-] )(?:\w+ ){0,2}(?:opinion|op-ed|editorial|comment(?:ary)?|column|analysis"
    r"|letters?|review|cartoon|quiz|satire|fact[- ]check)(?:$|:| [|–—-])",
    re.IGNORECASE,
)
_BYLINE = re.compile(r"^([A-Z]{2,}(?: [A-Z'’.-]{2,}){1,2}):|\| ([A-Z][\w-]+ [A-Z][\w'’-]+)$")
_SELF_REFERENCE = re.compile(
    r"\b((?:[A-Z][\w.]* ){0,2}[A-Z][\w.]*)(?:'s | can reveal| has learn| understands| reveals)"
)


@lru_cache(CACHED_TEXTS)
def clean_title(title: str, source: str = "") -> str:
    """The title without format labels ("LIVE:", "(video)") and the outlet's name.

    An attribution such as "Report:" or "- police" is part of the meaning, and stays.
    """
    if not re.search(r"[:|(\[!·•–—]|[\s\d]-", title):
        return title
    cleaned = title
    while (parts := _LAST_PART.match(cleaned)) and (
        _is_outlet(parts[2], source) or _MASTHEAD.fullmatch(parts[2])
    ):
        cleaned = parts[1]
    if (parts := _FIRST_PART.match(cleaned)) and _is_outlet(parts[1], source):
        cleaned = parts[2]
    for label in _LABELS:
        cleaned = label.sub("", cleaned).strip()
    return max(cleaned.split(" | "), key=len) or title


def is_opinion_piece(title: str) -> bool:
    """Whether the outlet itself marks the article as comment: "Opinion:", "| A Columnist"."""
    if found := _BYLINE.search(title):
        name = found[1] or found[2]
        if not (re.fullmatch(_FORMAT, name, re.IGNORECASE) or _MASTHEAD.fullmatch(name.title())):
            return True
    return bool(_OPINION_LABEL.search(title))


def names_outlet(text: str, source: str) -> bool:
    """Whether an outlet speaks of itself: "Harbour Post can reveal", "Harbour Post's quiz"."""
    found = _SELF_REFERENCE.search(text)
    return found is not None and _is_outlet(found[1].removesuffix(".com"), source)


def _is_outlet(name: str, source: str) -> bool:
    letters = re.sub(r"^the|\W", "", name.lower())
    labels = {re.sub(r"^the|\W", "", label) for label in (source, *source.lower().split("."))}
    return len(letters) > 1 and letters in {label.lower() for label in labels}
