"""What publishers put around a report: datelines, bylines, captions and footers."""

import re

_NAME = r"[A-ZÀ-Þ][\w.'’-]*+(?: (?:[A-ZÀ-Þ][\w.'’-]*+|de|van|von|der|al|el|da|la|bin)){1,4}"
_BYLINE = rf"(?:By|BY|Written by|Posted by|Story by):? {_NAME}(?:(?:,| and| AND| &) {_NAME}){{0,5}}"
_DASH = r"(?:\s?(?:[–—―]|--)\s?| [-_] ?|[-_] )"
_CITY = r"[A-ZÀ-Þ][A-ZÀ-Þ.'’]++(?:[ /-][A-ZÀ-Þ][A-ZÀ-Þ.'’]++){0,4}"
_PLACE = r"[A-ZÀ-Þ][\w.'’]*+(?:[ /-](?:[A-ZÀ-Þ][\w.'’]*+|de|of|am|upon)){0,4}"
_DAY = r"(?:[A-Z][a-z]{2,8}\.? \d\d?|\d\d? [A-Z][a-z]{2,8})(?:,? \d{4})?"
_REGION_AND_DAY = rf"(?:, (?:{_DAY}|{_PLACE})){{0,3}}"
_AGENCY = r"(?:\([A-Z][\w .&/'’-]{1,30}\)|/[A-Z][\w -]{1,30}/)"
_AGENCIES = "AP|AFP|Reuters|CNN|UPI|Bloomberg|Xinhua|dpa|PA|AAP|ANI|PTI|IANS"

# Labels that change what the sentence claims.
_VERDICTS = "FALSE|FAKE|CLAIM|THE CLAIM|RUMOU?R|MYTH|SATIRE|OPINION|UNCONFIRMED|FACT CHECK"

_OPENING = re.compile(
    rf"(?:{_BYLINE}(?: ?\| ?|{_DASH}|: | (?={_AGENCY}))"
    # A second dash makes it an aside about a person: "Ann Lee (Labour) - the mayor - said".
    rf"|(?:(?:{_PLACE}{_REGION_AND_DAY}|{_DAY}),? ?)?{_AGENCY}(?:{_DASH}|-|: )"
    r"(?![^.]{0,40} [-–—] (?:said|says|has|is|was)\b)"
    rf"|(?:{_PLACE}{_REGION_AND_DAY} ?)?\((?:{_AGENCIES})\) ?(?=[A-Z])"
    rf"|(?=[^a-z]{{4}}){_CITY}{_REGION_AND_DAY}{_DASH}"
    rf"|{_PLACE}(?:, {_PLACE})?, {_DAY}{_DASH}"
    rf"|{_PLACE}(?:, {_PLACE})? (?:[–—]|--) (?=(?:The|An?) )"
    # Before a colon, a short word in capitals is more often a speaker: "NASA: ...".
    rf"|(?=[^a-z:]{{5}})(?!{_VERDICTS}){_CITY}{_REGION_AND_DAY}: (?!I\b|We\b|[\"“'‘])"
    r"|EXCLUSIVE |TOPLINE |Good (?:morning|afternoon|evening)[.!] "
    r")\s*+(?=[^a-z]|[a-z]+[A-Z])"
)
_OPENING_MARK = re.compile(r"[–—―_:|)]|- | -|--|^(?:Good|EXCLUSIVE|TOPLINE) ")
_OPENING_REACH = 120  # characters

