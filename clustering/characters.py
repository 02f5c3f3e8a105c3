"""Text as an array of folded characters, each with its kind."""

import unicodedata

import numpy as np
from numpy.typing import NDArray

# A character is its folded code point, with its kind above KIND_SHIFT. Zero is "not yet seen".
GAP, ACCENT, LOWER, UPPER, DIGIT, UNSPACED = range(1, 7)
KIND_SHIFT = 24
CODE_MASK = (1 << KIND_SHIFT) - 1

_UNSPACED_SCRIPTS = ("CJK", "HIRAGANA", "KATAKANA", "HANGUL", "THAI", "LAO", "KHMER", "MYANMAR")
_FIRST_INDIC_CODE = 0x900  # From here on, combining marks are vowels that are always written.
_known = np.zeros(0x110000, np.int32)


def fold(text: str) -> NDArray[np.int32]:
    """One value for each character of `text`, without case or accents."""
    codes = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.int32)
    folded = _known.take(codes)
    if folded.all():
        return folded
    for code in set(codes[folded == 0].tolist()):
        _known[code] = _describe(chr(code))
    return _known.take(codes)


def _describe(character: str) -> int:
    category = unicodedata.category(character)
    if category == "Cf" or (category[0] == "M" and ord(character) < _FIRST_INDIC_CODE):
        return ACCENT << KIND_SHIFT
    if category == "Nd":
        return DIGIT << KIND_SHIFT | ord("0") + int(character)
    if category[0] not in "LM":
        return GAP << KIND_SHIFT | ord(character)
    if unicodedata.name(character, "").startswith(_UNSPACED_SCRIPTS):
        return UNSPACED << KIND_SHIFT | ord(character)
    plain = unicodedata.normalize("NFKD", character)[0].casefold()[0]
    return (UPPER if character.isupper() else LOWER) << KIND_SHIFT | ord(plain)
