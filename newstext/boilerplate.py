"""What publishers put around a report: datelines, bylines, captions and footers."""

import re

_PARTICLE = "de|van|von|der|al|el|da|la|bin"
_NAME = rf"[A-ZÀ-Þ][\w.'’-]*+(?:(?<![a-z]{{2}}\.) (?:[A-ZÀ-Þ][\w.'’-]*+|{_PARTICLE})){{1,4}}"
_BYLINE = rf"(?:By|BY|Written by|Posted by|Story by):? {_NAME}(?:(?:,| and| AND| &) {_NAME}){{0,5}}"
_ROLE = r"(?:[\w-]++ ){0,3}?(?i:correspondent|reporter|editor|writer|staff)"
_DASH = r"(?:\s?(?:[–—―]|--)\s?| [-_] ?|[-_] )"
_CAPITALS = "A-ZÀ-Þ" + "".join(filter(str.isupper, map(chr, range(0x100, 0x17F))))
_CITY = rf"[{_CAPITALS}][{_CAPITALS}.'’]++(?:[ /-][{_CAPITALS}][{_CAPITALS}.'’]++){{0,4}}"
_PLACE = rf"[{_CAPITALS}][\w.'’]*+(?:[ /-](?:[{_CAPITALS}][\w.'’]*+|de|of|am|upon)){{0,4}}"
_DAY = r"(?:[A-Z][a-z]{2,8}\.? \d\d?|\d\d? [A-Z][a-z]{2,8})(?:,? \d{4})?"
_REGION_AND_DAY = rf"(?: \[{_PLACE}\])?(?:, (?:{_DAY}|{_PLACE})){{0,3}}"
_AGENCY = r"(?:\([A-Z][\w .&/'’-]{1,30}\)|/[A-Z][\w -]{1,30}/|\(dpa\))"
_AGENCIES = "AP|AFP|Reuters|CNN|UPI|Bloomberg|Xinhua|dpa|PA|AAP|ANI|PTI|IANS"

# Labels that change what the sentence claims.
_VERDICTS = "FALSE|FAKE|CLAIM|THE CLAIM|RUMOU?R|MYTH|SATIRE|OPINION|UNCONFIRMED|FACT CHECK"

