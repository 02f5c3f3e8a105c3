"""The house style: what is taken off a title, and what rules a wording out."""

import re
from functools import lru_cache

CACHED_TITLES = 4096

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
    r"(?i:(?:^|[|–—-] )(?:\w+ ){0,2}(?:opinion|op-ed|editorial|comment(?:ary)?|column|analysis"
    r"|letters?|review|cartoon|quiz|satire|fact[- ]check)(?:$|:| [|–—-]))"
    r"|^[A-Z]{2,}(?: [A-Z'’.-]{2,}){1,2}:|\| [A-Z][\w-]+ [A-Z][\w'’-]+$"
)
_FAULTS = {
    "question": re.compile(
        r"[?？]|(?:^|[:;.–—] )(?:[Hh]ow|[Ww]hy|[Ww]hat|[Ww]ho|[Ww]here|[Ww]hen|[Ww]hich)\b"
        r"|^(?:Is|Are|Was|Were|Does|Do|Did|Can|Could|Should|Would|Has|Have) "
    ),
    "shouting": re.compile(r"(?<!Yahoo)(?<!Jeopardy)!|[\U0001f300-\U0001faff\u2600-\u27bf]"),
    "clickbait": re.compile(
        r"(?i:\b(?:here['’]s|here (?:is|are)|you|your|(?:to|we) know|takeaways|goes viral|explained"
        r"|this is|that['’]s|the (?:truth|reason) (?:about|why|behind)|what happen\w+|how to|must-see"
        r"|(?:\d+|three|four|five|six|seven|ten) (?:\w+ )?(?:things|reasons|ways|tips|lessons))\b"
        r"|^(?:the )?(?:\d+|three|five|ten) (?:\w+est|best|most|key|top)\b|(?:^|: )(?:all (?:the )?news|all the|everything|(?:the )?best|these)\b"
        r"|\b(?:guide|newsletter|\d+% off)$"
        r"|^(?:watch|see|meet|inside|look|read|get|save|grab|these|this|moment|check out)\b"
        r"|\b(?:live (?:updates?|stream|blog)|in (?:photos|pictures))\b)|\.\.\.|…|\|"
    ),
    "opinion": re.compile(
        r"\b(?:I|[Ww]e|[Mm]y|[Oo]ur|me|us|[Ll]et['’]s)\b(?![-.])|\b(?:review|hands-on)(?::|$)"
        r"|\b(?:[Ss]hocking|[Ss]tunning|[Hh]orrif\w+|[Hh]eartbreaking|[Hh]ilarious|[Ii]nsane"
        r"|[Aa]mazing|[Ii]ncredible|[Bb]ombshell|[Oo]utrageous|[Dd]isgrace\w*l|[Ss]hameful"
        r"|[Jj]aw-dropping|[Cc]hilling|[Tt]errifying|[Bb]izarre|[Pp]athetic|[Ss]ickening|[Ww]oke"
        r"|[Aa]wesome|[Aa]dorable|[Gg]orgeous|[Rr]idiculous|[Dd]isastrous|[Uu]nhinged|[Ii]diotic"
        r"|[Hh]umiliating|[Hh]arrowing|[Gg]ruesome|[Vv]ile|[Ee]vil|epic|monster|thugs?)\b"
    ),
}
_SELF_REFERENCE = re.compile(
    r"((?:[A-Z][\w.]* ?){1,3})(?:'s |can reveal|has learn|understands|reveals)"
)
_QUOTED = re.compile(r"(?<!\w)['‘\"“](?=\S)(.+?)(?<=\S)['’\"”](?!\w)")
_INITIALS = re.compile(r"\b(?:U\.S\.A|U\.[SKN]|E\.U|D\.C|A\.I|F\.B\.I|G\.O\.P)\b(?!\.\w)\.?")
_AMOUNT = re.compile(r"([$£€]\d+(?:\.\d+)?) ?(m|bn?|tn?)\b(?!-)", re.IGNORECASE)
_SCALES = {"m": "million", "b": "billion", "t": "trillion"}
_STRAY_MARK = re.compile(r"[\"“”‘]|(?<!\w)'(?!\d)|(?<![sn])['’](?!\w)")


@lru_cache(CACHED_TITLES)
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
    return bool(_OPINION_LABEL.search(title))


def polish(text: str) -> str:
    """A capital at the start, no stop at the end, and one way to write quotes, "US" and sums."""
    text = _QUOTED.sub(r"'\1'", text.strip(" ,;:-–—")).replace("’", "'")
    text = _INITIALS.sub(lambda initials: initials[0].replace(".", ""), text)
    text = _AMOUNT.sub(lambda amount: f"{amount[1]} {_SCALES[amount[2][0].lower()]}", text)
    if text.endswith(".") and not re.search(r"\b(?:\w\.\w|Jr|Sr|Inc|Corp|Co)\.$|\.\.$", text):
        text = text[:-1]
    first = re.match(r"'?[a-z]+\b(?!\.\w)", text)  # not "iPhone"
    return first[0].title() + text[first.end() :] if first else text


@lru_cache(CACHED_TITLES)
def style_fault(text: str) -> str | None:
    unquoted = _QUOTED.sub("x", text)
    if _STRAY_MARK.search(unquoted) or text.count("(") != text.count(")"):
        return "broken"
    if "?" in text:
        return "question"
    return next((fault for fault, pattern in _FAULTS.items() if pattern.search(unquoted)), None)


def names_outlet(text: str, source: str) -> bool:
    """Whether an outlet speaks of itself: "Harbour Post can reveal", "Harbour Post's daily quiz"."""
    found = _SELF_REFERENCE.search(text)
    return found is not None and _is_outlet(found[1].removesuffix(".com"), source)


def quotations(text: str) -> list[str]:
    return _QUOTED.findall(text)


def _is_outlet(name: str, source: str) -> bool:
    letters = re.sub(r"^the|\W", "", name.lower())
    labels = {re.sub(r"^the|\W", "", label) for label in (source, *source.lower().split("."))}
    return len(letters) > 1 and letters in {label.lower() for label in labels}
