"""Stories as lists of reports: founding, joining, merging and moving."""

import math

from clustering.compiled import Row, kernel
from clustering.layout import DAY, MERGED, MOVED, NONE, SAMPLE
from clustering.window import Scratch, Window
from newstext.article import HEADLINE_SIZE

LONGEST_STORY_SECONDS = 14 * DAY


@kernel
def log_event(scratch: Scratch, kind: int, subject: int, story: int) -> None:
    counts = scratch.counts[0]
    event = scratch.events[counts.events]
    event.kind, event.subject, event.story = kind, subject, story
    counts.events += 1


@kernel
def joint_span(story: Row, start: float, last: float) -> float:
    """How long the story would run if it took in this stretch of time."""
    return float(max(story.last, last) - min(story.start, start))


@kernel
def found_story(story: Row, story_id: int, inherited_start: float) -> None:
    story.id, story.inherited_start = story_id, inherited_start
    _empty(story)


@kernel
def _empty(story: Row) -> None:
    story.start, story.last = story.inherited_start, -math.inf
    story.newest, story.reports, story.distinct = NONE, 0, 0


@kernel
def enter(window: Window, row: int, story_row: int) -> None:
    """Adds the newest article to a story, as a report or as a copy of its original."""
    article, story = window.articles[row], window.stories[story_row]
    if article.original == row:
        article.next_report, article.next_copy, story.newest = story.newest, NONE, row
        story.reports += 1
    else:
        original = window.articles[article.original]
        article.next_copy, original.next_copy = original.next_copy, row
    _count(story, story_row, article)


@kernel
def _count(story: Row, story_row: int, article: Row) -> None:
    article.story = story_row
    story.distinct += not article.repeat
    story.start, story.last = min(story.start, article.story_start), max(story.last, article.time)


@kernel
def _take(window: Window, story_row: int, first: int) -> None:
    """Weaves a list of reports, newest first, into a story's, and counts them and their copies."""
    articles, story = window.articles, window.stories[story_row]
    newer, older, row = NONE, story.newest, first
    while row != NONE:
        while older > row:
            newer, older = older, articles[older].next_report
        following, articles[row].next_report = articles[row].next_report, older
        if newer == NONE:
            story.newest = row
        else:
            articles[newer].next_report = row
        story.reports += 1
        copy = row
        while copy != NONE:
            _count(story, story_row, articles[copy])
            copy = articles[copy].next_copy
        newer, row = row, following


@kernel
def merge(window: Window, scratch: Scratch, one: int, other: int) -> int:
    """Returns the survivor: the larger, which is the likelier to have a headline, or the older."""
    stories = window.stories
    if (stories[one].distinct, stories[other].id) < (stories[other].distinct, stories[one].id):
        one, other = other, one
    survivor, dead = stories[one], stories[other]
    survivor.inherited_start = min(survivor.inherited_start, dead.inherited_start)
    survivor.start = min(survivor.start, dead.start)
    _take(window, one, dead.newest)
    _empty(dead)
    log_event(scratch, MERGED, dead.id, survivor.id)
    return one


@kernel
def can_leave(window: Window, row: int) -> bool:
    """Whether a report may move. No story that has earned a headline falls back below that."""
    story, leaving, copy = window.stories[window.articles[row].story], 0, row
    if window.articles[row].original != row or not 1 < story.reports <= SAMPLE:
        return False
    if story.start < window.totals[0].horizon:  # Not all of it is here to be counted.
        return False
    while copy != NONE:
        leaving += not window.articles[copy].repeat
        copy = window.articles[copy].next_copy
    return not story.distinct - leaving < HEADLINE_SIZE <= story.distinct


@kernel
def move(window: Window, scratch: Scratch, row: int, target: int) -> None:
    """Moves a report, with its copies, out of a story that has other reports."""
    articles, source = window.articles, window.articles[row].story
    rest = window.stories[source].newest
    if rest == row:
        rest = articles[row].next_report
    else:
        newer = rest
        while articles[newer].next_report != row:
            newer = articles[newer].next_report
        articles[newer].next_report = articles[row].next_report
    articles[row].next_report = NONE
    _empty(window.stories[source])
    _take(window, source, rest)
    _take(window, target, row)
    log_event(scratch, MOVED, articles[row].id, window.stories[target].id)
