"""Keeps an outlet's templates (daily rates, puzzle answers, galleries) from becoming stories."""

from clustering.centroids import LEFT, RIGHT
from clustering.compiled import kernel
from clustering.copies import EDITION_SECONDS, same_frame, same_outlet
from clustering.layout import PAIR
from clustering.window import Scratch, Window

EDITIONS_SHARE = 0.125  # of the larger side; a big story may hold an outlet's daily round-up
LABEL_WORDS = 2  # as in "Photo gallery: ..."; a longer label shows in the title's frame


@kernel
def is_template(window: Window, scratch: Scratch) -> bool:
    """Whether the sides are editions of one template, or fillings that only their outlet has."""
    left, right = scratch.sides[LEFT], scratch.sides[RIGHT]
    siblings = editions = same = 0
    for one in left.rows[: left.sampled]:
        for other in right.rows[: right.sampled]:
            ours, theirs = window.articles[one], window.articles[other]
            if same_outlet(ours, theirs):
                same += 1
                if same_frame(ours, theirs):
                    siblings += 1
                    editions += abs(ours.time - theirs.time) > EDITION_SECONDS
    if same == left.sampled * right.sampled:
        return siblings > 0 or _shared_words(scratch) <= LABEL_WORDS
    return bool(editions >= EDITIONS_SHARE * max(left.sampled, right.sampled))


@kernel
def _shared_words(scratch: Scratch) -> int:
    shared = 0
    for cell in scratch.centroids[: scratch.counts[0].left_terms]:
        shared += cell.total[LEFT] * cell.total[RIGHT] > 0 and not cell.flags & PAIR
    return shared
