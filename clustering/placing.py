"""The algorithm: what happens when an article arrives."""

import math

from clustering.affinity import NEVER, affinity
from clustering.centroids import load_story
from clustering.compiled import Rows, entry_point, kernel
from clustering.copies import find_original
from clustering.layout import FOLLOWS, NONE
from clustering.model import Model
from clustering.neighbours import find_neighbours
from clustering.stories import enter, fits, found_story, log_event, merge, move
from clustering.vectors import write_vector
from clustering.vocabulary import has_room, register
from clustering.window import Scratch, Search, Window
from clustering.words import read_words

EVENTS_PER_ARTICLE = 32
HEADLINE_SIZE = 5


@entry_point
def place_articles(
    window: Window,
    scratch: Scratch,
    model: Model,
    search: Search,
    text: Rows,
    incoming: Rows,
    horizon: float,
) -> int:
    """Places the articles that are waiting in the window. Returns how many there was room for."""
    for done in range(len(incoming)):
        if not has_room(window):
            return done
        row = window.totals[0].articles
        read_words(scratch, text, incoming[done], window.articles[row])
        write_vector(window, scratch, model.traits, window.articles[row])
        find_neighbours(window, scratch, search, row)
        if not _place_copy(window, scratch, row):
            _place_report(window, scratch, model, search, row)
        for k in range(4, 6):
            delay = int(model.knobs[k])
            if 0 < delay <= row:
                _review(window, scratch, model, search, row - delay, horizon)
    return len(incoming)


@kernel
def _place_copy(window: Window, scratch: Scratch, row: int) -> bool:
    article = window.articles[row]
    copied, repeat = find_original(window, scratch, row)
    if copied == NONE:
        return False
    original = window.articles[copied].original
    story = window.articles[original].story
    if not fits(window.stories[story], article.time, article.time):
        return False
    article.original, article.copy_of, article.repeat = (
        original,
        window.articles[original].id,
        repeat,
    )
    article.story_start = min(article.time, window.stories[story].start)
    enter(window, row, story)
    register(window, row)
    return True


@kernel
def _place_report(window: Window, scratch: Scratch, model: Model, search: Search, row: int) -> None:
    article = window.articles[row]
    story, odds, finished = best_story(
        window, scratch, model, search, NONE, article.time, article.time
    )
    joins = odds > model.knobs[0]
    if not joins:
        story = row
        found_story(window.stories[row], article.id, math.inf)
    article.original, article.story_start = row, min(article.time, window.stories[story].start)
    enter(window, row, story)
    register(window, row)
    if finished != NONE and window.stories[finished].start < window.stories[story].start:
        log_event(scratch, FOLLOWS, window.stories[story].id, window.stories[finished].id)
    if joins:
        _merge_converged(window, scratch, model, search, story)


@kernel
def best_story(
    window: Window,
    scratch: Scratch,
    model: Model,
    search: Search,
    own: int,
    start: float,
    last: float,
) -> tuple[int, float, int]:
    """Of the neighbours' stories, the best for the left side and its log odds.

    Also the best that it would join, had that story not run its course.
    """
    best, best_odds, finished, finished_odds = NONE, NEVER, NONE, 0.0
    judged = 0
    for neighbour in scratch.neighbours[: scratch.counts[0].neighbours]:
        if neighbour.similarity < search.floor or judged == search.stories:
            break
        story = window.articles[neighbour.row].story
        seen = story == own
        for earlier in scratch.judged[:judged]:
            seen |= earlier == story
        if seen:
            continue
        scratch.judged[judged] = story
        judged += 1
        odds = affinity(window, scratch, model, story, NONE)
        if not fits(window.stories[story], start, last):
            if odds > finished_odds:
                finished, finished_odds = story, odds
        elif odds > best_odds:
            best, best_odds = story, odds
    return best, best_odds, finished


@kernel
def _merge_converged(
    window: Window, scratch: Scratch, model: Model, search: Search, story: int
) -> None:
    for _ in range(int(model.knobs[3])):
        load_story(window, scratch, story)
        start, last = window.stories[story].start, window.stories[story].last
        other, odds, _finished = best_story(window, scratch, model, search, story, start, last)
        if odds <= model.knobs[1]:
            return
        story = merge(window, scratch, story, other)


@kernel
def _review(
    window: Window, scratch: Scratch, model: Model, search: Search, row: int, horizon: float
) -> None:
    article = window.articles[row]
    own = window.stories[article.story]
    if article.original != row:
        return
    find_neighbours(window, scratch, search, row)
    if own.reports == 1:
        other, odds, _finished = best_story(
            window, scratch, model, search, article.story, own.start, own.last
        )
        if odds > model.knobs[2]:
            merge(window, scratch, article.story, other)
        return
    if own.start >= horizon and own.distinct != HEADLINE_SIZE:
        other, odds, _finished = best_story(
            window, scratch, model, search, article.story, own.start, own.last
        )
        if (
            odds > model.knobs[2]
            and odds > affinity(window, scratch, model, article.story, row) + model.knobs[6]
        ):
            move(window, scratch, row, other)
    if model.knobs[7]:
        _merge_converged(window, scratch, model, search, article.story)
