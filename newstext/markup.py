"""HTML and stray characters to plain text, one paragraph to a line."""

import html
import re
import unicodedata

_UNPRINTABLE = re.compile(
    r"\x1b\[[\d;]{0,20}m|"  # a terminal's colour code
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u202a-\u202e\u2060\u2066-\u2069"
    "\ud800-\udfff\ufeff\ufffc\ufffe\uffff]"
)
_ENTITY = re.compile(r"&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,30});")
_MAX_ESCAPINGS = 3
_MISREAD_UTF8 = re.compile("[\xc2-\xf0][\x80-\xbf€‚ƒ„†‡ˆ‰Š‹ŒŽ˜™š›œžŸ‘’“”•–—…]")

_INLINE = """a abbr acronym b bdi bdo big cite code data del dfn em font i img ins kbd label mark
    nobr q s samp small source span strike strong sub sup time tt u var wbr"""
_BLOCK = """address article blockquote body br center dd details div dl dt embed h1 h2 h3 h4 h5 h6
    header hr html input li link main meta ol p picture pre section summary table tbody td tfoot
    th thead tr ul"""
_UNREAD = """aside audio button figcaption figure footer form head iframe nav noscript object script
    select style svg template video"""
_INLINE_TAGS, _BLOCK_TAGS, _UNREAD_TAGS = (frozenset(s.split()) for s in (_INLINE, _BLOCK, _UNREAD))
_KNOWN_TAGS = _INLINE_TAGS | _BLOCK_TAGS | _UNREAD_TAGS
_VOID_TAGS = frozenset({"br", "embed", "hr", "img", "input", "link", "meta", "source", "wbr"})

# A tag may be cut short by the end of the text: feeds truncate their HTML blindly.
_TAG = re.compile(
    r"<!--.*?(?:-->|\Z)|<!\[CDATA\[|\]\]>|<[!?][A-Za-z\[][^<>]*+>"
    r"|<(/?)([A-Za-z][A-Za-z0-9:-]*+)"
    r"(?:\s*+/?>|(?=\s++[\w:-]++(?:\s++[\w:-]++)?\s*+=)"
    r"((?:=\s*+\"[^\"]{0,2000}+\"|[^<>])*+)(?:>|\Z))",
    re.DOTALL,
)
_ASIDE_CLASS = re.compile(
    r"""class\s*=\s*["'][^"']{0,200}?(?:caption|credit|byline|feedflare|sharedaddy)""", re.I
)
# A line break inside a sentence, as in hard-wrapped text.
_WRAP = re.compile(r"\n(?<![.!?\n]\n)(?=[ \t]{0,20}[a-z]+\b)|\n(?<=,\n)")
_BLOCK_MARKUP = re.compile(r"<(?:p|br|div|li)\b", re.I)
_LINK_START, _LINK_END = "\x01", "\x02"  # Free to use, as unprintable characters are gone by then.
_LINK = re.compile("\x01[^\x02]*+\x02?")
_WORD = re.compile(r"\w+")
# What follows a linked headline in a list: its outlet's name, which is no sentence.
_OUTLET_LABEL = re.compile(r"[\W_]*+(?:[A-Z][\w.'’&-]*+(?: of| the| &)*+[ ,)]*+){1,5}(?<!\.)")
_CAPTION_SHORTCODE = re.compile(r"\[caption\b[^\[]*+\[/caption\]")
_FONT_LABEL = re.compile(r"(?<=</a>)(?:\s|&nbsp;)*+<font\b[^<>]*+>[^<>]*+</font>", re.I)


def printable(text: str) -> str:
    """One line, without control characters, lone surrogates or runs of spaces."""
    if text.isprintable() and "  " not in text and "\ufffc" not in text:
        return text.strip()
    return " ".join(_UNPRINTABLE.sub("", text).split())


def plain_line(markup: str) -> str:
    """A title's text. Angle brackets around anything but an HTML tag are kept."""
    text = _unescape(_repaired(markup))
    if "<" in text:
        text = _TAG.sub(_tag_in_line, text)
    return _composed(printable(text))


def plain_paragraphs(markup: str) -> list[str]:
    """A body's paragraphs, without captions, scripts and paragraphs that are only links."""
    markup = _repaired(markup).replace("\r\n", "\n")
    if "[caption" in markup:
        markup = _CAPTION_SHORTCODE.sub("", markup)
    if "<" not in markup and "&lt;" in markup:
        markup = _unescape(markup)
    lines = _without_tags(markup) if "<" in markup else _WRAP.sub(" ", markup).splitlines()
    return [_composed(text) for line in lines if (text := printable(_unescape(line)))]


def _repaired(text: str) -> str:
    if text.isascii() or not _MISREAD_UTF8.search(text):
        return text
    from ftfy import fix_encoding  # Slow to import, and seldom needed.

    return fix_encoding(text)


def _composed(text: str) -> str:
    return text if text.isascii() else unicodedata.normalize("NFC", text)


def _unescape(text: str) -> str:
    # Only entities that end in a semicolon: html.unescape alone reads "&copy=1" as "©=1".
    for _ in range(_MAX_ESCAPINGS):
        if "&" not in text:
            break
        text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    return text


def _tag_in_line(tag: re.Match[str]) -> str:
    name = (tag[2] or "").lower()
    if not name or name in _INLINE_TAGS:
        return ""
    return " " if tag[1] or tag[3] or name == "br" or f"</{name}" in tag.string.lower() else tag[0]


def _without_tags(markup: str) -> list[str]:
    markup = _WRAP.sub(" ", _UNPRINTABLE.sub("", markup))
    if _BLOCK_MARKUP.search(markup):
        markup = markup.replace("\n", " ").replace("\r", " ")
    # Aggregators follow each linked headline with its outlet's name in grey.
    markup = _FONT_LABEL.sub("", markup)
    pieces: list[str] = []
    skipped, depth, position = "", 0, 0
    for tag in _TAG.finditer(markup):
        if not depth:
            pieces.append(markup[position : tag.start()])
        position = tag.end()
        closing, name = bool(tag[1]), (tag[2] or "").lower()
        opening = not closing and name not in _VOID_TAGS and not tag[0].endswith("/>")
        if depth:
            if name == skipped:
                depth += opening - closing
        elif opening and (name in _UNREAD_TAGS or (tag[3] and _ASIDE_CLASS.search(tag[3]))):
            skipped, depth = name, 1
            pieces.append("" if name in _INLINE_TAGS else "\n")
        elif name == "a":
            pieces.append(_LINK_END if closing else _LINK_START * opening)
        elif name in _BLOCK_TAGS:
            pieces.append("\n")
    if not depth:
        pieces.append(markup[position:])
    return [line for line in "".join(pieces).splitlines() if not _only_links(line)]


def _only_links(line: str) -> bool:
    if _LINK_START not in line:
        return False
    rest = _unescape(_LINK.sub("", line))
    if _WORD.search(rest):
        starts_linked = line.lstrip(" \t•*-").startswith(_LINK_START)
        return starts_linked and _OUTLET_LABEL.fullmatch(printable(rest)) is not None
    # Some feeds wrap the whole summary in its link: a full sentence is kept.
    text = printable(line)
    return not (line.count(_LINK_START) == 1 and text.endswith(".") and text.count(" ") >= 7)
