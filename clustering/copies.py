"""Recognises an outlet's repeats of its own article, and wire copies."""

from clustering.centroids import left_row
from clustering.compiled import Row, kernel
from clustering.layout import HOUR, IN_TEXT, IN_TITLE, NONE, PAIR
from clustering.window import Scratch, Window

EDITION_SECONDS = 18 * HOUR  # Nearly the same words after this long are the next day's edition.
LEAST_COSINE = 0.25  # Below this, shared words are boilerplate.
RETITLED_COSINE = 0.5
TELLING_WORDS = 4  # A shorter title or text may be the same by chance.
UNIQUE_WORDS = 7  # A shorter one may recur on another day.
# Shares of words in common.
RELATED, REVISED, NEARLY_SAME, SAME = 0.3, 0.6, 0.75, 0.9
SAME_FRAME = 0.55  # the share of word pairs that two titles from one template have in common
COPIES_SEARCHED = 256


@kernel
def find_original(window: Window, scratch: Scratch, row: int) -> tuple[int, bool]:
    """The neighbour that the left side copies, or NONE, and whether it is its outlet's own."""
    article, wire = window.articles[row], NONE
    for neighbour in scratch.neighbours[: scratch.counts[0].neighbours]:
        if neighbour.similarity < LEAST_COSINE:
            break
        other = window.articles[neighbour.row]
        if _is_copy(window, scratch, article, other, neighbour.similarity):
            if _same_publisher(article, other):
                return neighbour.row, True
            if wire == NONE:
                wire = neighbour.row
    if wire == NONE:
        return NONE, False
    # Among many equal copies, the outlet's own may not be one of the neighbours.
    copy = window.articles[wire].original
    for _ in range(COPIES_SEARCHED):
        if _same_publisher(article, window.articles[copy]):
            return copy, True
        copy = window.articles[copy].next_copy
        if copy == NONE:
            break
    return wire, False


@kernel
def same_outlet(one: Row, other: Row) -> bool:
    return bool(one.outlet != 0 and one.outlet == other.outlet)


@kernel
def _same_publisher(one: Row, other: Row) -> bool:
    return bool(one.outlet == other.outlet and (one.outlet or (one.url and one.url == other.url)))


@kernel
def _is_copy(window: Window, scratch: Scratch, article: Row, other: Row, cosine: float) -> bool:
    title_words, fewer, more = _overlap(window, scratch, article, other, IN_TITLE)
    title, untitled = title_words / max(fewer + more - title_words, 1), fewer == 0
    text_words, fewer, more = _overlap(window, scratch, article, other, IN_TEXT)
    has_texts = fewer >= TELLING_WORDS
    text = text_words / fewer if has_texts else 0.0  # of the shorter: feeds cut texts short
    own = _same_publisher(article, other)
    same_address = own and article.url != 0 and article.url == other.url

    unchanged = (title == 1 or untitled) and (text == 1 or not has_texts)
    if unchanged and max(title_words, text_words) >= UNIQUE_WORDS:
        return True
    if same_address and (text if has_texts else title) >= REVISED:
        return True
    if abs(article.time - other.time) > EDITION_SECONDS:
        return False
    retitled = cosine >= RETITLED_COSINE and (own or text_words >= UNIQUE_WORDS)
    if text >= SAME and (title >= REVISED or retitled):
        return True
    telling_title = title_words >= TELLING_WORDS
    if same_address and title >= RELATED and (text >= RELATED or telling_title or not has_texts):
        return True
    if title < (NEARLY_SAME if own else SAME) or not (own or same_frame(article, other)):
        return False
    return text >= REVISED if has_texts else telling_title or (own and title == 1)


@kernel
def _overlap(
    window: Window, scratch: Scratch, left: Row, right: Row, field: int
) -> tuple[int, int, int]:
    """The words of a field that both articles have, and the smaller and larger of their counts."""
    shared = lefts = rights = 0
    for entry in window.entries[left.first : left.end]:
        lefts += entry.flags & (field | PAIR) == field
    for entry in window.entries[right.first : right.end]:
        if entry.flags & (field | PAIR) == field:
            rights += 1
            at = left_row(window, scratch, entry.term)
            shared += at != NONE and scratch.centroids[at].flags & field != 0
    return shared, min(lefts, rights), max(lefts, rights)


@kernel
def same_frame(one: Row, other: Row) -> bool:
    """Whether two titles are mostly the same words in the same order."""
    pairs = min(_bits(one.frame), _bits(other.frame))
    return pairs > 1 and _bits(one.frame & other.frame) >= SAME_FRAME * pairs


@kernel
def _bits(value: int) -> int:
    count = 0
    while value:
        value, count = value & (value - 1), count + 1
    return count
