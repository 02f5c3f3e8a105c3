"""Two processes want one role."""

import os
import subprocess
import sys
from contextlib import ExitStack, closing
from datetime import UTC, datetime, timedelta
from threading import Event, Thread

import psutil
import pytest
from sqlalchemy import update

from storage import leases
from storage.database import open_database
from storage.tables.core import leases as lease_table
from stream import health, metrics
from stream.kafka.driver import KafkaDriver
from stream.kafka.messages import Delivery
from stream.kafka.reader import Reader
from stream.stages.cluster import Batch, ClusterStage
from tests.faults.roles import Role, wait_for
from tests.kafka import topics
from tests.news import FERRY, LAWSUIT, reports, rows

ferry, lawsuit = reports(FERRY, "ferry"), reports(LAWSUIT, "lawsuit")


def acquire(db, **held_by):
    with db.write() as conn:
        if held_by:
            conn.execute(update(lease_table).values(**held_by))
        return leases.acquire(conn, "cluster")


def test_a_holder_that_was_taken_over_cannot_write(db):
    paused = ClusterStage(db, acquire(db))
    assert acquire(db) is None
    assert acquire(db, expires_at=datetime.now(UTC) - timedelta(seconds=1))
    with pytest.raises(leases.LeaseLost):
        paused.process(Batch(ferry))
    assert rows(db, "SELECT * FROM articles") == []


def test_a_killed_holder_is_replaced_at_once_even_before_it_is_reaped(store):
    acquire(store)
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as holder:
        renewed_now = datetime.now(UTC) + timedelta(seconds=leases.LEASE_SECONDS)
        assert acquire(store, pid=holder.pid, expires_at=renewed_now) is None
        holder.kill()
        os.waitid(os.P_PID, holder.pid, os.WEXITED | os.WNOWAIT)
        assert psutil.pid_exists(holder.pid)
        assert acquire(store)


def test_a_paused_clusterer_is_taken_over_and_then_stands_by(postgres, kafka, tmp_path):
    url = postgres.new_database()
    options = ["--db", url, "--kafka", kafka.brokers[0], "--kafka-prefix", kafka.prefix]

    def leads(role):
        return 'headwire_leader{role="cluster"} 1' in role.get("/metrics")[1]

    def store(articles):
        driver.publish(articles)
        wait_for(lambda: not driver.backlog(), "the articles")

    with ExitStack() as stack:
        db = stack.enter_context(open_database(url))
        driver = stack.enter_context(closing(KafkaDriver(db, kafka)))
        stack.callback((first := Role("cluster", tmp_path, *options)).kill)
        store(ferry[:3])
        stack.callback((second := Role("cluster", tmp_path, *options)).kill)
        wait_for(lambda: second.get("/healthz")[0] == 200, "the standby")
        assert not leads(second)
        first.process.suspend()  # its Faust app runs on, and holds these next articles
        store(ferry[3:])
        first.process.resume()
        wait_for(lambda: not leads(first), "the old holder to stand down")
        assert leads(second)
        with topics.admin(kafka) as admin:  # a running clusterer follows a replaced topic, too
            admin.delete_topics([kafka.articles_topic])
        driver.close()
        store(lawsuit[:2])
        second.kill()
        store(lawsuit[2:])
        assert len(rows(db, "SELECT * FROM articles")) == len(ferry + lawsuit)
        assert sorted(rows(db, "SELECT article_count FROM stories WHERE article_count > 0")) == [
            (5,),
            (8,),
        ]


def test_lag_without_progress_fails_the_health_check(store, driver, monkeypatch):
    monkeypatch.setattr(health, "STALL_SECONDS", 0.5)
    stop, stage = Event(), ClusterStage(store, acquire(store))
    driver.publish(ferry)
    role = Thread(target=driver.cluster, args=(stage, stop, False))
    try:
        with monkeypatch.context() as stuck:
            stuck.setattr(Reader, "take", lambda _, seconds: stop.wait(seconds) or Delivery([], {}))
            health.HEALTH.progress("cluster")
            role.start()
            wait_for(lambda: "cluster" in health.HEALTH.problems(), "the stall to show")
            assert metrics.CONSUMER_LAG.labels("cluster")._value.get() == len(ferry)
        wait_for(lambda: "cluster" not in health.HEALTH.problems(), "health to return")
        assert len(rows(store, "SELECT * FROM articles")) == len(ferry)
    finally:
        stop.set()
        role.join()
