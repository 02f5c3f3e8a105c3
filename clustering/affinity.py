"""The learnt decision: do these two sides report the same event?"""

import math

from clustering.centroids import LEFT, RIGHT, sample_story, sum_side
from clustering.compiled import Rows, kernel
from clustering.layout import DAY, NAME, NUMBER, PAIR
from clustering.model import Model
from clustering.templates import is_template
from clustering.vectors import PRIOR_REPORTS
from clustering.window import Scratch, Window

NEVER = -math.inf
RIVALS = 4
LARGE_STORY = 64  # reports, beyond which size says no more


@kernel
def affinity(window: Window, scratch: Scratch, model: Model, story: int) -> float:
    """Log odds that the left side belongs with a story, or with the rest of its own."""
    sample_story(window, scratch.sides[RIGHT], story, scratch.sides[LEFT].rows[0])
    sum_side(window, scratch, RIGHT)
    if is_template(window, scratch):
        return NEVER
    features = scratch.comparisons[_next_comparison(window, scratch)].features
    _compare_terms(window, scratch, features)
    _compare_sides(window, scratch, features)
    features[16] = _crowding(window, scratch, story)

    features[17] = 1  # for the bias
    odds = 0.0
    for index in range(len(features)):
        odds += model.features[index] * features[index]
    return odds


@kernel
def _next_comparison(window: Window, scratch: Scratch) -> int:
    """A row for the features, with a note of who is compared, which refitting reads."""
    counts = scratch.counts[0]
    row = counts.comparisons % len(scratch.comparisons)
    comparison = scratch.comparisons[row]
    counts.comparisons += 1
    for which in range(2):
        side = scratch.sides[which]
        comparison.sampled[which] = side.sampled
        for at in range(side.sampled):
            comparison.ids[which, at] = window.articles[side.rows[at]].id
    return int(row)


@kernel
def _compare_terms(window: Window, scratch: Scratch, features: Rows) -> None:
    """How much the sides share, and whether that is more than a subject's name."""
    left, right = scratch.sides[LEFT], scratch.sides[RIGHT]
    reports = window.totals[0].reports + PRIOR_REPORTS
    cosine = titles = names = numbers = information = exclusive = first = second = third = 0.0
    for cell in scratch.centroids[: scratch.counts[0].left_terms]:
        if cell.total[LEFT] * cell.total[RIGHT] == 0:
            continue
        product = cell.total[LEFT] * cell.total[RIGHT] / (left.norm * right.norm)
        cosine += product
        titles += cell.title[LEFT] * cell.title[RIGHT]
        names += product * (cell.flags & NAME != 0)
        third = max(third, min(second, product))
        second = max(second, min(first, product))
        first = max(first, product)
        if cell.flags & PAIR:
            continue
        term = window.terms[cell.term]
        ours, theirs = cell.reports[LEFT] / left.sampled, cell.reports[RIGHT] / right.sampled
        information += ours * theirs * math.log(reports / (term.reports + 1))
        numbers += ours * theirs * (cell.flags & NUMBER != 0)
        if not cell.flags & NAME:
            share = (ours * left.size + theirs * right.size) / (term.recent + 1)
            exclusive += product * math.sqrt(min(share, 1.0))
    coherence = left.norm * right.norm / (left.sampled * right.sampled)
    features[0] = math.log(cosine + 0.05)
    features[1] = cosine * coherence  # the mean cosine of a report on each side
    features[2] = coherence
    features[3] = titles / (left.title_norm * right.title_norm)
    features[4] = names * left.norm * right.norm / (left.name_norm * right.name_norm + 0.05)
    features[5] = first
    features[6] = second + third
    features[7] = math.log(3 + information)
    features[8] = math.log(1 + numbers)
    features[9] = math.sqrt(exclusive)  # plain words that few other reports have used of late


@kernel
def _compare_sides(window: Window, scratch: Scratch, features: Rows) -> None:
    left, right = scratch.sides[LEFT], scratch.sides[RIGHT]
    gap = math.inf
    for other in right.rows[: right.sampled]:
        for one in left.rows[: left.sampled]:
            gap = min(gap, abs(window.articles[one].time - window.articles[other].time))
    features[10] = math.log(min(left.size, right.size, LARGE_STORY))
    features[11] = math.log(min(max(left.size, right.size), LARGE_STORY))
    features[12] = math.log(1 + min(left.words, right.words))
    features[13] = math.log(1 + max(left.words, right.words))
    features[14] = gap / DAY
    features[15] = math.log(0.5 + abs(left.time - right.time) / DAY)


@kernel
def _crowding(window: Window, scratch: Scratch, story: int) -> float:
    """The mean cosine of the nearest articles on neither side. A busy subject has many events."""
    own = scratch.counts[0].left_story
    total, rivals = 0.0, 0
    for neighbour in scratch.neighbours[: scratch.counts[0].neighbours]:
        home = window.articles[neighbour.row].story
        if rivals < RIVALS and home != story and home != own:
            total, rivals = total + neighbour.similarity, rivals + 1
    return total / RIVALS