_OPENING = re.compile(
    rf"(?:{_BYLINE}(?:, {_ROLE}| / {_PLACE}| for {_PLACE})?"
    # The name has taken its own full stop, which is not that of an initial.
    rf"(?: ?\| ?|{_DASH}|: |\. |(?<=[a-z]{{2}}\.) | (?={_AGENCY}))"
    rf"|(?:By )?(?:{_AGENCIES}|Staff){_DASH}|(?:{_AGENCIES}): |\[(?:{_AGENCIES})\](?:{_DASH}| )"
    # A second dash makes it an aside about a person: "Ann Lee (Labour) - the mayor - said".
    rf"|(?:(?:{_PLACE}{_REGION_AND_DAY}|{_DAY}),? ?)?{_AGENCY}(?:{_DASH}|-|: )"
    r"(?![^.]{0,40} [-–—] (?:said|says|has|is|was)\b)"
    rf"|(?:{_PLACE}{_REGION_AND_DAY} ?)?\((?:{_AGENCIES})\) ?(?=[A-Z])"
    rf"|(?=[^a-z]{{4}}){_CITY}{_REGION_AND_DAY}{_DASH}"
    rf"|{_PLACE}(?:, {_PLACE})?, {_DAY}{_DASH}"
    rf"|{_PLACE}(?:, {_PLACE})? (?:[–—]|--) (?=(?:The|An?) )"
    # A short dash alone may join two towns or two teams.
    rf"|{_PLACE}(?: —| --|, {_PLACE} (?:[–—]|--)) (?=[A-Z](?![^.]*(?:[–—]|--)))"
    # Before a colon, a short word in capitals is more often a speaker: "NASA: ...".
    rf"|(?=[^a-z:]{{5}})(?!{_VERDICTS}){_CITY}{_REGION_AND_DAY}: (?!I\b|We\b|[\"“'‘])"
    r"|EXCLUSIVE |TOPLINE |Good (?:morning|afternoon|evening)[.!] "
    r")\s*+(?=[^a-z]|[a-z]+[A-Z])"
)
_OPENING_MARK = re.compile(r"[–—―_:|)\]]|- | -|--|^(?:By|Good|EXCLUSIVE|TOPLINE) ")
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
    r"|originally (?:published|posted) (?:at|on|by) \S++(?: \S++){0,4}$|this entry was posted "
    r"|(?:advertisement|comments?|share this|null|none|undefined|n/a|source"
    r"|no (?:description|summary)(?: available| provided)?|(?:learn |see |view |find out )?more"
    r"|weiterlesen|mehr lesen|lire la suite|leer más|leia mais|leggi tutto|lees meer)\W*$"
    r"|(?:(?:read|view|see|visit [\w. ]{1,40} for) (?:the |this )?"
    r"(?:full |whole |original |entire |complete )?|full )(?:article|story|post)"
    r"(?: here| (?:on|at) \S++(?: \S++){0,4})?\W*$"
    r"|(?:published|updated|posted)(?: on| at)?:? [\w ,.:/-]{0,30}\d[:\d]\d\d[\w ]{0,8}$"
    r"|https?://\S+$)"
    r"|FILE ?[-–—:]|• .*[^.]$|\W*$"
)
_CAPTION_CREDIT = re.compile(
    r"[(\[|] ?(?:(?:AP |File )?Photo|Image|Credit|Picture)\b[^()]{0,80}[)\]]$"
    r"|(?:Getty Images|/AP|/AFP|/Reuters|/Shutterstock)\)?$"
    r"|\b(?:Photo(?:graph)?|Image|Picture|Credit): [^.]{2,60}$"
    r"|\. (?:(?:Photo(?:graph)?|Image|Picture) by|REUTERS/) ?[A-Z][^.]{2,60}$"
    r"|(?:^|\. )\([A-Z][^()/]{2,40}/[A-Z][^()]{1,40}\)$"
)
_FOOTER = re.compile(
    r"(?:^|(?<=[.!?…\]\"”]) ?)(?:"
    r"(?:Der Beitrag|L['’]article|La entrada|O post) .{1,400} (?:erschien zuerst auf"
    r"|est apparu en premier sur|se publicó primero en|apareceu primeiro em) .{1,100}"
    r"|This (?:article|story|post) (?:originally|first) appeared .{1,400}"
    r"|\[?(?:Continue [Rr]eading|Keep [Rr]eading|Read (?:[Mm]ore|[Oo]n|the (?:full|rest)|[Ff]ull)"
    r"|READ MORE|Full [Ss]tory|View [Ee]ntire [Pp]ost|Read \d+ remaining)\b"
    r"(?! (?!(?:at|on|about|here|of|from|in|this|story|article|post|report|paragraphs)\b)[a-z])"
    r".{0,200}"
    r")$| (?:Continue reading|Read [Mm]ore) ?(?:\.\.\.|…|»|→|›)?$| ?\[\+\d+ chars\]$"
    r"|(?<!\w)The (?:post|article) .{1,400} (?:appeared first|first appeared) on .{1,100}$"
    r"|(?<=[a-z]) (?:Continue reading|Read more at) [A-Z\"“].{0,200}$"
)
_FOOTER_WORDS = (
    "appeared",
    "ead",
    "READ",
    "Full ",
    "View ",
    " chars]",
    "zuerst",
    "premier",
    "prime",
)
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
        and (not paragraph.endswith(".") or ". Photo: " in paragraph)
        and _CAPTION_CREDIT.search(paragraph.removesuffix(".")) is not None
    )
