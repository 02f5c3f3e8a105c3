"""The house style: how a headline is written, and what rules a wording out."""

import re
from functools import lru_cache

from headlines.wording import CACHED_TEXTS

_FAULTS = {
    "question": re.compile(
        r"[?？]|(?:^|[:;.–—] )(?:[Hh]ow|[Ww]hy|[Ww]hat|[Ww]ho|[Ww]here|[Ww]hen|[Ww]hich)\b"
        r"|^(?:Is|Are|Was|Were|Does|Do|Did|Can|Could|Should|Would|Has|Have) "
    ),
    "shouting": re.compile(r"(?<!Yahoo)(?<!Jeopardy)!|[\U0001f300-\U0001faff\u2600-\u27bf]"),
    "clickbait": re.compile(
        r"(?i:\b(?:here['’]s|here (?:is|are)|you|your|(?:to|we) know|takeaways|goes viral|explained"
        r"|this is|that['’]s|the (?:truth|reason) (?:about|why|behind)"
        r"|to watch$|what happen\w+|how to|must-see"
        r"|(?:\d+|three|four|five|six|seven|ten) (?:\w+ )?(?:things|reasons|ways|tips|lessons))\b"
        r"|^(?:the )?(?:\d+|three|five|ten) (?:\w+est|best|most|key|top)\b"
        r"|(?:^|: )(?:all (?:the )?news|all the|everything|(?:the (?:\w+ )?)?best|these)\b"
        r"|\b(?:guide|cheat sheet|newsletter|\d+% off)$"
        r"|^(?:watch|see|meet|inside|look|read|get|save|grab|these|this|moment|check out)\b"
        r"|\b(?:live (?:updates?|stream|blog)|in (?:photos|pictures))\b)|\.\.\.|…|\|"
    ),
    "opinion": re.compile(
        r"\b(?:I|[Ww]e|[Mm]y|[Oo]ur|me|us|[Ll]et['’]s)\b(?![-.])|\b(?:review|hands-on)(?::|$)"
        r"|\breview [-–—] |^(?:Seriously|Sorry|Yes|No|Please|Honestly|Actually),"
        r"|\b(?:[Ss]hocking|[Ss]tunning|[Hh]orrif\w+|[Hh]eartbreaking|[Hh]ilarious|[Ii]nsane"
        r"|[Aa]mazing|[Ii]ncredible|[Bb]ombshell|[Oo]utrageous|[Dd]isgrace\w*l|[Ss]hameful"
        r"|[Jj]aw-dropping|[Cc]hilling|[Tt]errifying|[Bb]izarre|[Pp]athetic|[Ss]ickening|[Ww]oke"
        r"|[Aa]wesome|[Aa]dorable|[Gg]orgeous|[Rr]idiculous|[Dd]isastrous|[Uu]nhinged|[Ii]diotic"
        r"|[Hh]umiliating|[Hh]arrowing|[Gg]ruesome|[Vv]ile|[Ee]vil|epic|monster|thugs?)\b"
    ),
}
_QUOTED = re.compile(r"(?<!\w)['‘\"“](?=\S)(.+?)(?<=\S)['’\"”](?!\w)")
_INITIALS = re.compile(r"\b(?:U\.S\.A|U\.[SKN]|E\.U|D\.C|A\.I|F\.B\.I|G\.O\.P)\b(?!\.\w)\.?")
_AMOUNT = re.compile(r"([$£€]\d+(?:\.\d+)?) ?(m|bn?|tn?)\b(?!-)", re.IGNORECASE)
_SCALES = {"m": "million", "b": "billion", "t": "trillion"}
_STRAY_MARK = re.compile(r"[\"“”‘]|(?<!\w)'(?!\d)|(?<![sn])['’](?!\w)")


def polish(text: str) -> str:
    """A capital at the start, no stop at the end, and one way to write quotes, "US" and sums."""
    text = _QUOTED.sub(r"'\1'", text.replace(" ()", "").strip(" ,;:-–—")).replace("’", "'")
    text = _INITIALS.sub(lambda initials: initials[0].replace(".", ""), text)
    text = _AMOUNT.sub(lambda amount: f"{amount[1]} {_SCALES[amount[2][0].lower()]}", text)
    if text.endswith(".") and not re.search(r"\b(?:\w\.\w|Jr|Sr|Inc|Corp|Co)\.$|\.\.$", text):
        text = text[:-1]
    first = re.match(r"'?[a-z]+\b(?!\.\w)", text)  # not "iPhone"
    return first[0].title() + text[first.end() :] if first else text


@lru_cache(CACHED_TEXTS)
def style_fault(text: str) -> str | None:
    unquoted = _QUOTED.sub("x", text)
    if _STRAY_MARK.search(unquoted) or text.count("(") != text.count(")"):
        return "broken"
    if "?" in text:
        return "question"
    return next((fault for fault, pattern in _FAULTS.items() if pattern.search(unquoted)), None)


def quotations(text: str) -> list[str]:
    return _QUOTED.findall(text)
