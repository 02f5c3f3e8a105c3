"""Feeding the cluster stage from the article topics."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from threading import Event

import structlog

from newstext.article import Article, Rejected
from storage import positions, windows
from storage.database import Database
from storage.errors import ServiceAway
from storage.jobs import Pace
from stream import metrics
from stream.archive import split_archive
from stream.embedded import IDLE_SECONDS, cluster_from_inbox
from stream.health import HEALTH
from stream.kafka.broker import SURVEY_SECONDS, Broker, Extent
from stream.kafka.messages import (
    Arrival,
    Delivery,
    Offsets,
    Partition,
    Subscription,
    decode_arrival,
)
from stream.kafka.outbox import relay
from stream.kafka.reader import Reader
from stream.stages.cluster import BATCH_ARTICLES, ROLE, Batch, ClusterStage

Extents = Mapping[Partition, Extent]

log = structlog.get_logger()


def cluster_from_topics(stage: ClusterStage, broker: Broker, stop: Event, once: bool) -> None:
    while not stop.is_set() and cluster_from_inbox(stage):
        pass
    settings = broker.settings
    extents = broker.extents(settings.input_topics)
    starts = resume_offsets(stage.db, extents, warn=True)
    if lag(extents, starts) or not once:
        broker.empty_group(settings.group(ROLE))  # we hold the lease, so any member is a dead one
        decode = partial(decode_arrival, dict(settings.fields))
        subscription = Subscription(
            settings, ROLE, settings.input_topics, len(extents), decode, BATCH_ARTICLES, starts
        )
        with Reader(subscription) as reader:
            stage.warm_up()  # while the app joins its group
            _follow(stage, broker, reader, extents, dict(starts), stop, once)
    relay(stage.db, broker, Pace.live())


def resume_offsets(db: Database, extents: Extents, warn: bool = False) -> dict[Partition, int]:
    """Where the database has got to. A new one, or a new topic, starts at the beginning."""
    with db.read() as conn:
        stored = positions.load(conn)
    offsets = {}
    for partition, extent in extents.items():
        offset = stored.get(extent.name)
        offsets[partition] = extent.resume_at(offset)
        if warn and offset is not None and offset != offsets[partition]:
            log.warning(
                "the broker no longer has the next message; reading from its oldest",
                **partition._asdict(),
                wanted=offset,
                oldest=extent.start,
            )
    return offsets


def lag(extents: Extents, offsets: Offsets) -> int:
    return sum(max(0, e.end - max(e.start, offsets[partition])) for partition, e in extents.items())


def _follow(
    stage: ClusterStage,
    broker: Broker,
    reader: Reader[Arrival],
    extents: Extents,
    offsets: dict[Partition, int],
    stop: Event,
    once: bool,
) -> None:
    """With `once`, as far as the ends in `extents`."""
    surveyed = time.monotonic()
    while not stop.is_set():
        behind = lag(extents, offsets)
        metrics.CONSUMER_LAG.labels(ROLE).set(behind)
        (HEALTH.expect_progress if behind else HEALTH.progress)(ROLE)
        if once and not behind:
            return
        had_inbox = cluster_from_inbox(stage)
        delivery = reader.take(0 if had_inbox else IDLE_SECONDS)
        if delivery.items or any(offsets[p] != n for p, n in delivery.offsets.items()):
            _store(stage, delivery, extents)  # 1 and 2 of the commit order in docs/kafka.md
            offsets |= delivery.offsets
        reader.acknowledge(delivery.offsets)  # 3. the group's offsets, which only show our lag
        if not once:
            relay(stage.db, broker, Pace.live())  # 4 and 5, and any announcements
        if time.monotonic() - surveyed > SURVEY_SECONDS:
            surveyed, latest = time.monotonic(), broker.extents(broker.settings.input_topics)
            if _has_changed(extents, latest):
                raise ServiceAway("an article topic was replaced, cut back or given partitions")
            extents = extents if once else latest


def _has_changed(before: Extents, now: Extents) -> bool:
    return before.keys() != now.keys() or any(
        now[p].name != extent.name or now[p].end < extent.end for p, extent in before.items()
    )


def _store(stage: ClusterStage, delivery: Delivery[Arrival], extents: Extents) -> None:
    from_file = any(arrival.from_file for arrival in delivery.items)
    archive, live = split_archive(stage.db, _dated(delivery.items), from_file)
    if archive:  # should the next step fail, these are read again and found to be stored
        stage.process(Batch(archive, windows.ARCHIVE))
    stage.process(Batch(live, offsets={extents[p].name: n for p, n in delivery.offsets.items()}))


def _dated(arrivals: Sequence[Arrival]) -> list[Article | Rejected]:
    """Where a producer gives no dates, time would stand still: its messages' own times serve."""
    if any(isinstance(a.item, Article) and a.item.published for a in arrivals):
        return [arrival.item for arrival in arrivals]
    now = time.time()
    return [
        replace(item, published=datetime.fromtimestamp(sent if 0 < sent < now else now, UTC))
        if isinstance(item, Article) and not from_file
        else item
        for item, sent, from_file in arrivals
    ]
