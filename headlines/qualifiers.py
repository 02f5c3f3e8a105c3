"""Words that keep a statement from being a plain fact."""

from collections.abc import Sequence

from headlines.wording import term_set

REACH = 4  # terms; "is expected to soon resign" still governs "resign"

NEGATIONS = term_set(
    """not no never nor neither none nobody nothing without cannot deny denial refuse reject fail
    dismiss false falsely fake hoax untrue unlikely debunk decline avoid avert foil thwart"""
)
PROSPECTS = term_set(
    """will would may might could should must can if unless whether expect plan consider weigh mull
    propose proposal seek sought want hope aim urge vow threaten threat risk possible potential
    likely poised prepare bid try attempt nearly almost await preview"""
)
HEARSAY = term_set(
    """allege allegedly allegation accuse accusation claim suspect suspicion charge rumor rumour
    reportedly apparent apparently appear seem believe suggest purported supposedly unconfirmed
    speculation fear"""
)
SPEECH = term_set(
    "say said tell told warn according report source insist argue testify prosecutor lawsuit"
)
QUALIFIERS = NEGATIONS | PROSPECTS | HEARSAY
# Modifiers without which the rest says something else.
LIMITERS = QUALIFIERS | term_set(
    """former ex deputy vice acting interim shadow assistant least than about around roughly almost
    some few most half only partly partial temporary briefly first last other anti non pro mock
    wrongly accidentally involuntary future draft tentative preliminary opposition rebel until
    fatally barely hardly slightly relatively falsely primary"""
)
# What these govern cannot be widened: to ban "cars from the centre" is not to ban "cars".
RESTRICTING = NEGATIONS | term_set(
    """ban bar block stop halt outlaw prohibit forbid suspend limit restrict restriction curb cap
    end pull withdraw legalize legalise"""
)
_UNFULFILLED = QUALIFIERS | term_set("before ahead")
_DOUBTS = NEGATIONS | HEARSAY | term_set("may might could consider weigh mull try attempt")
_ACCUSERS = term_set("allege claim prosecutor lawsuit")


def is_qualified(wording: Sequence[str], at: int) -> bool:
    """Whether the term at this index is denied, alleged or yet to happen."""
    before = wording[max(at - REACH, 0) : at]
    return (
        "to" in before[-1:]
        or tuple(before[-2:]) == ("to", "be")
        or bool(_UNFULFILLED.intersection(before))
    )


def is_doubted(wording: Sequence[str], at: int) -> bool:
    """Whether the term at this index is denied, alleged or merely possible."""
    return bool(
        _DOUBTS.intersection(wording[max(at - REACH, 0) : at])
        or _ACCUSERS.intersection(wording[max(at + 1, len(wording) - REACH) :])
    )
