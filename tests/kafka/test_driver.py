import asyncio
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from threading import active_count

import pytest
from aiokafka import AIOKafkaProducer
from kafka import TopicPartition

from deploy.kafka.broker import free_port
from newstext.records import MAX_RECORD_BYTES
from storage import jobs
from storage.database import open_database
from storage.errors import ServiceAway
from stream.embedded import EmbeddedDriver
from stream.kafka import broker as broker_module
from stream.kafka.broker import Broker
from stream.kafka.driver import KafkaDriver
from stream.kafka.messages import FROM_FILE, article_message
from stream.kafka.settings import KafkaSettings
from tests.faults.stream import invent_news
from tests.kafka import topics
from tests.kafka.topics import cluster_once, headline_once, produce, record
from tests.news import FERRY, LAWSUIT, START, reports, rows, undated

ferry, lawsuit = reports(FERRY, "ferry"), reports(LAWSUIT, "lawsuit")


def stored(db):
    return {key for (key,) in rows(db, "SELECT external_id FROM story_articles")}


def ids(*lists):
    return {article.external_id for articles in lists for article in articles}


def read_own_topic(db, kafka, name):
    with closing(KafkaDriver(db, replace(kafka, user_topics=(name,)))) as driver:
        cluster_once(db, driver)
        assert driver.backlog() == 0


def test_a_fresh_database_reads_what_an_old_group_has_passed(store, driver, kafka, tmp_path):
    driver.publish(ferry)
    assert driver.backlog() == len(ferry)
    cluster_once(store, driver)
    with Broker(kafka, ()) as broker:
        assert list(broker.committed(kafka.group("cluster")).values()) == [len(ferry)]
    with open_database(tmp_path / "new.db") as new, closing(KafkaDriver(new, kafka)) as other:
        cluster_once(new, other)
        assert stored(new) == ids(ferry)


def test_a_topic_made_again_is_read_from_its_start(store, driver, kafka):
    driver.publish(lawsuit)
    cluster_once(store, driver)
    with topics.admin(kafka) as admin:
        admin.delete_topics([kafka.articles_topic])
    with closing(KafkaDriver(store, kafka)) as restarted:
        restarted.publish(ferry)  # more than before, so the old offset would be a valid one
        cluster_once(store, restarted)
    assert stored(store) == ids(ferry, lawsuit)


def test_reading_goes_on_from_the_oldest_message_that_is_left(store, driver, kafka):
    driver.publish(ferry[:2])
    cluster_once(store, driver)
    driver.publish(ferry[2:])
    with topics.admin(kafka) as admin:
        admin.delete_records({TopicPartition(kafka.articles_topic, 0): 4})
    cluster_once(store, driver)
    assert stored(store) == ids(ferry[:2], ferry[4:])


def test_an_offset_past_the_end_of_the_log_starts_it_again(store, driver):
    driver.publish(ferry[:2])
    cluster_once(store, driver)
    with store.write() as conn:
        conn.exec_driver_sql("UPDATE positions SET position = 99 WHERE name LIKE 'test-%'")
    driver.publish(ferry[2:])
    cluster_once(store, driver)
    assert stored(store) == ids(ferry)


def test_bad_messages_are_set_aside_and_the_partition_goes_on(store, kafka):
    name, room = f"{kafka.prefix}.own", 2 * MAX_RECORD_BYTES
    topics.create_topic(kafka, name, 2, **{"max.message.bytes": str(room)})
    huge = record(ferry[0], padding="x" * MAX_RECORD_BYTES)
    bad = [None, b"", b"{not json", b"\xff\xfe\xfd", b"[1]", b"{}", huge]
    produce(kafka, name, [*bad, record(ferry[1])], partition=1, max_request_size=room)
    produce(kafka, name, [record(ferry[2])])
    read_own_topic(store, kafka, name)
    assert stored(store) == ids(ferry[1:3])
    found = rows(store, "SELECT origin, place, reason FROM quarantine ORDER BY id")
    assert [row[:2] for row in found] == [(name, f"partition 1 offset {n}") for n in range(7)]
    assert "empty" in found[0][2]
    assert "larger" in found[6][2]


def test_a_backlog_on_uneven_partitions_is_clustered_as_one_stream(store, kafka, tmp_path):
    news, name = invent_news(stories=60, days=60), f"{kafka.prefix}.own"
    topics.create_topic(kafka, name, 4)  # one stays empty
    # One partition takes many fetches to cover the time that the others cover in one.
    for partition, padding in enumerate([30_000, 0, 0]):
        values = [record(article, padding="x" * padding) for article in news[partition::3]]
        produce(kafka, name, values, partition)
    read_own_topic(store, kafka, name)
    order = rows(store, "SELECT external_id, story_id FROM story_articles ORDER BY article_id")
    assert [key for key, _ in order] == [article.external_id for article in news]
    assert all(story for _, story in order)


