"""The cluster stage: articles in; stored articles, stories and headline jobs out."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime

from sqlalchemy import Connection

from clustering import WINDOW_SECONDS, Changes, Clusterer, Member
from newstext.article import HEADLINE_SIZE, Article, Rejected
from newstext.identity import identity
from storage import announcements, articles, inbox, jobs, positions, quarantine, stories, windows
from storage.articles import StoredArticle
from storage.database import Database
from storage.leases import Lease
from stream import metrics
from stream.health import HEALTH
from stream.stages import schedule

ROLE = "cluster"
BATCH_ARTICLES = 2_000
STRAY_DATES = HEADLINE_SIZE - 1  # too few to have made a headline


@dataclass(frozen=True, slots=True)
class Batch:
    items: Sequence[Article | Rejected]
    window: str = windows.LIVE
    # What marks the batch as read, in the transaction that stores it:
    offsets: Mapping[str, int] = field(default_factory=dict)
    inbox_ids: Sequence[int] = ()


class ClusterStage:
    """Keeps clusterers in memory between batches, but only as a cache of what SQL holds."""

    def __init__(self, db: Database, lease: Lease, announce: bool = False) -> None:
        self.db = db
        self._lease = lease
        self._announce = announce
        self._clusterers: dict[str, Clusterer] = {}

    def process(self, batch: Batch) -> Counter[str]:
        """Stores all of the batch or none of it, and counts its items by outcome."""
        HEALTH.expect_progress(ROLE)
        with metrics.STAGE_SECONDS.labels(ROLE).time():
            outcomes = self._process(batch)
        for outcome, count in outcomes.items():
            metrics.ARTICLES.labels(outcome).inc(count)
        HEALTH.progress(ROLE)
        return outcomes

    def warm_up(self) -> None:
        self._clusterers[windows.LIVE] = self._take_clusterer(windows.LIVE)

    def _process(self, batch: Batch) -> Counter[str]:
        rejected = [item for item in batch.items if isinstance(item, Rejected)]
        arrivals = _latest_versions(item for item in batch.items if isinstance(item, Article))
        # 1. Tell new articles from stored ones. Only the lease holder adds any, so this stays true.
        with self.db.read() as conn:
            stored = articles.find(conn, list(arrivals))
            first_id = positions.load(conn).get(positions.NEXT_ARTICLE_ID, 1)
        edits = _edits(arrivals, stored)
        # 2. Cluster in memory. The clusterer is out of the cache until SQL agrees with it.
        clusterer = self._take_clusterer(batch.window)
        new = _in_time_order({k: a for k, a in arrivals.items() if k not in stored}, clusterer)
        if batch.window == windows.ARCHIVE and _has_passed(clusterer, [pair[1] for pair in new]):
            clusterer = self._reset_archive()
        changes = clusterer.add([(first_id + n, article) for n, (_, article) in enumerate(new)])
        # 3. One fenced transaction: articles, stories, jobs, the window, and the read position.
        with self.db.write() as conn:
            self._lease.check(conn)
            articles.add(
                conn, [(*pair, p) for pair, p in zip(new, changes.placements, strict=True)]
            )
            articles.edit(conn, edits)
            self._update_stories(conn, changes, list(edits))
            if new:
                state = clusterer.checkpoint()
                windows.save(conn, batch.window, state, changes.placements, changes.horizon)
            quarantine.set_aside(conn, rejected)
            positions.save(conn, {positions.NEXT_ARTICLE_ID: first_id + len(new), **batch.offsets})
            inbox.remove(conn, batch.inbox_ids)
        self._clusterers[batch.window] = clusterer
        too_old = sum(placed.story_id is None for placed in changes.placements)
        return Counter(
            clustered=len(new) - too_old,
            too_old=too_old,
            edited=len(edits),
            duplicate=len(batch.items) - len(new) - len(edits) - len(rejected),
            rejected=len(rejected),
        )

    def _update_stories(self, conn: Connection, changes: Changes, edited: Sequence[int]) -> None:
        touched = articles.stories_of(conn, [*edited, *changes.moves])
        touched.update(p.story_id for p in changes.placements if p.story_id is not None)
        touched.update(changes.moves.values(), changes.merges.values())
        touched.difference_update(changes.merges)
        if self._announce:
            known = stories.states(conn, changes.merges, at_least=HEADLINE_SIZE)
            announcements.of_merges(conn, {s.id: changes.merges[s.id] for s in known if s.revision})
        articles.move(conn, changes.moves)
        stories.merge(conn, changes.merges)
        stories.recount(conn, touched)
        stories.link(conn, changes.predecessors)
        notable = stories.states(conn, touched, at_least=HEADLINE_SIZE)
        shrunk = [story.id for story in notable if story.article_count < HEADLINE_SIZE]
        stories.withdraw(conn, shrunk)
        if self._announce:
            announcements.of_withdrawals(conn, shrunk)
        jobs.queue(conn, schedule.delays(notable))

    def _take_clusterer(self, window: str) -> Clusterer:
        if window in self._clusterers:
            return self._clusterers.pop(window)
        with self.db.read() as conn:
            state = windows.checkpoint(conn, window)
            if state is None:
                return Clusterer()
            return Clusterer.restore(state, map(Member._make, windows.members(conn, window)))

    def _reset_archive(self) -> Clusterer:
        """An even older file starts the archive window afresh."""
        with self.db.write() as conn:
            self._lease.check(conn)
            windows.clear(conn, windows.ARCHIVE)
        return Clusterer()


def _latest_versions(arrivals: Iterable[Article]) -> dict[bytes, Article]:
    """An edit changes an article's wording, but not its date or place in line."""
    latest: dict[bytes, Article] = {}
    for article in arrivals:
        key = identity(article)
        earlier = latest.get(key)
        latest[key] = replace(article, published=earlier.published) if earlier else article
    return latest


def _edits(
    arrivals: Mapping[bytes, Article], stored: Mapping[bytes, StoredArticle]
) -> dict[int, Article]:
    return {
        row.id: arrivals[key]
        for key, row in stored.items()
        if articles.wording(arrivals[key]) != articles.wording(row.article)
    }


def _in_time_order(new: dict[bytes, Article], clusterer: Clusterer) -> list[tuple[bytes, Article]]:
    """An undated article stays behind the one that it followed, and will take the watermark."""
    first = next((article.published for article in new.values() if article.published), None)
    time = first or datetime.now(UTC)
    if first is None and clusterer.watermark is None:
        return [(key, replace(article, published=time)) for key, article in new.items()]
    order = {}
    for key, article in new.items():
        time = article.published or time
        order[key] = time, article.published is None
    return sorted(new.items(), key=lambda item: order[item[0]])


def _has_passed(clusterer: Clusterer, in_order: Sequence[Article]) -> bool:
    """Whether the batch starts behind the window, a few wrong dates aside."""
    dates = [article.published for article in in_order if article.published]
    if clusterer.watermark is None or not dates:
        return False
    start = dates[min(len(dates) // 4, STRAY_DATES)]
    return start.timestamp() < clusterer.watermark - WINDOW_SECONDS
