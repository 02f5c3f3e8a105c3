"""The algorithm: what happens when an article arrives."""

import math

from clustering.affinity import affinity
from clustering.centroids import load_article, load_story
from clustering.compiled import Rows, entry_point, kernel
from clustering.copies import find_original
from clustering.layout import DAY, FOLLOWS, NONE
from clustering.model import Model
from clustering.neighbours import find_neighbours
from clustering.stories import (
    LONGEST_STORY_SECONDS,
    can_leave,
    enter,
    found_story,
    joint_span,
    log_event,
    merge,
    move,
)
from clustering.vectors import write_vector
from clustering.vocabulary import has_room, register
from clustering.window import Scratch, Window
from clustering.words import read_words

LEAST_COSINE = 0.16  # with a neighbour, for its story to be judged
MOVE_COSINE = 0.2  # with a neighbour, for its place to be reconsidered
# An old story gathers loosely related news, so joining it takes better odds each day.
FRESH_DAYS, AGEING_PER_DAY = 2.0, 0.15
MOST_MERGES = 3  # for one arrival
MOST_MOVES = 3  # considered for one arrival


@entry_point
def place_articles(
    window: Window, scratch: Scratch, model: Model, text: Rows, incoming: Rows
) -> int:
    """Places the articles that are queued in the window. Returns how many there was room for."""
    for done in range(len(incoming)):
        if not has_room(window):
            return done
        row = window.totals[0].articles
        read_words(scratch, text, incoming[done], window.articles[row])
        write_vector(window, scratch, model.traits, window.articles[row])
        find_neighbours(window, scratch, row)
        if not _join_original(window, scratch, row) and _join_or_found(window, scratch, model, row):
            _merge_converged(window, scratch, model, window.articles[row].story)
            _move_early_reports(window, scratch, model, window.articles[row].story)
    return len(incoming)


@kernel
def _join_original(window: Window, scratch: Scratch, row: int) -> bool:
    """A copy goes wherever the report that it copies is."""
    article = window.articles[row]
    copied, repeat = find_original(window, scratch, row)
    if copied == NONE:
        return False
    original = window.articles[window.articles[copied].original]
    if (
        joint_span(window.stories[original.story], article.time, article.time)
        > LONGEST_STORY_SECONDS
    ):
        return False
    article.original, article.copy_of, article.repeat = original.original, original.id, repeat
    _admit(window, row, original.story)
    return True


@kernel
def _join_or_found(window: Window, scratch: Scratch, model: Model, row: int) -> bool:
    article, stories = window.articles[row], window.stories
    story, finished = best_story(window, scratch, model, article.time, article.time)
    joins = story != NONE
    if not joins:
        story = row
        found_story(stories[row], article.id, math.inf)
    article.original = row
    _admit(window, row, story)
    if finished != NONE and stories[finished].start < stories[story].start:
        log_event(scratch, FOLLOWS, stories[story].id, stories[finished].id)
    return joins


@kernel
def _admit(window: Window, row: int, story: int) -> None:
    article = window.articles[row]
    article.story_start = min(article.time, window.stories[story].start)
    enter(window, row, story)
    register(window, row)


@kernel
def best_story(
    window: Window, scratch: Scratch, model: Model, start: float, last: float
) -> tuple[int, int]:
    """Of the neighbours' stories, the one that the left side belongs with, or NONE.

    Also the one that it would belong with, had that story not run its course.
    """
    best = finished = NONE
    best_odds = finished_odds = 0.0
    judged = 0
    for neighbour in scratch.neighbours[: scratch.counts[0].neighbours]:
        if neighbour.similarity < LEAST_COSINE or judged == len(scratch.judged):
            break
        story = window.articles[neighbour.row].story
        seen = story == scratch.counts[0].left_story
        for earlier in scratch.judged[:judged]:
            seen |= earlier == story
        if seen:
            continue
        scratch.judged[judged] = story
        judged += 1
        odds = affinity(window, scratch, model, story)
        span = joint_span(window.stories[story], start, last)
        aged = odds - AGEING_PER_DAY * max(span / DAY - FRESH_DAYS, 0.0)
        if aged <= 0 or span > LONGEST_STORY_SECONDS:
            if odds > finished_odds:
                finished, finished_odds = story, odds
        elif aged > best_odds:
            best, best_odds = story, aged
    return best, finished


@kernel
def _merge_converged(window: Window, scratch: Scratch, model: Model, story: int) -> None:
    """A story that has just grown may now be the same as another near the arrival."""
    for _ in range(MOST_MERGES):
        load_story(window, scratch, story)
        grown = window.stories[story]
        other = best_story(window, scratch, model, grown.start, grown.last)[0]
        if other == NONE:
            return
        story = merge(window, scratch, story, other)


@kernel
def _move_early_reports(window: Window, scratch: Scratch, model: Model, story: int) -> None:
    """A report that came before its story had formed may have joined the wrong one."""
    for neighbour in scratch.neighbours[: min(scratch.counts[0].neighbours, MOST_MOVES)]:
        article = window.articles[neighbour.row]
        if (
            neighbour.similarity >= MOVE_COSINE
            and article.story != story
            and can_leave(window, neighbour.row)
            and joint_span(window.stories[story], article.story_start, article.time)
            <= LONGEST_STORY_SECONDS
        ):
            load_article(window, scratch, neighbour.row)
            odds = affinity(window, scratch, model, story)
            if odds > 0 and odds > affinity(window, scratch, model, article.story):
                move(window, scratch, neighbour.row, story)
