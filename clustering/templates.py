"""Keeps an outlet's templates (daily rates, puzzle answers, galleries) from becoming stories."""

from clustering.centroids import LEFT, RIGHT
from clustering.compiled import kernel
from clustering.copies import EDITION_SECONDS, same_frame, same_outlet
from clustering.layout import PAIR
from clustering.window import Scratch, Window

# Pairs with one frame, for each report of the larger side. A big story may hold a few.
EDITIONS_SHARE, FILLINGS_SHARE = 0.125, 0.5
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
    larger = max(left.sampled, right.sampled)
    if same == left.sampled * right.sampled:
        return bool(siblings >= FILLINGS_SHARE * larger or _shared_words(scratch) <= LABEL_WORDS)
    return bool(editions >= EDITIONS_SHARE * larger)


@kernel
def _shared_words(scratch: Scratch) -> int:
    shared = 0
    for cell in scratch.centroids[: scratch.counts[0].left_terms]:
        shared += cell.total[LEFT] * cell.total[RIGHT] > 0 and not cell.flags & PAIR
    return shared
