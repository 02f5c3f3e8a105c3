"""The records that the compiled code works on. Articles and terms refer to others by row."""

import numpy as np

from clustering.model import FEATURES, TRAITS

NONE = -1
HOUR = 3600.0
DAY = 24 * HOUR

TITLE_WORDS, TEXT_WORDS, SLUG_WORDS = 32, 80, 16  # read from an article, at most
WORD_LETTERS = 32
MOST_WORDS = TITLE_WORDS + TEXT_WORDS + SLUG_WORDS
MOST_ENTRIES = 3 * MOST_WORDS  # each word may bring a pair and a sentence mark
SAMPLE = 24  # A story is represented by its newest reports, so its size costs nothing.
FULL_WEIGHT = 255  # An article's weights are a unit vector, in steps of 1/255.

# Flags of an entry. A term with neither IN_TITLE nor IN_TEXT is from the address alone.
# CASED: seen where a capital would mean a name. MARK: no word, but an outlet's whole sentence.
IN_TITLE, IN_TEXT, CASED, CAPITAL, PAIR, NAME, MARK, NUMBER = (1 << bit for bit in range(8))
MERGED, MOVED, FOLLOWS = range(3)


def _record(**fields: object) -> np.dtype[np.void]:
    return np.dtype(list(fields.items()), align=True)


ARTICLE = _record(
    id="i8",
    time="f8",
    story_start="f8",  # when its story had started, which outlives the story's first articles
    frame="i8",  # the word order of its title, as a set of bits
    copy_of="i8",  # an article id
    outlet="u4",  # a hash, or zero if unknown
    url="u4",
    first="i4",  # its entries, heaviest first
    end="i4",
    story="i4",
    original="i4",  # the report that it copies; its own row if it is a report
    next_report="i4",  # the next older one in its story
    next_copy="i4",  # from a report to its copies, newest first
    repeat="?",
)
ENTRY = np.dtype([("term", "u4"), ("weight", "u1"), ("flags", "u1")])
STORY = _record(
    id="i8",
    start="f8",
    inherited_start="f8",  # known only from articles that have left the window
    last="f8",
    newest="i4",  # its list of reports
    reports="i4",
    distinct="i4",  # reports and wire copies
)
TERM = _record(
    hash="u4",
    reports="i4",  # document frequency
    in_text="i4",
    in_both="i4",
    cased="i4",  # times seen where a capital would mean a name
    capital="i4",
    outlet="u4",  # the last to use it
    handovers="i4",  # times that the next to use it was another outlet
    recent="f4",  # document frequency, fading with time
    postings="i4",
    posted="i4",
    row="i4",  # where a scratch table may have it; valid only if that row points back
    recent_time="f8",
)
TOTALS = _record(
    articles="i8",
    entries="i8",
    terms="i8",
    postings="i8",
    reports="i8",
    handovers="i8",
    outlet="i8",
    horizon="f8",
)

# Scratch space, which holds nothing between articles.
INCOMING = _record(title="i8", text="i8", slug="i8", end="i8", language="i8")
WORD = _record(stem="u4", sentence="u4", position="i4", length="i4", flags="u1", adjacent="?")
DRAFT = _record(
    article="i8",
    hash="u4",
    term="i4",
    flags="i4",
    count="i4",
    title_position="i4",
    text_position="i4",
    length="i4",
    in_slug="?",
    boilerplate="?",
    weight="f8",
    traits=("f4", (len(TRAITS),)),
)
CENTROID_TERM = _record(
    term="i4", flags="i4", total=("f4", (2,)), title=("f4", (2,)), reports=("i4", (2,))
)
SIDE = _record(
    size="i8",
    sampled="i8",
    rows=("i4", (SAMPLE,)),
    norm="f8",
    title_norm="f8",
    name_norm="f8",
    words="f8",
    time="f8",
)
NEIGHBOUR = _record(row="i8", similarity="f8")
COMPARISON = _record(
    features=("f4", (len(FEATURES),)), sampled=("i4", (2,)), ids=("i8", (2, SAMPLE))
)
EVENT = _record(kind="i8", subject="i8", story="i8")
COUNTS = _record(
    words="i8",
    drafts="i8",
    left_terms="i8",
    left_story="i8",
    neighbours="i8",
    comparisons="i8",
    events="i8",
)