def test_only_committed_transactions_are_read_and_their_end_is_reached(store, kafka):
    name = f"{kafka.prefix}.own"
    topics.create_topic(kafka, name)
    with topics.producer(kafka, transactional_id=name) as producer:
        producer.init_transactions()
        for articles, end in (ferry, "commit_transaction"), (lawsuit, "abort_transaction"):
            producer.begin_transaction()
            for article in articles:
                producer.send(name, record(article))
            producer.flush()
            getattr(producer, end)()
    read_own_topic(store, kafka, name)
    assert stored(store) == ids(ferry)


def test_every_compression_format_is_read(store, kafka):
    name = f"{kafka.prefix}.own"
    topics.create_topic(kafka, name)

    async def send(codec, article):
        brokers = list(kafka.brokers)
        async with AIOKafkaProducer(bootstrap_servers=brokers, compression_type=codec) as producer:
            await producer.send_and_wait(name, record(article, padding="x" * 1000))

    for codec, article in zip(["gzip", "snappy", "lz4", "zstd"], ferry, strict=False):
        asyncio.run(send(codec, article))
    read_own_topic(store, kafka, name)
    assert stored(store) == ids(ferry[:4])


def test_a_producer_that_gives_no_dates_still_moves_time_on(store, kafka):
    name = f"{kafka.prefix}.own"
    topics.create_topic(kafka, name)
    with topics.producer(kafka) as producer:
        for day, article in enumerate(undated(ferry[:2])):
            sent = START + timedelta(days=day)
            producer.send(name, record(article), timestamp_ms=int(sent.timestamp() * 1000))
    read_own_topic(store, kafka, name)
    times = rows(store, "SELECT published_at FROM story_articles ORDER BY 1")
    assert [time[:10] for (time,) in times] == ["2026-03-02", "2026-03-03"]


def test_an_older_file_gets_its_own_window_but_a_straggler_does_not(store, driver, kafka):
    driver.publish(invent_news(stories=40, days=1))
    cluster_once(store, driver)
    driver.publish(reports(FERRY[:1], "late", START - timedelta(days=60)))
    cluster_once(store, driver)
    old = reports(LAWSUIT, "old", START - timedelta(days=90))
    with Broker(kafka, ()) as broker:
        broker.send(kafka.articles_topic, map(article_message, old), [FROM_FILE])
    cluster_once(store, driver)
    stories = dict(rows(store, "SELECT external_id, story_id FROM story_articles"))
    assert stories["late-0"] is None
    assert len({stories[key] for key in ids(old)} - {None}) == 1


def test_jobs_left_by_a_replay_are_worked_off_and_announced(store, driver, kafka, parser):
    embedded = EmbeddedDriver(store)
    embedded.publish(ferry + lawsuit)
    cluster_once(store, embedded)
    headline_once(store, driver, parser)
    current = dict(rows(store, "SELECT story_id, headline FROM story_headlines"))
    assert len(current) == 2
    assert {m["story_id"]: m["headline"] for m in topics.announced(kafka)} == current
    for topic in kafka.jobs_topic, kafka.headlines_topic:
        assert sorted(int(key) for key, _ in topics.consume(kafka, topic)) == sorted(current)


def test_a_job_whose_message_was_lost_is_sent_again(store, driver, kafka, parser):
    driver.publish(ferry)
    cluster_once(store, driver)
    with topics.admin(kafka) as admin:
        admin.delete_topics([kafka.jobs_topic])
    headline_once(store, driver, parser)
    assert len(rows(store, "SELECT * FROM story_headlines")) == 1


def test_a_job_that_only_waits_is_not_sent_again_and_junk_is_passed_over(
    store, driver, kafka, parser
):
    driver.publish(ferry)
    cluster_once(store, driver)
    with store.write() as conn:
        conn.exec_driver_sql("UPDATE headline_jobs SET claimed_at = '2020-01-01 00:00:00.000000'")
    junk = [None, b"ferry", b"9" * 30, b"424242"]
    produce(kafka, kafka.jobs_topic, junk)
    headline_once(store, driver, parser)
    assert len(topics.consume(kafka, kafka.jobs_topic)) == 1 + len(junk)
    with store.read() as conn:
        assert not jobs.count(conn)
        assert not jobs.any_claimed(conn, datetime.now(UTC))


def test_an_absent_broker_is_reported_and_leaves_no_thread_behind(monkeypatch):
    monkeypatch.setattr(broker_module, "CONNECT_SECONDS", 0.2)
    threads, address = active_count(), f"127.0.0.1:{free_port()}"
    for _ in range(3):
        with pytest.raises(ServiceAway, match=f"{address}.*REFUSED"):
            Broker(KafkaSettings((address,)), ["news"]).connect()
    assert active_count() <= threads
