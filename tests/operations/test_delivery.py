"""The outbox: signatures, retries, and destinations that misbehave."""

import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest
from prometheus_client import REGISTRY
from sqlalchemy import update
from standardwebhooks import Webhook, WebhookVerificationError
from structlog.testing import capture_logs

from storage import alerts, watches
from storage.tables.watches import alerts as outbox
from stream.alerts import delivery, send_alerts
from stream.alerts.matching import queue_alerts
from stream.alerts.webhook import webhook_destination
from tests.operations.news import ago
from tests.postgres import free_port

STRIKE = "Dockers strike at Port Ansel"
PATIENCE = 10  # seconds; only a failing test waits so long


def make_due(db, **values):
    with db.write() as conn:
        pending = update(outbox).where(outbox.c.due_at.is_not(None))
        conn.execute(pending.values(due_at=ago(seconds=1), **values))


def state(db):
    with db.read() as conn:
        return [(watch.pending, watch.last_error) for watch in watches.all_watches(conn)]


def counted(outcome):
    return REGISTRY.get_sample_value("headwire_alert_deliveries_total", {"outcome": outcome})


@pytest.mark.parametrize("secret", [None, "a plain sécret"])
def test_the_reference_library_verifies_the_signature(db, news, receiver, secret):
    to = webhook_destination(receiver.url, secret)
    with db.write() as conn:
        watches.add(conn, "Ports", "strike", to, "https://desk.example/")
    news.story(STRIKE)
    send_alerts(db)
    ((_, headers, body),) = receiver.requests
    verifier = Webhook(secret.encode() if secret else to.secret)
    alert = verifier.verify(body, headers)
    assert alert["id"] == headers["Idempotency-Key"] == headers["Webhook-Id"]
    assert alert["watch"] == {"id": 1, "name": "Ports", "query": "strike"}
    assert alert["story"]["url"] == "https://desk.example/stories/1"
    with pytest.raises(WebhookVerificationError):
        verifier.verify(body.replace(b"Dockers", b"Doctors"), headers)


@pytest.mark.parametrize("status", [302, 404, 503])
def test_a_failure_is_retried_later_with_the_same_key_and_body(db, news, watch, receiver, status):
    watch("strike")
    story = news.story(STRIKE)
    receiver.statuses = [status]
    before = counted("failed"), counted("delivered")
    send_alerts(db)
    send_alerts(db)
    assert len(receiver.requests) == 1
    assert state(db) == [(1, f"HTTP {status}")]
    news.headline(story, "Strike ends")
    make_due(db)
    send_alerts(db)
    first, second = receiver.requests
    assert first.body == second.body
    assert first.headers["Idempotency-Key"] == second.headers["Idempotency-Key"]
    assert state(db) == [(0, None)]
    assert (counted("failed"), counted("delivered")) == (before[0] + 1, before[1] + 1)


def test_retries_slow_down_to_a_limit():
    delays = [delivery.retry_delay(n).total_seconds() for n in (1, 2, 3, 8, 5000)]
    assert delays == [5, 10, 20, 600, 600]


def test_a_refused_alert_does_not_block_the_next(db, news, watch, receiver):
    watch("strike")
    stories = [news.story(STRIKE) for _ in range(3)]
    receiver.statuses = [400]
    send_alerts(db)
    assert receiver.stories == stories
    assert len({alert["id"] for alert in receiver.alerts}) == 3


def test_a_dead_destination_is_not_hammered_and_is_given_up_on(db, news, watch, receiver):
    watch("strike")
    stories = [news.story(STRIKE) for _ in range(6)]
    receiver.status = 500
    send_alerts(db)
    assert len(receiver.requests) == delivery.FAILURES_IN_A_ROW
    before = counted("abandoned")
    make_due(db, created_at=ago(hours=1) - delivery.GIVE_UP_AFTER)
    news.report(STRIKE, stories[0])
    send_alerts(db)
    assert len(receiver.requests) == delivery.FAILURES_IN_A_ROW
    assert state(db) == [(0, "HTTP 500")]
    assert counted("abandoned") == before + 6


def test_a_hanging_destination_holds_up_no_other(db, news, watch, receiver, new_receiver):
    slow = new_receiver()
    slow.open.clear()
    watch("strike", to=slow)
    watch("bridge")
    news.story(STRIKE)
    with ThreadPoolExecutor() as pool:
        sending = pool.submit(send_alerts, db)
        assert slow.called.wait(PATIENCE)
        later = news.story("Bridge reopens")
        assert receiver.called.wait(PATIENCE)
        assert not sending.done()
        slow.open.set()
        sending.result()
    assert receiver.stories == [later]
    assert state(db) == [(0, None), (0, None)]


def test_a_hanging_destination_times_out(db, news, watch, receiver, monkeypatch):
    monkeypatch.setattr(delivery, "TIMEOUT_SECONDS", 0.2)
    receiver.open.clear()
    watch("strike")
    news.story(STRIKE)
    send_alerts(db)
    assert state(db) == [(1, "no answer in 0.2 s")]


def test_a_stop_does_not_wait_for_a_hanging_destination(db, news, watch, receiver):
    receiver.open.clear()
    watch("strike")
    news.story(STRIKE)
    stop = threading.Event()
    with ThreadPoolExecutor() as pool:
        sending = pool.submit(send_alerts, db, stop)
        assert receiver.called.wait(PATIENCE)
        stop.set()
        sending.result()
    assert state(db) == [(1, None)]
    receiver.open.set()
    next(thread for thread in threading.enumerate() if thread.name == "watch 1").join()


def test_an_alert_whose_sender_died_is_sent_when_its_claim_ends(db, news, watch, receiver):
    added = watch("strike")
    story = news.story(STRIKE)
    now = datetime.now(UTC)
    queue_alerts(db, now)
    with db.write() as conn:
        alerts.claim(conn, added.id, now, now + timedelta(hours=1))
    send_alerts(db)
    assert receiver.stories == []
    make_due(db)
    send_alerts(db)
    assert receiver.stories == [story]


def test_senders_that_overlap_send_each_alert_once(db, news, watch, receiver):
    watch("strike")
    stories = [news.story(STRIKE) for _ in range(10)]
    with ThreadPoolExecutor() as pool:
        list(pool.map(send_alerts, [db] * 4))
    assert sorted(receiver.stories) == stories


def test_removing_a_watch_drops_its_outbox(db, news, watch, receiver):
    added = watch("strike")
    news.story(STRIKE)
    queue_alerts(db, datetime.now(UTC))
    with db.write() as conn:
        watches.remove(conn, added.id)
    send_alerts(db)
    assert receiver.requests == []
    assert news.sql("SELECT count(*) FROM alerts") == [(0,)]


def test_a_failure_gives_no_part_of_the_address_away(db, news):
    to = webhook_destination(f"http://me:s3cr3t@127.0.0.1:{free_port()}/s3cr3t", "s3cr3t")
    with db.write() as conn:
        watches.add(conn, "Ports", "strike", to)
    news.story(STRIKE)
    with capture_logs() as logs:
        send_alerts(db)
    assert state(db) == [(1, "could not connect")]
    assert logs
    assert "s3cr3t" not in f"{logs} {to}"
    assert "127.0.0.1" not in f"{logs} {to}"