_NOT_REPORT = re.compile(
    rf"{_BYLINE}(?:(?:,| \|| for| on| /) (?:[A-Z\d][\w.:,]*+ ?){{1,8}})?\.?$"
    r"|(?i:(?:photo(?:graph)?|image|picture|illustration|video)s?(?: credits?| source| caption)?"
    r"(?::| courtesy| (?:by|via) (?-i:[A-Z])(?:\S++ ?){1,6}$)"
    r"|(?:credit|caption|source|related(?: \w+)?|read (?:more|also|next)|see also|also read|tags?"
    r"|filed under|(?:article|comments) url|points|# comments) ?:"
    r"|©|copyright (?:©|\(c\)|\d{4})|all rights reserved|file photo\b|enlarge ?/|submitted by "
    r"|(?:sign up|subscribe) (?:(?:for|to) (?:our|the|this|read)|now|here|today)\b"
    r"|click here\b|follow us\b"
    r"|(?:get|follow) our\b|to read this article\b"
    r"|this (?:article|story|post) (?:was )?(?:originally|first) (?:appeared|published)"
    r"|(?:advertisement|comments?|share this|no description|null|undefined|n/a)\W*$"
    r"|(?:published|updated|posted)(?: on| at)?:? [\w ,.:/-]{0,30}\d[:\d]\d\d[\w ]{0,8}$"
    r"|https?://\S+$)"
    r"|FILE ?[-–—:]|• .*[^.]$|\W*$"
)
_CAPTION_CREDIT = re.compile(
    r"[(\[|] ?(?:(?:AP |File )?Photo|Image|Credit|Picture)\b[^()]{0,80}[)\]]$"
    r"|(?:Getty Images|/AP|/AFP|/Reuters|/Shutterstock)\)?$"
    r"|\b(?:Photo(?:graph)?|Image|Picture|Credit): [^.]{2,60}$"
    r"|(?:^|\. )\([A-Z][^()/]{2,40}/[A-Z][^()]{1,40}\)$"
)
_FOOTER = re.compile(
    r"(?:^|(?<=[.!?…\]\"”]) ?)(?:"
    r"The (?:post|article) .{1,400} (?:appeared first|first appeared) on .{1,100}"
    r"|This (?:article|story|post) (?:originally|first) appeared .{1,400}"
    r"|\[?(?:Continue [Rr]eading|Keep [Rr]eading|Read (?:[Mm]ore|[Oo]n|the (?:full|rest)|[Ff]ull)"
    r"|READ MORE|Full [Ss]tory|View [Ee]ntire [Pp]ost|Read \d+ remaining)\b"
    r"(?! (?!(?:at|on|about|here|of|from|in|this|story|article|post|report|paragraphs)\b)[a-z])"
    r".{0,200}"
    r")$| (?:Continue reading|Read [Mm]ore) ?(?:\.\.\.|…|»|→|›)?$| ?\[\+\d+ chars\]$"
)
_FOOTER_WORDS = ("appeared", "ead", "READ", "Full ", "View ", " chars]")
_PICTURE_NOTE = re.compile(r" \((?:both |all )?pictured\b[^()]{0,150}\)")
_ELLIPSIS = re.compile(r" ?[\[(](?:…|\.\.\.)[\])]$")


def report_paragraphs(paragraphs: list[str]) -> list[str]:
    """The paragraphs that report, the first without its dateline or byline."""
    kept: list[str] = []
    for paragraph in paragraphs:
        paragraph = _without_footer(paragraph)
        if "pictured" in paragraph:
            paragraph = _PICTURE_NOTE.sub("", paragraph)
        if len(kept) < 2:  # A summary line may stand above the dateline.
            paragraph = _without_opening(paragraph)
        if not _NOT_REPORT.match(paragraph) and not _is_caption(paragraph):
            kept.append(paragraph)
    return kept


def _without_footer(paragraph: str) -> str:
    start = max(0, len(paragraph) - 600)
    if any(word in paragraph for word in _FOOTER_WORDS) and (
        footer := _FOOTER.search(paragraph, start)
    ):
        paragraph = paragraph[: footer.start()].rstrip()
    return _ELLIPSIS.sub("…", paragraph) if paragraph.endswith(("]", ")")) else paragraph


def _without_opening(paragraph: str) -> str:
    for _ in ("byline", "dateline"):
        if not _OPENING_MARK.search(paragraph, 0, _OPENING_REACH):
            break
        if not (opening := _OPENING.match(paragraph, 0, _OPENING_REACH)):
            break
        paragraph = paragraph[opening.end() :]
    return paragraph


def _is_caption(paragraph: str) -> bool:
    return (
        len(paragraph) < 400
        and not paragraph.endswith(".")
        and _CAPTION_CREDIT.search(paragraph) is not None
    )
