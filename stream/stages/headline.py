"""The headline stage: story ids in; headlines, parses and patterns out."""

import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

import structlog
from sqlalchemy import Connection

from headlines import Candidate, Outcome, choose_for_parsing, write_headline
from newstext.article import HEADLINE_SIZE
from newstext.collection import Collection
from newstext.parsing import Parser
from storage import announcements, articles, headlines, jobs, stories
from storage.database import Database
from storage.stories import StoryState
from stream.active_models import ActiveModels
from stream.stages import schedule
from stream.stages.report import Report

# What a worker reads of a large story: how it began, and where it stands now.
FIRST_ARTICLES = 30
LATEST_ARTICLES = 70

log = structlog.get_logger()


@dataclass(frozen=True, slots=True)
class _Task:
    story: StoryState
    article_ids: tuple[int, ...]  # by place in the collection
    collection: Collection
    current: str | None


class HeadlineStage:
    def __init__(self, db: Database, parser: Parser, max_length: int, announce: bool) -> None:
        self._db = db
        self._parser = parser
        self._max_length = max_length
        self._announce = announce
        self._active = ActiveModels()

    def process(self, story_ids: Sequence[int]) -> Report:
        """Does these stories' jobs. A story with no job pending is passed over."""
        started = time.perf_counter()
        # 1. Read each story as it is now, whatever version its job was queued for.
        with self._db.read() as conn:
            due_times = jobs.due_times(conn, story_ids)
            tasks = _load(conn, list(due_times))
            self._active.refresh(conn)
        if not due_times:
            return Report()
        # 2. Parse and write, outside any transaction.
        parsed = self._parser.complete(
            [(task.collection, choose_for_parsing(task.collection)) for task in tasks]
        )
        outcomes = [self._write(*pair) for pair in zip(tasks, parsed, strict=True)]
        # 3. One transaction: parses, patterns, headlines, their announcements, and the jobs' end.
        with self._db.write() as conn:
            _save_parses(conn, tasks, parsed)
            published = self._store(conn, list(zip(tasks, outcomes, strict=True)))
            jobs.finish(conn, due_times)
            jobs.queue(conn, schedule.delays(stories.states(conn, due_times)))
        now = datetime.now(UTC)
        return Report(
            stories=len(tasks),
            methods=Counter(published.values()),
            rejections=sum((Counter(outcome.rejections) for outcome in outcomes), Counter()),
            delays=[max(0.0, (now - due_times[key]).total_seconds()) for key in published],
            seconds=time.perf_counter() - started,
        )

    def _write(self, task: _Task, collection: Collection) -> Outcome:
        models, length = self._active.models, self._max_length
        try:
            return write_headline(collection, "best", models, length, task.current)
        except Exception:  # one odd story must not stall the rest, or go without a headline
            log.exception("falling back to the latest title", story=task.story.id)
            return write_headline(collection, "latest-title", models, length)

    def _store(self, conn: Connection, results: Sequence[tuple[_Task, Outcome]]) -> dict[int, str]:
        """Returns the method of each headline that it published."""
        ids = [task.story.id for task, _ in results]
        now = {story.id: story for story in stories.states(conn, ids)}
        current = headlines.current(conn, ids)
        results = [
            (t, outcome) for t, outcome in results if _still_wanted(t.story, now[t.story.id])
        ]
        published = {}
        for task, outcome in results:
            best = outcome.headline
            if best and best.text != current.get(task.story.id):
                headlines.publish(conn, task.story.id, self._record(task, best, outcome))
                published[task.story.id] = best.method
        headlines.mark_headlined(conn, [task.story for task, _ in results])
        headlines.save_patterns(conn, {t.story.id: o.patterns for t, o in results if o.patterns})
        if self._announce:
            announcements.of_headlines(conn, published)
        return published

    def _record(self, task: _Task, best: Candidate, outcome: Outcome) -> headlines.Headline:
        return headlines.Headline(
            best.text,
            best.method,
            self._active.event_version,
            best.origin,
            [task.article_ids[place] for place in best.support],
            [
                headlines.Alternative(other.text, other.method, float(other.score), other.rejected)
                for other in outcome.candidates
            ],
        )


def _load(conn: Connection, story_ids: Sequence[int]) -> list[_Task]:
    current = headlines.current(conn, story_ids)
    tasks = []
    for story in stories.states(conn, story_ids):
        rows = articles.first_and_latest(conn, story.id, FIRST_ARTICLES, LATEST_ARTICLES)
        by_id = {row.id: row.article for row in rows}
        stored = headlines.load_parses(conn, by_id)
        parses = {place: stored[key] for place, key in enumerate(by_id) if key in stored}
        collection = Collection(tuple(by_id.values()), parses)
        tasks.append(_Task(story, tuple(by_id), collection, current.get(story.id)))
    return tasks


def _save_parses(conn: Connection, tasks: Sequence[_Task], parsed: Sequence[Collection]) -> None:
    fresh = {
        task.article_ids[place]: (collection.articles[place], parse)
        for task, collection in zip(tasks, parsed, strict=True)
        for place, parse in collection.parses.items()
        if place not in task.collection.parses
    }
    headlines.save_parses(conn, fresh)


def _still_wanted(read: StoryState, now: StoryState) -> bool:
    """Not if the story was merged away or shrank, or another worker did this or a later version."""
    is_large = now.article_count >= HEADLINE_SIZE
    return is_large and (now.headlined_version or 0) < read.version
