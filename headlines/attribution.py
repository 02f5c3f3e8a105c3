"""Whether a cut makes somebody's words into the story's own."""

import re

from headlines.cleaning import clean_title
from headlines.style import quotations
from headlines.wording import FUNCTION_TERMS, terms
from newstext.sentence import Sentence

_SPEAKER_LAST = re.compile(
    r"(?:[,'’\"”] (?:[\w.'’-]+ ){0,5}(says?|said|claims?|warns?|alleges?|finds?|shows?|suggests?"
    r"|rules?|hears?|told|reveals?|argues?|admits?|reports?|insists?|believes?|concludes?|estimates?)"
    r"(?: [\w.'’-]+){0,4}|(?::| [-–—]) (?:[\w.'’-]+ ){0,2}([\w'’-]+))\.?$",
    re.IGNORECASE,
)
_SPEAKER_FIRST = re.compile(r"((?:[\w.'’-]+ ){0,3}[\w.'’-]+): ")
_SUBJECT_MATTER = re.compile(
    r"\b(?:\d{4}|war|crisis|conflict|riots?|protests?|shooting|stabbing|crash|fires?|floods?|storm"
    r"|attacks?|trial|case|inquiry|elections?|strikes?|earthquake|explosion|disaster|live|latest"
    r"|news|updates?|watch|video|breaking|exclusive|revealed|photos|pictured|briefing|ceiling)$",
    re.IGNORECASE,
)


def loses_quotation(text: str, sentence: Sentence) -> bool:
    """Words that the source puts in someone's mouth must stay there."""
    unquoted = set(terms(text)).difference(*map(terms, quotations(text))) - FUNCTION_TERMS
    quoted = quotations(sentence.text)
    outside = sentence.text
    for quotation in quoted:
        outside = outside.replace(quotation, " ")
    return any(unquoted.intersection(terms(q)).difference(terms(outside)) for q in quoted)


def loses_speaker(text: str, title: Sentence) -> bool:
    """Read from the punctuation, since the parser mistakes "Police: ..." and "... - report"."""
    marked: list[str] = []
    if last := _SPEAKER_LAST.search(title.text):
        marked.append(last[1] or last[2])
    if first := _SPEAKER_FIRST.match(clean_title(title.text)):
        marked.append(first[1])
    speakers = (words for words in marked if not _SUBJECT_MATTER.search(words))
    return any(not set(terms(text)).issuperset(terms(words)[-1:]) for words in speakers)
