"""The learnt decision: do these two sides report the same event?"""

import math

from clustering.centroids import LEFT, RIGHT, cosine_with_left, sample_story, sum_side
from clustering.compiled import Rows, kernel
from clustering.copies import from_one_template, same_outlet
from clustering.layout import DAY, FEATURES, NAME, NONE, PAIR
from clustering.model import Model
from clustering.window import Scratch, Window

NEVER = -math.inf
TEMPLATE_SHARE = 0.2


@kernel
def affinity(window: Window, scratch: Scratch, model: Model, story: int, without: int) -> float:
    """Log odds that the left side belongs with a story, leaving one report out of that."""
    counts = scratch.counts[0]
    sample_story(window, scratch.sides[RIGHT], story, without)
    if scratch.sides[RIGHT].sampled == 0 or _is_template(window, scratch):
        return NEVER
    sum_side(window, scratch, RIGHT)
    comparison = scratch.comparisons[counts.comparisons % len(scratch.comparisons)]
    counts.comparisons += 1
    for which in range(2):
        side = scratch.sides[which]
        comparison.sampled[which] = side.sampled
        for at in range(side.sampled):
            comparison.ids[which, at] = window.articles[side.rows[at]].id
    features = comparison.features
    _compare_terms(window, scratch, features)
    _compare_reports(window, scratch, features)
    _compare_with_rivals(window, scratch, story, features)

    total = model.output[0]
    for unit in range(len(model.hidden)):
        activation = model.hidden[unit, FEATURES]
        for index in range(FEATURES):
            activation += model.hidden[unit, index] * features[index]
        total += model.output[unit + 1] * (activation if unit == 0 else math.tanh(activation))
    return float(total)


@kernel
def _is_template(window: Window, scratch: Scratch) -> bool:
    left, right = scratch.sides[LEFT], scratch.sides[RIGHT]
    siblings = 0
    for one in left.rows[: left.sampled]:
        for other in right.rows[: right.sampled]:
            siblings += from_one_template(window.articles[one], window.articles[other])
    return bool(siblings >= TEMPLATE_SHARE * max(left.sampled, right.sampled))


@kernel
def _compare_terms(window: Window, scratch: Scratch, features: Rows) -> None:
    left, right = scratch.sides[LEFT], scratch.sides[RIGHT]
    pending = left.rows[0] == window.totals[0].articles  # not yet in the terms' counts
    cosine = titles = names = pairs = first = second = third = 0.0
    breadth = plain_breadth = exclusive = core = minimum = hot = 0.0
    for cell in scratch.centroids[: scratch.counts[0].left_terms]:
        ours, theirs = cell.total[LEFT] / left.norm, cell.total[RIGHT] / right.norm
        product = ours * theirs
        if product == 0:
            continue
        cosine += product
        titles += cell.title[LEFT] * cell.title[RIGHT]
        both = cell.reports[LEFT] / left.sampled * cell.reports[RIGHT] / right.sampled
        breadth += both
        core += product * both
        minimum += min(ours, theirs) ** 2
        here = (
            cell.reports[LEFT] * left.size / left.sampled
            + cell.reports[RIGHT] * right.size / right.sampled
        )
        term = window.terms[cell.term]
        share = min(here / max(term.reports + pending, 1), 1.0)
        exclusive += product * share
        hot += both * math.sqrt(share)
        if cell.flags & PAIR:
            pairs += both
        elif cell.flags & NAME:
            names += product
        else:
            plain_breadth += both
        third = max(third, min(second, product))
        second = max(second, min(first, product))
        first = max(first, product)
    features[0] = cosine
    features[1] = math.log(cosine + 0.05)
    features[2] = titles / (left.title_norm * right.title_norm)
    features[3] = names
    features[4] = names * left.norm * right.norm / (left.name_norm * right.name_norm + 0.05)
    features[5] = first
    features[6] = second + third
    features[7] = math.log(1 + breadth)
    features[8] = math.log(1 + plain_breadth)
    features[9] = math.log(1 + pairs)
    features[10] = math.sqrt(exclusive)
    features[11] = math.log(1 + hot)
    features[12] = core
    features[13] = minimum
    features[14] = min(left.name_norm / left.norm, right.name_norm / right.norm)


@kernel
def _compare_reports(window: Window, scratch: Scratch, features: Rows) -> None:
    left, right = scratch.sides[LEFT], scratch.sides[RIGHT]
    nearest, gap, same = 0.0, math.inf, 0
    for other in right.rows[: right.sampled]:
        nearest = max(nearest, cosine_with_left(window, scratch, other))
        for one in left.rows[: left.sampled]:
            gap = min(gap, abs(window.articles[one].time - window.articles[other].time))
            same += same_outlet(window.articles[one], window.articles[other])
    features[15] = nearest
    features[16] = features[0] * left.norm * right.norm / (left.sampled * right.sampled)
    features[17] = math.log(min(left.size, right.size))
    features[18] = math.log(min(max(left.size, right.size), 64))
    features[19] = left.norm * right.norm / (left.sampled * right.sampled)
    features[20] = math.log(1 + min(left.words, right.words))
    features[21] = math.log(1 + max(left.words, right.words))
    features[22] = math.log(0.1 + gap / DAY)
    features[23] = math.log(0.5 + abs(left.time - right.time) / DAY)
    features[24] = same / (left.sampled * right.sampled)


@kernel
def _compare_with_rivals(window: Window, scratch: Scratch, story: int, features: Rows) -> None:
    """On a crowded subject, it takes more to be the same event."""
    own = (
        window.articles[scratch.sides[LEFT].rows[0]].story if scratch.sides[LEFT].size > 1 else NONE
    )
    best = total = 0.0
    rivals = 0
    for neighbour in scratch.neighbours[: scratch.counts[0].neighbours]:
        home = window.articles[neighbour.row].story
        if rivals < 4 and home != story and home != own:
            best, total, rivals = (
                max(best, neighbour.similarity),
                total + neighbour.similarity,
                rivals + 1,
            )
    features[25] = best
    features[26] = total / 4
    features[27] = math.log(window.totals[0].reports + 1000) - 9
