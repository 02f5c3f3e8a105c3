"""The first sentence of a report."""

import re
from collections.abc import Sequence

MAX_LEAD_LENGTH = 600
_PARAGRAPHS_TRIED = 5

_STOP = re.compile(
    r"""[.!?]++["'”’»)\]]*+(?= [^a-z]|(?<=[a-z]{3}\.)[A-Z][a-z]+ [a-z])"""
    r"|[。！？؟।]++[」』”）]*+(?!(?<=[」』])[とっ])"  # "と" ties a quotation to its speaker
)
_SENTENCE_ENDS = tuple(".!?…。！？؟।")
_ELLIPSES = ("…", "...")
_CLOSERS = "\"'”’»)]」』）"
_OPENING_QUOTATION = re.compile(r'["“][^"“”]{1,300}+(?:(?<=,)["”] |(?<=[?!])["”] [a-z])')
_INITIALS = re.compile(r"(?:[^\W\d]{1,2}\.)+[^\W\d]|[^\W\d]")
_NEXT_WORD = re.compile(r" ?[\"“‘'`(]*+(\w*+\.?)")

_BEFORE_NAMES = """Mr Mrs Ms Mx Dr Drs Prof Gov Govs Sen Sens Rep Reps Gen Lt Col Maj Capt Cmdr Adm
    Sgt Cpl Pvt Pfc Spc Brig Det Insp Supt Const Rev Fr Msgr Hon Pres Amb Atty Sec Asst Mt Ft Ste
    Messrs Mme Mlle Sra Hr vs v e.g i.e cf approx ca bzw Nr Cllr Coun Ald Assoc Ret Rt Wm Dep
    Comm Engr Est Lieut Pr Srta Dra Sig Dott Mgr Cdr Supv"""
_MAY_END = """Inc Corp Co Cos Ltd Bros Jr Sr St Ave Blvd Rd Dept Univ Assn etc Jan Feb Mar Apr Jun
    Jul Aug Sep Sept Oct Nov Dec Ala Ariz Ark Calif Colo Conn Del Fla Ga Ill Ind Kan Ky La Md Mass
    Mich Minn Miss Mo Mont Neb Nev Okla Ore Pa Tenn Tex Va Vt Wash Wis Wyo Ont ft lb lbs oz Rs"""
_BEFORE_NUMBERS = "No Nos no Vol vol Art Fig Ch pp Prop"
_STARTERS = """The A An It Its He She They We I You This That These Those There But And However In
    On At As If When While After Now So Here His Her Their Our What Why How Yet For With Some"""
_NEVER_FINAL, _SOMETIMES_FINAL, _NUMBERING, _SENTENCE_STARTERS = (
    frozenset(words.split()) for words in (_BEFORE_NAMES, _MAY_END, _BEFORE_NUMBERS, _STARTERS)
)


def find_lead(paragraphs: Sequence[str], language: str = "en") -> str:
    """The first sentence, passing over headings and summary lines that have no full stop.

    A sentence that the publisher, or the length limit, cut short ends in an ellipsis.
    """
    first = ""
    for paragraph in paragraphs[:_PARAGRAPHS_TRIED]:
        lead = first_sentence(paragraph, language)
        if is_whole_sentence(lead) or (lead.endswith(_ELLIPSES) and len(lead) > len(first)):
            return lead
        first = first or lead
    return first


def first_sentence(text: str, language: str = "en") -> str:
    for stop in _STOP.finditer(text, 0, MAX_LEAD_LENGTH):
        if _ends_sentence(text, stop, language) and not _is_attributed_later(text, stop.end()):
            return text[: stop.end()]
    if len(text) <= MAX_LEAD_LENGTH:
        return text
    return text[: MAX_LEAD_LENGTH - 1].rsplit(" ", 1)[0] + "…"


def _is_attributed_later(text: str, position: int) -> bool:
    """A quotation of two sentences goes on to its speaker: “We won. It is over,” she said."""
    quotation = _OPENING_QUOTATION.match(text)
    return quotation is not None and position < quotation.end()


def _ends_sentence(text: str, stop: re.Match[str], language: str) -> bool:
    following = _NEXT_WORD.match(text, stop.end())
    if following is None or not stop[0].startswith((".", "!", "?")):
        return True
    next_word = following[1]
    if next_word[:1].islower() or not next_word:
        return False
    word = text[text.rfind(" ", 0, stop.start()) + 1 : stop.start()]
    if stop[0] != ".":
        # "Yahoo! Japan", or a title in quotation marks, goes on more often than not.
        is_name = stop[0][0] != "." and word[:1].isupper()
        return not (is_name or stop[0] == "...") or next_word in _SENTENCE_STARTERS
    word = re.split(r"[-—–(\"“‘'`/]", word)[-1]
    if word in _NEVER_FINAL:
        return False
    if word in _NUMBERING:
        return not next_word[0].isdigit()
    if word in _SOMETIMES_FINAL or _INITIALS.fullmatch(word):
        return next_word in _SENTENCE_STARTERS
    # "am 3. Oktober": many languages write ordinals with a full stop.
    return not (word.isdigit() and len(word) <= 2 and (language != "en" or stop.start() <= 2))


def is_whole_sentence(lead: str) -> bool:
    ending = lead.rstrip(_CLOSERS)
    return ending.endswith(_SENTENCE_ENDS) and not ending.endswith(_ELLIPSES)
