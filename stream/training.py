"""Retraining: stored patterns in, a judged and versioned model out."""

import time
import zlib
from collections.abc import Mapping
from dataclasses import replace
from datetime import UTC, datetime

import structlog

from heady.model import EventModel, UnreadableModel
from heady.training import log_likelihood, train
from newstext.errors import HeadwireError
from storage import articles, models
from storage.database import Database
from storage.leases import Lease
from topiary import discover_topics

# These three bound the job's memory. The latest stories and articles are used.
MAX_STORIES = 50_000
MAX_PATTERNS = 50_000
MAX_TOPIC_ARTICLES = 30_000
HOLD_OUT_ONE_IN = 10
LISTED_EVENTS = 200

log = structlog.get_logger()


def retrain(db: Database, lease: Lease | None = None) -> tuple[int, models.Report]:
    """Returns the new version. Nothing is written until the end, so a crash changes nothing."""
    started, clock = datetime.now(UTC), time.monotonic()
    with db.read() as conn:
        training, held_out = split(models.recent_patterns(conn, MAX_STORIES))
    if not training:
        raise HeadwireError(
            "there is nothing to train on yet: event patterns come from English stories that have "
            "a headline, so let `headwire run` or `headwire replay` make some first"
        )
    model = train(training, MAX_PATTERNS)
    data, events = model.to_bytes(), model.strongest_events(LISTED_EVENTS)
    with db.read() as conn:
        topics = discover_topics(articles.recent(conn, MAX_TOPIC_ARTICLES)).to_bytes()
    report = models.Report(
        stories=len(training),
        held_out=len(held_out),
        patterns=len(model.patterns),
        events=len(model.event_support),
        seconds=round(time.monotonic() - clock, 1),
        score=log_likelihood(model, held_out) if held_out else None,
    )
    while True:
        rival, report = _judge(db, report, held_out)
        with db.write() as conn:
            if lease:
                lease.check(conn)
            if models.active_versions(conn).events == rival:  # else judge against the newcomer
                version = models.add_event_model(conn, data, events, report, started)
                models.replace_topic_model(conn, topics, started)
                break
    log.info("trained", version=version, promoted=report.promoted, stories=report.stories)
    return version, report


def split(patterns: Mapping[int, bytes]) -> tuple[list[bytes], list[bytes]]:
    """Training and held-out stories. It goes by id, so no earlier model has seen the latter."""
    training: list[bytes] = []
    held_out: list[bytes] = []
    for story, data in patterns.items():
        (training if zlib.crc32(story.to_bytes(8)) % HOLD_OUT_ONE_IN else held_out).append(data)
    return (training, held_out) if training else (held_out, [])


def _judge(
    db: Database, report: models.Report, held_out: list[bytes]
) -> tuple[int | None, models.Report]:
    """The active version, and the report with the verdict against it."""
    with db.read() as conn:
        rival = next((known for known in models.history(conn) if known.active), None)
        data = models.event_model_data(conn, rival.version) if rival else b""
    # A model from too few stories to hold any out may have seen the ones that would judge it.
    if rival is None or not rival.report.held_out:
        return rival.version if rival else None, replace(report, rival_score=None, promoted=True)
    try:
        active = EventModel.from_bytes(data)
    except UnreadableModel:
        return rival.version, replace(report, rival_score=None, promoted=True)
    if report.score is None:
        return rival.version, replace(report, rival_score=None, promoted=False)
    score = log_likelihood(active, held_out)
    return rival.version, replace(report, rival_score=score, promoted=report.score >= score)
