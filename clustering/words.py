"""Cuts an article into stemmed words, in any script."""

from clustering.characters import ACCENT, CODE_MASK, DIGIT, GAP, KIND_SHIFT, LOWER, UNSPACED, UPPER
from clustering.compiled import Row, Rows, kernel
from clustering.layout import (
    CAPITAL,
    CASED,
    IN_TEXT,
    IN_TITLE,
    NUMBER,
    SLUG_WORDS,
    TEXT_WORDS,
    TITLE_WORDS,
)
from clustering.stopwords import HASH_MASK, HASH_PRIME, HASH_SEED, STOP_HASHES, STOP_LANGUAGES
from clustering.window import Scratch

STEM_LETTERS = 6  # Cutting words short joins their forms in most languages.
_D, _E, _G, _I, _N, _S, _U, _Y = map(ord, "deginsuy")
_DOT, _COMMA, _SPACE, _HYPHEN, _NEWLINE, _BANG, _QUERY, _CJK_STOP = map(ord, ".,\x20-\n!?。")


@kernel
def mix(value: int, code: int) -> int:
    return (value ^ code) * HASH_PRIME & HASH_MASK


@kernel
def read_words(scratch: Scratch, text: Rows, incoming: Row, article: Row) -> None:
    """Fills `scratch.words` from the title, the text and the address, and sets the frame."""
    counts = scratch.counts[0]
    counts.words = 0
    for field, start, end, most in (
        (IN_TITLE, incoming.title, incoming.text, TITLE_WORDS),
        (IN_TEXT, incoming.text, incoming.slug, TEXT_WORDS),
        (0, incoming.slug, incoming.end, SLUG_WORDS),
    ):
        frame = _read_field(scratch, text[start:end], field, most, incoming.language)
        if field == IN_TITLE:
            article.frame = frame
            _doubt_title_case(scratch.words[: counts.words])


@kernel
def _read_field(scratch: Scratch, text: Rows, field: int, most: int, language: int) -> int:
    """Appends a field's content words. Returns a bit for each pair of successive words."""
    counts, words = scratch.counts[0], scratch.words
    limit, opening = counts.words + most, counts.words
    at = position = frame = previous = 0
    sentence, opens, adjacent = HASH_SEED, True, False
    while at < len(text) and counts.words < limit:
        kind, code = text[at] >> KIND_SHIFT, text[at] & CODE_MASK
        if kind <= ACCENT:
            adjacent &= code in (_SPACE, _HYPHEN)
            if code in (_DOT, _NEWLINE, _BANG, _QUERY, _CJK_STOP):
                for index in range(opening, counts.words):
                    words[index].sentence = sentence
                sentence, opens, opening = HASH_SEED, True, counts.words
            at += 1
            continue
        at, whole, length, digits = _read_word(text, at, scratch.letters)
        shape = 1 if digits else whole  # "day 412" and "day 413" have one frame
        frame |= 1 << (mix(mix(previous, 1), shape) >> 20 & 63)
        sentence, previous = mix(sentence, whole), shape
        plain = kind != UNSPACED and not digits
        ignored = (plain and length == 1) or (digits and not field) or _is_stop(whole, language)
        if not ignored:
            word = words[counts.words]
            word.stem = _stem(scratch.letters, length) if plain else whole
            word.position, word.length, word.adjacent = position, length, adjacent
            word.flags = field | (NUMBER if kind == DIGIT else 0)
            if field and kind in (LOWER, UPPER):
                word.flags |= (CAPITAL if kind == UPPER else 0) | (0 if opens else CASED)
            counts.words += 1
        position, opens, adjacent = position + 1, False, not ignored
    for index in range(opening, counts.words):
        words[index].sentence = sentence
    return frame | 1 << (mix(previous, 2) >> 20 & 63)


@kernel
def _read_word(text: Rows, at: int, letters: Rows) -> tuple[int, int, int, bool]:
    """Where the word ends, its hash, its length, and whether it has a digit.

    "U.N." is "un" and "2,000" is "2000". A script without spaces gives overlapping pairs.
    """
    if text[at] >> KIND_SHIFT == UNSPACED:
        value = mix(HASH_SEED, text[at] & CODE_MASK)
        paired = at + 1 < len(text) and text[at + 1] >> KIND_SHIFT == UNSPACED
        return at + 1, mix(value, text[at + 1] & CODE_MASK) if paired else value, 4, False
    value, length, run, digits = HASH_SEED, 0, 0, False
    while at < len(text):
        kind, code = text[at] >> KIND_SHIFT, text[at] & CODE_MASK
        if kind == UNSPACED:
            break
        if kind == GAP:
            if code not in (_DOT, _COMMA) or at + 1 == len(text):
                break
            before, after = text[at - 1] >> KIND_SHIFT, text[at + 1] >> KIND_SHIFT
            initials = code == _DOT and run == 1 and before == after == UPPER
            if not (initials or before == after == DIGIT):
                break
            run = 0
        elif kind != ACCENT:
            if length < len(letters):
                letters[length] = code
                length += 1
            value, run, digits = mix(value, code), run + 1, digits or kind == DIGIT
        at += 1
    return at, value, length, digits


@kernel
def _is_stop(value: int, language: int) -> bool:
    slot = value % len(STOP_HASHES)
    while STOP_HASHES[slot] != 0 and STOP_HASHES[slot] != value:
        slot = (slot + 1) % len(STOP_HASHES)
    return bool(STOP_LANGUAGES[slot] & language)


@kernel
def _stem(letters: Rows, length: int) -> int:
    """One hash for "ban", "bans", "banned" and "banning"; for "Ukraine" and "Ukrainian"."""
    if length > 3 and letters[length - 1] == _S and letters[length - 2] not in (_S, _U):
        length -= 1
    last = letters[length - 1]
    if length > 5 and last == _G and letters[length - 2] == _N and letters[length - 3] == _I:
        length -= 3
    elif length > 4 and last == _D and letters[length - 2] == _E:
        length -= 2
    if length > 3 and letters[length - 1] == _E:
        length -= 1
    if length > 3 and letters[length - 1] == letters[length - 2]:
        length -= 1
    if letters[length - 1] == _Y:
        letters[length - 1] = _I
    value = HASH_SEED
    for index in range(min(length, STEM_LETTERS)):
        value = mix(value, letters[index])
    return value


@kernel
def _doubt_title_case(title: Rows) -> None:
    """In a Title That Capitalises Every Word, a capital says nothing."""
    for word in title:
        if word.flags & (CASED | CAPITAL) == CASED:
            return
    for word in title:
        word.flags &= ~(CASED | CAPITAL)
