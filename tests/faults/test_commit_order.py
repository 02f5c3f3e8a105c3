"""Fails each step of the commit order in docs/kafka.md, and checks the outcome that it gives."""

from contextlib import contextmanager
from typing import NamedTuple

import pytest

from clustering import Clusterer
from newstext.parsing import Parser
from storage import announcements, inbox, jobs
from stream.embedded import EmbeddedDriver
from stream.kafka.broker import Broker
from stream.kafka.reader import Reader
from tests.kafka.topics import announced, cluster_once, consume, headline_once
from tests.news import FERRY, reports, rows

ferry = reports(FERRY[:5], "ferry")


class Crash(BaseException):
    """No code may catch it, as none can catch kill -9."""


class State(NamedTuple):
    articles: int = 5
    jobs: int = 0
    job_messages: int = 0
    revisions: int = 0
    announcements: int = 0
    headline_messages: int = 0


def of(suffix):
    return lambda reader, offsets: any(p.topic.endswith(suffix) for p in offsets)


def to(suffix):
    return lambda broker, topic, *rest: topic.endswith(suffix)


def always(*arguments):
    return True


# The last statement of each transaction fails, so that all before it has to be rolled back.
# The two numbers are the job and headline messages once the restarted roles are through.
KAFKA_STEPS = {
    "1 cluster in memory": (Clusterer, "add", always, State(articles=0), 1, 1),
    "2 store the batch": (inbox, "remove", always, State(articles=0), 1, 1),
    "3 commit article offsets": (Reader, "acknowledge", of(".articles"), State(jobs=1), 1, 1),
    "4 send jobs": (Broker, "send", to(".jobs"), State(jobs=1), 1, 1),
    "5 mark jobs sent": (jobs, "claim", always, State(jobs=1, job_messages=1), 2, 1),
    "6 write headlines": (Parser, "complete", always, State(jobs=1, job_messages=1), 1, 1),
    "7 store headlines": (jobs, "finish", always, State(jobs=1, job_messages=1), 1, 1),
    "8 commit job offsets": (Reader, "acknowledge", of(".jobs"), State(5, 0, 1, 1, 1, 0), 1, 1),
    "9 send announcements": (Broker, "send", to(".headlines"), State(5, 0, 1, 1, 1, 0), 1, 1),
    "10 delete announcements": (
        announcements,
        "remove_through",
        always,
        State(5, 0, 1, 1, 1, 1),
        1,
        2,
    ),
}
EMBEDDED_STEPS = {
    "1 cluster in memory": (Clusterer, "add", State(articles=0)),
    "2 store the batch": (inbox, "remove", State(articles=0)),
    "5 claim jobs": (jobs, "claim", State(jobs=1)),
    "6 write headlines": (Parser, "complete", State(jobs=1)),
    "7 store headlines": (jobs, "finish", State(jobs=1)),
}


@contextmanager
def crashing(owner, name, when=always):
    original = getattr(owner, name)

    def step(*arguments, **options):
        if when(*arguments):
            raise Crash
        return original(*arguments, **options)

    with pytest.MonkeyPatch.context() as patch, pytest.raises(Crash):
        patch.setattr(owner, name, step)
        yield


def state(db, kafka=None):
    tables = ("articles", "headline_jobs", "headlines", "announcements")
    articles, pending, revisions, unsent = (len(rows(db, f"SELECT 1 FROM {t}")) for t in tables)
    sent_jobs = len(consume(kafka, kafka.jobs_topic)) if kafka else 0
    return State(
        articles, pending, sent_jobs, revisions, unsent, len(announced(kafka)) if kafka else 0
    )


def run(db, driver, parser):
    cluster_once(db, driver)
    headline_once(db, driver, parser)


@pytest.mark.parametrize("step", KAFKA_STEPS)
def test_a_crash_on_kafka_repeats_at_most_a_message(store, driver, kafka, parser, step):
    owner, name, when, after_crash, job_messages, headline_messages = KAFKA_STEPS[step]
    driver.publish(ferry)
    with crashing(owner, name, when):
        run(store, driver, parser)
    found = state(store, kafka)
    if step.startswith("8"):  # which may come before or after steps 9 and 10
        found = found._replace(announcements=found.announcements + found.headline_messages)
        found = found._replace(headline_messages=0)
    assert found == after_crash
    run(store, driver, parser)
    assert state(store, kafka) == State(5, 0, job_messages, 1, 0, headline_messages)
    assert len({str(message) for message in announced(kafka)}) == 1


@pytest.mark.parametrize("step", EMBEDDED_STEPS)
def test_a_crash_in_embedded_mode_repeats_only_work(db, parser, step):
    owner, name, after_crash = EMBEDDED_STEPS[step]
    driver = EmbeddedDriver(db)
    driver.publish(ferry)
    with crashing(owner, name):
        run(db, driver, parser)
    assert state(db) == after_crash
    assert driver.backlog() == len(ferry) - after_crash.articles
    run(db, driver, parser)
    assert state(db) == State(revisions=1)
