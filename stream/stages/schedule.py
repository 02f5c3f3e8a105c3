"""When a story is due for a headline, or for another look at the one that it has."""

from collections.abc import Iterable
from datetime import timedelta

from newstext.article import HEADLINE_SIZE
from storage.stories import StoryState

URGENT_GROWTH = 1.4  # a story that grew by this factor is looked at again at once
PAUSE_PER_ARTICLE = timedelta(seconds=10)  # smaller changes wait, and more so in a large story
LONGEST_PAUSE = timedelta(minutes=30)


def delays(stories: Iterable[StoryState]) -> dict[int, timedelta]:
    """How long each story that needs a worker can wait for one."""
    return {
        story.id: _delay(story)
        for story in stories
        if story.article_count >= HEADLINE_SIZE and story.headlined_version != story.version
    }


def _delay(story: StoryState) -> timedelta:
    if story.article_count >= (story.headlined_count or 0) * URGENT_GROWTH:
        return timedelta()
    return min(story.article_count * PAUSE_PER_ARTICLE, LONGEST_PAUSE)
